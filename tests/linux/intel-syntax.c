/* Built with -masm=intel. A mark that is a plain call would be flagged as approximate. */
/* board: linux */
#include "support.h"

#include <cyclet/tasks.h>

static void every_kind_of_mark_has_its_site(void)
{
    start("page-faults");
    {
        CYCLET_SCOPE(__func__);
        CYCLET_PAUSE();
        CYCLET_RESUME();
        CYCLET_ISR_BEGIN("handler");
        CYCLET_ISR_END("handler");
        touch(1);
        touch(9);
    }
    CHECK_EQUAL(check_get("touch", "page-faults").last, 9);
    CHECK_EQUAL(check_get("touch", "page-faults").flags, 0);
    CHECK_EQUAL(check_get("handler", "page-faults").calls, 1);
    CHECK_EQUAL(check_get(__func__, "page-faults").flags, 0);
}

int main(void)
{
    RUN(every_kind_of_mark_has_its_site);
    return check_status();
}
