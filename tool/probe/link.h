/* Packets to and from a GDB server. Source: the GDB manual, appendix E, "Overview". */
#ifndef TOOL_LINK_H
#define TOOL_LINK_H

#include "probe/failure.h"

/* The longest packet that is asked for or taken. */
#define LINK_MOST 65536

struct link;

/* `address` is HOST:PORT. Connecting, and each exchange later, may take `timeout` seconds. */
struct link *link_open(const char *address, unsigned timeout, GError **error);
void link_close(struct link *link);

/* Each of the two starts an exchange. The first waits until the server has taken the packet. */
bool link_send(struct link *link, const char *packet, GError **error);
bool link_interrupt(struct link *link, GError **error);

/* The next packet, which lasts until the next call; or NULL. */
const char *link_receive(struct link *link, GError **error);

/* Starts an exchange if the server has sent something unasked, and says whether it has. */
bool link_has_news(struct link *link);

#endif
