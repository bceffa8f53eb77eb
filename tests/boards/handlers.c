/* Takes the handlers and devices that a board offers. Exits with 0 if each did its part. */
#include <board.h>
#include <stdint.h>

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
#define REGISTER(address) (*(volatile uint32_t *)(address))

static volatile unsigned seen;

#if defined(__ARM_ARCH_PROFILE) && __ARM_ARCH_PROFILE == 'M'

void SVC_Handler(void)
{
    seen |= 1;
}

void PendSV_Handler(void)
{
    seen |= 2;
}

void Interrupt31_Handler(void)
{
    seen |= 4;
}

int main(void)
{
    __asm__ volatile("svc 0");
    REGISTER(0xe000ed04) = 1u << 28; /* ICSR.PENDSVSET */
    REGISTER(0xe000e100) = 1u << 31; /* ISER */
    REGISTER(0xe000e200) = 1u << 31; /* ISPR */
    __asm__ volatile("dsb\n\tisb");
    return seen != 7;
}

#elif defined(BOARD_MOR1KX)

#include <mor1kx.h>

#define SR_CACHES 0x18U
#define TICK_EVERY_500 (TTMR_RESTART | TTMR_INTERRUPT | 500)

void board_tick(void)
{
    spr_set(SPR_TTMR, TICK_EVERY_500);
    seen++;
}

void board_syscall(void)
{
    seen = 1;
}

int main(void)
{
    uint32_t sum = 0;

    __asm__ volatile("l.sys 0");
    if (seen != 1 || (spr_get(SPR_SR) & SR_CACHES) != SR_CACHES ||
        (spr_get(SPR_PCCFGR) & 7) + 1 != 8)
        return 1;
    spr_set(SPR_TTMR, TICK_EVERY_500);
    spr_set(SPR_SR, spr_get(SPR_SR) | SR_TICK);
    for (volatile uint32_t i = 1; i <= 10000; i++)
        sum += i;
    return seen < 20 || sum != 10000 * 10001 / 2;
}

#elif defined(BOARD_CV32E40P) || defined(BOARD_CVA6)

enum {
    MTIMECMP = 0x02004000,
    MTIME = 0x0200bff8
};

__attribute__((interrupt, aligned(256))) static void on_timer(void)
{
    seen = REGISTER(MTIME);
    REGISTER(MTIMECMP + 4) = UINT32_MAX;
}

int main(void)
{
    uint32_t due = REGISTER(MTIME) + 1000;

    REGISTER(MTIMECMP) = due;
    REGISTER(MTIMECMP + 4) = 0;
    __asm__ volatile("csrw mtvec, %0; csrs mie, %1; csrsi mstatus, 8; wfi"
                     :
                     : "r"(on_timer), "r"(1 << 7));
#ifdef BOARD_CVA6
    while (!seen) /* what it had decoded before the interrupt came still runs */
        continue;
    return seen < due || seen > due + 150; /* the handler misses the cache */
#else
    uint32_t counters;

    /* Only counters that exist can be inhibited: 0, 2, and 16 from 3. */
    __asm__ volatile("csrw mcountinhibit, %1; csrr %0, mcountinhibit" : "=r"(counters) : "r"(-1));
    return seen < due || seen > due + 50 || counters != 0x7fffd;
#endif
}

#elif defined(BOARD_QEMU_RV32) || defined(BOARD_QEMU_RV64)

static volatile uintptr_t stacks[3];

void board_hart(unsigned id)
{
    stacks[id] = (uintptr_t)__builtin_frame_address(0);
    __atomic_fetch_or(&seen, 1u << id, __ATOMIC_SEQ_CST);
}

/* Needs three harts. They take turns, so this one sleeps on its timer to let the others run. */
int main(void)
{
    __asm__ volatile("csrs mie, %0" : : "r"(1 << 7));
    while (seen != 6) {
        REGISTER(0x02004000) = REGISTER(0x0200bff8) + 100;
        __asm__ volatile("wfi");
    }
    return stacks[2] - stacks[1] != 64 * 1024;
}

#else
#error "this board offers no handlers"
#endif
