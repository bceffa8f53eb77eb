#include "writer.h"

#include <stdarg.h>

/* What must still fit a line after any other character. */
#define LINE_END (sizeof "~*12345678\n" - 1)

static uint32_t blocks_written;

static void add_char(struct cyclet_writer *out, char c)
{
    CYCLET_ASSERT(out->next < out->text + CYCLET_DUMP_LINE);
    *out->next++ = c;
}

static void add_text(struct cyclet_writer *out, const char *text)
{
    while (*text)
        add_char(out, *text++);
}

void cyclet_writer_open(struct cyclet_writer *out, cyclet_sink sink, void *user)
{
    uintptr_t key = cyclet_spin_lock();
    uint32_t number = blocks_written++;

    cyclet_spin_unlock(key);
    out->sink = sink;
    out->user = user;
    out->digest = 0;

    /* The marker's first character is there only while a line is written, so that an image of
     * memory has the marker only where there is a dump. */
    out->next = out->text;
    add_text(out, " cyclet1,");
    add_text(out, cyclet_digits(out->text + CYCLET_DUMP_LINE - CYCLET_DIGITS, number, 10));
    add_text(out, ".0,");
    out->body = out->next;
}

static void begin_next_line(struct cyclet_writer *out)
{
    char *comma = out->body - 1;
    char *digit = comma;

    while (*--digit == '9')
        *digit = '0';
    if (*digit == '.') {
        digit[1] = '1';
        *comma = '0';
        *out->body++ = ',';
    } else {
        ++*digit;
    }
    out->next = out->body;
}

void cyclet_record_end(struct cyclet_writer *out)
{
    uint32_t crc = UINT32_MAX;

    *out->text = '@';
    /* The CRC-32 of zlib and Ethernet, a bit at a time: a table would take 1 KB of flash. */
    for (const char *c = out->text; c != out->next; c++) {
        crc ^= (unsigned char)*c;
        for (unsigned bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xedb88320 : 0);
    }
    crc = ~crc;
    out->digest = out->digest * 31 + crc;
    add_char(out, '*');
    for (unsigned digit = 0; digit < 8; digit++, crc <<= 4)
        add_char(out, cyclet_digit(crc >> 28));
    add_char(out, '\n');
    out->sink(out->user, out->text, (size_t)(out->next - out->text));
    *(volatile char *)out->text = ' ';
    begin_next_line(out);
}

void cyclet_record_put(struct cyclet_writer *out, char c)
{
    if (out->next == out->text + CYCLET_DUMP_LINE - LINE_END) {
        add_char(out, '~');
        cyclet_record_end(out);
        add_char(out, '~');
    }
    add_char(out, c);
}

/* What no terminal, shell or log service gives a meaning to. */
static bool is_plain(char c)
{
    return (c >= '-' && c <= ':') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_';
}

static void emit_value(struct cyclet_writer *out, const char *text)
{
    for (; *text; text++) {
        if (is_plain(*text)) {
            cyclet_record_put(out, *text);
        } else {
            cyclet_record_put(out, '%');
            cyclet_record_put(out, cyclet_digit((unsigned char)*text >> 4));
            cyclet_record_put(out, cyclet_digit(*text & 15));
        }
    }
}

void cyclet_record(struct cyclet_writer *out, const char *form, ...)
{
    char digits[CYCLET_DIGITS];
    va_list values;

    va_start(values, form);
    while (*form && *form != ',')
        cyclet_record_put(out, *form++);
    while (*form && *form != '+' && (*form != '?' || (form++, va_arg(values, int)))) {
        const char *key = form;
        const char *text;

        while (*form++ != '=')
            continue;

        char type = (char)(*form | 0x20);
        if (type == 's') {
            text = va_arg(values, const char *);
        } else {
            uint64_t value = type == 'q'   ? va_arg(values, uint64_t)
                             : type == 'r' ? *va_arg(values, const uint64_t *)
                             : type == 'p' ? va_arg(values, uintptr_t)
                                           : va_arg(values, unsigned);
            bool left_out = type == 'n' ? value == CYCLET_NONE : type != *form && !value;

            text = left_out ? NULL : cyclet_digits(digits, value, 10);
        }
        if (text) {
            while (key != form)
                cyclet_record_put(out, *key++);
            emit_value(out, text);
        }
        form++;
    }
    if (*form != '+')
        cyclet_record_end(out);
    va_end(values);
}
