#include "image.h"

#include "gate.h"

#if defined(__clang__)
#define LANDMARK __attribute__((used))
#elif defined(__GNUC__)
#define LANDMARK __attribute__((used, externally_visible))
#else
#define LANDMARK
#endif

/* Constants usually follow all of the code, so this moves when any function changes size. */
LANDMARK const char cyclet_image_constant = 1;
LANDMARK char cyclet_image_variable;

void cyclet_dump_image(struct cyclet_writer *out)
{
    void (*samples)(struct cyclet_writer *) = CYCLET_GET(cyclet_session.dump_samples);

    cyclet_record(out, "image");
    cyclet_field(out, "code", (uintptr_t)cyclet_careful);
    cyclet_field(out, "constant", (uintptr_t)&cyclet_image_constant);
    cyclet_field(out, "variable", (uintptr_t)&cyclet_image_variable);
    cyclet_field_if(out, "functions", CYCLET_GET(cyclet_session.instrumented));
#if CYCLET_PORT_THREADS
    struct cyclet_program program;

    cyclet_port_describe_program(&program);
    cyclet_field(out, "entry", program.entry);
    cyclet_field(out, "bias", program.bias);
    cyclet_field_if(out, "build", program.build);
#endif
    cyclet_record_end(out);
    if (samples)
        samples(out);
}
