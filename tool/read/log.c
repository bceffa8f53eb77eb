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
    GString **flushes; /* of the run so far, or NULL */
    uint64_t flushed;  /* the number of the last flush, or of a dump after it */
    bool unclaimed;    /* no dump has them yet */
    bool drop_flushes;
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

bool record_cursor_next(struct record_cursor *cursor)
{
    struct record_head head;

    if (cursor->next >= cursor->records->len)
        return false;
    memcpy(&head, cursor->records->str + cursor->next, sizeof head);
    cursor->line = head.line;
    cursor->text = cursor->records->str + cursor->next + sizeof head;
    cursor->length = head.length;
    cursor->next += sizeof head + head.length;
    return true;
}

bool record_cursor_is(const struct record_cursor *cursor, const char *type)
{
    size_t length = strlen(type);

    return cursor->length > length && cursor->text[length] == ',' &&
           !memcmp(cursor->text, type, length);
}

static void free_flushes(gpointer box)
{
    g_string_free(*(GString **)box, TRUE);
}

static void release_flushes(GString **flushes)
{
    if (flushes)
        g_rc_box_release_full(flushes, free_flushes);
}

void dump_free(struct dump *dump)
{
    release_flushes(dump->flushes);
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

/* A flush has a timeline's records and no others. Any of its lines may be lost, so with none left
 * it is taken for one only among others. This is for one whose end does not say. */
static bool looks_like_flush(const struct log *log)
{
    struct record_cursor cursor = {.records = log->dump->records};

    while (record_cursor_next(&cursor))
        if (!record_cursor_is(&cursor, "events") && !record_cursor_is(&cursor, "named") &&
            !record_cursor_is(&cursor, "timeline") && !record_cursor_is(&cursor, "recorded") &&
            !record_cursor_is(&cursor, "counted"))
            return false;
    return cursor.next || log->flushes;
}

/* What a flush has lost shows as a gap in the timeline, so its damage needs no note. */
static void add_flush(struct log *log, struct dump *flush)
{
    if (!log->flushes) {
        log->flushes = g_rc_box_new(GString *);
        *log->flushes = g_string_new(NULL);
        log->unclaimed = !log->drop_flushes;
    }

    GString *records = *log->flushes;
    if (records->len >> 20 >= MAX_DUMP_MIB) {
        dump_refuse(flush, log->last_line, "the timeline is larger than the limit of %d MiB",
                    MAX_DUMP_MIB);
        log->unclaimed = false;
        log->found(log->user, flush);
        return;
    }
    if (!flush->refusal && !log->drop_flushes)
        g_string_append_len(records, flush->records->str, (gssize)flush->records->len);
    dump_free(flush);
}

static void hand_over_as(struct log *log, bool is_flush)
{
    drop_unfinished(log);
    log->refused = log->dump->refusal;

    /* Dumps and flushes are numbered together from each reset. */
    if (log->numbered && log->number <= log->flushed)
        release_flushes(g_steal_pointer(&log->flushes));
    log->flushed = log->numbered ? log->number : log->flushed;
    if (is_flush) {
        add_flush(log, g_steal_pointer(&log->dump));
        return;
    }
    log->dump->flushes = log->flushes ? g_rc_box_acquire(log->flushes) : NULL;
    log->unclaimed = false;
    log->found(log->user, g_steal_pointer(&log->dump));
}

static void hand_over(struct log *log)
{
    drop_unfinished(log);
    hand_over_as(log, looks_like_flush(log));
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
    hand_over_as(log, g_strstr_len(text, end - text, ",flush=1"));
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

void log_drop_flushes(struct log *log)
{
    log->drop_flushes = true;
}

void log_feed(struct log *log, const char *bytes, size_t size)
{
    scan_feed(&log->scanner, bytes, size);
}

void log_close(struct log *log)
{
    scan_finish(&log->scanner);
    break_off(log);
    if (log->flushes && log->unclaimed) {
        open_dump(log);
        log->dump->flushes = g_steal_pointer(&log->flushes);
        log->found(log->user, log->dump);
    }
    release_flushes(log->flushes);
    g_free(log);
}
