/* The configuration header for two harts. */
#ifndef HARTS_H
#define HARTS_H

#define CYCLET_CORES 2

/* QEMU runs one hart at a time, so one that waits for the other must end its turn. */
void harts_relax(void);
#define CYCLET_PORT_RELAX() harts_relax()

#endif
