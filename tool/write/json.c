#include "write/json.h"

#include <inttypes.h>
#include <jansson.h>
#include <math.h>

#include "model/words.h"

static int put_quoted_bytes(const char *bytes, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] == '<' || bytes[i] == 0x7f)
            fprintf(out, "\\u%04x", bytes[i]);
        else
            putc_unlocked(bytes[i], out);
    }
    return 0;
}

/* For a few bytes this is quicker than fputs. */
static void put_plain(FILE *out, const char *text)
{
    while (*text)
        putc_unlocked(*text++, out);
}

static void put_quoted(FILE *out, const char *text)
{
    const char *end = text;

    /* Most text needs no more than the quotes. */
    while (*end >= ' ' && *end <= '~' && *end != '"' && *end != '\\' && *end != '<')
        end++;
    if (!*end) {
        putc_unlocked('"', out);
        put_plain(out, text);
        putc_unlocked('"', out);
        return;
    }

    json_t *string = json_string(text);
    json_dump_callback(string, put_quoted_bytes, out, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
}

static void put_value_text(struct json *json, const char *key, const char *text)
{
    if (json->comma)
        put_plain(json->out, ", ");
    if (key) {
        put_quoted(json->out, key);
        put_plain(json->out, ": ");
    }
    put_plain(json->out, text);
    json->comma = true;
}

void put_json_line(struct json *json)
{
    put_plain(json->out, json->comma ? ",\n" : "\n");
    json->comma = false;
}

void put_json_open(struct json *json, const char *key, char bracket)
{
    put_value_text(json, key, (const char[]){bracket, '\0'});
    json->comma = false;
    json->depth++;
}

void put_json_close(struct json *json, char bracket)
{
    putc_unlocked(bracket, json->out);
    json->comma = true;
    if (!--json->depth)
        putc_unlocked('\n', json->out);
}

void put_json_text(struct json *json, const char *key, const char *text)
{
    put_value_text(json, key, text ? "" : "null");
    if (text)
        put_quoted(json->out, text);
}

void put_json_texts(struct json *json, const char *key, const GPtrArray *texts)
{
    put_json_open(json, key, '[');
    for (unsigned i = 0; i < texts->len; i++)
        put_json_text(json, NULL, texts->pdata[i]);
    put_json_close(json, ']');
}

/* Writes at least `least` digits before `end`, and returns their start. A long timeline has tens of
 * millions of numbers, and printf would take most of its time. */
static char *digits_before(char *end, uint64_t value, int least)
{
    for (; value || least > 0; value /= 10, least--)
        *--end = (char)('0' + value % 10);
    return end;
}

static void put_fixed_point(struct json *json, const char *key, uint64_t whole, uint64_t fraction,
                            int decimals)
{
    char text[sizeof "18446744073709551615.000000"] = "";
    char *start = digits_before(text + sizeof text - 1, fraction, decimals);

    if (decimals)
        *--start = '.';
    put_value_text(json, key, digits_before(start, whole, 1));
}

void put_json_count(struct json *json, const char *key, uint64_t value, bool known)
{
    if (known)
        put_fixed_point(json, key, value, 0, 0);
    else
        put_value_text(json, key, "null");
}

void put_json_real(struct json *json, const char *key, double value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    /* Seventeen digits always read back the same, but they would spell 0.05 oddly. */
    bool brief = fabs(value) < 1e9 && round(value * 1e6) / 1e6 == value;
    snprintf(text, sizeof text, "%.*g", brief ? 15 : 17, value);
    if (!strpbrk(text, ".e"))
        g_strlcat(text, ".0", sizeof text);
    put_value_text(json, key, isfinite(value) ? text : "null");
}

void put_json_microseconds(struct json *json, const char *key, uint64_t ns)
{
    put_fixed_point(json, key, ns / 1000, ns % 1000, 3);
}

void put_json_share(struct json *json, const char *key, double share)
{
    put_json_real(json, key, round(share * 1e6) / 1e6);
}

void put_json_bool(struct json *json, const char *key, bool value)
{
    put_value_text(json, key, value ? "true" : "false");
}

void put_json_flags(struct json *json, const char *key, uint32_t flags)
{
    put_json_open(json, key, '[');
    for (const struct flag_words *words = flag_words; words->flag; words++)
        if (flags & words->flag)
            put_json_text(json, NULL, words->name);
    put_json_close(json, ']');
}

static void put_names(struct json *json, const struct region *region)
{
    if (!region->parent)
        return;
    put_names(json, region->parent);
    put_json_text(json, NULL, region->name);
}

void put_json_place(struct json *json, const struct region *region)
{
    put_json_open(json, "path", '[');
    put_names(json, region);
    put_json_close(json, ']');
    put_json_text(json, "context", region->context->root.name);
    put_json_text(json, "context_kind", context_kind_name(region->context));
}
