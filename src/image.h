/* Addresses mean something only in the program that they came from, so a dump that has any also
 * says where three of the library's own symbols lay. From those the host tells whether an ELF file
 * is that program, and where it was loaded. */
#ifndef CYCLET_IMAGE_H
#define CYCLET_IMAGE_H

#include "dump_writer.h"

/* Writes the image record, then the samples if there are any. */
void cyclet_dump_image(struct cyclet_writer *out);

#endif
