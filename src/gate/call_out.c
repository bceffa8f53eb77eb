/* The library may have been built with no floating point and the application with it, so what there
 * is to save is found out at run time. Register facts: the Arm Architecture Reference Manuals. */
#include "call_out.h"

#include "core.h"

/* What the build says of the registers. GCC takes these macros away where it may not use them. */
enum {
    BUILT_FOR_FLOATS = CYCLET_HAS_FLOATS_,
#if defined(__ARM_NEON) || defined(__ARM_FEATURE_MVE)
    BUILT_FOR_VECTORS = 1
#else
    BUILT_FOR_VECTORS = 0
#endif
};

CYCLET_NO_FLOATS_BEGIN

#if CYCLET_SPARES_FLOATS_ && defined(__aarch64__)

/* A callee keeps only the low halves of v8 to v15, so all 32 are saved. */
struct floats {
    _Alignas(16) uint64_t halves[64];
};

#define EACH_REGISTER(operation, floats) \
    __asm__ __volatile__(".arch_extension fp\n.irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16," \
                         "17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n" operation \
                         " q\\n, [%0, 16 * \\n]\n.endr" \
                         : \
                         : "r"(floats) \
                         : "memory")
#define READ(to, name) __asm__ __volatile__("mrs %0, " name : "=r"(to))

#define FPEN (1U << 20)
#define TFP (1U << 10)

static bool unit_is_on(void)
{
    uint64_t level, control, hypervisor;

    READ(level, "CurrentEL");
    if (level >> 2 == 1) {
        READ(control, "cpacr_el1");
        return control & FPEN;
    }
    if (level >> 2 == 3) {
        READ(control, "cptr_el3");
        return !(control & TFP);
    }
    READ(control, "cptr_el2");
    READ(hypervisor, "hcr_el2");
    return hypervisor >> 34 & 1 ? control & FPEN : !(control & TFP); /* E2H chooses the layout */
}

static void move_floats(struct floats *floats, bool back)
{
    if (back)
        EACH_REGISTER("ldr", floats);
    else
        EACH_REGISTER("str", floats);
}

#elif CYCLET_SPARES_FLOATS_

/* The instructions are given by number, which an assembler takes whatever FPU it has been told of.
 * Each works on r0. */
#ifdef __thumb__
#define BY_NUMBER ".inst.w "
#else
#define BY_NUMBER ".inst "
#endif
#define STORE_D0_TO_D7 "0xec800b10"
#define LOAD_D0_TO_D7 "0xec900b10"
#define STORE_D16_TO_D31 "0xecc00b20"
#define LOAD_D16_TO_D31 "0xecd00b20"
#define READ_MVFR0 "0xeef70a10"
#define READ_FPEXC "0xeef80a10"
#define READ_P0 "0xeefd0a10"
#define WRITE_P0 "0xeeed0a10"

/* Gives r0 as the instruction leaves it. */
#define RUN(instruction, value) \
    __extension__({ \
        register uintptr_t r0 __asm__("r0") = (uintptr_t)(value); \
        __asm__ __volatile__(BY_NUMBER instruction : "+r"(r0) : : "memory"); \
        r0; \
    })

#define CP10 (3U << 20) /* of CPACR */

#if __ARM_ARCH_PROFILE == 'M'

struct floats {
    uint32_t low[16], predicate;
};

#define CPACR (*(volatile uint32_t *)0xe000ed88U)
#define FPCCR (*(volatile uint32_t *)0xe000ef34U)
#define MVFR1 (*(volatile uint32_t *)0xe000ef44U)
#define FPCA 4U
#define ASPEN (UINT32_C(1) << 31)

/* FPCA is set once this thread or handler has used the unit, unless ASPEN turns that off. */
CYCLET_INLINE bool floats_may_be_live(void)
{
    uint32_t control;

    __asm__ __volatile__("mrs %0, control" : "=r"(control));
    return (control & FPCA) || (__ARM_ARCH_ISA_THUMB >= 2 && (CPACR & CP10) && !(FPCCR & ASPEN));
}

