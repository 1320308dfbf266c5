#include "plain.h"

#include "api/base/base64.h"
#include "api/base/characters.h"

#include <stdlib.h>
#include <string.h>

int plain_sextet(uint8_t character)
{
    static const char all[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = character ? strchr(all, character) : NULL;
    return found ? (int)(found - all) : -1;
}

static void *zeroed(size_t size)
{
    void *block = calloc(size ? size : 1, 1);
    if (!block)
        abort();
    return block;
}

static bool same_bits(const uint8_t *bytes, const uint8_t *text, size_t bits)
{
    for (size_t i = 0; i < bits; i++) {
        int sextet = plain_sextet(text[i / 6]);
        if (sextet < 0 || (sextet >> (5 - i % 6) & 1) != (bytes[i / 8] >> (7 - i % 8) & 1))
            return false;
    }
    return true;
}

bool check_base64_encode(const uint8_t *bytes, size_t count)
{
    size_t length = base64_length(count), used = (count * 8 + 5) / 6;
    char *text = zeroed(length);
    bool agrees = base64_encode(text, bytes, count) == text + length &&
                  same_bits(bytes, (uint8_t *)text, count * 8) &&
                  check_base64_decode((uint8_t *)text, used);
    for (size_t i = used; i < length; i++)
        agrees &= text[i] == '=';
    if (count % 3)
        agrees &= plain_sextet((uint8_t)text[used - 1]) % (1 << (used * 6 - count * 8)) == 0;
    free(text);
    return agrees;
}

bool check_base64_decode(const uint8_t *text, size_t length)
{
    size_t good = 0;
    while (good < length && plain_sextet(text[good]) >= 0)
        good++;
    uint8_t *bytes = zeroed(length * 3 / 4);
    bool agrees = base64_decode(bytes, (const char *)text, length) == good &&
                  (good < length || same_bits(bytes, text, length * 3 / 4 * 8));
    free(bytes);
    return agrees;
}

bool check_text_kernels(const uint8_t *text, size_t length)
{
    size_t plain = 0, digits = 0, words = (length + 63) / 64;
    while (plain < length && text[plain] >= 32 && text[plain] < 128 && !strchr("\"\\", text[plain]))
        plain++;
    while (digits < length && (text[digits] == '0' || text[digits] == '1'))
        digits++;
    uint64_t *bits = zeroed(words * sizeof *bits);
    bool agrees = plain_prefix((const char *)text, length) == plain &&
                  bits_from_digits(bits, (const char *)text, length) == digits;
    for (size_t i = 0; i < words * 64; i++)
        agrees &= (bits[i / 64] >> i % 64 & 1) == (i < digits && text[i] == '1');
    free(bits);
    return agrees;
}

bool check_bit_kernels(const uint8_t *bytes, size_t count)
{
    size_t bits = count ? count * 8 - bytes[0] % 8 : 0;
    uint64_t *words = zeroed((count + 7) / 8 * sizeof *words);
    char *digits = zeroed(bits + WRITER_SLACK), *list = zeroed(2 * bits + WRITER_SLACK);
    memcpy(words, bytes, count);
    bits_to_digits(digits, words, bits);
    bits_to_list(list, words, bits);
    mirror_bytes((uint8_t *)words, count);
    bool agrees = true;
    for (size_t i = 0; i < bits; i++) {
        int bit = bytes[i / 8] >> i % 8 & 1;
        agrees &= digits[i] == '0' + bit && list[2 * i] == '0' + bit && list[2 * i + 1] == ',' &&
                  (((uint8_t *)words)[i / 8] >> (7 - i % 8) & 1) == bit;
    }
    free(words);
    free(digits);
    free(list);
    return agrees;
}
