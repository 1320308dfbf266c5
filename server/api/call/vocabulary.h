/* The published names that both requests and replies use. */
#ifndef SERVER_API_CALL_VOCABULARY_H
#define SERVER_API_CALL_VOCABULARY_H

#include <stddef.h>
#include <stdint.h>

/* How a field's text in a query string is read. */
typedef enum {
    QUERY_VALUE, /* as JSON if it looks like JSON, and otherwise as a string */
    QUERY_BOARD, /* the same, but digits are a row and not a number */
    QUERY_TEXT   /* always as a string */
} query_reading;

/* Every field of every route. Keys are looked up in this order, so the commonest come first. */
#define FIELDS(X)                                                                                  \
    X(GRID, "grid", QUERY_BOARD)                                                                   \
    X(PATH, "path", QUERY_VALUE)                                                                   \
    X(BODY, "body", QUERY_VALUE)                                                                   \
    X(ROWS, "rows", QUERY_VALUE)                                                                   \
    X(COLS, "cols", QUERY_VALUE)                                                                   \
    X(N, "n", QUERY_VALUE)                                                                         \
    X(K, "k", QUERY_VALUE)                                                                         \
    X(STATE, "state", QUERY_BOARD)                                                                 \
    X(FORMAT, "format", QUERY_VALUE)                                                               \
    X(TIME_LIMIT_MS, "time_limit_ms", QUERY_VALUE)                                                 \
    X(STATES, "states", QUERY_VALUE)                                                               \
    X(TARGET, "target", QUERY_BOARD)                                                               \
    X(WRAP, "wrap", QUERY_VALUE)                                                                   \
    X(PATTERN, "pattern", QUERY_VALUE)                                                             \
    X(HOLES, "holes", QUERY_VALUE)                                                                 \
    X(LOCKED, "locked", QUERY_VALUE)                                                               \
    X(ANCHOR, "anchor", QUERY_VALUE)                                                               \
    X(LIGHTS, "lights", QUERY_VALUE)                                                               \
    X(BUTTONS, "buttons", QUERY_VALUE)                                                             \
    X(EDGES, "edges", QUERY_VALUE)                                                                 \
    X(IGNORED, "ignored", QUERY_VALUE)                                                             \
    X(COSTS, "costs", QUERY_BOARD)                                                                 \
    X(TILES, "tiles", QUERY_BOARD)                                                                 \
    X(LEGEND, "legend", QUERY_VALUE)                                                               \
    X(OVERHANG, "overhang", QUERY_VALUE)                                                           \
    X(SHAPE, "shape", QUERY_VALUE)                                                                 \
    X(KIND, "kind", QUERY_VALUE)                                                                   \
    X(SIDE, "side", QUERY_VALUE)                                                                   \
    X(SIDES, "sides", QUERY_VALUE)                                                                 \
    X(SELF, "self", QUERY_VALUE)                                                                   \
    X(PLAY, "play", QUERY_VALUE)                                                                   \
    X(REVERSIBLE, "reversible", QUERY_VALUE)                                                       \
    X(MATRIX, "matrix", QUERY_BOARD)                                                               \
    X(OBSERVED, "observed", QUERY_BOARD)                                                           \
    X(COUNT_FROM, "count_from", QUERY_VALUE)                                                       \
    X(MASKS, "masks", QUERY_VALUE)                                                                 \
    X(LIT, "lit", QUERY_VALUE)                                                                     \
    X(SCRAMBLE, "scramble", QUERY_VALUE)                                                           \
    X(TURNS, "turns", QUERY_VALUE)                                                                 \
    X(LAYOUT, "layout", QUERY_VALUE)                                                               \
    X(ON, "on", QUERY_TEXT)                                                                        \
    X(SYMBOLS, "symbols", QUERY_TEXT)                                                              \
    X(HOLE, "hole", QUERY_TEXT)                                                                    \
    X(BLANK, "blank", QUERY_VALUE)                                                                 \
    X(MANY, "many", QUERY_VALUE)                                                                   \
    X(ID, "id", QUERY_VALUE)                                                                       \
    X(MOVES, "moves", QUERY_VALUE)                                                                 \
    X(MAX_SOLUTIONS, "max_solutions", QUERY_VALUE)                                                 \
    X(PRESSES, "presses", QUERY_BOARD)                                                             \
    X(QUIET_PATTERNS, "quiet_patterns", QUERY_VALUE)                                               \
    X(DISTANCES, "distances", QUERY_VALUE)                                                         \
    X(SEED, "seed", QUERY_TEXT)                                                                    \
    X(PRESS_COUNT, "press_count", QUERY_VALUE)                                                     \
    X(NEAREST, "nearest", QUERY_VALUE)                                                             \
    X(COUNT_SHORTEST, "count_shortest", QUERY_VALUE)                                               \
    X(EXPLAIN, "explain", QUERY_VALUE)                                                             \
    X(PART, "part", QUERY_VALUE)                                                                   \
    X(CHASE, "chase", QUERY_VALUE)                                                                 \
    X(HARDEST, "hardest", QUERY_VALUE)                                                             \
    X(COUNT, "count", QUERY_VALUE)                                                                 \
    X(MIN_PRESSES, "min_presses", QUERY_VALUE)                                                     \
    X(MAX_PRESSES, "max_presses", QUERY_VALUE)                                                     \
    X(SYMMETRY, "symmetry", QUERY_VALUE)                                                           \
    X(THREADS, "threads", QUERY_VALUE)                                                             \
    X(OUTPUT, "output", QUERY_VALUE)                                                               \
    X(PROGRESS, "progress", QUERY_VALUE)                                                           \
    X(BITS, "bits", QUERY_VALUE)                                                                   \
    X(REQUESTS, "requests", QUERY_VALUE)                                                           \
    X(MAX_N, "max_n", QUERY_VALUE)                                                                 \
    X(MAX_SIDE, "max_side", QUERY_VALUE)

#define FIELD_ENUMERATOR(id, name, reading) FIELD_##id,
/* NO_FIELD is also how many there are. */
typedef enum { FIELDS(FIELD_ENUMERATOR) NO_FIELD } field_id;

#define FIELD_NAME(id, name, reading) name,
static const char *const field_names[NO_FIELD] = {FIELDS(FIELD_NAME)};

__extension__ typedef unsigned __int128 field_set;
#define ONLY(name) ((field_set)1 << FIELD_##name)
_Static_assert(NO_FIELD <= 128, "a field_set has a bit for each field");

typedef enum { FORMAT_NUMBERS, FORMAT_STRINGS, FORMAT_PACKED } board_format; /* ever denser */
static const char *const format_names[] = {"numbers", "strings", "packed", NULL};

#endif
