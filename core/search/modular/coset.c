/* The solutions of one part as a dense matrix and a point. */
#include "base/cpu.h"
#include "search/modular/hunt.h"

#include <string.h>

#if LO_X86
#include <immintrin.h>
#endif

/* A pivot that is not a unit leaves a multiple of its row behind, and uses up a prime. */
static size_t row_capacity(const lo_hunt *hunt, const lo_hunt_part *part)
{
    bool field = lo_least_prime(hunt->states) == hunt->states;
    return part->generators + (field ? 1 : part->primes);
}

size_t lo_coset_bytes(const lo_hunt *hunt, const lo_hunt_part *part)
{
    size_t rows = row_capacity(hunt, part), row_bytes = 8 * lo_residues_words(3, part->size);
    return (rows + 8) * row_bytes + rows * sizeof(lo_pivot);
}

lo_status lo_coset_init(lo_coset *coset, lo_hunt *hunt, lo_hunt_part *part)
{
    size_t rows = row_capacity(hunt, part), words = lo_residues_words(hunt->states, part->size);
    uint64_t *block = lo_alloc(hunt->ctx, lo_coset_bytes(hunt, part), 1);
    if (!block)
        return LO_NO_MEMORY;
    *coset = (lo_coset){hunt, part, .matrix = {hunt->states, block, words, words}};
    coset->point = block + rows * words;
    coset->best = (uint8_t *)(coset->point + words);
    coset->repeats = (uint8_t *)(coset->point + 2 * words);
    coset->merged_to = (uint32_t *)(coset->point + 3 * words);
    coset->zero = memset(coset->point + 7 * words, 0, words * sizeof *block);
    coset->pivots = (lo_pivot *)(coset->point + 8 * words);
    return LO_OK;
}

void lo_coset_clear(lo_coset *coset)
{
    lo_free(coset->hunt->ctx, coset->matrix.base);
}

lo_status lo_coset_load(lo_coset *coset)
{
    lo_hunt *hunt = coset->hunt;
    const lo_hunt_part *part = coset->part;
    size_t bytes = 8 * coset->matrix.stride;
    coset->matrix.words = coset->matrix.stride;
    coset->columns = part->size;
    coset->rows = 0;
    for (uint32_t i = part->first_generator; i != LO_NO_GENERATOR; i = hunt->generators[i].next) {
        const lo_generator generator = hunt->generators[i];
        uint8_t *row = memset(lo_matrix_row(&coset->matrix, coset->rows++), 0, bytes);
        for (uint32_t j = 0; j < generator.count; j++)
            row[hunt->column_of[generator.entries[j] / 256]] = (uint8_t)generator.entries[j];
        LO_TRY(lo_hunt_spend(hunt, generator.count + bytes / 32));
    }
    memset(coset->best, 0, bytes);
    memset(coset->repeats, 1, bytes);
    for (uint32_t column = 0; column < part->size; column++) {
        coset->best[column] = hunt->cells[part->cells[column]];
        coset->merged_to[column] = column;
    }
    memcpy(coset->point, coset->best, bytes);
    return lo_hunt_spend(hunt, bytes);
}

#if LO_X86
LO_AVX2 static uint32_t step_avx2(const lo_coset *coset, const uint64_t *row)
{
    __m256i states = _mm256_set1_epi8((char)coset->matrix.q), sums = _mm256_setzero_si256();
    __m256i *point = (__m256i *)coset->point;
    const __m256i *repeats = (const __m256i *)coset->repeats;
    for (size_t i = 0, blocks = coset->matrix.words / LO_BLOCK_WORDS; i < blocks; i++) {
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

uint32_t lo_coset_step(const lo_coset *coset, const uint64_t *row)
{
#if LO_X86
    if (lo_use_avx2())
        return step_avx2(coset, row);
#endif
    uint8_t *restrict point = (uint8_t *)coset->point;
    const uint8_t *restrict term = (const uint8_t *)row, *restrict repeats = coset->repeats;
    uint8_t states = (uint8_t)coset->matrix.q;
    uint32_t sum = 0;
    for (size_t i = 0, bytes = coset->matrix.words * 8; i < bytes; i++) {
        point[i] = (uint8_t)(point[i] - term[i] + (point[i] < term[i] ? states : 0));
        sum += (uint32_t)point[i] * repeats[i];
    }
    return sum;
}

uint32_t lo_coset_press_count(const lo_coset *coset)
{
    return lo_coset_step(coset, coset->zero);
}

void lo_coset_offer(lo_coset *coset, uint64_t press_count)
{
    lo_hunt_part *part = coset->part;
    if (press_count > part->press_count || (press_count == part->press_count &&
                                            memcmp(coset->point, coset->best, coset->columns) >= 0))
        return;
    memcpy(coset->best, coset->point, coset->columns);
    for (uint32_t i = 0; i < part->size; i++)
        coset->hunt->cells[part->cells[i]] = coset->best[coset->merged_to[i]];
    coset->hunt->press_count -= part->press_count - press_count;
    coset->hunt->work += part->size;
    part->press_count = press_count;
}
