/* The plugin that `cyclet run` loads into QEMU. It counts each instruction that begins. */
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#include "plugin/flow.h"
#include "plugin/qemu.h"
#include "plugin/tasks.h"

/* Seconds of CPU time. A core that faults as it fetches its handler runs no block at all. */
#define STALL_LIMIT 2

int qemu_plugin_version = QEMU_INTERFACE;

static const struct job *job;
static struct block before_reset;

static struct {
    struct block *block;
    uint64_t count; /* of instructions. Translated code adds to it */
    uint64_t whole; /* what that will be if the block runs to its end */
    uint64_t limit;
    uint64_t spent; /* how many have been given to a function */
} now = {.block = &before_reset};

/* Accounts for the block that has just run. Returns how many of its instructions began. */
static unsigned settle(void)
{
    unsigned done = now.block->length - (unsigned)(now.whole - now.count);

    block_cut_short(now.block, done);
    if (running)
        stack_spend(&running->top->stack, now.count - now.spent);
    now.spent = now.count;
    return done;
}

/* An address in the innermost open call that was made from a function, or NOWHERE. */
static uint64_t last_call(const struct stack *stack)
{
    for (unsigned depth = stack->depth; depth; depth--) {
        uint64_t after = stack->frames[depth - 1].return_to;

        if (after != NOWHERE && function_at(after - 1) != NOWHERE)
            return after - 1;
    }
    return NOWHERE;
}

/* Notes the last exception that came from the program's own code, and not from a wild address. If
 * there was none, the program has called such an address, as through a null pointer. */
static void note_interrupted(struct outcome *outcome)
{
    for (const struct level *level = running->top->outer; level; level = level->outer) {
        bool wild = level->left->function == NOWHERE;

        outcome->interrupted = level->left->each[level->done - 1].address;
        outcome->caller = wild ? last_call(&level->stack) : NOWHERE;
        if (!wild && level->left->function != now.block->function)
            break;
    }
}

static void write_outcome(enum ending ending, unsigned done)
{
    static gint written;
    struct outcome outcome = {now.count, NOWHERE, NOWHERE, NOWHERE, .ending = ending};

    if (!g_atomic_int_compare_and_exchange(&written, 0, 1))
        return;
    if (running) {
        outcome.at = now.block->each[done - 1].address;
        note_interrupted(&outcome);
    }
    tasks_finish();

    g_autoptr(GArray) nodes = calls_list_nodes();
    g_autoptr(GArray) addresses = blocks_count_addresses();
    FILE *out = fdopen(OUTCOME_FD, "w");
    if (!out)
        return;
    outcome.nodes = nodes->len;
    outcome.addresses = addresses->len;
    fwrite(&outcome, sizeof outcome, 1, out);
    fwrite(nodes->data, sizeof(struct outcome_node), nodes->len, out);
    fwrite(addresses->data, sizeof(struct outcome_address), addresses->len, out);
    fclose(out); /* the tool checks the length */
}

G_GNUC_NORETURN static void end_run(enum ending ending, unsigned done)
{
    write_outcome(ending, done);
    fflush(NULL); /* QEMU's log */
    _exit(0);
}

static inline void enter(struct block *block)
{
    block->runs++;
    now.block = block;
    now.whole = now.count + block->length;
    now.count += block->sure;
}

G_GNUC_NO_INLINE static void step(unsigned cpu, struct block *to)
{
    unsigned done = settle();
    enum ending ending = cpu ? ENDING_SECOND_CORE : to->stops ? ENDING_FUNCTION : ENDING_NOT_BEGUN;

    if (!ending && running)
        ending = flow_step(now.block, done, to);
    else if (!ending)
        flow_begin(job->isa, to);
    if (ending)
        end_run(ending, done);
    enter(to);
    if (now.whole >= now.limit) {
        now.count = now.limit;
        end_run(ENDING_LIMIT, settle());
    }
}

/* This runs for every block, so most of them must leave it at once. */
static void on_block(unsigned cpu, void *user)
{
    struct block *to = user;
    const struct block *from = now.block;

    if (((from->plain[0] == to) | (from->plain[1] == to)) && now.count == now.whole &&
        now.count + to->length < now.limit)
        enter(to);
    else
        step(cpu, to);
}

static void on_witness(unsigned cpu, uint32_t kind, uint64_t address, void *is_load)
{
    (void)cpu;
    (void)kind;
    trail_add(is_load ? &loads : stores, address);
}

