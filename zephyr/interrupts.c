/* Naming the running interrupt. Zephyr's hooks do not say which it is, so the CPU is asked. */
#include "hooks.h"

#if defined(CONFIG_GIC) && CONFIG_GIC_VER < 3
#include <zephyr/drivers/interrupt_controller/gic.h>
#endif

#define UNKNOWN UINT32_MAX

/* The number as IRQ_CONNECT takes it. Behind a second controller, such as RISC-V's PLIC, it is that
 * controller's own: which of its lines has fired is not known until its driver has run. */
#if defined(CONFIG_CPU_CORTEX_M)

#define SYSTICK (UINT32_MAX - 1)

static uint32_t interrupt_number(void)
{
    uint32_t exception;

    __asm__ volatile("mrs %0, ipsr" : "=r"(exception));
    return exception >= 16 ? exception - 16 : exception == 15 ? SYSTICK : UNKNOWN;
}

#ifdef CONFIG_ZERO_LATENCY_IRQS
bool cyclet_zephyr_in_zero_latency_interrupt(void)
{
    uint32_t number = interrupt_number();

    return number < SYSTICK && NVIC_GetPriority((IRQn_Type)number) < _IRQ_PRIO_OFFSET;
}
#endif

#elif defined(CONFIG_RISCV)

/* With a CLIC, the bits above the twelfth hold other things. */
static uint32_t interrupt_number(void)
{
    return (uint32_t)csr_read(mcause) & 0xfff;
}

#elif defined(CONFIG_GIC) && (CONFIG_GIC_VER < 3 || defined(CONFIG_ARM64))

/* The hook comes before the kernel acknowledges, so the interrupt is the highest that is pending.
 * Numbers from 1020 up mean none. Source: Arm's GIC architecture specification. */
static uint32_t interrupt_number(void)
{
#if CONFIG_GIC_VER < 3
    uint32_t number = sys_read32(GIC_CPU_BASE + 0x18) & 0x3ff; /* GICC_HPPIR */
#else
    uint32_t number = (uint32_t)read_sysreg(ICC_HPPIR1_EL1) & 0xffffff;
#endif

    return number >= 1020 && number < 1024 ? UNKNOWN : number;
}

#else

static uint32_t interrupt_number(void)
{
    return UNKNOWN;
}

#endif

/* A hash table. An entry never changes once it has a name. */
static struct entry {
    atomic_t key; /* the number plus 1, or 0 if the entry is free */
    char name[sizeof "irq 16777215"];
} entries[CONFIG_CYCLET_INTERRUPTS];

static void write_name(char *name, uint32_t number)
{
    size_t end = sizeof "irq ";

    for (uint32_t rest = number; rest >= 10; rest /= 10)
        end++;
    for (size_t i = 0; i < end; i++)
        name[i] = "irq "[i & 3];
    for (; end >= sizeof "irq "; number /= 10)
        name[--end] = (char)('0' + number % 10);
}

/* False if another core has just taken the entry for another number. */
static bool claim(struct entry *entry, uint32_t number)
{
    static struct k_spinlock lock;
    k_spinlock_key_t key = k_spin_lock(&lock);

    if (!atomic_get(&entry->key)) {
        write_name(entry->name, number);
        atomic_set(&entry->key, (atomic_val_t)number + 1);
    }
    k_spin_unlock(&lock, key);
    return atomic_get(&entry->key) == (atomic_val_t)number + 1;
}

const char *cyclet_zephyr_interrupt_name(void)
{
    uint32_t number = interrupt_number();

#ifdef SYSTICK
    if (number == SYSTICK)
        return "SysTick";
#endif
    for (uint32_t i = 0; number != UNKNOWN && i < CONFIG_CYCLET_INTERRUPTS; i++) {
        struct entry *entry = &entries[(number + i) % CONFIG_CYCLET_INTERRUPTS];
        atomic_val_t key = atomic_get(&entry->key);

        if (key ? key == (atomic_val_t)number + 1 : claim(entry, number))
            return entry->name;
    }
    return "other irqs";
}
