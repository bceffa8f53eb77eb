/* For the cyclet_port.h of a port whose cyclet_port_read_first names no counter. */
#ifndef CYCLET_NO_REVIEW_H
#define CYCLET_NO_REVIEW_H

CYCLET_INLINE uint32_t cyclet_port_review(struct cyclet_port *port, unsigned counter,
                                          uint64_t *count)
{
    (void)port, (void)counter, (void)count;
    return 0;
}

#endif
