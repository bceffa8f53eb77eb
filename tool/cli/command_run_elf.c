/* `cyclet run`: counts every function of an unmodified program, on QEMU. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/stat.h>

#include "cli/command.h"
#include "model/hottest.h"
#include "run/run_dump.h"
#include "util/complain.h"

/* As timeout(1) and the boards have them. */
#define STATUS_TIMED_OUT 124
#define STATUS_CRASHED 125

#define DEFAULT_TIMEOUT 60
#define LONGEST_TIMEOUT 1000000

static struct {
    struct emulator emulator;
    const char *output, *until;
    uint64_t limit, timeout;
} given = {.timeout = DEFAULT_TIMEOUT};

static void put_address(GString *to, const struct program *program, uint64_t address)
{
    struct spot spot = symbols_find(program->symbols, address);

    g_string_append_printf(to, "0x%" PRIx64, address);
    if (spot.function)
        g_string_append_printf(to, " in %s", spot.function);
    if (spot.file) {
        put_spot(g_string_append(to, " ("), &spot);
        g_string_append_c(to, ')');
    }
}

/* Returns `status`. */
static int failed(int status, const char *what, const struct program *program,
                  const struct outcome *outcome)
{
    g_autoptr(GString) where = g_string_new(NULL);

    if (outcome->at != NOWHERE)
        put_address(g_string_append(where, "The last was at "), program, outcome->at);
    else
        g_string_append(where, "Check that it is linked for this machine's memory");
    if (outcome->interrupted != NOWHERE)
        put_address(g_string_append(where, ", after an exception at "), program,
                    outcome->interrupted);
    if (outcome->caller != NOWHERE)
        put_address(g_string_append(where, ", reached from "), program, outcome->caller);
    complain("%s: %s", program->path, what);
    complain("it ran %" PRIu64 " instructions, which %s has. %s", outcome->instructions,
             given.output, where->str);
    return status;
}

/* NULL if the program did not crash. Only a semihosting call ends a Cortex-M program. */
static const char *crash_of(const struct program *program, enum ending ending)
{
    switch (ending) {
    case ENDING_STUCK_IN_HANDLER:
        return "crashed: a handler is in an endless loop";
    case ENDING_EXCEPTION_STORM:
        return "crashed: its exception handler faults too, or is missing";
    case ENDING_NO_PROGRESS:
        return "crashed: it runs no more instructions, as after a fault with no handler";
    case ENDING_RESET:
        return "crashed: it reset the machine";
    case ENDING_QEMU_ABORTED:
        return "crashed: QEMU gave up, as it does when the core locks up";
    case ENDING_SECOND_CORE:
        return "a second core began to run, and cyclet run counts only one";
    case ENDING_QEMU_EXITED:
        return program->isa == ISA_THUMB ? "QEMU exited before the program did" : NULL;
    default:
        return NULL;
    }
}

/* Returns the exit status. `cut_short` says whether the program had more to do. */
static int judge(const struct program *program, const struct run *run, bool *cut_short)
{
    const struct outcome *outcome = run->outcome;
    bool stopped = outcome->ending == ENDING_QEMU_EXITED;
    const char *crash = crash_of(program, outcome->ending);

    *cut_short = true;
    if (stopped && run->signal)
        return failed(128 + run->signal, "interrupted", program, outcome);
    if (stopped && run->timed_out)
        return failed(STATUS_TIMED_OUT,
                      "timed out. If it never exits, give --until or --instructions; if it is "
                      "only slow, --timeout",
                      program, outcome);
    if (crash)
        return failed(STATUS_CRASHED, crash, program, outcome);
    if (run->status && outcome->interrupted != NOWHERE)
        return failed(run->status, "it exited from a handler, with an error", program, outcome);
    if (given.until && outcome->ending != ENDING_FUNCTION)
        complain("warning: the run ended before '%s' was called", given.until);
    *cut_short = outcome->ending == ENDING_LIMIT;
    return run->status;
}

static int run_into(FILE *out, const struct program *program, const GByteArray *job)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    int status = STATUS_UNUSABLE;
    struct run run;
    bool cut_short;

    if (emulator_run(&given.emulator, program, job, &run)) {
        status = judge(program, &run, &cut_short);
        run_dump(lines, &run, program->symbols, given.emulator.machine, cut_short);
    }
    run_clear(&run);

    bool written = fwrite(lines->str, 1, lines->len, out) == lines->len;
    if (fclose(out) || !written)
        return complain("cannot write %s: %s", given.output, g_strerror(errno));
    return status;
}

static bool same_file(const char *one, const char *other)
{
    struct stat a;
    struct stat b;

    return !stat(one, &a) && !stat(other, &b) && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

/* The log is emptied before the run, so that an old one cannot pass for its result. */
static int run_file(int count, char **operands)
{
    g_autoptr(GByteArray) job = NULL;
    int status = STATUS_UNUSABLE;
    struct program program;

    if (!given.emulator.machine)
        return complain("run needs --machine, such as mps2-an386 or virt: see `cyclet run --help`");
    if (!given.output)
        return complain("run needs --output, the log to write");
    if (count > 1 && operands[1][0] != '-')
        return complain("run takes one program, and options for QEMU after --");
    if (same_file(given.output, operands[0]))
        return complain("--output would overwrite the program");
    given.emulator.arguments = operands + 1;
    given.emulator.timeout = (unsigned)given.timeout;
    if (program_open(&program, operands[0]))
        job = program_job(&program, given.until, given.limit);

    FILE *out = job ? fopen(given.output, "we") : NULL;
    if (out)
        status = run_into(out, &program, job);
    else if (job)
        complain("cannot write %s: %s", given.output, g_strerror(errno));
    program_clear(&program);
    return status;
}

static const struct command_option options[] = {
    {"machine", "NAME",
     "the QEMU machine, such as microbit (Cortex-M0), mps2-an385 (M3), mps2-an386 (M4F) or virt "
     "(RISC-V, AArch64)",
     .text = &given.emulator.machine},
    {"output", "FILE", "the log to write", .text = &given.output},
    {"until", "FUNCTION", "end when this function is called", .text = &given.until},
    {"instructions", "N", "end after this many", .count = &given.limit, .most = INT64_MAX},
    {"timeout", "SECONDS", "fail after this long (default: " G_STRINGIFY(DEFAULT_TIMEOUT) ")",
     .count = &given.timeout, .most = LONGEST_TIMEOUT},
    {"cpu", "NAME", "the QEMU core, on a machine that takes several", .text = &given.emulator.cpu},
    {"qemu", "FILE", "the QEMU to run (default: qemu-system-arm, or the like)",
     .text = &given.emulator.qemu},
    {0},
};

const struct command command_run_elf = {
    .name = "run",
    .operands = "FILE [-- QEMU-OPTION...]",
    .least = 1,
    .most = INT_MAX,
    .summary = "count every function of an ELF file, on QEMU",
    .about = "Runs an unmodified ELF file for Cortex-M, RISC-V or AArch64 on QEMU, and writes a "
             "dump of each function's instructions and calls. The program's console goes to "
             "standard output.\n"
             "The exit status is the program's, or 124 for a time-out and 125 for a crash. The log "
             "then has what was counted.",
    .examples = "cyclet run --machine mps2-an386 --output run.log firmware.elf\n"
                "cyclet run --machine virt --until idle --output run.log firmware.elf\n",
    .options = options,
    .run = run_file,
};
