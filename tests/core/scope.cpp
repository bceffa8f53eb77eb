/* Scopes in C++. */
#include <stdexcept>
#include <string>

#include "test.h"

static void throw_from_scopes()
{
    CYCLET_SCOPE("macro");
    fake_run(700);

    cyclet::scope object(std::string("an object with a temporary name").c_str());
    fake_run(300);
    throw std::runtime_error("out");
}

TEST(an_exception_ends_a_scope_macro_and_a_scope_object)
{
    start("cycles");
    REPEAT(2)
    {
        try {
            throw_from_scopes();
        } catch (const std::runtime_error &) {
            fake_run(5);
        }
    }
    assert_string_equal(tree(), "macro:2 .an object with a temporary name:2 ");
    assert_equal(cycles("macro").total, 2000);
    assert_equal(cycles("macro").self, 1400);
    assert_equal(info().unbalanced, 0);
}
