#include "dump_writer.h"

#include "text.h"

#define MAX_LINE 120
#define TAIL (sizeof "~*12345678\n" - 1)

/* The CRC-32 of zlib and Ethernet, a bit at a time: a table would take 1 KB of flash. */
static uint32_t checksum(uint32_t crc, const char *text, unsigned length)
{
    crc = ~crc;
    while (length--) {
        crc ^= (unsigned char)*text++;
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    return ~crc;
}

static void put_digits(struct cyclet_line *line, uint32_t value, unsigned digits)
{
    while (digits--)
        cyclet_put_hex(line, value >> 4 * digits & 15);
}

void cyclet_writer_init(struct cyclet_writer *out, cyclet_sink sink, void *user, uint32_t dump)
{
    cyclet_line_init(&out->line, sink, user);
    out->dump = dump;
    out->sequence = out->digest = 0;
}

void cyclet_record(struct cyclet_writer *out, const char *type)
{
    /* In two parts, so that an image of memory has the marker only where there is a dump. */
    cyclet_put_char(&out->line, '@');
    cyclet_put(&out->line, "cyclet1,");
    cyclet_put_number(&out->line, out->dump);
    cyclet_put_char(&out->line, '.');
    cyclet_put_number(&out->line, out->sequence++);
    cyclet_put_char(&out->line, ',');
    cyclet_put(&out->line, type);
}

void cyclet_record_end(struct cyclet_writer *out)
{
    struct cyclet_line *line = &out->line;
    uint32_t crc = checksum(0, line->text, line->length);

    out->digest = out->digest * 31 + crc;
    cyclet_put_char(line, '*');
    put_digits(line, crc, 8);
    cyclet_line_end(line);
}

static void make_room(struct cyclet_writer *out, size_t length)
{
    if (out->line.length + length + TAIL <= MAX_LINE)
        return;
    cyclet_put_char(&out->line, '~');
    cyclet_record_end(out);
    cyclet_record(out, "~");
}

static void put_key(struct cyclet_writer *out, const char *key, unsigned room)
{
    make_room(out, cyclet_length(key) + 2 + room);
    cyclet_put_char(&out->line, ',');
    cyclet_put(&out->line, key);
    cyclet_put_char(&out->line, '=');
}

void cyclet_field(struct cyclet_writer *out, const char *key, uint64_t value)
{
    put_key(out, key, value >> 32 ? 20 : 10);
    cyclet_put_number(&out->line, value);
}

void cyclet_field_if(struct cyclet_writer *out, const char *key, uint64_t value)
{
    if (value)
        cyclet_field(out, key, value);
}

/* What no terminal, shell or log service gives a meaning to. */
static bool is_plain(char c)
{
    return (c >= '-' && c <= ':') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_';
}

void cyclet_field_text(struct cyclet_writer *out, const char *key, const char *text)
{
    if (!text)
        return;
    put_key(out, key, 0);
    for (; *text; text++) {
        make_room(out, 3);
        if (is_plain(*text)) {
            cyclet_put_char(&out->line, *text);
        } else {
            cyclet_put_char(&out->line, '%');
            put_digits(&out->line, (unsigned char)*text, 2);
        }
    }
}

void cyclet_writer_finish(struct cyclet_writer *out)
{
    cyclet_record(out, "end");
    cyclet_field(out, "digest", out->digest);
    cyclet_record_end(out);
    *(volatile char *)out->line.text = '\0'; /* nor may the stack keep a marker */
}
