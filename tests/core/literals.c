/* Exact marks need literal names. These let a test pick one at run time. */
#include "test.h"

/* clang-format off */
#define TEN(X, p) X(p "0") X(p "1") X(p "2") X(p "3") X(p "4") X(p "5") X(p "6") X(p "7") X(p "8") X(p "9")
#define NINETY(X, p) \
    TEN(X, p "1") TEN(X, p "2") TEN(X, p "3") TEN(X, p "4") TEN(X, p "5") TEN(X, p "6") \
    TEN(X, p "7") TEN(X, p "8") TEN(X, p "9")
#define LITERALS(X) \
    X("a") X("b") X("c") X("d") X("e") X("handler") X("inner") \
    TEN(X, "") NINETY(X, "") TEN(X, "10") NINETY(X, "1")
/* clang-format on */

#define MARK_IF_EQUAL(literal) \
    if (!strcmp(name, literal)) { \
        if (begins) \
            CYCLET_BEGIN(literal); \
        else \
            CYCLET_END(literal); \
        return; \
    }

static void mark(const char *name, bool begins)
{
    LITERALS(MARK_IF_EQUAL)
    fail_msg("there is no literal '%s'", name);
}

void begin_literal(const char *name)
{
    mark(name, true);
}

void end_literal(const char *name)
{
    mark(name, false);
}