static void move_floats(struct floats *floats, bool back)
{
    bool mve = BUILT_FOR_VECTORS || (MVFR1 >> 8 & 15);

    if (back) {
        (void)RUN(LOAD_D0_TO_D7, floats->low);
        if (mve)
            (void)RUN(WRITE_P0, floats->predicate);
    } else {
        (void)RUN(STORE_D0_TO_D7, floats->low);
        if (mve)
            floats->predicate = RUN(READ_P0, 0);
    }
}

#else

struct floats {
    uint32_t low[16], high[32];
};

static bool unit_is_on(void)
{
    uint32_t access;

    __asm__ __volatile__("mrc p15, 0, %0, c1, c0, 2" : "=r"(access));
    return (access & CP10) && (RUN(READ_FPEXC, 0) >> 30 & 1);
}

static void move_floats(struct floats *floats, bool back)
{
    bool has_32 = BUILT_FOR_VECTORS || (RUN(READ_MVFR0, 0) & 15) == 2;

    if (back) {
        (void)RUN(LOAD_D0_TO_D7, floats->low);
        if (has_32)
            (void)RUN(LOAD_D16_TO_D31, floats->high);
    } else {
        (void)RUN(STORE_D0_TO_D7, floats->low);
        if (has_32)
            (void)RUN(STORE_D16_TO_D31, floats->high);
    }
}

#endif
#endif

#if CYCLET_SPARES_FLOATS_ && __ARM_ARCH_PROFILE != 'M'
/* A kernel may turn the unit off while a task has values in it, and bring them back at the trap. A
 * handler that finds it off has none, and may not be allowed to trap. */
static bool floats_may_be_live(void)
{
    uintptr_t key = cyclet_irq_save();
    bool in_handler = cyclet_this_core()->context->interrupted;

    cyclet_irq_restore(key);
    return (BUILT_FOR_FLOATS && !in_handler) || unit_is_on();
}
#endif

static void call_aligned(void (*function)(const void *), const void *argument)
{
#ifdef CYCLET_SITE_SKEWS_STACK_
    __asm__ __volatile__(".syntax unified\nmov r0, %0\nmov r1, %1\n" CYCLET_ALIGNED_("blx r1\n")
                         :
                         : "r"(argument), "r"(function)
                         : CYCLET_CLOBBERS_);
#else
    function(argument);
#endif
}

void cyclet_call_out(void (*function)(const void *argument), const void *argument)
{
#if CYCLET_SPARES_FLOATS_
    if (floats_may_be_live()) {
        struct floats floats;

        move_floats(&floats, false);
        call_aligned(function, argument);
        move_floats(&floats, true);
        return;
    }
#endif
    call_aligned(function, argument);
}

CYCLET_INLINE uint32_t read_aligned(uint32_t (*read)(void))
{
#ifdef CYCLET_SITE_SKEWS_STACK_
    register uintptr_t r0 __asm__("r0") = (uintptr_t)read;

    __asm__ __volatile__(".syntax unified\n" CYCLET_ALIGNED_("blx r0\n")
                         : "+r"(r0)
                         :
                         : "memory", "cc", "r1", "r2", "r3", "r12", "lr" CYCLET_FLOATS_);
    return r0;
#else
    return read();
#endif
}

struct read_request {
    uint32_t (*read)(void);
    uint32_t value;
};

static void serve_read(const void *argument)
{
    struct read_request *request = (struct read_request *)argument;

    request->value = request->read();
}

CYCLET_NOINLINE static uint32_t read_saving_floats(uint32_t (*read)(void))
{
    struct read_request request = {read, 0};

    cyclet_call_out(serve_read, &request);
    return request.value;
}

uint32_t cyclet_call_out_to_read(uint32_t (*read)(void), bool *saved)
{
#if CYCLET_SPARES_FLOATS_
    *saved = floats_may_be_live();
#else
    *saved = false;
#endif
    return CYCLET_RARELY(*saved) ? read_saving_floats(read) : read_aligned(read);
}

CYCLET_NO_FLOATS_END
