/* Measures a JSON parser that we did not write, and two walks over one matrix. The walks run the
 * same instructions on the same data, so only the cache can tell them apart. */
/* board: mor1kx -idirafter /usr/include */
#include <board.h>
#include <cyclet/cyclet.h>

#define JSMN_STATIC
#include <jsmn.h>

#define SIDE 128
#define FRAMES 4

/* The matrix must not fit the data cache, and a CVA6's has 32 KiB. */
#ifdef BOARD_CVA6
#define EVENTS "cycles,instructions,cpi,l1d-misses"
typedef uint32_t element;
#else
#define EVENTS "cycles,instructions,loads,memory-stalls,memory-stall-rate"
typedef uint16_t element;
#endif

static uint64_t memory[1024];
static element matrix[SIDE * SIDE];

static const char message[] = "{\"sensor\": \"imu-2\", \"rate\": 400, \"armed\": true,"
                              " \"accel\": [0.02, -0.01, 9.81], \"gyro\": [0.4, 0.0, -1.2],"
                              " \"limits\": {\"low\": -40, \"high\": 85}}";

static int parse(void)
{
    jsmntok_t tokens[32];
    jsmn_parser parser;

    jsmn_init(&parser);
    return jsmn_parse(&parser, message, sizeof message - 1, tokens, 32);
}

__attribute__((noinline)) static uint32_t walk(size_t outer_step, size_t inner_step)
{
    uint32_t sum = 0;

    /* Or the compiler would make a loop to suit each pair of steps. */
    CYCLET_FORGET(outer_step);
    CYCLET_FORGET(inner_step);
    for (size_t outer = 0; outer < SIDE; outer++)
        for (size_t inner = 0; inner < SIDE; inner++)
            sum += matrix[outer * outer_step + inner * inner_step];
    return sum;
}

int main(void)
{
    if (cyclet_start(EVENTS, memory, sizeof memory) < 0)
        return -cyclet_print(board_write, NULL);

    for (unsigned i = 0; i < SIDE * SIDE; i++)
        matrix[i] = (element)i;

    for (int frame = 0; frame < FRAMES; frame++) {
        CYCLET_SCOPE("frame");

        CYCLET_BEGIN("parse JSON");
        CYCLET_KEEP(parse());
        CYCLET_END("parse JSON");

        CYCLET_BEGIN("by rows");
        CYCLET_KEEP(walk(SIDE, 1));
        CYCLET_END("by rows");

        CYCLET_BEGIN("by columns");
        CYCLET_KEEP(walk(1, SIDE));
        CYCLET_END("by columns");
    }
    return -cyclet_print(board_write, NULL);
}
