/* The devices of the RTL test benches. Each takes a 32-bit store and uses its low byte. */
#ifndef BOARD_RTL_DEVICES_H
#define BOARD_RTL_DEVICES_H

#define DEVICE_CONSOLE 0x80000000u
#define DEVICE_ERROR 0x80000004u
#define DEVICE_EXIT 0x80000008u

#endif
