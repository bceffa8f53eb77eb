#include "seal.h"

#include <inttypes.h>
#include <stdbool.h>
#include <string.h>
#include <zlib.h>

static uint32_t add_line(GString *dump, unsigned number, unsigned sequence, const char *record,
                         size_t length)
{
    size_t start = dump->len;

    g_string_append_printf(dump, "@cyclet1,%u.%u,", number, sequence);
    g_string_append_len(dump, record, (gssize)length);

    uint32_t checksum = (uint32_t)crc32_z(0, (const Bytef *)dump->str + start, dump->len - start);
    g_string_append_printf(dump, "*%08" PRIx32 "\n", checksum);
    return checksum;
}

void seal_numbered(GString *dump, unsigned number, const char *records, size_t size)
{
    static const char heading[] = "timeline,";
    bool flush = size >= sizeof heading && !memcmp(records, heading, sizeof heading - 1);
    unsigned sequence = 0;
    uint32_t digest = 0;

    for (size_t at = 0; at < size;) {
        const char *feed = memchr(records + at, '\n', size - at);
        size_t length = feed ? (size_t)(feed - records) - at : size - at;

        digest = digest * 31 + add_line(dump, number, sequence++, records + at, length);
        at += length + 1;
    }
    g_autofree char *end =
        g_strdup_printf("end,digest=%" PRIu32 "%s", digest, flush ? ",flush=1" : "");
    add_line(dump, number, sequence, end, strlen(end));
}

void seal(GString *dump, const char *records, size_t size)
{
    seal_numbered(dump, 0, records, size);
}
