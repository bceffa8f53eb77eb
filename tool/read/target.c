#include "read/target.h"

#include <signal.h>
#include <string.h>

#include "replica/replica.h"
#include "util/complain.h"

/* Even a program that does nothing but marks is outside them a fifth of the time. */
#define MOST_HALTS 32
#define MOST_TRIES 3

struct target {
    struct target_choice choice;
    struct firmware *firmware;
    struct gdb *gdb;
    struct memory *memory;
    GArray *variables;
    struct pauses pauses;
    int64_t halted_us; /* in the last read */
};

static bool add_image(struct target *target, const char *text, GError **error)
{
    const char *at = strrchr(text, '@');
    bool hex = at && !g_ascii_strncasecmp(at, "@0x", 3);
    uint64_t address = 0;

    if (!hex || at == text ||
        !g_ascii_string_to_unsigned(at + 3, 16, 0, UINT64_MAX, &address, NULL))
        return fail(error, FAILURE_FINAL,
                    "--ram takes a file and the address of its first byte, as in "
                    "ram.bin@0x20000000; not '%s'",
                    text);

    g_autofree char *path = g_strndup(text, (size_t)(at - text));
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return fail(error, FAILURE_FINAL, "%s: an image must be an ordinary file", path);

    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &cause);
    if (!file)
        return fail(error, FAILURE_FINAL, "%s", cause->message);

    /* The start of an ELF core file, and of the usual first lines of Intel HEX. */
    static const char *const wrappers[] = {"\177ELF", ":02000004", ":10000000"};
    for (size_t i = 0; i < G_N_ELEMENTS(wrappers); i++)
        if (g_mapped_file_get_length(file) >= strlen(wrappers[i]) &&
            !memcmp(g_mapped_file_get_contents(file), wrappers[i], strlen(wrappers[i])))
            return fail(error, FAILURE_FINAL,
                        "%s: an image is the bare bytes of memory, not an ELF or HEX file", path);
    memory_add_image(target->memory, address, g_mapped_file_get_bytes(file));
    return true;
}

struct target *target_open(const struct target_choice *choice, GError **error)
{
    struct firmware *firmware = firmware_open(choice->elf, error);

    if (!firmware)
        return NULL;

    struct target *target = g_new0(struct target, 1);
    target->choice = *choice;
    target->firmware = firmware;
    target->variables = replica_variables(firmware);
    target->pauses.regions = g_hash_table_new(NULL, NULL);
    if (choice->gdb)
        pauses_recall(&target->pauses, choice->gdb, firmware);
    if (choice->ram)
        target->memory = memory_new(firmware, NULL);
    for (unsigned i = 0; choice->ram && i < choice->ram->len; i++) {
        if (!add_image(target, choice->ram->pdata[i], error)) {
            target_close(target);
            return NULL;
        }
    }
    return target;
}

void target_close(struct target *target)
{
    if (!target)
        return;
    memory_free(target->memory);
    gdb_close(target->gdb);
    firmware_free(target->firmware);
    g_array_unref(target->variables);
    g_hash_table_unref(target->pauses.regions);
    g_free(target);
}

/* Makes readings until nothing is torn, or none is left. Even a failure is believed only of bytes
 * that have been seen twice. */
static struct replica *load(struct target *target, const struct replica_request *request,
                            GError **error)
{
    if (!memory_begin(target->memory, target->variables, error))
        return NULL;
    for (bool first = true;; first = false) {
        g_autoptr(GError) failure = NULL;
        struct replica *replica = replica_load(request, &failure);
        bool again =
            failure ? first && failure->code == FAILURE_CORRUPT : first || replica_is_torn(replica);

        if (!again || !memory_read_again(target->memory, error)) {
            if (failure && !*error)
                *error = g_steal_pointer(&failure);
            if (!*error)
                return replica;
        }
        replica_free(replica);
        if (*error)
            return NULL;
    }
}

