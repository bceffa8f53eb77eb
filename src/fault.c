/* A fault in words. The host tool says the same. */
#include "fault.h"

static const char *headline(int error)
{
    switch (error) {
    case CYCLET_ERR_SYNTAX:
        return "bad event list";
    case CYCLET_ERR_UNKNOWN:
        return "unknown event";
    case CYCLET_ERR_UNAVAILABLE:
        return "cannot count";
    case CYCLET_ERR_CONFLICT:
        return "no counter is left";
    case CYCLET_ERR_MEMORY:
        return "too little memory";
    case CYCLET_ERR_BUSY:
        return "in use";
    default:
        return "bad argument";
    }
}

void cyclet_put_fault(struct cyclet_line *line, const struct cyclet_fault *fault)
{
    cyclet_put(line, headline(fault->error));
    if (fault->subject.length) {
        cyclet_put(line, " '");
        for (size_t i = 0; i < fault->subject.length; i++) {
            char c = fault->subject.text[i];

            cyclet_put_char(line, (char)((unsigned char)c < ' ' ? ' ' : c));
        }
        cyclet_put_char(line, '\'');
    }
    if (fault->reason) {
        cyclet_put(line, ": ");
        cyclet_put(line, fault->reason);
    }
}
