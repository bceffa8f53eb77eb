#include "image.h"

#include "../tree/feature.h"

struct cyclet_image {
    struct cyclet_feature feature;
    bool has_functions;
};

/* Constants usually follow all of the code, so this moves when any function changes size. */
CYCLET_LINKED_BY_NAME const char cyclet_image_constant = 1;
CYCLET_LINKED_BY_NAME char cyclet_image_variable;

void cyclet_image_code(struct cyclet_feature *feature, struct cyclet_writer *out);

CYCLET_LINKED_BY_NAME void cyclet_image_code(struct cyclet_feature *feature,
                                             struct cyclet_writer *out)
{
    struct cyclet_program program;

    cyclet_clear(&program, sizeof program);
#if CYCLET_PORT_THREADS
    cyclet_port_describe_program(&program);
#endif
    cyclet_record(out, "image,code=p,constant=p,variable=p,functions=U?,entry=p,bias=p,build=Q",
                  (uintptr_t)cyclet_image_code, (uintptr_t)&cyclet_image_constant,
                  (uintptr_t)&cyclet_image_variable,
                  (unsigned)CYCLET_LOAD(((struct cyclet_image *)feature)->has_functions),
                  CYCLET_PORT_THREADS, program.entry, program.bias, program.build);
}

static const uint8_t image_layout[] = CYCLET_LAYOUT(IMAGE);

void cyclet_image_join(bool functions)
{
    static const struct cyclet_hooks image_hooks = {.layout = image_layout,
                                                    .dump = cyclet_image_code};
    static struct cyclet_image image; /* so that it does not depend on the pool */

    (void)cyclet_feature_add(&image_hooks, &image.feature, sizeof image);
    if (functions)
        CYCLET_STORE(image.has_functions, true);
}
