/* The solutions of one component as a dense matrix and a point. */
#include "search/modular/coset.h"

#include "base/board.h"
#include "base/cpu.h"

#include <string.h>

#if LO_X86
#include <immintrin.h>
#endif

/* One allocation holds the notes, the walker, the proof by information sets and the order. */
static lo_ending open_notes(lo_searcher *searcher, lo_component *component)
{
    if (component->notes)
        return LO_FINISHED;
    size_t words = component->best.stride, proof_bytes = lo_set_proof_size(component);
    lo_notes *notes =
        lo_alloc(searcher->ctx, sizeof *notes + 8 * words + proof_bytes + 4 * component->cells, 1);
    if (!notes)
        return LO_NO_ROOM;
    *notes = (lo_notes){.counted = lo_radices_are_exact(searcher), .walker = component->best};
    notes->walker.words = (uint64_t *)(notes + 1);
    notes->set_proof = memset(notes->walker.words + words, 0, proof_bytes);
    notes->order = (uint32_t *)((char *)notes->set_proof + proof_bytes);
    for (uint32_t cell = 0; cell < component->cells; cell++)
        notes->order[cell] = cell;
    lo_board_copy(&notes->walker, &component->best);
    for (size_t i = 0; i < component->generator_count; i++)
        notes->primes += lo_prime_count(notes->counted ? component->generators[i].radix
                                                       : searcher->board->states);
    component->notes = notes;
    return LO_FINISHED;
}

/* A pivot that is not a unit leaves a multiple of its row behind, and uses up a prime. */
static size_t row_capacity(const lo_component *component, const lo_notes *notes)
{
    bool field = lo_prime_count(component->best.states) == 1;
    return component->generator_count + (field ? 1 : notes->primes);
}

/* One allocation holds the rows, then eight rows' worth of vectors, then the pivots. */
static lo_ending make_room(lo_coset *coset, lo_searcher *searcher, lo_component *component)
{
    unsigned states = searcher->board->states;
    size_t rows = row_capacity(component, component->notes);
    size_t words = lo_residues_words(states, component->cells);
    uint64_t bytes = ((uint64_t)rows + 8) * words * sizeof(uint64_t) + rows * sizeof(lo_pivot);
    if (bytes > LO_MAX_COSET_BYTES)
        return lo_refuse_room(searcher->ctx);
    uint64_t *memory = lo_alloc(searcher->ctx, bytes, 1);
    if (!memory)
        return LO_NO_ROOM;
    *coset = (lo_coset){searcher, component, component->notes,
                        .form = {searcher, .matrix = {states, memory, words, words}}};
    coset->point = memory + rows * words;
    coset->best = (uint8_t *)(coset->point + words);
    coset->repeats = (uint8_t *)(coset->point + 2 * words);
    coset->merged_to = (uint32_t *)(coset->point + 3 * words);
    coset->zero = memset(coset->point + 7 * words, 0, words * sizeof *memory);
    coset->form.pivots = (lo_pivot *)(coset->point + 8 * words);
    return LO_FINISHED;
}

/* The chain has one row for each prime in the number of solutions. */
static lo_ending count_solutions(lo_coset *coset)
{
    uint64_t *solutions = &coset->component->solutions;
    LO_TRY(lo_coset_load(coset));
    LO_TRY(lo_form_chain(&coset->form));
    *solutions = 1;
    for (size_t row = 0; row < coset->form.rows; row++)
        if (__builtin_mul_overflow(*solutions, lo_form_radix(&coset->form, row), solutions))
            *solutions = UINT64_MAX;
    coset->notes->primes = coset->form.rows;
    coset->notes->counted = true;
    return LO_FINISHED;
}

lo_ending lo_coset_open(lo_coset *coset)
{
    LO_TRY(open_notes(coset->searcher, coset->component));
    if (!coset->form.matrix.base)
        LO_TRY(make_room(coset, coset->searcher, coset->component));
    return coset->notes->counted ? LO_FINISHED : count_solutions(coset);
}

lo_ending lo_coset_raise_bound(lo_coset *coset, uint64_t budget)
{
    LO_TRY(open_notes(coset->searcher, coset->component));
    const lo_notes *notes = coset->component->notes;
    return lo_search_information_sets(coset->searcher, coset->component, notes->set_proof, budget);
}

