/* Linked with --wrap=arena_alloc, to take the arena's pieces apart. */
#ifndef TESTS_SERVER_PIECES_H
#define TESTS_SERVER_PIECES_H

#include <stdbool.h>

/* While set, every piece is an allocation of its own, which can fail alone and ASan can guard. */
extern bool arena_separates_pieces;

#endif
