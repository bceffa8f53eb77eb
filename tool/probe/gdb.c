/* Source: the GDB manual, appendix E, and the servers' own code where it says how they differ. */
#include "probe/gdb.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>

#define LEAST_PACKET 256 /* for a server that names no size */
#define FRAMING 16       /* OpenOCD's size is that of its buffer, which holds more than the data */
#define LEAST_PART 64    /* a server may answer with less than it was asked for */
#define MOST_NEWS 1024   /* packets of console output, behind which a stop reply is looked for */

/* GDB's own numbers. */
enum {
    SIGNAL_NONE = 0,
    SIGNAL_INT = 2,
    SIGNAL_TRAP = 5,
    SIGNAL_STOP = 17
};

static int hex_byte(const char *text)
{
    int high = g_ascii_xdigit_value(text[0]);
    int low = high < 0 ? high : g_ascii_xdigit_value(text[1]);

    return low < 0 ? low : high * 16 + low;
}

/* The signal of a stop reply, or -1. */
static int signal_of(const char *packet)
{
    return *packet == 'S' || *packet == 'T' ? hex_byte(packet + 1) : -1;
}

static bool is_console_output(const char *packet)
{
    return *packet == 'O' && strcmp(packet, "OK") != 0;
}

static void append_hex(GString *text, const char *hex)
{
    for (; text && text->len < LINK_MOST && hex_byte(hex) >= 0; hex += 2)
        g_string_append_c(text, (char)hex_byte(hex));
}

/* The next packet but console output, which goes to `console` unless that is NULL. */
static const char *next_packet(struct gdb *gdb, GString *console, GError **error)
{
    const char *packet;

    while ((packet = link_receive(gdb->link, error)) && is_console_output(packet))
        append_hex(console, packet + 1);
    if (packet && (*packet == 'W' || *packet == 'X') && hex_byte(packet + 1) >= 0) {
        fail(error, FAILURE_FINAL, "%s: the program has ended", gdb->address);
        return NULL;
    }
    return packet;
}

/* The answer to a request. `*stopped` is set if a stop reply comes first. */
static const char *ask(struct gdb *gdb, const char *request, GString *console, bool *stopped,
                       GError **error)
{
    const char *packet;

    if (!link_send(gdb->link, request, error))
        return NULL;
    while ((packet = next_packet(gdb, console, error)) && signal_of(packet) >= 0)
        if (stopped)
            *stopped = true;
    return packet;
}

/* OpenOCD halts the core only if its gdb-attach event says so, and then gives SIGINT as the reason.
 * pyOCD and J-Link give SIGTRAP for their own halt, as for a breakpoint. */
static bool server_halted_it(struct gdb *gdb, int signal, GError **error)
{
    static const char command[] = "concat OpenOCD [[target current] cget -event gdb-attach]";
    g_autoptr(GString) request = g_string_new("qRcmd,");
    g_autoptr(GString) console = g_string_new(NULL);

    if (signal != SIGNAL_INT && signal != SIGNAL_TRAP && signal != SIGNAL_STOP)
        return false;
    for (const char *c = command; *c; c++)
        g_string_append_printf(request, "%02x", (unsigned)*c);

    /* A command's output comes as console output, or as the answer itself. */
    const char *answer = ask(gdb, request->str, console, NULL, error);
    append_hex(console, answer ? answer : "");

    const char *event = strstr(console->str, "OpenOCD");
    if (!event || strstr(console->str, "concat")) /* other servers may quote what they refuse */
        return true;
    return signal == SIGNAL_INT && strstr(event, "halt");
}

static bool shake_hands(struct gdb *gdb, GError **error)
{
    static const char size_key[] = "PacketSize=";

    /* QEMU sends a stop reply unasked if, and only if, the connection has halted it. */
    const char *answer = ask(gdb, "qSupported", NULL, &gdb->halts, error);
    if (!answer)
        return false;

    const char *size = strstr(answer, size_key);
    uint64_t packet = size ? g_ascii_strtoull(size + strlen(size_key), NULL, 16) : 0;
    gdb->most = (CLAMP(packet, LEAST_PACKET, LINK_MOST) - FRAMING) / 2 & ~(size_t)7;

    answer = ask(gdb, "qqemu.sstepbits", NULL, &gdb->halts, error);
    gdb->qemu = answer && g_str_has_prefix(answer, "ENABLE=");
    if (!answer || gdb->qemu || gdb->halts)
        return answer;

    answer = link_send(gdb->link, "?", error) ? next_packet(gdb, NULL, error) : NULL;
    gdb->halts = answer && server_halted_it(gdb, signal_of(answer), error);
    return !*error;
}

struct gdb *gdb_open(const char *address, unsigned timeout, bool resume, GError **error)
{
    struct gdb *gdb = g_new0(struct gdb, 1);

    gdb->address = address;
    gdb->link = link_open(address, timeout, error);
    if (!gdb->link || !shake_hands(gdb, error)) {
        gdb_close(gdb);
        return NULL;
    }
    gdb->halts &= resume;
    return gdb;
}

void gdb_close(struct gdb *gdb)
{
    if (gdb)
        link_close(gdb->link);
    g_free(gdb);
}

bool gdb_halt(struct gdb *gdb, GError **error)
{
    bool interrupted = false;

    for (unsigned news = 0; gdb->released; news++) {
        if (!interrupted && (news == MOST_NEWS || !link_has_news(gdb->link))) {
            if (!link_interrupt(gdb->link, error))
                return false;
            interrupted = true;
        }

        const char *packet = link_receive(gdb->link, error);
        if (!packet)
            return false;
        if (*packet == 'W' || *packet == 'X')
            return fail(error, FAILURE_FINAL, "%s: the program has ended", gdb->address);
        if (signal_of(packet) >= 0) {
            gdb->released = false;
            gdb->halts = interrupted; /* or it has stopped by itself, and is left so */
        }
    }
    return true;
}

/* A detach would not do: OpenOCD leaves the core halted after one. */
bool gdb_resume(struct gdb *gdb, GError **error)
{
    if (!gdb->halts || gdb->released)
        return true;
    return gdb->released = link_send(gdb->link, "c", error);
}

/* Signals are held back while the target is halted, and must not wait for a long read. */
static bool user_gave_up(void)
{
    sigset_t waiting;

    return !sigpending(&waiting) &&
           (sigismember(&waiting, SIGINT) || sigismember(&waiting, SIGTERM));
}

bool gdb_read(struct gdb *gdb, struct range range, uint8_t *to, GError **error)
{
    while (range.size) {
        size_t wanted = MIN(range.size, gdb->most);
        g_autofree char *request = g_strdup_printf("m%" PRIx64 ",%zx", range.address, wanted);
        const char *answer = ask(gdb, request, NULL, NULL, error);
        size_t size = 0;

        if (!answer)
            return false;
        for (; size < wanted && hex_byte(answer) >= 0; answer += 2)
            to[size++] = (uint8_t)hex_byte(answer);
        if (*answer || size < MIN(wanted, LEAST_PART))
            return fail(error, FAILURE_FINAL,
                        "%s: the server refuses to read %zu bytes at 0x%" PRIx64
                        ". Is this the ELF file that runs, and can the server reach its memory?",
                        gdb->address, wanted, range.address);
        if (user_gave_up())
            return fail(error, FAILURE_FINAL, "the read was interrupted");
        size &= ~(size_t)3;
        to += size;
        range.address += size;
        range.size -= size;
    }
    return true;
}
