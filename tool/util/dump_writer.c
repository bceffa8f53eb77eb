#include "util/dump_writer.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

#define LINE_BYTES 120
#define LINE_END (sizeof "~*12345678\n" - 1)

/* Writes the record under way, in as many lines as it needs. */
static void flush_record(struct dump_writer *out)
{
    GString *lines = out->lines;

    for (size_t done = 0; done < out->record->len;) {
        size_t start = lines->len;

        g_string_append_printf(lines, "@cyclet1,%" PRIu32 ".%" PRIu32 ",%s", out->number,
                               out->sequence++, done ? "~" : "");

        size_t part = MIN(out->record->len - done, LINE_BYTES - LINE_END - (lines->len - start));
        g_string_append_len(lines, out->record->str + done, (gssize)part);
        done += part;
        if (done < out->record->len)
            g_string_append_c(lines, '~');

        uint32_t crc = (uint32_t)crc32_z(0, (const Bytef *)lines->str + start, lines->len - start);
        g_string_append_printf(lines, "*%08" PRIx32 "\n", crc);
        out->digest = out->digest * 31 + crc;
    }
    g_string_truncate(out->record, 0);
}

void dump_writer_init(struct dump_writer *out, GString *lines, uint32_t number)
{
    *out = (struct dump_writer){.lines = lines, .record = g_string_new(NULL), .number = number};
}

void dump_put_record(struct dump_writer *out, const char *type)
{
    flush_record(out);
    g_string_append(out->record, type);
}

void dump_put_number(struct dump_writer *out, const char *key, uint64_t value)
{
    g_string_append_printf(out->record, ",%s=%" PRIu64, key, value);
}

void dump_put_number_if(struct dump_writer *out, const char *key, uint64_t value)
{
    if (value)
        dump_put_number(out, key, value);
}

void dump_put_text(struct dump_writer *out, const char *key, const char *text)
{
    if (!text)
        return;
    g_string_append_printf(out->record, ",%s=", key);
    for (; *text; text++) {
        if (g_ascii_isalnum(*text) || strchr("-./:_", *text))
            g_string_append_c(out->record, *text);
        else
            g_string_append_printf(out->record, "%%%02x", (unsigned char)*text);
    }
}

void dump_writer_finish(struct dump_writer *out)
{
    dump_put_record(out, "end");
    dump_put_number(out, "digest", out->digest);
    flush_record(out);
    g_string_free(g_steal_pointer(&out->record), TRUE);
}
