/* From addresses to names. It is done run by run, before any are added up, since a program may be
 * loaded somewhere else each time. */
#include "elf/samples_name.h"

struct naming {
    struct addresses *addresses;
    struct symbols *symbols;
    GHashTable *names;
    bool any, named, astray;
};

/* The library names a function's region "0x" and the address. */
static void name_functions(struct naming *naming, const GPtrArray *regions)
{
    for (unsigned i = 0; i < regions->len; i++) {
        const char *name = ((const struct region *)regions->pdata[i])->name;
        struct spot spot = {0};
        uint64_t address;

        if (!g_str_has_prefix(name, "0x") ||
            !g_ascii_string_to_unsigned(name + 2, 16, 0, UINT64_MAX, &address, NULL))
            continue;
        if (naming->symbols && !symbols_find_entry(naming->symbols, address, &spot))
            naming->astray = true;
        naming->any = true;
        naming->named |= spot.function != NULL;
        spot.function = spot.function ? spot.function : name;
        g_hash_table_insert(naming->names, (gpointer)name, (gpointer)spot.function);
        g_hash_table_insert(naming->addresses->functions, (gpointer)spot.function,
                            g_memdup2(&spot, sizeof spot));
    }
}

static void name_samples(struct naming *naming, GArray *samples)
{
    naming->any |= samples->len > 0;
    for (unsigned i = 0; naming->symbols && i < samples->len; i++) {
        struct sample *sample = &g_array_index(samples, struct sample, i);
        struct spot spot = symbols_find(naming->symbols, sample->address);

        naming->named |= spot.function || spot.file;
        spot.function = spot.function ? spot.function : sample->spot.function;
        sample->spot = spot;
    }
}

const char *profile_name(struct profile **run, struct symbols *symbols)
{
    struct addresses *addresses = (*run)->addresses;

    if (!addresses || !addresses->landmarks.known)
        return NULL;

    const char *mismatch = symbols ? symbols_place(symbols, &addresses->landmarks) : NULL;
    if (mismatch)
        return mismatch;

    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    struct naming naming = {addresses, symbols, names, false, false, false};
    if (addresses->landmarks.functions) {
        name_functions(&naming, (*run)->regions);
        name_functions(&naming, addresses->places->regions);
    }
    if (naming.astray)
        return "a function of the dump begins in the middle of one of its own";
    for (unsigned i = 0; i < addresses->samplings->len; i++)
        name_samples(&naming, ((struct sampling *)addresses->samplings->pdata[i])->samples);
    addresses->unnamed = naming.any && !naming.named;
    if (naming.named) { /* the copy also takes the text out of the symbols */
        struct profile *bare = *run;

        *run = profile_rename(bare, names);
        profile_free(bare);
    }
    return NULL;
}
