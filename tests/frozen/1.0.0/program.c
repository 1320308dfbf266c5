/* A user's program, written against release 1.0.0 and using every name in its header. It must
 * compile and print program.txt with every later release, so it is never edited. */
#include <lightsout.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define SHOW(value) printf("%s = %" PRIu64 "\n", #value, (uint64_t)(value))
#define CHECK(call)                                                                                \
    do {                                                                                           \
        if ((call) != LO_OK) {                                                                     \
            printf("%s failed\n", #call);                                                          \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

typedef struct {
    size_t held;
    bool allocated;
    lo_signal signal;
} host;

static void *allocate(void *user, size_t size)
{
    host *owner = user;
    owner->held += size;
    owner->allocated = true;
    return malloc(size);
}

static void release(void *user, void *block, size_t size)
{
    ((host *)user)->held -= size;
    free(block);
}

static lo_signal poll_host(void *user)
{
    return ((host *)user)->signal;
}

static void show_board(const char *name, const lo_board *board)
{
    printf("%s =", name);
    for (size_t row = 0; board->words && row < board->rows; row++)
        for (size_t col = 0; col < board->cols; col++)
            printf("%s%u", col ? "" : " ", lo_board_get(board, row, col));
    printf("%s\n", board->words ? "" : " none");
}

static void show_list(const char *name, const lo_board_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        show_board(name, &list->boards[i]);
}

static void show_count(const char *name, const lo_count *count)
{
    char power[LO_POWER_SIZE], decimal[LO_DECIMAL_SIZE];
    size_t power_length = lo_count_power(count, power);
    size_t decimal_length = lo_count_decimal(count, decimal);
    printf("%s = %s (%zu) = %s (%zu), zero %d", name, power, power_length,
           decimal_length ? decimal : "too long", decimal_length, count->zero);
    for (unsigned i = 0; i < count->factors; i++)
        printf(", %d to the %" PRIu64, count->prime[i], count->exponent[i]);
    printf("\n");
}

static void show_minimality(const lo_minimality *minimality)
{
    lo_verdict verdict = minimality->verdict;
    lo_proof proof = minimality->proof;
    printf("verdict %d, proof %d, bound %" PRIu64 "\n", (int)verdict, (int)proof,
           minimality->lower_bound);
}

static void show_rank(const lo_rank *rank)
{
    if (rank->defined)
        printf("rank %" PRIu64 ", nullity %" PRIu64 "\n", rank->rank, rank->nullity);
}

static void show_fault(lo_status status, const lo_fault *fault)
{
    printf("status %d at %s", (int)status, fault->field ? fault->field : "the puzzle");
    for (unsigned i = 0; i < fault->depth; i++)
        printf("/%" PRIu64, fault->index[i]);
    if (fault->has_limit)
        printf(", limit %" PRIu64 ", received %" PRIu64, fault->limit, fault->received);
    printf(", %s\n", fault->message ? "explained" : "not explained");
}

static void constants(void)
{
    printf("%d %d %d %d %d %d %d %d\n", LO_OK, LO_INVALID, LO_TOO_LARGE, LO_NOT_REACHED,
           LO_NO_MEMORY, LO_TIMED_OUT, LO_CANCELLED, LO_INTERNAL);
    printf("%d %d %d\n", LO_CONTINUE, LO_WRAP_UP, LO_ABANDON);
    printf("%d %d\n", LO_CPU_PORTABLE, LO_CPU_AVX2);
    printf("%d %d %d\n", LO_GRID, LO_RING, LO_GRAPH);
    printf("%d %d %d %d\n", LO_WRAP_NONE, LO_WRAP_HORIZONTAL, LO_WRAP_VERTICAL, LO_WRAP_TORUS);
    printf("%d %d %d %d %d\n", LO_PLUS, LO_X, LO_SQUARE, LO_ROW_COLUMN, LO_OFFSETS);
    printf("%d %d %d\n", LO_UNKNOWN, LO_MINIMAL, LO_NOT_MINIMAL);
    printf("%d %d %d %d\n", LO_PROOF_NONE, LO_PROOF_UNIQUE, LO_PROOF_CLOSED_FORM, LO_PROOF_SEARCH);
    SHOW(("version " LO_VERSION)[8] != 0);
    /* A limit may be raised. */
    SHOW(LO_MAX_STATES >= 256);
    SHOW(LO_MAX_CLASSIC_SIDE >= 1000000);
    SHOW(LO_MAX_CLASSIC_CELLS >= 268435456);
    SHOW(LO_MAX_RING >= 100000000);
    SHOW(LO_MAX_RING_ANALYSIS >= 9007199254740991);
    SHOW(LO_MAX_GRID_CELLS >= 1000000);
    SHOW(LO_MAX_COLOUR_GRID_CELLS >= 65536);
    SHOW(LO_MAX_ROW_COLUMN_CELLS >= 10000);
    SHOW(LO_MAX_OFFSETS >= 128);
    SHOW(LO_MAX_GRAPH >= 10000);
    SHOW(LO_MAX_COLOUR_GRAPH >= 2000);
    SHOW(LO_MAX_DISTANCE_STATES >= 33554432);
    SHOW(LO_MAX_SPARSE_BYTES >= 536870912);
    SHOW(LO_MAX_SPARSE_WORK >= 500000000000U);
}

static void kernels(void)
{
    lo_cpu best = lo_cpu_in_use();
    SHOW(lo_cpu_use(LO_CPU_PORTABLE));
    printf("%s %s\n", lo_cpu_name(lo_cpu_in_use()), lo_cpu_name(LO_CPU_AVX2));
    SHOW(lo_cpu_use(best));
}

static void boards(lo_context *ctx)
{
    lo_board bits, bytes;
    CHECK(lo_board_init(ctx, &bits, 2, 70, 2));
    CHECK(lo_board_init(ctx, &bytes, 2, 3, 7));
    lo_board_set(&bits, 1, 66, 1);
    lo_board_set(&bytes, 1, 2, 6);
    SHOW(lo_board_row(&bits, 1)[1]);
    SHOW(bits.words[bits.stride + 1]);
    SHOW(lo_board_bytes(&bytes, 1)[2]);
    SHOW(bytes.states);
    lo_board_clear(ctx, &bytes);
    lo_board_clear(ctx, &bits);
}

static void solve(lo_context *ctx, const lo_puzzle *puzzle, const lo_options *options)
{
    lo_layout layout;
    lo_solution solution;
    CHECK(lo_shape_layout(ctx, &puzzle->shape, &layout));
    CHECK(lo_solve(ctx, puzzle, options, &solution));
    printf("-- %zu rows of %zu lights and %zu buttons\n", layout.rows, layout.lights_per_row,
           layout.buttons_per_row);
    if (solution.solvable) {
        show_board("presses", &solution.presses);
        SHOW(solution.press_count);
        show_minimality(&solution.minimality);
    }
    show_board("certificate", &solution.certificate);
    show_rank(&solution.rank);
    show_count("solutions", &solution.solutions);
    show_count("reachable", &solution.reachable_states);
    show_list("listed", &solution.all_solutions);
    lo_solution_clear(ctx, &solution);
}

static void solve_grids(lo_context *ctx)
{
    static const int64_t offsets[][2] = {{0, 0}, {1, 2}, {-1, 0}}, holes[][2] = {{1, 1}},
                         locked[][2] = {{0, 2}};
    lo_puzzle puzzle = {.shape.grid = {.rows = 5, .cols = 5}, .start = {.value = 1}};
    solve(ctx, &puzzle, &(lo_options){.max_solutions = 4});

    lo_board corner;
    CHECK(lo_board_init(ctx, &corner, 5, 5, 2));
    lo_board_set(&corner, 0, 0, 1);
    puzzle.start = (lo_lights){.board = &corner};
    solve(ctx, &puzzle, NULL);
    lo_board_clear(ctx, &corner);

    for (int i = 0; i < 5; i++) {
        lo_grid grid = {.rows = 3, .cols = 4, .wrap = (lo_wrap)(i % 4), .pattern = (lo_pattern)i};
        if (grid.pattern == LO_OFFSETS)
            grid.offsets = (lo_pair_list){.pairs = offsets, .count = 3};
        solve(ctx, &(lo_puzzle){.shape = {.states = 3, .grid = grid}, .target.value = 2}, NULL);
    }
    lo_grid masked = {.rows = 3, .cols = 4, .holes = {holes, 1}, .locked = {locked, 1}};
    solve(ctx, &(lo_puzzle){.shape.grid = masked, .start.value = 1}, NULL);
    puzzle = (lo_puzzle){.shape.grid = {.rows = 3, .cols = 3}, .start.value = 1};
    solve(ctx, &puzzle, &(lo_options){.skip_search = true});
    puzzle.uniform = true;
    solve(ctx, &puzzle, NULL);
}

static void solve_others(lo_context *ctx)
{
    static const size_t first[] = {0, 2, 3, 5, 6};
    static const uint64_t reach[] = {0, 1, 1, 1, 2, 0};
    static const int64_t edges[][2] = {{0, 1}, {1, 2}, {2, 3}};
    lo_family ring = LO_RING;
    lo_ring line = {.n = 9, .k = 3, .centered = true, .line = true};
    lo_graph wired = {.lights = 3, .buttons = 4, .first = first, .reach = reach};
    lo_shape shapes[] = {{.family = ring, .ring = {.n = 9, .k = 3}},
                         {.family = ring, .ring = line},
                         {.family = LO_GRAPH, .states = 6, .graph = wired},
                         {.family = LO_GRAPH, .graph = {.lights = 4, .edges = {edges, 3}}}};
    for (size_t i = 0; i < 4; i++)
        solve(ctx, &(lo_puzzle){.shape = shapes[i], .target.value = 1}, NULL);
}

static void verify(lo_context *ctx, const lo_puzzle *puzzle, const lo_attempt *attempt)
{
    lo_verification verification;
    CHECK(lo_verify(ctx, puzzle, attempt, NULL, &verification));
    SHOW(verification.solves);
    SHOW(verification.press_count);
    show_board("result", &verification.result);
    show_board("shorter", &verification.shorter);
    if (verification.solves)
        show_minimality(&verification.minimality);
    lo_verification_clear(ctx, &verification);
}

static void generate_and_verify(lo_context *ctx)
{
    static const int64_t moves[][2] = {{1, 1}, {1, 1}};
    lo_puzzle puzzle = {.shape.grid = {.rows = 5, .cols = 5}};
    verify(ctx, &puzzle, &(lo_attempt){.moves = {moves, 1}});
    verify(ctx, &puzzle, &(lo_attempt){.moves = {moves, 2}});
    for (int exact = 0; exact < 2; exact++) {
        lo_order order = {.seed = "frozen", .exact = exact, .press_count = exact ? 12 : 0};
        lo_level level;
        CHECK(lo_generate(ctx, &puzzle, &order, NULL, &level));
        show_board("start", &level.start);
        show_board("presses", &level.presses);
        SHOW(level.press_count);
        show_minimality(&level.minimality);
        verify(ctx, &(lo_puzzle){.shape = puzzle.shape, .start.board = &level.start},
               &(lo_attempt){.presses = &level.presses});
        lo_level_clear(ctx, &level);
    }
}

static void analyze(lo_context *ctx, const lo_shape *shape, const lo_options *options)
{
    lo_analysis analysis;
    CHECK(lo_analyze(ctx, shape, options, &analysis));
    show_rank(&analysis.rank);
    show_count("total", &analysis.total_states);
    show_count("reachable", &analysis.reachable_states);
    show_count("each", &analysis.solutions_per_state);
    SHOW(analysis.all_reachable);
    lo_ring_facts facts = analysis.ring;
    if (facts.defined)
        printf("gcd %" PRIu64 ", all on %d in %" PRIu64 ", press all %d %d\n", facts.gcd,
               facts.all_on_solvable, facts.all_on_presses, facts.press_all_solves,
               facts.press_all_minimal);
    show_list("quiet", &analysis.quiet_patterns);
    for (size_t i = 0; i < analysis.distance_count; i++)
        SHOW(analysis.distances[i]);
    lo_analysis_clear(ctx, &analysis);
}

static void refusals(lo_context *ctx)
{
    static const int64_t outside[][2] = {{0, 0}, {5, 0}};
    lo_puzzle puzzle = {.shape.grid = {.rows = 5, .cols = 5}, .start.value = 1};
    lo_solution solution;
    lo_level level;
    lo_options few = {.max_solutions = 4, .max_listed_boards = 3};
    show_fault(lo_solve(ctx, &puzzle, &few, &solution), &ctx->fault);
    lo_solution_clear(ctx, &solution);
    lo_order hard = {.seed = "", .exact = true, .press_count = 16};
    show_fault(lo_generate(ctx, &puzzle, &hard, NULL, &level), &ctx->fault);
    lo_level_clear(ctx, &level);
    puzzle.shape.grid.holes = (lo_pair_list){outside, 2};
    show_fault(lo_solve(ctx, &puzzle, NULL, &solution), &ctx->fault);
    lo_solution_clear(ctx, &solution);
}

/* No proof for this board is in reach, so only a request to stop ends its search. */
static void stop_search(lo_context *ctx)
{
    lo_puzzle puzzle = {.shape.grid = {.rows = 256, .cols = 256}, .start.value = 1};
    lo_solution solution;
    SHOW(lo_solve(ctx, &puzzle, NULL, &solution));
    SHOW(solution.solvable && solution.minimality.verdict == LO_UNKNOWN);
    lo_solution_clear(ctx, &solution);
}

static void memory_and_time(lo_context *ctx, host *owner)
{
    uint64_t *plain = lo_alloc(ctx, 100, 8), *zeroed = lo_alloc_zeroed(ctx, 100, 8);
    SHOW(plain && zeroed && zeroed[99] == 0 && ctx->memory_used >= 1600);
    lo_free(ctx, plain);
    lo_free(ctx, zeroed);
    ctx->memory_limit = 1000;
    SHOW(lo_alloc(ctx, 1001, 1) == NULL);
    SHOW(ctx->over_limit);
    ctx->memory_limit = 0;

    SHOW(lo_checkpoint(ctx));
    owner->signal = LO_ABANDON;
    SHOW(lo_checkpoint(ctx));
    stop_search(ctx);
    owner->signal = LO_WRAP_UP;
    stop_search(ctx);
    owner->signal = LO_CONTINUE;
    ctx->search_deadline_ns = lo_now_ns();
    stop_search(ctx);
    ctx->deadline_ns = 1;
    SHOW(lo_checkpoint(ctx));
}

int main(void)
{
    host owner = {0};
    lo_cache *cache = lo_cache_new();
    lo_context ctx = {.allocate = allocate,
                      .release = release,
                      .poll = poll_host,
                      .user = &owner,
                      .cache = cache};
    constants();
    kernels();
    boards(&ctx);
    solve_grids(&ctx);
    solve_others(&ctx);
    generate_and_verify(&ctx);
    analyze(&ctx, &(lo_shape){.family = LO_RING, .ring = {.n = 9, .k = 3}},
            &(lo_options){.quiet_patterns = true, .distances = true});
    analyze(&ctx, &(lo_shape){.grid = {.rows = 100, .cols = 100}}, NULL);
    refusals(&ctx);
    memory_and_time(&ctx, &owner);
    SHOW(owner.allocated && owner.held == 0 && ctx.memory_used == 0);
    lo_cache_free(cache);
    return 0;
}
