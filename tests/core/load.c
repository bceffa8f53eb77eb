#include "load.h"

const char task_a[] = "A", task_b[] = "B";

struct search {
    struct cyclet_load found;
    uint64_t sum;
};

static int add_row(void *user, const struct cyclet_load *load)
{
    struct search *search = user;

    assert_false(fake.masked);
    search->sum += load->count;
    search->found.whole = load->whole;
    if (strcmp(load->name, search->found.name) == 0) {
        search->found.kind = load->kind;
        search->found.flags |= load->flags;
        search->found.runs += load->runs;
        search->found.count += load->count;
    }
    return 0;
}

struct cyclet_load load_since(const char *name, enum cyclet_since since)
{
    struct search search = {.found.name = name};

    assert_ok(cyclet_walk_load(NULL, since, add_row, &search));
    assert_equal(search.sum, search.found.whole);
    return search.found;
}

struct cyclet_load load_of(const char *name)
{
    return load_since(name, CYCLET_SINCE_START);
}

struct cyclet_elapsed elapsed(const char *region)
{
    struct cyclet_elapsed found;

    assert_ok(cyclet_get_elapsed(region, &found));
    return found;
}
