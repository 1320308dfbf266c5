/* lightsout: exact solvers for switching puzzles.
 *
 * Every puzzle is A·x = target − start over the integers modulo `states`, where x counts the
 * presses of each button. Zero is the default for every field of every input struct, so name only
 * the fields that you need. Results own their memory: give each to its `_clear` function, with the
 * context that made it. After a failure a result is empty, and clearing it is harmless.
 *
 * The library never prints, exits or aborts. Threads may share a cache, but not a context. */
#ifndef LIGHTSOUT_H
#define LIGHTSOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The shared library exports what is declared here, and nothing else. */
#pragma GCC visibility push(default)

#define LO_VERSION "1.2.0"

/* "Could not compute". An unsolvable puzzle is an answer, and comes with LO_OK. */
typedef enum {
    LO_OK,
    LO_INVALID,     /* contradictory input: see the context's fault */
    LO_TOO_LARGE,   /* past a limit: see the context's fault */
    LO_NOT_REACHED, /* the generator found no such puzzle: see the context's fault */
    LO_NO_MEMORY,   /* see the context's over_limit */
    LO_TIMED_OUT,   /* a deadline passed before there was an answer */
    LO_CANCELLED,   /* the context's poll said LO_ABANDON */
    LO_INTERNAL     /* an answer failed its own check and was withheld */
} lo_status;

/* ---- Limits ---- */

#define LO_MAX_STATES 256
#define LO_MAX_CLASSIC_SIDE 1000000
#define LO_MAX_CLASSIC_CELLS 268435456 /* counts need no board, and are bound by the side alone */
#define LO_MAX_RING 100000000
#define LO_MAX_RING_ANALYSIS 9007199254740991
#define LO_MAX_GRID_CELLS 1000000
#define LO_MAX_COLOUR_GRID_CELLS 65536
#define LO_MAX_ROW_COLUMN_CELLS 10000
#define LO_MAX_OFFSETS 128
#define LO_MAX_GRAPH 10000                 /* lights, and buttons */
#define LO_MAX_COLOUR_GRAPH 2000           /* the same with more than two states, and such rings */
#define LO_MAX_DISTANCE_STATES 33554432    /* where each must be visited */
#define LO_MAX_DISTANCE_DIGITS 134217728   /* in all the counts together */
#define LO_MAX_DISTANCE_TERMS 17179869184U /* summed for them, with up to 64 solutions a state */
#define LO_MAX_SYNDROMES                                                                           \
    16777216 /* unsolvable starts for each solvable one, in a search of them all */
#define LO_MAX_PACK 10000
#define LO_MAX_THREADS 64
#define LO_MAX_PARTS 4096
#define LO_MAX_CHASE_SIDE 256
#define LO_MAX_CHASE_TABLE 4096
#define LO_MAX_PRESS_COST 1000000
#define LO_MAX_LEGEND 64
#define LO_MAX_BOX_DIMENSIONS 32
#define LO_MAX_LINKS 20000000       /* pairs of a button and a light, where each must be stored */
#define LO_MAX_LIT_ONLY 4096        /* cells, also with stops */
#define LO_MAX_LIT_ONLY_ANALYSIS 25 /* lights whose every state is searched */
#define LO_MAX_CHARTED_STATES 33554432 /* the same limit as a count of states, for stops */
#define LO_MAX_NAME 100                /* bytes */

/* These depend on how a shape is wired. Only long offsets on a large grid come near them. */
#define LO_MAX_SPARSE_BYTES 536870912    /* the dense part, and the record of its elimination */
#define LO_MAX_SPARSE_WORK 500000000000U /* bytes that the elimination adds up */

/* ---- Memory, time and faults ---- */

typedef enum {
    LO_CONTINUE,
    LO_WRAP_UP, /* stop looking for fewer presses, and return the best so far */
    LO_ABANDON  /* fail with LO_CANCELLED */
} lo_signal;

