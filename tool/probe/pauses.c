#include "probe/pauses.h"

#include <errno.h>
#include <glib/gstdio.h>

/* The firmware's checksum, the stamp and the regions. */
#define FORM "(suat)"

static char *path_for(const char *server)
{
    g_autofree char *name = g_uri_escape_string(server, NULL, FALSE);

    return g_build_filename(g_get_user_cache_dir(), "cyclet", "halts", name, NULL);
}

static char *checksum_of(const struct firmware *firmware)
{
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_MD5);

    for (unsigned i = 0; i < firmware->sections->len; i++) {
        const struct section *section = &g_array_index(firmware->sections, struct section, i);

        if (section->bytes)
            g_checksum_update(sum, section->bytes, (gssize)section->range.size);
    }
    return g_strdup(g_checksum_get_string(sum));
}

void pauses_recall(struct pauses *pauses, const char *server, const struct firmware *firmware)
{
    g_autofree char *path = path_for(server);
    g_autofree char *text = NULL;

    if (!g_file_get_contents(path, &text, NULL, NULL))
        return;

    g_autoptr(GVariant) kept = g_variant_parse(G_VARIANT_TYPE(FORM), text, NULL, NULL, NULL);
    g_autofree char *checksum = checksum_of(firmware);
    g_autofree char *of = NULL;
    g_autoptr(GVariantIter) regions = NULL;
    if (kept)
        g_variant_get(kept, FORM, &of, &pauses->stamp, &regions);
    pauses->any = !g_strcmp0(of, checksum);
    for (uint64_t address; pauses->any && g_variant_iter_next(regions, "t", &address);)
        g_hash_table_add(pauses->regions, GSIZE_TO_POINTER(address));
}

static char *text_of(const struct pauses *pauses, const struct firmware *firmware)
{
    g_autofree char *checksum = checksum_of(firmware);
    GVariantBuilder regions;
    GHashTableIter each;
    gpointer address;

    g_variant_builder_init(&regions, G_VARIANT_TYPE("at"));
    for (g_hash_table_iter_init(&each, pauses->regions);
         g_hash_table_iter_next(&each, &address, NULL);)
        g_variant_builder_add(&regions, "t", (uint64_t)GPOINTER_TO_SIZE(address));

    g_autoptr(GVariant) kept = g_variant_new(FORM, checksum, pauses->stamp, &regions);
    return g_variant_print(kept, FALSE);
}

bool pauses_keep(const struct pauses *pauses, const char *server, const struct firmware *firmware,
                 GError **error)
{
    g_autofree char *path = path_for(server);
    g_autofree char *folder = g_path_get_dirname(path);

    if (!pauses->any) {
        g_remove(path);
        return true;
    }

    g_autofree char *text = text_of(pauses, firmware);
    if (g_mkdir_with_parents(folder, 0700))
        return fail(error, FAILURE_FINAL, "%s: %s", folder, g_strerror(errno));
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, error);
}
