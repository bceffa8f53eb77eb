# Firmware for a Cortex-M4F, with picolibc's start-up code and linker script. Nothing here knows of
# cyclet. slower.elf stands for a later commit.
CC = arm-none-eabi-gcc
CFLAGS = -mcpu=cortex-m4 -mfloat-abi=hard -Os -g --specs=picolibc.specs
CPPFLAGS = -isystem /usr/include/stb
LDFLAGS = --oslib=semihost --crt0=hosted \
	-Wl,--defsym=__flash=0,--defsym=__flash_size=256K \
	-Wl,--defsym=__ram=0x20000000,--defsym=__ram_size=128K,--defsym=__stack_size=16K
LDLIBS = -lm

all: firmware.elf slower.elf

slower.elf: CPPFLAGS += -DQUALITY=87

%.elf: firmware.c stb.c
	$(CC) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@

clean:
	rm -f *.elf *.log

.PHONY: all clean