/* Where the input went wrong. The strings are static, or the caller's own. */
typedef struct {
    const char *field; /* "holes", "start", "presses", ...; NULL for the puzzle as a whole */
    unsigned depth;    /* how many of the indices apply */
    uint64_t index[2];
    const char *message;
    bool has_limit;
    uint64_t limit, received; /* the second is 0 if it is too large to tell */
    const char *member;       /* within the field and before the indices: a tile's name; or NULL */
    /* With LO_NOT_REACHED: the most presses that any puzzle found needs, and that any can. */
    uint64_t hardest_found, upper_bound;
    bool misnumbered; /* no light or button has this entry's number; they count from 0 */
} lo_fault;

typedef struct lo_cache lo_cache;

/* How a search for the fewest presses stands. */
typedef struct {
    uint64_t press_count; /* of the best solution so far */
    uint64_t lower_bound; /* as in lo_minimality */
    double fraction;      /* about how much of a proof that is under way is done; or negative */
    uint64_t cost;        /* of the best solution; without costs, its press count */
} lo_progress;

typedef struct {
    /* Both or neither; the default is malloc and free. Blocks are aligned as malloc's are. */
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    /* Called from long loops, about once a millisecond, or once a pass over a huge board. */
    lo_signal (*poll)(void *user);
    void *user;

    size_t memory_limit;  /* bytes; 0 is no limit */
    uint64_t deadline_ns; /* by lo_now_ns: fail with LO_TIMED_OUT; 0 is never */
    /* By lo_now_ns: as LO_WRAP_UP. With neither deadline, a search wraps up by itself after a few
     * seconds' work, unless it foresees a proof. */
    uint64_t search_deadline_ns;
    lo_cache *cache;

    /* Written by the library. */
    size_t memory_used;
    bool over_limit; /* the last refusal came from memory_limit, not from the allocator */
    lo_fault fault;

    /* The most threads that a long search may use, this one included; 0 means 1. They change no
     * proved answer, and never call the functions above. */
    unsigned threads;
    /* Optional: how many more may run now, up to `wanted`. It is asked about once a millisecond,
     * and with 0 once they have ended. */
    unsigned (*spare_threads)(void *user, unsigned wanted);
    /* Optional: called from that search, about as often as `poll`. */
    void (*progress)(void *user, const lo_progress *now);
} lo_context;

uint64_t lo_now_ns(void); /* a monotonic clock */

/* Memory counted against the context. lo_alloc does not zero it, and checks count × size. */
void *lo_alloc(lo_context *ctx, uint64_t count, size_t size);
void *lo_alloc_zeroed(lo_context *ctx, uint64_t count, size_t size);
void lo_free(lo_context *ctx, void *block);

/* LO_OK, LO_TIMED_OUT or LO_CANCELLED: for the caller's own long loops. */
lo_status lo_checkpoint(lo_context *ctx);

/* Remembers what depends only on a shape, in a fixed block of under 1 MiB. NULL without memory. */
lo_cache *lo_cache_new(void);
void lo_cache_free(lo_cache *cache);

/* Every set of kernels gives the same answers. The default is the best that the CPU has. */
typedef enum {
    LO_CPU_PORTABLE,
    LO_CPU_AVX2 /* with POPCNT, BMI2 and carry-less multiplication */
} lo_cpu;

lo_cpu lo_cpu_in_use(void);
bool lo_cpu_use(lo_cpu kernels); /* for the whole process; false if the CPU lacks them */
const char *lo_cpu_name(lo_cpu kernels);

/* ---- Boards ---- */

/* Lights, presses or weights. A ring or a graph has one row.
 * With two states, column c is bit c % 64 of word c / 64 of its row; with more, it is byte c.
 * Whatever lies past the last column of a row must stay zero. */
typedef struct {
    size_t rows, cols;
    unsigned states;
    size_t stride; /* words from one row to the next */
    uint64_t *words;
} lo_board;

lo_status lo_board_init(lo_context *ctx, lo_board *board, uint64_t rows, uint64_t cols,
                        unsigned states); /* all zero */
void lo_board_clear(lo_context *ctx, lo_board *board);

static inline uint64_t *lo_board_row(const lo_board *board, size_t row)
{
    return board->words + row * board->stride;
}

