/* CYCLET_KEEP takes every kind of value, and evaluates it once. This file is both C99 and C++11.
 * Each function named in_place_* keeps a large object, and must compile to a few instructions. */
#include <cyclet/cyclet.h>

typedef int lanes __attribute__((vector_size(16)));
typedef short few_lanes __attribute__((vector_size(8)));

struct large {
    uint32_t words[256];
};
struct odd {
    char bytes[3];
};
struct fields {
    unsigned narrow : 3;
    volatile int shaky : 5;
    struct large inner;
};
union either {
    float real;
    struct large large;
};

struct large large;
struct fields fields;
union either either;
volatile struct large shaky_large;
uint32_t array[256];
static unsigned evaluations;

#define IN_PLACE(id, value) \
    void in_place_##id(const struct large *pointer) \
    { \
        (void)pointer; \
        CYCLET_KEEP(value); \
    }
IN_PLACE(struct, large)
IN_PLACE(pointed_to, *pointer)
IN_PLACE(element, pointer[1])
IN_PLACE(member, fields.inner)
IN_PLACE(union, either)
IN_PLACE(array, array)
#if CYCLET_ENABLED
IN_PLACE(volatile, shaky_large)
#endif

static struct large make_large(void)
{
    evaluations++;
    return large;
}

static struct odd make_odd(void)
{
    struct odd odd = {{1, 2, 3}};

    evaluations++;
    return odd;
}

#ifdef __cplusplus
static unsigned copies;

struct counted {
    counted()
    {
    }
    counted(const counted &)
    {
        copies++;
    }
    ~counted()
    {
    }
    void operator&() const = delete;
    void method()
    {
    }
    int member = 0;
};
struct pinned {
    pinned()
    {
    }
    pinned(const pinned &) = delete;
};
struct abstract {
    virtual void method() = 0;
};
enum class colour {
    red
};

template <int a, int b> static int sum()
{
    return a + b;
}

void keep_abstract(abstract &object)
{
    CYCLET_KEEP(object);
}

static bool keep_more()
{
    counted object;
    pinned fixed;

    CYCLET_KEEP(object);
    CYCLET_KEEP(counted());
    CYCLET_KEEP(fixed);
    CYCLET_KEEP(static_cast<pinned &&>(fixed));
    CYCLET_KEEP(sum<1, 2>());
    CYCLET_KEEP(odd{{1, 2, 3}});
    CYCLET_KEEP(colour::red);
    CYCLET_KEEP(nullptr);
    CYCLET_KEEP(true);
    CYCLET_KEEP(&counted::method);
    CYCLET_KEEP(&counted::member);
    CYCLET_KEEP([&] { return object.member; });
    return copies == 0;
}
#else
static int keep_more(void)
{
    unsigned before = evaluations;
    char sized_at_run_time[before + 1];
    float _Complex both = 1;

    sized_at_run_time[0] = 0;
    CYCLET_KEEP(sized_at_run_time);
    CYCLET_KEEP((struct odd){{1, 2, 3}});
    CYCLET_KEEP(both);
    CYCLET_KEEP(both * 2);
    return evaluations == before;
}
#endif

int main(int argc, char **argv)
{
    lanes vector = {argc, 2, 3, 4};
    few_lanes short_vector = {1, 2, 3, 4};
    volatile int shaky = 1;
    long double wide = argc;
    struct odd odd = {{1, 2, 3}};

    CYCLET_KEEP(argv);
    CYCLET_KEEP(7);
    CYCLET_KEEP("text");
    CYCLET_KEEP(make_odd);
    CYCLET_KEEP(odd);
    CYCLET_KEEP(fields.narrow);
    CYCLET_KEEP(fields.shaky);
    CYCLET_KEEP(shaky);
    CYCLET_KEEP(vector);
    CYCLET_KEEP(vector + vector);
    CYCLET_KEEP(short_vector);
    CYCLET_KEEP(wide);
    CYCLET_KEEP(argc > 1 ? large : fields.inner);
    CYCLET_KEEP(make_large());
    CYCLET_KEEP(make_odd());
    CYCLET_KEEP(evaluations++);
    CYCLET_KEEP(evaluations++ * 0.5);
    CYCLET_KEEP(evaluations++ * wide);
    CYCLET_KEEP((uint64_t)evaluations++ << 32);
    CYCLET_KEEP((&large)[evaluations++ / 100]);
    return !(evaluations == 7 && keep_more());
}
