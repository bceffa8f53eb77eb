/* For the cyclet_port.h of a port that needs nothing of a poll but its reads. */
#ifndef CYCLET_NO_POLL_H
#define CYCLET_NO_POLL_H

CYCLET_INLINE void cyclet_port_poll(struct cyclet_port *port, bool measuring)
{
    (void)port, (void)measuring;
}

#endif
