#include "quick.h"

#include "marks.h"

CYCLET_NO_FLOATS_BEGIN

#define DEFINE_MARKS(id, width) \
    void cyclet_begin_##id(const void *name, struct cyclet_core *core) \
    { \
        if (CYCLET_RARELY(!cyclet_quick_begin(name, core, core->context, width))) \
            cyclet_begin_slowly(name, core, CYCLET_CALLERS_STACK(name), NULL); \
    } \
    void cyclet_end_##id(const void *name, struct cyclet_core *core) \
    { \
        if (CYCLET_RARELY(!cyclet_quick_end(name, core, width))) \
            core->end_further(name, core, CYCLET_CALLERS_STACK(name), NULL); \
    }

DEFINE_MARKS(1, 1)
DEFINE_MARKS(2, 2)
DEFINE_MARKS(3, 3)
DEFINE_MARKS(4, 4)
DEFINE_MARKS(any, CYCLET_ANY_WIDTH)

CYCLET_NO_FLOATS_END
