#include "read/record.h"

#include <string.h>

#include "read/scan.h"

void record_init(struct record *record)
{
    record->text = g_string_new(NULL);
    record->fields = g_ptr_array_new();
    record->decoded = g_ptr_array_new_with_free_func(g_free);
}

void record_clear(struct record *record)
{
    g_string_free(record->text, TRUE);
    g_ptr_array_unref(record->fields);
    g_ptr_array_unref(record->decoded);
}

void record_parse(struct record *record, const char *text, size_t length)
{
    char *rest = g_string_append_len(g_string_truncate(record->text, 0), text, (gssize)length)->str;

    g_ptr_array_set_size(record->fields, 0);
    g_ptr_array_set_size(record->decoded, 0);
    record->malformed = false;
    record->type = strsep(&rest, ",");
    while (rest)
        g_ptr_array_add(record->fields, strsep(&rest, ","));
}

static const char *find(const struct record *record, const char *key)
{
    for (unsigned i = 0; i < record->fields->len; i++) {
        const char *field = record->fields->pdata[i];
        size_t same = 0;

        while (key[same] && field[same] == key[same])
            same++;
        if (!key[same] && (field[same] == '=' || !field[same]))
            return field[same] ? field + same + 1 : NULL;
    }
    return NULL;
}

bool record_has(const struct record *record, const char *key)
{
    return find(record, key);
}

static uint64_t number_in(struct record *record, const char *text)
{
    uint64_t value;

    if (text && scan_number(&text, text + strlen(text), &value) && !*text)
        return value;
    record->malformed = true;
    return 0;
}

uint64_t record_number(struct record *record, const char *key)
{
    return number_in(record, find(record, key));
}

uint64_t record_number_if(struct record *record, const char *key)
{
    const char *text = find(record, key);

    return text ? number_in(record, text) : 0;
}

uint32_t record_word_if(struct record *record, const char *key)
{
    uint64_t value = record_number_if(record, key);

    record->malformed |= value > UINT32_MAX;
    return (uint32_t)value;
}

const char *record_text_if(struct record *record, const char *key)
{
    const char *text = find(record, key);

    if (!text)
        return NULL;
    g_autofree char *bytes = g_uri_unescape_string(text, NULL);
    GString *valid = g_string_new(NULL);
    record->malformed |= !bytes;

    const char *rest = bytes ? bytes : "";
    for (const char *bad; !g_utf8_validate(rest, -1, &bad); rest = bad + 1)
        g_string_append_printf(valid, "%.*s\\x%02x", (int)(bad - rest), rest, (guchar)*bad);

    char *decoded = g_string_free(g_string_append(valid, rest), FALSE);
    g_ptr_array_add(record->decoded, decoded);
    return decoded;
}

const char *record_text(struct record *record, const char *key)
{
    const char *text = record_text_if(record, key);

    record->malformed |= !text;
    return text ? text : "";
}
