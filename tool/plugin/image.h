/* The plugin's shared object, which the tool carries so that it needs no file beside it. */
#ifndef TOOL_IMAGE_H
#define TOOL_IMAGE_H

extern const char plugin_image[], plugin_image_end[];

#endif
