/* The configuration header for move.c, where one CPU plays two. */
#ifndef TWO_CORES_H
#define TWO_CORES_H

extern volatile unsigned played_core;

#define CYCLET_CORES 2
#define CYCLET_CORTEX_M_CORE() played_core

#endif