static inline uint8_t *lo_board_bytes(const lo_board *board, size_t row)
{
    return (uint8_t *)lo_board_row(board, row);
}

static inline unsigned lo_board_get(const lo_board *board, size_t row, size_t col)
{
    if (board->states > 2)
        return lo_board_bytes(board, row)[col];
    return (unsigned)(lo_board_row(board, row)[col / 64] >> (col % 64)) & 1U;
}

static inline void lo_board_set(lo_board *board, size_t row, size_t col, unsigned value)
{
    if (board->states > 2) {
        lo_board_bytes(board, row)[col] = (uint8_t)value;
        return;
    }
    uint64_t *word = &lo_board_row(board, row)[col / 64];
    *word = (*word & ~((uint64_t)1 << (col % 64))) | (uint64_t)(value & 1U) << (col % 64);
}

typedef struct {
    lo_board *boards;
    size_t count;
} lo_board_list;

/* ---- Exact counts ---- */

/* A product of prime powers, primes ascending. No number up to 256 has more than four primes. */
typedef struct {
    bool zero;
    uint8_t factors;
    uint8_t prime[4];
    uint64_t exponent[4];
} lo_count;

#define LO_POWER_SIZE 104
#define LO_DECIMAL_SIZE 1001

/* Each writes a string and returns its length: "2^4*3^2", and "144". Past 1000 digits
 * lo_count_decimal returns 0. */
size_t lo_count_power(const lo_count *count, char text[LO_POWER_SIZE]);
size_t lo_count_decimal(const lo_count *count, char text[LO_DECIMAL_SIZE]);

/* A count of any size, written in those two ways. NULLs stand for what is unknown or too long. */
typedef struct {
    char *power, *decimal;
} lo_written_count;

/* ---- Shapes and puzzles. They borrow what they point to. ---- */

typedef enum { LO_GRID, LO_RING, LO_GRAPH } lo_family;
typedef enum {
    LO_WRAP_NONE,
    LO_WRAP_HORIZONTAL,
    LO_WRAP_VERTICAL,
    LO_WRAP_TORUS,
    LO_WRAP_MOBIUS,    /* left meets right upside down */
    LO_WRAP_KLEIN,     /* that, and top meets bottom */
    LO_WRAP_PROJECTIVE /* both pairs meet turned over */
} lo_wrap;
typedef enum { LO_PLUS, LO_X, LO_SQUARE, LO_ROW_COLUMN, LO_OFFSETS } lo_pattern;

/* Cells and offsets as (row, column), or edges as two lights. */
typedef struct {
    const int64_t (*pairs)[2];
    size_t count;
} lo_pair_list;

typedef enum { LO_TILE_BUTTON, LO_TILE_HOLE, LO_TILE_LOCKED } lo_tile_role;

/* A kind of cell with rules of its own. The fields are as in lo_grid. */
typedef struct {
    lo_tile_role role;
    lo_pattern pattern;
    lo_pair_list offsets;
    const int64_t *steps;
    const char *name; /* only for faults; may be NULL */
} lo_tile;

typedef struct {
    uint64_t rows, cols;
    lo_wrap wrap;
    lo_pattern pattern;
    lo_pair_list offsets; /* for LO_OFFSETS; of two that wrap to one light, the first counts */
    lo_pair_list holes;   /* no light and no button */
    lo_pair_list locked;  /* a light whose button cannot be pressed */
    const int64_t *steps; /* what each offset adds to its light; NULL is 1 each */
    const uint8_t *tiles; /* for each cell, 0 for the pattern above, or 1 + a place in the legend */
    const lo_tile *legend;
    size_t legend_count;
} lo_grid;

typedef struct {
    uint64_t n, k;
    bool centered; /* press i starts its run (k − 1) / 2 before i, not at i */
    bool line;     /* no wrapping: a button whose run would overhang is locked */
    bool clip;     /* on a line, such a run is cut short instead */
} lo_ring;