static bool connect_or_halt(struct target *target, GError **error)
{
    const struct target_choice *choice = &target->choice;

    if (target->gdb || !choice->gdb)
        return !target->gdb || gdb_halt(target->gdb, error);
    target->gdb =
        gdb_open(choice->gdb, choice->timeout ? (unsigned)choice->timeout : TARGET_TIMEOUT,
                 !choice->no_resume, error);
    if (target->gdb)
        target->memory = memory_new(target->firmware, target->gdb);
    return target->gdb;
}

/* QEMU stops time itself, and Arm's counters stand in Debug state. A timer is a device, and on
 * other cores it is up to the chip. */
static enum in_halt what_runs_on(const struct target *target)
{
    return target->gdb->qemu ? NOTHING_RUNS : target->firmware->arm ? TIMER_RUNS : COUNTERS_RUN;
}

static void update_pauses(struct target *target, const struct replica *replica,
                          const GError *failure)
{
    g_autoptr(GError) error = NULL;
    bool changed = replica && replica_update_pauses(replica, &target->pauses);

    if (failure && failure->code == FAILURE_NOT_STARTED) {
        changed = target->pauses.any;
        target->pauses.any = false;
    }
    if (changed && !pauses_keep(&target->pauses, target->choice.gdb, target->firmware, &error))
        complain("warning: a later report will not know of this halt: %s", error->message);
}

/* One halt, if the server needs one. */
static struct replica *try_once(struct target *target, bool patient, GError **error)
{
    int64_t began = g_get_monotonic_time();

    if (!connect_or_halt(target, error))
        return NULL;

    bool halts = target->gdb && target->gdb->halts;
    struct replica_request request = {target->firmware, target->memory,
                                      halts ? what_runs_on(target) : NOTHING_RUNS, patient && halts,
                                      &target->pauses};
    struct replica *replica = load(target, &request, error);

    if (!*error || (*error)->code == FAILURE_CORRUPT || (*error)->code == FAILURE_NOT_STARTED) {
        g_autoptr(GError) mismatch = NULL;

        if (!memory_check_firmware(target->memory, &mismatch)) {
            g_clear_error(error);
            *error = g_steal_pointer(&mismatch);
        }
    }
    if (halts) {
        g_autoptr(GError) stuck = NULL;

        if (!gdb_resume(target->gdb, &stuck)) {
            g_clear_error(error);
            fail(error, FAILURE_FINAL, "the target may still be halted: %s", stuck->message);
        }
        target->halted_us += g_get_monotonic_time() - began;
    }
    if (*error)
        replica_free(g_steal_pointer(&replica));
    if (target->gdb)
        update_pauses(target, replica, *error);
    return replica;
}

static struct replica *try_often(struct target *target, GError **error)
{
    for (unsigned halts = 1, tries = 1;;) {
        struct replica *replica = try_once(target, halts < MOST_HALTS, error);

        if (!*error)
            return replica;
        if ((*error)->code == FAILURE_MID_MARK)
            halts++;
        else if ((*error)->code != FAILURE_CORRUPT || memory_is_still(target->memory) ||
                 tries++ == MOST_TRIES)
            return NULL;
        g_clear_error(error);
        g_usleep((gulong)g_random_int_range(1000, 3000)); /* out of step with any loop */
    }
}

GString *target_read(struct target *target, GError **error)
{
    sigset_t endings;
    sigset_t before;

    /* The tool must not end while it has the target halted. */
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    sigaddset(&endings, SIGTSTP);
    sigprocmask(SIG_BLOCK, &endings, &before);
    target->halted_us = 0;

    struct replica *replica = try_often(target, error);
    sigprocmask(SIG_SETMASK, &before, NULL);

    GString *dump = replica ? replica_dump(replica, error) : NULL;
    replica_free(replica);
    return dump;
}

bool target_has_addresses(const struct target *target)
{
    return firmware_symbol(target->firmware, "cyclet_image_code");
}

char *target_pause_words(const struct target *target)
{
    if (!target->halted_us)
        return NULL;
    return g_strdup_printf(
        "the server halted the target for %.0f ms; %s", (double)target->halted_us / 1000,
        target->pauses.any ? "counters may run on, so open regions and the load may count that"
                           : "its counters stood still meanwhile");
}