static void on_stack_move(unsigned cpu, void *user)
{
    (void)cpu;
    (void)user;
    stack_moved = true;
}

/* A block may end at any instruction that can fault. So the one after each of those adds to the
 * count, for itself and for the others that are then sure to begin. */
static void instrument(struct qemu_plugin_tb *tb, const struct instruction *all, unsigned first,
                       unsigned end)
{
    struct block *block = block_for(all + first, end - first);

    if (first)
        qemu_plugin_register_vcpu_insn_exec_cb(qemu_plugin_tb_get_insn(tb, first), on_block,
                                               QEMU_NO_REGISTERS, block);
    else
        qemu_plugin_register_vcpu_tb_exec_cb(tb, on_block, QEMU_NO_REGISTERS, block);
    for (unsigned i = first + block->sure, sure; i < end; i += sure) {
        sure = count_sure(all + i, end - i);
        qemu_plugin_register_vcpu_insn_exec_inline(qemu_plugin_tb_get_insn(tb, i), QEMU_ADD,
                                                   &now.count, sure);
    }
    for (unsigned i = first; i < end; i++) {
        struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);

        if (all[i].witness == WITNESS_STACK_MOVED)
            qemu_plugin_register_vcpu_insn_exec_cb(insn, on_stack_move, QEMU_NO_REGISTERS, NULL);
        else if (all[i].witness)
            qemu_plugin_register_vcpu_mem_cb(insn, on_witness, QEMU_NO_REGISTERS, QEMU_ANY_ACCESS,
                                             all[i].witness == WITNESS_LOADED ? &loads : NULL);
    }
}

/* One of QEMU's blocks is several of ours if it runs on from one function into the next. */
static void on_translation(uint64_t id, struct qemu_plugin_tb *tb)
{
    unsigned length = (unsigned)qemu_plugin_tb_n_insns(tb);
    struct instruction *all = g_new(struct instruction, length);

    (void)id;
    for (unsigned i = 0; i < length; i++) {
        const struct qemu_plugin_insn *insn = qemu_plugin_tb_get_insn(tb, i);

        all[i] = isa_decode(job->isa, qemu_plugin_insn_vaddr(insn), qemu_plugin_insn_data(insn));
    }
    for (unsigned first = 0, end = 1; end <= length; end++) {
        if (end == length || function_at(all[end].address) != function_at(all[first].address)) {
            instrument(tb, all, first, end);
            first = end;
        }
    }
    g_free(all);
}

static void on_exit_of_qemu(uint64_t id, void *user)
{
    unsigned done = settle();
    bool asked = done == now.block->length && now.block->last.semihosting;

    (void)id;
    (void)user;
    write_outcome(asked ? ENDING_SEMIHOSTING : ENDING_QEMU_EXITED, done);
}

/* QEMU aborts when a Cortex-M locks up. It does so on the thread that runs the core, and from
 * outside both this plugin and the allocator, so the outcome can still be written. */
static void on_abort(int number)
{
    (void)number;
    end_run(ENDING_QEMU_ABORTED, settle());
}

static gpointer watch_progress(gpointer unused)
{
    uint64_t seen = 0;

    for (clock_t since = clock();; g_usleep(G_USEC_PER_SEC / 5)) {
        uint64_t count = __atomic_load_n(&now.count, __ATOMIC_RELAXED);

        if (count != seen)
            since = clock();
        else if (clock() - since > STALL_LIMIT * CLOCKS_PER_SEC)
            end_run(ENDING_NO_PROGRESS, settle());
        seen = count;
    }
    return unused;
}

/* QEMU's own threads must get its signals. */
static void start_watch(void)
{
    sigset_t all;
    sigset_t before;

    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    g_thread_unref(g_thread_new("cyclet", watch_progress, NULL));
    pthread_sigmask(SIG_SETMASK, &before, NULL);
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv)
{
    GMappedFile *file = g_mapped_file_new_from_fd(JOB_FD, FALSE, NULL);

    (void)info;
    (void)argc;
    (void)argv;
    if (!file)
        return 1;
    job = (const void *)g_mapped_file_get_contents(file);
    now.limit = job->limit;
    blocks_init(job);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND},
              NULL);
    start_watch();
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_atexit_cb(id, on_exit_of_qemu, NULL);
    return 0;
}