typedef enum {
    LO_NO_FIGURE,
    LO_HEXAGON,      /* row by row */
    LO_TRIANGLE,     /* in rows of 1, 2, 3, ... */
    LO_BOX,          /* the last index runs fastest */
    LO_CUBE_SURFACE, /* top, left, front, right, back, bottom: each row by row in a net */
    LO_ICOSAHEDRON   /* a pole, the five corners beside it, the other five, the other pole */
} lo_figure_kind;

/* A graph known by its name. */
typedef struct {
    lo_figure_kind kind;
    bool wrap; /* of a box */
    uint64_t side;
    const uint64_t *sides; /* of a box, instead */
    size_t dimensions;
} lo_figure;

typedef struct {
    uint64_t lights; /* may be left at 0 with a figure */
    /* Button b reaches lights reach[first[b]] up to, but not including, reach[first[b + 1]]. */
    size_t buttons;
    const size_t *first;
    const uint64_t *reach;
    /* Where first is NULL, each light is a button for itself and its neighbours. */
    lo_pair_list edges;
    const int64_t *steps; /* what each entry of reach adds to its light; NULL is 1 each */
    lo_figure figure;     /* instead of edges */
    bool skip_self;       /* with edges or a figure, a button leaves its own light alone */
} lo_graph;

typedef struct {
    lo_family family;
    unsigned states; /* 0 means 2 */
    lo_grid grid;
    lo_ring ring;
    lo_graph graph;
    lo_pair_list ignored; /* lights that may end any way; in a ring or graph, each is in row 0 */
    /* What one press of each button costs, row by row. Minimality is then about cost, and among
     * the cheapest solutions the fewest presses win. */
    const uint32_t *costs;
    /* With either of these a move may be illegal, so answers are moves in order. */
    bool lit_only; /* a button works only while its own light is on */
    bool stops;    /* no move may take a light below 0 or above states − 1 */
    /* A button also works backwards, and either way is one press. A board of presses holds each
     * button's net turn, and its press count is the shorter way round. */
    bool reversible;
} lo_shape;

static inline bool lo_order_matters(const lo_shape *shape)
{
    return shape->lit_only || shape->stops;
}

/* The board, or where that is NULL, every light at the value. Holes are always 0. */
typedef struct {
    const lo_board *board;
    unsigned value;
} lo_lights;

typedef struct {
    lo_shape shape;
    lo_lights start, target;
    bool uniform; /* instead of target: all lights alike, at whichever value is cheapest */
} lo_puzzle;

typedef struct {
    size_t rows, lights_per_row, buttons_per_row; /* the last two differ only for graphs */
} lo_layout;

/* Checks the limits on a shape's size and gives the size of its boards, before any is made. */
lo_status lo_shape_layout(lo_context *ctx, const lo_shape *shape, lo_layout *layout);

/* ---- Questions and answers ---- */

/* One of `count` shares of a proof, from 1. All zero is the whole proof. */
typedef struct {
    uint32_t index, count;
} lo_part;

typedef struct {
    bool skip_search;         /* take the first solution found */
    uint64_t max_solutions;   /* lo_solve: list up to this many */
    bool quiet_patterns;      /* lo_analyze */
    bool distances;           /* lo_analyze */
    size_t max_listed_boards; /* a longer list is LO_TOO_LARGE before it is built; 0 is no limit */
    bool diagram;             /* lo_analyze */
    bool hardest;             /* lo_analyze */
    bool nearest;             /* lo_solve */
    bool count_shortest;      /* lo_solve */
    bool explain;             /* lo_solve and lo_analyze */
    size_t max_distance_digits; /* more are LO_TOO_LARGE before they are written; 0 is no limit */
    /* How an explanation speaks of lights: by number from this one, or in a graph by these names,
     * each of up to LO_MAX_NAME bytes. */
    unsigned count_from;
    const char *const *light_names;
    /* lo_solve: search only this share, where the puzzle can be shared; see lo_merge. The answer is
     * still true of the whole puzzle. */
    lo_part part;
    bool chase; /* lo_solve and lo_analyze, on a plain grid whose target is off */
} lo_options;

typedef enum { LO_UNKNOWN, LO_MINIMAL, LO_NOT_MINIMAL } lo_verdict;
typedef enum { LO_PROOF_NONE, LO_PROOF_UNIQUE, LO_PROOF_CLOSED_FORM, LO_PROOF_SEARCH } lo_proof;

