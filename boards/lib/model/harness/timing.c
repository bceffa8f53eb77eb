#include "timing.h"

#include "memory.h"

enum {
    LINE_BYTES = 32,
    FETCH_BYTES = 16,
    WAYS = 4,
    L1_SETS = 16 * 1024 / LINE_BYTES / WAYS,
    L2_SETS = 256 * 1024 / LINE_BYTES / WAYS,
    VALID = 1,
    DIRTY = 2,

    L1_MISS_CYCLES = 20,
    L2_MISS_CYCLES = 40,
    WRONG_GUESS_CYCLES = 4,
    EXCEPTION_CYCLES = 12
};

/* Each way holds a line's address with VALID and DIRTY, the most recently used first. */
typedef uint32_t cache_set[WAYS];
static cache_set fetch_cache[L1_SETS], data_cache[L1_SETS], l2_cache[L2_SETS];

static uint32_t last_fetch = UINT32_MAX;

/* What the running instruction has done so far. */
static struct {
    bool loaded, stored, ignore_reads;
    uint32_t last_word;
} current;

void timing_stall(enum model_event cause, uint64_t cycles)
{
    machine.total[cause] += cycles;
    machine.total[MODEL_CYCLES] += cycles;
}

/* Says whether the line was there. If not, it is now, and `evicted` has the way it replaced. */
static bool look_up(cache_set *cache, uint32_t sets, uint32_t address, bool write,
                    uint32_t *evicted)
{
    uint32_t *set = cache[address / LINE_BYTES % sets];
    uint32_t line = (address - address % LINE_BYTES) | VALID;
    unsigned way = 0;

    while (way < WAYS - 1 && (set[way] & ~(uint32_t)DIRTY) != line)
        way++;
    bool hit = (set[way] & ~(uint32_t)DIRTY) == line;
    *evicted = hit ? 0 : set[way];
    if (hit)
        line = set[way];
    for (; way > 0; way--)
        set[way] = set[way - 1];
    set[0] = write ? line | DIRTY : line;
    return hit;
}

static bool in_l2(uint32_t address, bool write)
{
    uint32_t evicted;
    bool hit = look_up(l2_cache, L2_SETS, address, write, &evicted);

    if (evicted & DIRTY)
        machine.total[MODEL_L2_WRITEBACKS]++;
    return hit;
}

static void refill(uint32_t address, enum model_event stall, enum model_event l2_miss)
{
    bool slow = !(machine.quirks & MODEL_FREE_MISSES);

    timing_stall(stall, slow ? L1_MISS_CYCLES : 0);
    if (machine.has_l2 && !in_l2(address, l2_miss == MODEL_L2_WRITE_MISSES)) {
        machine.total[l2_miss]++;
        timing_stall(stall, slow ? L2_MISS_CYCLES : 0);
    }
}

static void fetch(uint32_t pc)
{
    uint32_t evicted;
    bool hit = look_up(fetch_cache, L1_SETS, pc, false, &evicted);

    machine.total[hit ? MODEL_FETCH_HITS : MODEL_FETCH_MISSES]++;
    if (!hit)
        refill(pc, MODEL_FETCH_STALLS, MODEL_L2_FETCH_MISSES);
}

void timing_instruction(uint32_t pc)
{
    machine.pc = pc;
    machine.total[MODEL_INSTRUCTIONS]++;
    machine.total[MODEL_CYCLES]++;
    current.loaded = current.stored = current.ignore_reads = false;
    if (pc / FETCH_BYTES != last_fetch) {
        last_fetch = pc / FETCH_BYTES;
        fetch(pc);
    }
}

void timing_annul(void)
{
    machine.total[MODEL_INSTRUCTIONS]--;
    machine.total[MODEL_CYCLES]--;
}

void timing_fold(void)
{
    machine.total[MODEL_CYCLES]--;
    machine.total[MODEL_FOLDED]++;
}

void timing_ignore_reads(void)
{
    current.ignore_reads = true;
}

void timing_branch(unsigned kind, bool taken)
{
    machine.total[MODEL_BRANCHES]++;
    machine.total[MODEL_BRANCHES_TAKEN] += taken;
    machine.total[MODEL_RELATIVE_BRANCHES] += (kind & BRANCH_RELATIVE) != 0;
    machine.total[MODEL_RETURNS] += taken && kind & BRANCH_RETURN;
    if (!(kind & BRANCH_CONDITIONAL))
        return;
    if (taken == ((kind & BRANCH_BACKWARD) != 0)) {
        machine.total[MODEL_BRANCH_HITS]++;
    } else {
        machine.total[MODEL_BRANCH_MISSES]++;
        timing_stall(MODEL_BRANCH_STALLS, WRONG_GUESS_CYCLES);
    }
}

void timing_exception(enum model_event which)
{
    machine.total[which]++;
    timing_stall(MODEL_EXCEPTION_CYCLES, EXCEPTION_CYCLES);
}

static void access_cache(uint32_t address, bool write)
{
    uint32_t evicted;

    if (look_up(data_cache, L1_SETS, address, write, &evicted)) {
        machine.total[write ? MODEL_WRITE_HITS : MODEL_READ_HITS]++;
        return;
    }
    machine.total[write ? MODEL_WRITE_MISSES : MODEL_READ_MISSES]++;
    machine.total[MODEL_WRITEBACKS] += (evicted & DIRTY) != 0;
    refill(address, MODEL_DATA_STALLS, write ? MODEL_L2_WRITE_MISSES : MODEL_L2_READ_MISSES);
}

void timing_access(uc_engine *uc, uc_mem_type type, uint64_t address, int size, int64_t value,
                   void *user)
{
    bool write = type == UC_MEM_WRITE;
    bool *seen = write ? &current.stored : &current.loaded;
    uint32_t word = (uint32_t)address / 4;

    (void)uc, (void)size, (void)value, (void)user;
    /* The emulator carries out a partial-word store byte by byte. */
    if ((!write && current.ignore_reads) || (*seen && word == current.last_word))
        return;
    if (*seen)
        timing_stall(MODEL_DATA_STALLS, 1);
    else
        machine.total[write ? MODEL_STORES : MODEL_LOADS]++;
    *seen = true;
    current.last_word = word;
    if (memory_is_cached((uint32_t)address))
        access_cache((uint32_t)address, write);
    else
        machine.total[write ? MODEL_UNCACHED_WRITES : MODEL_UNCACHED_READS]++;
}
