#include "api/base/base64.h"

#include "api/base/simd.h"

static const char alphabet[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { FOREIGN = 0x80 };

#define SEXTET(c)                                                                                  \
    (uint8_t)((c) >= 'A' && (c) <= 'Z'   ? (c) - 'A'                                               \
              : (c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 26                                          \
              : (c) >= '0' && (c) <= '9' ? (c) - '0' + 52                                          \
              : (c) == '+'               ? 62                                                      \
              : (c) == '/'               ? 63                                                      \
                                         : FOREIGN)
#define SEXTETS_4(c) SEXTET(c), SEXTET((c) + 1), SEXTET((c) + 2), SEXTET((c) + 3)
#define SEXTETS_16(c) SEXTETS_4(c), SEXTETS_4((c) + 4), SEXTETS_4((c) + 8), SEXTETS_4((c) + 12)
#define SEXTETS_64(c)                                                                              \
    SEXTETS_16(c), SEXTETS_16((c) + 16), SEXTETS_16((c) + 32), SEXTETS_16((c) + 48)

static const uint8_t sextets[256] = {SEXTETS_64(0), SEXTETS_64(64), SEXTETS_64(128),
                                     SEXTETS_64(192)};

/* Each AVX2 kernel turns 24 bytes into 32 characters, or back, and says how far it came. */
#ifdef __x86_64__
/* The value in each byte that is above the bound, and zero elsewhere. */
AVX2 static inline __m256i where_above(__m256i bytes, char bound, char value)
{
    return _mm256_and_si256(_mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(bound)),
                            _mm256_set1_epi8(value));
}

/* The alphabet is five runs; each step up to another run adds a constant. */
AVX2 static inline __m256i characters_of(__m256i values)
{
    __m256i shift = _mm256_add_epi8(_mm256_set1_epi8('A'), where_above(values, 25, 'a' - 'Z' - 1));
    shift = _mm256_add_epi8(shift, where_above(values, 51, '0' - 'z' - 1));
    shift = _mm256_add_epi8(shift, where_above(values, 61, '+' - '9' - 1));
    shift = _mm256_add_epi8(shift, where_above(values, 62, '/' - '+' - 1));
    return _mm256_add_epi8(values, shift);
}

/* The inverse on the alphabet. Any other character gives some value that does not map back. */
AVX2 static inline __m256i values_of(__m256i text)
{
    __m256i shift =
        _mm256_add_epi8(_mm256_set1_epi8(62 - '+'), where_above(text, '+', '+' + 1 - '/'));
    shift = _mm256_add_epi8(shift, where_above(text, '/', -12));
    shift = _mm256_add_epi8(shift, where_above(text, '9', '0' - 52 - 'A'));
    shift = _mm256_add_epi8(shift, where_above(text, 'Z', 'Z' + 1 - 'a'));
    return _mm256_and_si256(_mm256_add_epi8(text, shift), _mm256_set1_epi8(63));
}

AVX2 static inline __m256i masked(__m256i words, int mask)
{
    return _mm256_and_si256(words, _mm256_set1_epi32(mask));
}

AVX2 static size_t encode_avx2(char *text, const uint8_t *bytes, size_t count)
{
    const __m256i big_endian_triples = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, -1, 5, 4, 3, -1, 8, 7, 6, -1, 11, 10, 9, -1));
    size_t at = 0;
    for (; at + 28 <= count; at += 24, text += 32) {
        __m256i loaded =
            _mm256_loadu2_m128i((const void *)(bytes + at + 12), (const void *)(bytes + at));
        __m256i triples = _mm256_shuffle_epi8(loaded, big_endian_triples);
        __m256i front = _mm256_or_si256(_mm256_srli_epi32(triples, 18),
                                        masked(_mm256_srli_epi32(triples, 4), 0x3F00));
        __m256i back = _mm256_or_si256(masked(_mm256_slli_epi32(triples, 10), 0x3F0000),
                                       masked(_mm256_slli_epi32(triples, 24), 0x3F000000));
        _mm256_storeu_si256((void *)text, characters_of(_mm256_or_si256(front, back)));
    }
    return at;
}

AVX2 static size_t decode_avx2(uint8_t *bytes, const char *text, size_t length)
{
    const __m256i packed_triples = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12, -1, -1, -1, -1));
    size_t at = 0;
    /* The second store spoils four bytes, so some must be left to come. */
    for (; at + 40 <= length; at += 32, bytes += 24) {
        __m256i loaded = _mm256_loadu_si256((const void *)(text + at));
        __m256i values = values_of(loaded);
        if (_mm256_movemask_epi8(_mm256_cmpeq_epi8(characters_of(values), loaded)) != -1)
            break;
        __m256i pairs = _mm256_maddubs_epi16(values, _mm256_set1_epi16(0x0140));
        __m256i triples = _mm256_madd_epi16(pairs, _mm256_set1_epi32(0x00011000));
        __m256i packed = _mm256_shuffle_epi8(triples, packed_triples);
        _mm_storeu_si128((void *)bytes, _mm256_castsi256_si128(packed));
        _mm_storeu_si128((void *)(bytes + 12), _mm256_extracti128_si256(packed, 1));
    }
    return at;
}
#endif

static inline char *encode_group(char *text, const uint8_t *bytes, size_t count)
{
    uint32_t triple = 0;
    for (size_t i = 0; i < count; i++)
        triple |= (uint32_t)bytes[i] << (16 - 8 * i);
    for (size_t i = 0; i < 4; i++)
        text[i] = (char)(i <= count ? alphabet[triple >> (18 - 6 * i) & 63] : '=');
    return text + 4;
}

char *base64_encode(char *text, const uint8_t *bytes, size_t count)
{
    size_t at = 0;
#ifdef __x86_64__
    if (use_avx2())
        at = encode_avx2(text, bytes, count);
#endif
    text += at / 3 * 4;
    for (; at + 3 <= count; at += 3)
        text = encode_group(text, bytes + at, 3);
    return at < count ? encode_group(text, bytes + at, count - at) : text;
}

static inline bool decode_group(uint8_t *bytes, const char *text, size_t length)
{
    uint32_t triple = 0, seen = 0;
    for (size_t i = 0; i < length; i++) {
        uint32_t value = sextets[(uint8_t)text[i]];
        seen |= value;
        triple |= value << (18 - 6 * i);
    }
    for (size_t i = 0; i + 1 < length; i++)
        bytes[i] = (uint8_t)(triple >> (16 - 8 * i));
    return seen < FOREIGN;
}

size_t base64_decode(uint8_t *bytes, const char *text, size_t length)
{
    size_t at = 0;
#ifdef __x86_64__
    if (use_avx2())
        at = decode_avx2(bytes, text, length);
#endif
    bytes += at / 4 * 3;
    for (; at + 4 <= length && decode_group(bytes, text + at, 4); at += 4)
        bytes += 3;
    if (length - at < 4 && decode_group(bytes, text + at, length - at))
        return length;
    while (sextets[(uint8_t)text[at]] != FOREIGN)
        at++;
    return at;
}