typedef struct {
    lo_verdict verdict;
    lo_proof proof;       /* LO_PROOF_NONE unless minimal */
    uint64_t lower_bound; /* no solution is shorter, or with costs, cheaper */
    bool ties_open;       /* minimal, but perhaps not the first of the solutions that tie */
} lo_minimality;

typedef struct {
    bool defined; /* only where states is prime */
    uint64_t rank, nullity;
} lo_rank;

/* The method by hand. To chase is to go down the rows, pressing below each light until it is off.
 */
typedef struct {
    lo_board first_pass; /* the presses of one chase */
    lo_board left_over;  /* the bottom row after it */
    /* The presses to make in the top row next, and those with the chase after them. If the puzzle
     * is unsolvable, their words are NULL. */
    lo_board top_row, second_pass;
    bool may_differ; /* time ran out, so that the top row may not be the table's */
} lo_chase;

/* As near as presses can come to a target that they cannot reach. */
typedef struct {
    uint64_t wrong_lights;
    lo_minimality minimality; /* of that number */
    lo_board presses, result;
    lo_board repaired; /* the start, with so many lights changed that those presses solve it */
} lo_nearest;

typedef struct {
    bool solvable;
    lo_board presses;
    uint64_t press_count;
    lo_minimality minimality;
    /* If unsolvable, and the target is not uniform: weights whose sum over the lights no press
     * changes, yet which differs between start and target. Otherwise words is NULL. */
    lo_board certificate;
    lo_rank rank;
    lo_count solutions, reachable_states;
    lo_board_list all_solutions; /* presses first, then others by length */
    uint64_t cost;               /* without costs, the press count */
    /* In lit-only play and with stops, the presses in a legal order, with repeats; `presses` is
     * their sum. If only the order is lacking, there is no certificate. The rank and counts ignore
     * the order. */
    lo_pair_list moves;
    bool all_solutions_proved;           /* no solution outside the list is better than one in it */
    lo_written_count shortest_solutions; /* that tie for best, in cost and in presses */
    lo_nearest *nearest;                 /* if unsolvable */
    char *explanation;                   /* a few sentences for a player */
    const int8_t *turns;                 /* beside each of the moves: 1, or −1 for backwards */
    bool only_order_lacks;               /* unsolvable, but not for want of the right presses */
    bool part_is_settled; /* the options' share has nothing better, though another may */
    bool part_ties_open;  /* the minimum was proved before the share's own ties were all seen */
    lo_chase *chase;
} lo_solution;

lo_status lo_solve(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                   lo_solution *solution); /* options may be NULL, here and below */
void lo_solution_clear(lo_context *ctx, lo_solution *solution);

static inline bool lo_part_is_done(const lo_solution *part)
{
    return !part->solvable || part->part_is_settled || part->minimality.verdict == LO_MINIMAL;
}

/* The answer of one search, from those of all its parts in order, made by this release. Only their
 * `presses`, `minimality` and `part_` members are read, and a missing part is all zero. The
 * presses are played again, but the rest is trusted. Unless every part is done, the verdict is
 * unknown. What no part can share is worked out again: an order of moves, lists, counts and the
 * nearest. */
lo_status lo_merge(lo_context *ctx, const lo_puzzle *puzzle, const lo_solution *parts, size_t count,
                   const lo_options *options, lo_solution *solution);

/* A board of presses, or where that is NULL, a list of moves, each a (row, column). */
typedef struct {
    const lo_board *presses;
    lo_pair_list moves;
    const int8_t *turns; /* beside each move: 1, or −1 for backwards. NULL is 1 each */
} lo_attempt;

typedef struct {
    bool solves;
    lo_board result;
    uint64_t press_count;     /* repeats included */
    lo_minimality minimality; /* if it solves */
    lo_board shorter;         /* if not minimal; otherwise words is NULL */
    uint64_t cost;
    /* Where the order matters. An illegal move ends the play, and `result` is the lights by then.
     */
    bool illegal;
    size_t illegal_move;
    lo_pair_list shorter_moves;
    const int8_t *shorter_turns;
} lo_verification;

