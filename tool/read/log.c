#include "read/log.h"

#include <inttypes.h>
#include <string.h>

#define MAX_NOTES 20
#define NONE SIZE_MAX

struct log {
    struct scanner scanner;
    void (*found)(void *user, struct dump *dump);
    void *user;

    struct dump *dump; /* under way, or NULL */
    bool refused;      /* the rest of this dump's lines are passed over */
    bool numbered;     /* a sound line has set `number` */
    bool gaps;
    uint64_t number, next; /* of the dump, and of the line that is due */
    uint64_t last_line;
    uint32_t last_checksum, digest;
    size_t unfinished; /* where a record starts that the next line continues */
};

void dump_note(struct dump *dump, const char *format, ...)
{
    va_list arguments;

    if (++dump->faults > MAX_NOTES) {
        if (dump->faults == MAX_NOTES + 1)
            g_string_append_c(g_string_append(dump->damage, "more is lost than is listed"), '\0');
        return;
    }
    va_start(arguments, format);
    g_string_append_vprintf(dump->damage, format, arguments);
    va_end(arguments);
    g_string_append_c(dump->damage, '\0');
}

void dump_refuse(struct dump *dump, uint64_t line, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!dump->refusal)
        dump->refusal = g_strdup_printf("line %" PRIu64 ": %s", line, reason);
}

void dump_free(struct dump *dump)
{
    g_string_free(dump->records, TRUE);
    g_string_free(dump->damage, TRUE);
    g_free(dump->refusal);
    g_free(dump);
}

static void drop_unfinished(struct log *log)
{
    if (log->unfinished != NONE)
        g_string_truncate(log->dump->records, log->unfinished);
    log->unfinished = NONE;
}

static void hand_over(struct log *log)
{
    drop_unfinished(log);
    log->refused = log->dump->refusal;
    log->found(log->user, g_steal_pointer(&log->dump));
}

static void break_off(struct log *log)
{
    if (!log->dump)
        return;
    dump_note(log->dump, "line %" PRIu64 ": the dump breaks off here, before its end",
              log->last_line);
    hand_over(log);
}

static void open_dump(struct log *log)
{
    break_off(log);
    log->dump = g_new0(struct dump, 1);
    log->dump->records = g_string_sized_new(2000);
    log->dump->damage = g_string_new(NULL);
    log->refused = log->numbered = log->gaps = false;
    log->next = log->digest = 0;
}

static void add_text(struct log *log, uint64_t line, const char *text, size_t length)
{
    GString *records = log->dump->records;
    struct record_head head = {line, 0};
    bool continues = length && text[0] == '~';
    bool continued = length > continues && text[length - 1] == '~';

    if (!continues) {
        drop_unfinished(log);
        log->unfinished = records->len;
        g_string_append_len(records, (const char *)&head, sizeof head);
    } else if (log->unfinished == NONE) {
        return; /* its start was lost, and that has been noted */
    }
    g_string_append_len(records, text + continues, (gssize)(length - continues - continued));
    head.length = records->len - log->unfinished - sizeof head;
    memcpy(records->str + log->unfinished + offsetof(struct record_head, length), &head.length,
           sizeof head.length);
    if (!continued)
        log->unfinished = NONE;
    if (head.length > MAX_RECORD)
        dump_refuse(log->dump, line, "a record is longer than the limit of %d bytes", MAX_RECORD);
    if (records->len >> 20 >= MAX_DUMP_MIB)
        dump_refuse(log->dump, line, "the dump is larger than the limit of %d MiB", MAX_DUMP_MIB);
}

/* Sequence numbers cannot tell when the head of one dump meets the tail of another. */
static void end_dump(struct log *log, uint64_t line, const char *text, const char *end)
{
    static const char key[] = ",digest=";
    const char *digits = g_strstr_len(text, end - text, key);
    uint64_t digest;

    if (digits)
        digits += sizeof key - 1;
    if (digits && scan_number(&digits, end, &digest) && digest == log->digest && !log->gaps) {
        g_string_truncate(log->dump->damage, 0); /* any bad lines were not this dump's */
        log->dump->faults = 0;
    } else if (!log->gaps) {
        dump_refuse(log->dump, line, "the dump is spliced from the lines of different runs");
    }
    hand_over(log);
}

static bool read_number(const char **text, const char *end, char after, uint64_t *value)
{
    return scan_number(text, end, value) && *text < end && *(*text)++ == after;
}

static void note_gap(struct log *log, uint64_t line, uint64_t sequence)
{
    uint64_t missing = sequence - log->next;

    dump_note(log->dump, "line %" PRIu64 ": %" PRIu64 " %s lost before this one", line, missing,
              missing == 1 ? "line of the dump is" : "lines of the dump are");
    log->gaps = true;
    drop_unfinished(log);
}

static void take_damaged(struct log *log, uint64_t line, const char *damage)
{
    if (log->refused)
        return;
    if (!log->dump)
        open_dump(log);
    dump_note(log->dump, "line %" PRIu64 " %s", line, damage);
    log->last_line = line;
}

static void take(void *user, const struct scanned *line)
{
    struct log *log = user;
    uint64_t version;
    uint64_t number;
    uint64_t sequence;

    if (line->damage) {
        take_damaged(log, line->line, line->damage);
        return;
    }
    const char *text = line->text;
    const char *end = text + line->length;
    if (!read_number(&text, end, ',', &version) || !read_number(&text, end, '.', &number) ||
        !read_number(&text, end, ',', &sequence)) {
        take_damaged(log, line->line, "has no sequence number");
        return;
    }
    if (log->numbered && sequence + 1 == log->next && line->checksum == log->last_checksum)
        return; /* an echo */

    bool follows = log->numbered ? number == log->number && sequence >= log->next : sequence > 0;
    if (!follows || !(log->dump || log->refused))
        open_dump(log);
    if (log->dump && sequence > log->next)
        note_gap(log, line->line, sequence);
    log->numbered = true;
    log->number = number;
    log->next = sequence + 1;
    log->last_line = line->line;
    log->last_checksum = line->checksum;
    if (!log->dump)
        return;

    if (version != DUMP_VERSION) {
        dump_refuse(log->dump, line->line,
                    "the dump is of version %" PRIu64 ", and this cyclet reads version %d", version,
                    DUMP_VERSION);
    } else if (end - text >= 4 && !memcmp(text, "end,", 4)) {
        end_dump(log, line->line, text, end);
        return;
    }
    log->digest = log->digest * 31 + line->checksum;
    add_text(log, line->line, text, (size_t)(end - text));
    if (log->dump->refusal)
        hand_over(log);
}

struct log *log_new(void (*found)(void *user, struct dump *dump), void *user)
{
    struct log *log = g_new0(struct log, 1);

    log->scanner.take = take;
    log->scanner.user = log;
    log->found = found;
    log->user = user;
    log->unfinished = NONE;
    return log;
}

void log_feed(struct log *log, const char *bytes, size_t size)
{
    scan_feed(&log->scanner, bytes, size);
}

void log_close(struct log *log)
{
    scan_finish(&log->scanner);
    break_off(log);
    g_free(log);
}
