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

void cyclet_append_fault(struct cyclet_buffer *out, const struct cyclet_fault *fault)
{
    cyclet_append(out, headline(fault->error));
    if (fault->subject.length) {
        cyclet_append(out, " '");
        for (size_t i = 0; i < fault->subject.length; i++) {
            const char letter[] = {fault->subject.text[i], '\0'};

            cyclet_append(out, (unsigned char)*letter < ' ' ? " " : letter);
        }
        cyclet_append(out, "'");
    }
    if (fault->reason) {
        cyclet_append(out, ": ");
        cyclet_append(out, fault->reason);
    }
}