lo_status lo_verify(lo_context *ctx, const lo_puzzle *puzzle, const lo_attempt *attempt,
                    const lo_options *options, lo_verification *verification);
void lo_verification_clear(lo_context *ctx, lo_verification *verification);

/* From all off to all on, on a two-state ring or line. */
typedef struct {
    bool defined;
    uint64_t gcd;
    bool all_on_solvable;
    uint64_t all_on_presses;
    bool press_all_solves, press_all_minimal;
} lo_ring_facts;

typedef struct {
    lo_board start, presses;
    uint64_t press_count;
    lo_minimality minimality;
    uint64_t cost;
    lo_pair_list moves; /* where the order matters */
    const int8_t *turns;
} lo_level;

/* Any shape as a graph, with its cells numbered row by row. */
typedef struct {
    size_t lights, buttons;
    size_t *first;
    uint64_t *reach;
    int64_t *steps;         /* NULL if all are 1; with stops they keep their signs */
    double (*positions)[2]; /* x and y of each light of a figure, a unit apart; otherwise NULL */
} lo_diagram;

typedef struct {
    lo_rank rank;
    lo_count total_states, reachable_states, solutions_per_state;
    bool all_reachable;
    lo_ring_facts ring;
    lo_board_list quiet_patterns; /* generators of the press sets that change nothing */
    uint64_t
        *distances; /* entry d: how many states need exactly d presses, or UINT64_MAX if more */
    size_t distance_count;
    lo_diagram diagram;
    /* Where the order matters: how many states can be taken to the target, unless there are too
     * many to tell. This, all_reachable and the distances count the ignored lights too. */
    lo_written_count playable_states;
    char **exact_distances; /* the same entries in decimal, however large */
    lo_level hardest;       /* the puzzle found that needs the most presses */
    uint64_t upper_bound;   /* and no puzzle needs more than this */
    char *explanation;
    /* With `chase`: each bottom row that a solvable board can leave, in rising order, and beside it
     * the first of the shortest top rows that clear it. */
    lo_board_list left_overs, top_rows;
} lo_analysis;

/* The puzzle's start is ignored. Its target, which lo_analyze takes as all off, matters only in
 * lit-only play, with stops, and to the hardest puzzle. */
lo_status lo_analyze_puzzle(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options,
                            lo_analysis *analysis);
lo_status lo_analyze(lo_context *ctx, const lo_shape *shape, const lo_options *options,
                     lo_analysis *analysis);
void lo_analysis_clear(lo_context *ctx, lo_analysis *analysis);

typedef enum { LO_NO_SYMMETRY, LO_MIRROR, LO_HALF_TURN, LO_QUARTER_TURN } lo_symmetry;

typedef struct {
    const char *seed; /* any string; the same order gives the same puzzle in every release */
    bool exact;       /* the proved minimum must be press_count; the search deadline is ignored */
    uint64_t press_count;
    uint64_t most_presses; /* if above press_count, any count from that to this will do */
    lo_symmetry symmetry;  /* of the start, on a grid whose rules have it too */
} lo_order;

/* Makes a start for the puzzle's shape and target. Its own start is ignored. */
lo_status lo_generate(lo_context *ctx, const lo_puzzle *puzzle, const lo_order *order,
                      const lo_options *options, lo_level *level);
void lo_level_clear(lo_context *ctx, lo_level *level);

#define LO_SEED_SIZE 20

typedef struct {
    lo_level *levels;
    char (*seeds)[LO_SEED_SIZE]; /* with its own press count, each makes its level again */
    size_t count;
} lo_pack;

/* Levels of which no two are the same, even turned or mirrored, spread evenly over the order's
 * counts. A longer pack starts with a shorter one. */
lo_status lo_generate_pack(lo_context *ctx, const lo_puzzle *puzzle, const lo_order *order,
                           uint64_t count, const lo_options *options, lo_pack *pack);
void lo_pack_clear(lo_context *ctx, lo_pack *pack);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