lo_ending lo_coset_load(lo_coset *coset)
{
    lo_searcher *searcher = coset->searcher;
    const lo_component *component = coset->component;
    size_t bytes = 8 * coset->form.matrix.stride;
    coset->form.matrix.words = coset->form.matrix.stride;
    coset->columns = coset->component->cells;
    coset->chained = false;
    coset->form.rows = component->generator_count;
    coset->form.primes = coset->notes->primes;
    for (size_t i = 0; i < coset->form.rows; i++) {
        uint64_t *row = memset(lo_matrix_row(&coset->form.matrix, i), 0, bytes);
        LO_TRY(lo_component_row(searcher, component, i, row));
    }
    memset(coset->best, 0, bytes);
    memcpy(coset->best, component->best.words, component->cells);
    memset(coset->repeats, 1, bytes);
    for (uint32_t column = 0; column < component->cells; column++)
        coset->merged_to[column] = column;
    memcpy(coset->point, coset->best, bytes);
    return lo_spend(searcher, bytes);
}

#if LO_X86
LO_AVX2 static uint32_t step_avx2(const lo_coset *coset, const uint64_t *row)
{
    __m256i states = _mm256_set1_epi8((char)coset->form.matrix.q), sums = _mm256_setzero_si256();
    __m256i *point = (__m256i *)coset->point;
    const __m256i *repeats = (const __m256i *)coset->repeats;
    for (size_t i = 0, vectors = coset->form.matrix.words / LO_QUAD_WORDS; i < vectors; i++) {
        __m256i x = _mm256_loadu_si256(point + i), y = _mm256_loadu_si256((const __m256i *)row + i);
        __m256i no_borrow = _mm256_cmpeq_epi8(_mm256_max_epu8(x, y), x);
        x = _mm256_add_epi8(_mm256_sub_epi8(x, y), _mm256_andnot_si256(no_borrow, states));
        _mm256_storeu_si256(point + i, x);
        __m256i pairs = _mm256_maddubs_epi16(x, _mm256_loadu_si256(repeats + i));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    __m128i sum = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    sum = _mm_add_epi32(sum, _mm_unpackhi_epi64(sum, sum));
    return (uint32_t)(_mm_cvtsi128_si32(sum) + _mm_extract_epi32(sum, 1));
}
#endif

/* Returns the sum of the turns. */
static uint32_t step(const lo_coset *coset, const uint64_t *row)
{
#if LO_X86
    if (lo_use_avx2())
        return step_avx2(coset, row);
#endif
    uint8_t *restrict point = (uint8_t *)coset->point;
    const uint8_t *restrict term = (const uint8_t *)row, *restrict repeats = coset->repeats;
    uint8_t states = (uint8_t)coset->form.matrix.q;
    uint32_t sum = 0;
    for (size_t i = 0, bytes = coset->form.matrix.words * 8; i < bytes; i++) {
        point[i] = (uint8_t)(point[i] - term[i] + (point[i] < term[i] ? states : 0));
        sum += (uint32_t)point[i] * repeats[i];
    }
    return sum;
}

uint32_t lo_coset_step(const lo_coset *coset, const uint64_t *row)
{
    const lo_tariff *tariff = &coset->searcher->tariff;
    if (!tariff->turn_presses)
        return step(coset, row);
    step(coset, row);
    const uint8_t *point = (const uint8_t *)coset->point;
    uint32_t presses = 0;
    for (size_t i = 0; i < coset->columns; i++)
        presses += lo_turn_presses(tariff, point[i]) * coset->repeats[i];
    coset->searcher->spent += coset->columns / 2;
    return presses;
}

void lo_coset_weigh(const lo_coset *coset, lo_scale scale, uint32_t *weights)
{
    const lo_component *component = coset->component;
    for (size_t cell = 0; cell < component->cells; cell++) {
        lo_price press = {lo_press_cost(&component->tariff, cell), 1};
        weights[coset->merged_to[cell]] += (uint32_t)lo_weigh(scale, press);
    }
}

static uint64_t cost_of_point(const lo_coset *coset)
{
    const lo_component *component = coset->component;
    const uint8_t *point = (const uint8_t *)coset->point;
    uint64_t cost = 0;
    for (size_t i = 0; i < component->cells; i++)
        cost += lo_turn_price(&component->tariff, i, point[coset->merged_to[i]]).cost;
    coset->searcher->spent += component->cells;
    return cost;
}

void lo_coset_offer(lo_coset *coset, uint64_t press_count)
{
    lo_searcher *searcher = coset->searcher;
    if (press_count > lo_most_presses(searcher))
        return;
    lo_price price = {searcher->tariff.costs ? cost_of_point(coset) : press_count, press_count};
    int order = lo_price_compare(price, searcher->found.price);
    if (order > 0 || (order == 0 && memcmp(coset->point, coset->best, coset->columns) >= 0))
        return;
    memcpy(coset->best, coset->point, coset->columns);
    uint8_t *cells = lo_board_bytes(&coset->component->best, 0);
    for (size_t i = 0, count = coset->component->cells; i < count; i++)
        cells[i] = coset->best[coset->merged_to[i]];
    searcher->spent += coset->component->cells;
    searcher->found.price = price;
}
