#include "run/emulator.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "plugin/image.h"
#include "util/complain.h"

#define GRACE 10 /* seconds that QEMU gets to exit, once it is told to */

static void add(GStrvBuilder *to, const char *option, const char *value)
{
    g_strv_builder_add(to, option);
    if (value)
        g_strv_builder_add(to, value);
}

/* Nothing that the program can see may differ from run to run, or with the name of its file. The
 * file is given to -kernel, which takes any name, and never to an option that splits at commas. */
static GStrv command_line(const struct emulator *emulator, const struct program *program)
{
    static const char *const systems[] = {"qemu-system-arm", "qemu-system-riscv32",
                                          "qemu-system-riscv64", "qemu-system-aarch64"};
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_autofree char *plugin = g_strdup_printf("/proc/self/fd/%d", PLUGIN_FD);
    g_autofree char *start = g_strdup_printf("loader,cpu-num=0,addr=%" PRIu64, program->entry);
    bool riscv = program->isa == ISA_RV32 || program->isa == ISA_RV64;

    add(line, emulator->qemu ? emulator->qemu : systems[program->isa], "-nodefaults");
    add(line, "-machine", emulator->machine);
    if (emulator->cpu)
        add(line, "-cpu", emulator->cpu);
    else if (program->isa == ISA_A64 && g_str_has_prefix(emulator->machine, "virt"))
        add(line, "-cpu", "max"); /* its own is a 32-bit core */
    if (riscv)
        add(line, "-bios", "none");
    if (riscv && program->entry != program->lowest) /* the boot ROM jumps to the start of memory */
        add(line, "-device", start);
    if (g_str_has_prefix(emulator->machine, "mps")) /* which warns of an unplugged network */
        add(line, "-nic", "user,restrict=on,ipv6=off");
    add(line, "-display", "none");
    add(line, "-icount", "shift=0,sleep=off");
    add(line, "-rtc", "clock=vm,base=2000-01-01");
    add(line, "-seed", "1");
    add(line, "-chardev", "stdio,id=console,mux=on");
    add(line, "-serial", "chardev:console");
    add(line, "-semihosting-config",
        "enable=on,target=native,userspace=on,chardev=console,arg=firmware");
    add(line, "-plugin", plugin);
    add(line, "-kernel", program->path);
    for (char **each = emulator->arguments; *each; each++)
        add(line, *each, NULL);
    return g_strv_builder_end(line);
}

/* -1 if it fails. */
static int memory_file(const void *bytes, size_t size)
{
    int fd = memfd_create("cyclet", MFD_CLOEXEC);

    if (fd >= 0 && write(fd, bytes, size) != (ssize_t)size) {
        close(fd);
        return -1;
    }
    return fd;
}

/* QEMU must not outlive the tool, nor leave a core file when it aborts at a lock-up. */
static void prepare_child(gpointer unused)
{
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

struct wait {
    struct run *run;
    GPid child;
    bool told, ended;
};

static gboolean kill_child(gpointer wait)
{
    if (!((struct wait *)wait)->ended)
        kill(((struct wait *)wait)->child, SIGKILL);
    return G_SOURCE_CONTINUE;
}

/* On SIGTERM, QEMU stops the core and then exits in good order. */
static gboolean stop_child(struct wait *wait)
{
    if (!wait->told && !wait->ended) {
        kill(wait->child, SIGTERM);
        g_timeout_add_seconds(GRACE, kill_child, wait);
    }
    wait->told = true;
    return G_SOURCE_CONTINUE;
}

static gboolean on_timeout(gpointer wait)
{
    ((struct wait *)wait)->run->timed_out = true;
    return stop_child(wait);
}

static gboolean on_interrupt(gpointer wait)
{
    ((struct wait *)wait)->run->signal = SIGINT;
    return stop_child(wait);
}

static gboolean on_terminate(gpointer wait)
{
    ((struct wait *)wait)->run->signal = SIGTERM;
    return stop_child(wait);
}

static void on_child_exit(GPid child, gint status, gpointer user)
{
    struct wait *wait = user;

    (void)child;
    wait->run->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    wait->ended = true;
}

static void wait_for(GPid child, unsigned timeout, struct run *run)
{
    struct wait wait = {.run = run, .child = child};

    g_child_watch_add(child, on_child_exit, &wait);
    g_timeout_add(timeout * 1000, on_timeout, &wait);
    g_unix_signal_add(SIGINT, on_interrupt, &wait);
    g_unix_signal_add(SIGTERM, on_terminate, &wait);
    while (!wait.ended)
        g_main_context_iteration(NULL, TRUE);
    while (g_source_remove_by_user_data(&wait))
        continue;
}

static bool read_outcome(struct run *run, int fd)
{
    run->file = g_mapped_file_new_from_fd(fd, FALSE, NULL);
    if (!run->file || g_mapped_file_get_length(run->file) < sizeof *run->outcome)
        return false;
    run->outcome = (const void *)g_mapped_file_get_contents(run->file);
    run->nodes = (const void *)(run->outcome + 1);
    run->addresses = (const void *)(run->nodes + run->outcome->nodes);
    return g_mapped_file_get_length(run->file) ==
           sizeof *run->outcome + run->outcome->nodes * sizeof *run->nodes +
               run->outcome->addresses * sizeof *run->addresses;
}

static bool spawn_and_wait(const struct emulator *emulator, GStrv line, const int *files,
                           struct run *run)
{
    static const int targets[] = {PLUGIN_FD, JOB_FD, OUTCOME_FD};
    int output_flags = fcntl(STDOUT_FILENO, F_GETFL);
    GPid child;

    if (!g_spawn_async_with_pipes_and_fds(NULL, (const char *const *)line, NULL,
                                          G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD,
                                          prepare_child, NULL, -1, -1, -1, files, targets,
                                          G_N_ELEMENTS(targets), &child, NULL, NULL, NULL, NULL))
        return !complain("cannot run %s: install QEMU, or give its path to --qemu", line[0]);
    wait_for(child, emulator->timeout, run);
    fcntl(STDOUT_FILENO, F_SETFL, output_flags); /* QEMU leaves it non-blocking */

    bool loaded = read_outcome(run, files[2]);
    if (!loaded && run->status > 128)
        return !complain("%s was killed by signal %d, so the counts are lost", line[0],
                         run->status - 128);
    if (!loaded)
        return !complain("%s did not start the program. If it refused the plugin: cyclet knows "
                         "version 1 of that interface, which QEMU 6.0 to 8.2 have",
                         line[0]);
    if (run->outcome->ending == ENDING_QEMU_EXITED && !run->outcome->instructions && run->status)
        return !complain("%s did not start the program", line[0]);
    return true;
}

bool emulator_run(const struct emulator *emulator, const struct program *program,
                  const GByteArray *job, struct run *run)
{
    g_auto(GStrv) line = command_line(emulator, program);
    const int files[] = {memory_file(plugin_image, (size_t)(plugin_image_end - plugin_image)),
                         memory_file(job->data, job->len), memory_file("", 0)};
    bool ran = false;

    *run = (struct run){0};
    if (files[0] < 0 || files[1] < 0 || files[2] < 0)
        complain("cannot make the plugin's files: %s", g_strerror(errno));
    else
        ran = spawn_and_wait(emulator, line, files, run);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++)
        if (files[i] >= 0)
            close(files[i]);
    return ran;
}

void run_clear(struct run *run)
{
    g_clear_pointer(&run->file, g_mapped_file_unref);
}
