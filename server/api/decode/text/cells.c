#include "api/decode/text/cells.h"

#include <string.h>
#include <strings.h>
#include <unictype.h>
#include <unistr.h>

static uint32_t take_wide_character(span *text)
{
    static const char as_emoji[] = u8"\uFE0F";
    ucs4_t code = 0;
    text->start += u8_mbtouc(&code, (const uint8_t *)text->start, span_size(*text));
    if (span_size(*text) >= 3 && memcmp(text->start, as_emoji, 3) == 0)
        text->start += 3;
    return code >= U'！' && code <= U'～' ? code - U'！' + '!' : code;
}

inline uint32_t take_character(span *text)
{
    return (uint8_t)*text->start < 0x80 ? (uint8_t)*text->start++ : take_wide_character(text);
}

/* A stray byte order mark and DOS's end of file count too. */
static bool is_space(uint32_t code)
{
    if (code < 0x80)
        return code == ' ' || code == '\n' || code == '\r' || code == 0x1A;
    return code == 0xFEFF || uc_is_general_category_withtable(code, UC_CATEGORY_MASK_Zs);
}

static bool is_divider(uint32_t code)
{
    return code == ',' || code == ';' || code == '|' || code == '\t';
}

span trimmed(span text)
{
    while (text.start < text.end && is_json_space(*text.start))
        text.start++;
    while (text.start < text.end && is_json_space(text.end[-1]))
        text.end--;
    return text;
}

static span take_digits(span *text)
{
    span digits = {text->start, text->start};
    while (digits.end < text->end && is_digit_at(digits.end))
        digits.end++;
    text->start = digits.end;
    return digits;
}

static bool take_mark(span *text, const char *mark)
{
    size_t size = strlen(mark);
    if (span_size(*text) < size || strncasecmp(text->start, mark, size) != 0)
        return false;
    text->start += size;
    return true;
}

/* The exponent is one of e+00 to e+02, which is how numpy.savetxt writes every light. */
static bool number_value(span word, unsigned *value)
{
    enum { MOST_DIGITS = 7 };
    span whole = take_digits(&word), fraction = {word.start, word.start};
    if (span_size(whole) == 0 || span_size(whole) > MOST_DIGITS ||
        (*whole.start == '0' && span_size(whole) > 1))
        return false;
    if (take_mark(&word, ".") && span_size(fraction = take_digits(&word)) == 0)
        return false;
    size_t shift = take_mark(&word, "e+02") ? 2 : take_mark(&word, "e+01");
    if (shift == 0)
        take_mark(&word, "e+00");
    for (*value = 0; whole.start < whole.end; whole.start++)
        *value = *value * 10 + (unsigned)(*whole.start - '0');
    for (; shift > 0; shift--)
        *value = *value * 10 + (span_size(fraction) ? (unsigned)(*fraction.start++ - '0') : 0);
    while (span_size(fraction) && *fraction.start == '0')
        fraction.start++;
    return span_size(fraction) == 0 && span_size(word) == 0;
}

bool word_value(span word, unsigned *value)
{
    if (span_size(word) && is_digit_at(word.start))
        return number_value(word, value);
    *value = take_mark(&word, "true");
    return (*value || take_mark(&word, "false")) && span_size(word) == 0;
}

typedef struct {
    size_t marks, tabs; /* marks are the dividers that can be seen */
    uint32_t separator; /* a mark, or else a space */
} gap;

static gap take_gap(span *text)
{
    gap found = {.separator = ' '};
    for (span ahead = *text; ahead.start < ahead.end; *text = ahead) {
        uint32_t code = take_character(&ahead);
        if (code == '\t') {
            found.tabs++;
        } else if (is_divider(code)) {
            found.marks++;
            found.separator = code;
        } else if (!is_space(code)) {
            break;
        }
    }
    return found;
}

/* Up to the next gap, or what stands between a pair of quotes. */
static span take_word(span *text)
{
    span word = {text->start, text->start};
    bool opens = span_size(*text) > 1 && (*word.start == '"' || *word.start == '\'');
    const char *closing = opens ? memchr(word.start + 1, *word.start, span_size(*text) - 1) : NULL;
    if (closing) {
        text->start = closing + 1;
        return trimmed((span){word.start + 1, closing});
    }
    for (span ahead = *text; ahead.start < ahead.end; word.end = ahead.start) {
        uint32_t code = take_character(&ahead);
        if (is_space(code) || is_divider(code))
            break;
    }
    text->start = word.end;
    return word;
}

bool next_word(span *text, span *word)
{
    do {
        take_gap(text);
        if (text->start == text->end)
            return false;
        *word = take_word(text);
    } while (word->start == word->end);
    return true;
}

static bool splits_lone_word(span word, splitting split)
{
    unsigned value = 0;
    if (split == SPLIT_NEVER || span_size(word) <= 1)
        return false;
    if (!word_value(word, &value))
        return true;
    return span_size(take_digits(&word)) > 0 && (split != SPLIT_LONE_WORD || span_size(word) == 0);
}

cell_reader cells_of(span row, splitting split)
{
    gap margin = take_gap(&row);
    span ahead = row, first = take_word(&ahead);
    gap after = take_gap(&ahead);
    bool lone = ahead.start == ahead.end;
    if (lone && first.start != row.start && split != SPLIT_NEVER) {
        cell_reader quoted = cells_of(first, split); /* a whole row in one spreadsheet cell */
        quoted.indent += margin.marks;
        return quoted;
    }
    bool splits = split == SPLIT_ALWAYS || (lone && splits_lone_word(first, split));
    bool tabs_divide = lone ? !splits : after.tabs && !after.marks;
    return (cell_reader){
        .rest = row, .splits = splits, .indent = margin.marks + (tabs_divide ? margin.tabs : 0)};
}

static cell character_cell(span *word)
{
    const char *start = word->start;
    uint32_t code = take_character(word);
    return code - '0' < 10 ? (cell){CELL_NUMBER, {start, word->start}, code - '0'}
                           : (cell){CELL_SYMBOL, {start, word->start}, code};
}

cell word_cell(span word)
{
    span rest = word;
    unsigned value = 0;
    cell first = character_cell(&rest);
    if (rest.start == rest.end)
        return first;
    cell_kind kind = word_value(word, &value) ? CELL_NUMBER : CELL_WORD;
    return (cell){kind, word, value};
}

/* "1,0;0,0" could be two decimals or two rows, so a row must keep to one separator. */
static cell_kind kind_after(cell_reader *reader, gap before)
{
    if ((before.marks ? before.marks : before.tabs) > 1)
        return CELL_EMPTY;
    if (!reader->separator)
        reader->separator = before.separator;
    return reader->separator == before.separator ? CELL_NUMBER : CELL_AFTER_OTHER_SEPARATOR;
}

bool next_cell(cell_reader *reader, cell *next)
{
    if (reader->word.start == reader->word.end) {
        const char *start = reader->rest.start;
        gap before = take_gap(&reader->rest);
        if (reader->rest.start == reader->rest.end)
            return false;
        cell_kind kind = reader->word.start ? kind_after(reader, before) : CELL_NUMBER;
        span word = take_word(&reader->rest);
        reader->word = (span){word.end, word.end};
        if (kind != CELL_NUMBER)
            *next = (cell){kind, {start, word.end}, 0};
        else if (word.start == word.end)
            *next = (cell){CELL_EMPTY, word, 0};
        else if (!reader->splits)
            *next = word_cell(word);
        else
            reader->word = word;
        if (reader->word.start == reader->word.end)
            return true;
    }
    *next = character_cell(&reader->word);
    return true;
}
