/* Addresses mean something only in the program that they came from, so a dump that has any also
 * says where three of the library's own symbols lay. From those the host tells whether an ELF file
 * is that program, and where it was loaded. */
#ifndef CYCLET_IMAGE_H
#define CYCLET_IMAGE_H

#include "../output/writer.h"

/* Gives this start's dumps the image record, ahead of what later features write. `functions` says
 * that regions are named by addresses. */
void cyclet_image_join(bool functions);

#endif
