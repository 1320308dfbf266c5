/* Information sets (search/information.h) for boards whose basis does not fit in memory. Only a few
 * words of each generator are kept, in disjoint samples. In each sample, elimination finds an
 * information set and the one solution with no press on it. Every other solution has a press in
 * every sample. */
#include "search/binary/binary.h"

#include "base/board.h"

#include <string.h>

typedef struct {
    lo_searcher *searcher;
    lo_scratch scratch;
    size_t generators, count;
    size_t words;     /* of the board, in one sample */
    size_t row_words; /* those, and then the digits that make the row */
    uint64_t *rows;   /* for each sample, one for each generator and one for the presses */
} sampler;

static uint64_t *row_of(const sampler *s, size_t sample, size_t row)
{
    return s->rows + (sample * (s->generators + 1) + row) * s->row_words;
}

/* Words are taken at multiples of a prime that exceeds the length of any board, so they are spread
 * out and none is taken twice. */
static void read_sample(const sampler *s, size_t sample, size_t row, const lo_board *board)
{
    uint64_t *into = row_of(s, sample, row);
    for (size_t i = 0; i < s->words; i++)
        into[i] =
            board
                ->words[(sample * s->words + i + 1) * UINT64_C(2654435761) % lo_board_words(board)];
    memset(into + s->words, 0, (s->row_words - s->words) * sizeof *into);
    if (row < s->generators)
        lo_bit_flip(into + s->words, row);
}

/* Samples say nothing of generators that they miss, so it drops them all if those are the rule.
 * The widest generators tend to come last. */
static lo_ending read_generators(sampler *s)
{
    size_t bytes = lo_board_words(&s->scratch.board) * sizeof(uint64_t), missed = 0;
    for (size_t row = s->generators; s->count > 0 && row-- > 0;) {
        LO_TRY(lo_searcher_fill(s->searcher, s->scratch.board.words, NULL, bytes));
        LO_TRY(lo_scratch_add(s->searcher, &s->scratch, row));
        for (size_t sample = 0; sample < s->count; sample++) {
            read_sample(s, sample, row, &s->scratch.board);
            LO_TRY(lo_spend(s->searcher, 20 * s->words));
        }
        missed += lo_words_first_bit(row_of(s, 0, row), s->words) == SIZE_MAX;
        if (missed > LO_MOST_MISSED + (s->generators - row) * 3 / 4)
            s->count = 0;
    }
    return LO_FINISHED;
}

/* Offers a solution with no press on the sample's pivots, and counts those. */
static lo_ending try_sample(sampler *s, size_t sample, size_t *rank)
{
    read_sample(s, sample, s->generators, s->searcher->board);
    for (size_t row = 0; row < s->generators; row++) {
        const uint64_t *pivot = row_of(s, sample, row);
        size_t cell = lo_words_first_bit(pivot, s->words);
        if (cell == SIZE_MAX)
            continue;
        ++*rank;
        for (size_t later = row + 1; later <= s->generators; later++)
            if (lo_bit(row_of(s, sample, later), cell))
                lo_words_xor(row_of(s, sample, later), pivot, s->row_words);
        LO_TRY(lo_spend(s->searcher, (s->generators - row) * (4 + s->row_words / 6)));
    }
    const uint64_t *sum = row_of(s, sample, s->generators) + s->words;
    if (lo_words_first_bit(sum, s->row_words - s->words) == SIZE_MAX)
        return LO_FINISHED;
    for (size_t i = 0; i < s->generators; i++)
        s->scratch.digits[i] = lo_bit(sum, i);
    LO_TRY(lo_searcher_fill(s->searcher, s->scratch.board.words, s->searcher->board->words,
                            lo_board_words(&s->scratch.board) * sizeof(uint64_t)));
    LO_TRY(lo_scratch_add_digits(s->searcher, &s->scratch));
    lo_offer(s->searcher, s->searcher->board, &s->scratch.board);
    return LO_FINISHED;
}

lo_ending lo_search_samples(lo_searcher *searcher, size_t bytes)
{
    lo_context *ctx = searcher->ctx;
    sampler s = {.searcher = searcher, .generators = searcher->goal->quiet->generators};
    s.words = s.generators / 40 + 4;
    s.row_words = s.words + lo_words_for(s.generators);
    uint64_t sample_bytes = ((uint64_t)s.generators + 1) * s.row_words * sizeof(uint64_t);
    s.count = lo_least(lo_least(LO_MAX_SAMPLES, bytes / sample_bytes),
                       lo_board_words(searcher->board) / s.words);
    if (s.count == 0)
        return LO_FINISHED;
    LO_FREE_AT_END(ctx, s.scratch.board.words);
    LO_TRY(lo_scratch_init(searcher, &s.scratch, NULL));
    LO_WORKSPACE(ctx, uint64_t, rows, s.count * sample_bytes / sizeof(uint64_t));
    s.rows = rows;

    const lo_search_outcome *found = &searcher->found;
    LO_TRY(read_generators(&s));
    uint64_t complete = 0;
    for (size_t sample = 0; sample < s.count && !found->settled; sample++) {
        if (sample >= LO_HOPEFUL_SAMPLES && found->price.presses > s.count)
            break;
        size_t rank = 0;
        LO_TRY(try_sample(&s, sample, &rank));
        complete += rank == s.generators;
        lo_prove_presses(searcher, complete);
    }
    return LO_FINISHED;
}
