#include "api/base/characters.h"

#include "api/base/simd.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are read as bytes, lowest first");

#define EACH_BYTE(value) (UINT64_C(0x0101010101010101) * (value))

static uint64_t load_word(const char *text)
{
    uint64_t word = 0;
    memcpy(&word, text, sizeof word);
    return word;
}

/* Each AVX2 kernel takes whole groups of 32 and says how far it came; portable code goes on. */
#ifdef __x86_64__
AVX2 static size_t plain_prefix_avx2(const char *text, size_t size)
{
    size_t at = 0;
    for (; at + 32 <= size; at += 32) {
        __m256i bytes = _mm256_loadu_si256((const void *)(text + at));
        __m256i marks = _mm256_or_si256(_mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('"')),
                                        _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8('\\')));
        /* The comparison is signed, so bytes past ASCII count as below a space. */
        __m256i others = _mm256_cmpgt_epi8(_mm256_set1_epi8(' '), bytes);
        if (_mm256_movemask_epi8(_mm256_or_si256(marks, others)))
            break;
    }
    return at;
}

AVX2 static size_t bits_from_digits_avx2(uint8_t *bits, const char *text, size_t count)
{
    size_t at = 0;
    for (; at + 32 <= count; at += 32) {
        __m256i values =
            _mm256_xor_si256(_mm256_loadu_si256((const void *)(text + at)), _mm256_set1_epi8('0'));
        if (!_mm256_testz_si256(values, _mm256_set1_epi8(~1)))
            break;
        int group = _mm256_movemask_epi8(_mm256_slli_epi64(values, 7));
        memcpy(bits + at / 8, &group, sizeof group);
    }
    return at;
}

AVX2 static size_t bits_to_digits_avx2(char *text, const uint8_t *bits, size_t count)
{
    const __m256i source = _mm256_setr_epi64x(0, EACH_BYTE(1), EACH_BYTE(2), EACH_BYTE(3));
    const __m256i bit = _mm256_set1_epi64x((long long)0x8040201008040201U);
    size_t at = 0;
    for (; at + 32 <= count; at += 32) {
        int group = 0;
        memcpy(&group, bits + at / 8, sizeof group);
        __m256i spread = _mm256_shuffle_epi8(_mm256_set1_epi32(group), source);
        __m256i lit = _mm256_cmpeq_epi8(_mm256_and_si256(spread, bit), bit);
        _mm256_storeu_si256((void *)(text + at), _mm256_sub_epi8(_mm256_set1_epi8('0'), lit));
    }
    return at;
}
#endif

/* Tests eight ASCII bytes at once: subtracting the bound sets the top bit of a byte below it. */
static uint64_t bytes_below(uint64_t word, unsigned bound)
{
    return (word - EACH_BYTE(bound)) & ~word;
}

size_t plain_prefix(const char *text, size_t size)
{
    size_t at = 0;
#ifdef __x86_64__
    if (size >= 32 && use_avx2())
        at = plain_prefix_avx2(text, size);
#endif
    for (; at + 8 <= size; at += 8) {
        uint64_t word = load_word(text + at);
        uint64_t marks =
            bytes_below(word ^ EACH_BYTE('"'), 1) | bytes_below(word ^ EACH_BYTE('\\'), 1);
        if ((word | marks | bytes_below(word, ' ')) & EACH_BYTE(0x80))
            break;
    }
    while (at < size && (int8_t)text[at] >= ' ' && text[at] != '"' && text[at] != '\\')
        at++;
    return at;
}

size_t bits_from_digits(uint64_t *words, const char *text, size_t count)
{
    uint8_t *bits = (uint8_t *)words;
    size_t at = 0;
#ifdef __x86_64__
    if (count >= 32 && use_avx2())
        at = bits_from_digits_avx2(bits, text, count);
#endif
    for (; at + 8 <= count; at += 8) {
        uint64_t values = load_word(text + at) ^ EACH_BYTE('0');
        if (values & ~EACH_BYTE(1))
            break;
        /* The product gathers the lowest bit of each byte into the top byte. */
        bits[at / 8] = (uint8_t)(values * 0x0102040810204080U >> 56);
    }
    for (; at < count && (text[at] | 1) == '1'; at++)
        bits[at / 8] |= (uint8_t)((text[at] & 1) << (at % 8));
    return at;
}

void bits_to_digits(char *text, const uint64_t *words, size_t count)
{
    const uint8_t *bits = (const uint8_t *)words;
    size_t at = 0;
#ifdef __x86_64__
    if (count >= 32 && use_avx2())
        at = bits_to_digits_avx2(text, bits, count);
#endif
    for (; at < count; at += 8) {
        /* Byte i keeps bit i alone; adding 0x7F carries it to the top. */
        uint64_t kept = EACH_BYTE(bits[at / 8]) & 0x8040201008040201U;
        uint64_t digits = ((kept + EACH_BYTE(0x7F)) >> 7 & EACH_BYTE(1)) | EACH_BYTE('0');
        memcpy(text + at, &digits, sizeof digits);
    }
}

void bits_to_list(char *text, const uint64_t *words, size_t count)
{
    const uint8_t *bits = (const uint8_t *)words;
    for (size_t at = 0; at < count; at += 4) {
        /* The product puts bit i of the four at bit 16·i. */
        uint64_t four = (uint64_t)(bits[at / 8] >> (at % 8)) & 15U;
        uint64_t items = (four * 0x0000200040008001U & 0x0001000100010001U) | load_word("0,0,0,0,");
        memcpy(text + 2 * at, &items, sizeof items);
    }
}

/* Inlined twice, so that the compiler vectorises it for each instruction set. */
__attribute__((always_inline)) static inline void mirror_each(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint8_t byte = (uint8_t)(bytes[i] >> 4 | bytes[i] << 4);
        byte = (uint8_t)((byte >> 2 & 0x33) | (byte & 0x33) << 2);
        bytes[i] = (uint8_t)((byte >> 1 & 0x55) | (byte & 0x55) << 1);
    }
}

AVX2 static void mirror_avx2(uint8_t *bytes, size_t count)
{
    mirror_each(bytes, count);
}

void mirror_bytes(uint8_t *bytes, size_t count)
{
    if (use_avx2())
        mirror_avx2(bytes, count);
    else
        mirror_each(bytes, count);
}
