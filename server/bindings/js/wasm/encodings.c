/* Stands in for libunistring's converter, whose iconv would add every East Asian table to the
 * module. A call has no header to name a charset, and valid UTF-8 is not converted. So the text
 * is UTF-16 with a byte order mark, damaged UTF-8 with one, or Latin-1. */
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <uniconv.h>
#include <unistr.h>

/* Each writes UTF-8 and returns its end. */

static uint8_t *from_latin1(const uint8_t *bytes, size_t size, uint8_t *out)
{
    for (size_t i = 0; i < size; i++)
        out += u8_uctomb(out, bytes[i], 2);
    return out;
}

/* NULL at half of a surrogate pair. */
static uint8_t *from_utf16(const uint8_t *bytes, size_t size, uint8_t *out)
{
    size_t high = bytes[0] == 0xFF;
    for (size_t at = 2; at < size;) {
        uint16_t units[2] = {0};
        for (size_t i = 0; i < 2 && at + 2 * i < size; i++)
            units[i] = (uint16_t)(bytes[at + 2 * i + high] << 8 | bytes[at + 2 * i + !high]);
        ucs4_t code = 0;
        int used = u16_mbtoucr(&code, units, 2);
        if (used < 0)
            return NULL;
        at += 2 * (size_t)used;
        out += u8_uctomb(out, code, 4);
    }
    return out;
}

uint8_t *u8_conv_from_encoding(const char *fromcode, enum iconv_ilseq_handler handler,
                               const char *src, size_t srclen, size_t *offsets, /* NOLINT */
                               uint8_t *resultbuf, size_t *lengthp)             /* NOLINT */
{
    (void)handler, (void)offsets, (void)resultbuf;
    const uint8_t *bytes = (const uint8_t *)src;
    bool utf16 = strcmp(fromcode, "UTF-16") == 0;
    if (strcmp(fromcode, "UTF-8") == 0) {
        errno = EILSEQ;
        return NULL;
    }
    uint8_t *text = calloc(srclen, 2);
    if (!text)
        return NULL;
    uint8_t *end = (utf16 ? from_utf16 : from_latin1)(bytes, srclen, text);
    if (!end) {
        free(text);
        errno = EILSEQ;
        return NULL;
    }
    *lengthp = (size_t)(end - text);
    return text;
}
