/* A server for OpenOCD's remote_bitbang adapter. It takes one client at a time, on loopback only.
 */
#ifndef BOARD_CVA6_JTAG_H
#define BOARD_CVA6_JTAG_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

struct jtag_pins {
    bool tck, tms, tdi;
};

/* Listens, and says where on standard error; or exits with a message. Port 0 is any free one. */
void jtag_listen(const char *port);

/* Answers the client's reads with `tdo`, up to its next change of the pins. Returns false if there
 * is none yet. It never waits for one. */
bool jtag_next(bool tdo, struct jtag_pins *pins);

#ifdef __cplusplus
}
#endif

#endif
