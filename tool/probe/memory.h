/* A copy of a target's memory, from saved images or through a GDB server.
 *
 * A live target is copied in readings, one after another. A record that has the same bytes in two
 * readings in a row had them at one instant between the two, and so is not torn. What has not been
 * seen twice is wanted for the next reading.
 *
 * Nothing is read from a live target outside its ELF file's sections and the blocks that the
 * library was given, since a read of a device's register may change it. */
#ifndef TOOL_MEMORY_H
#define TOOL_MEMORY_H

#include "probe/gdb.h"

#define MOST_READINGS 5
#define MOST_TEXT 4096
#define MOST_BLOCK_MIB 64

#define EVERY_INSTANT UINT32_MAX

struct record {
    struct range range;
    const uint8_t *bytes; /* NULL, with a size of 0, if it could not be had */
    uint32_t instants;    /* a bit for each at which it held these bytes; 0 if it may be torn */
};

struct memory;

/* `gdb` is NULL for images. */
struct memory *memory_new(const struct firmware *firmware, struct gdb *gdb);
void memory_free(struct memory *memory);

/* The memory takes the bytes over. */
void memory_add_image(struct memory *memory, uint64_t address, GBytes *bytes);

/* Forgets all readings. The first of the new ones has these variables, a struct range each. */
bool memory_begin(struct memory *memory, const GArray *variables, GError **error);

/* Makes the next reading. False with no error if nothing is wanted, or no reading is left. */
bool memory_read_again(struct memory *memory, GError **error);

/* Whether the target is seen not to have passed a mark during the first reading. An image has not.
 */
bool memory_is_still(const struct memory *memory);

/* Declares a block that the library was given, and fetches as much of it as is in use. */
bool memory_admit(struct memory *memory, struct range block, uint64_t used, GError **error);

/* `what` names the record in messages. The second gives the newest bytes, and wants no more. */
struct record memory_record(struct memory *memory, struct range range, const char *what,
                            GError **error);
struct record memory_latest(struct memory *memory, struct range range, const char *what,
                            GError **error);

/* Asks for a range in the next reading. */
void memory_want(struct memory *memory, struct range range);

/* A constant, from the ELF file. */
struct record memory_constant(struct memory *memory, struct range range, const char *what,
                              GError **error);

/* A string, from the ELF file or the target; or NULL. It lasts until the next memory_begin. */
const char *memory_text(struct memory *memory, uint64_t address, GError **error);

/* Holds the constants that have been used against the target. That takes a few reads at most,
 * unless the firmware has been doubted. */
bool memory_check_firmware(struct memory *memory, GError **error);
void memory_doubt_firmware(struct memory *memory);

#endif
