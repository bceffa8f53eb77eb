#include "error.h"

#include "../plan/fault.h"
#include "session.h"

CYCLET_LINKED_BY_NAME struct cyclet_fault cyclet_last_fault;

int cyclet_fail(int error, const char *reason)
{
    cyclet_last_fault.reason = reason;
    cyclet_last_fault.subject.length = 0;
    return cyclet_last_fault.error = error;
}

int cyclet_fail_with(const struct cyclet_fault *fault)
{
    static volatile char subject[48];
    size_t length = 0;

    for (; length < fault->subject.length && length < sizeof subject; length++)
        subject[length] = fault->subject.text[length];
    while (length && length < fault->subject.length && (fault->subject.text[length] & 0xc0) == 0x80)
        length--; /* not in the middle of a character */
    return cyclet_fault(&cyclet_last_fault, fault->error, fault->reason,
                        (struct cyclet_slice){(const char *)subject, length});
}

size_t cyclet_memory_needed(void)
{
    bool too_little = !cyclet_session.started && cyclet_last_fault.error == CYCLET_ERR_MEMORY;

    return too_little ? CYCLET_MEMORY_SIZE(2, cyclet_plan.hint) : 0;
}

const char *cyclet_error(void)
{
    static char text[160];
    struct cyclet_buffer out = {text, text + sizeof text};
    char digits[CYCLET_DIGITS];

    *text = '\0';
    if (cyclet_last_fault.error)
        cyclet_append_fault(&out, &cyclet_last_fault);
    if (cyclet_memory_needed()) {
        cyclet_append(&out, ": give it ");
        cyclet_append(&out, cyclet_digits(digits, cyclet_memory_needed(), 10));
        cyclet_append(&out, " bytes, and more for over two regions (CYCLET_MEMORY_SIZE)");
    }
    return text;
}
