/* The last failure. It is put into words only when asked for, so the words cost no flash unless
 * they are wanted. */
#include "fault.h"
#include "session.h"

size_t cyclet_memory_needed;

static struct cyclet_fault last;
static char subject[48]; /* the list need not outlast the call */

int cyclet_fail(const struct cyclet_fault *fault)
{
    volatile char *copy = subject;
    size_t length = 0;

    for (; length < fault->subject.length && length < sizeof subject; length++)
        copy[length] = fault->subject.text[length];
    while (length && length < fault->subject.length && (fault->subject.text[length] & 0xc0) == 0x80)
        length--; /* not in the middle of a character */
    return cyclet_fault(&last, fault->error, fault->reason, (struct cyclet_slice){subject, length});
}

const char *cyclet_error(void)
{
    static struct cyclet_line line;

    cyclet_line_init(&line, NULL, NULL);
    if (last.error)
        cyclet_put_fault(&line, &last);
    if (last.error == CYCLET_ERR_MEMORY) {
        cyclet_put(&line, ": give it ");
        cyclet_put_number(&line, cyclet_memory_needed);
        cyclet_put(&line, " bytes, and more for over two regions (CYCLET_MEMORY_SIZE)");
    }
    return cyclet_line_text(&line);
}
