#include "api/decode/text/cells.h"

#include "lightsout.h"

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
    return code == 0xFEFF || uc_is_general_category(code, UC_CATEGORY_Zs);
}

bool is_divider(uint32_t code)
{
    if (code < 0x80)
        return code == ',' || code == ';' || code == '|' || code == '\t';
    return code == U'│' || code == U'┃' || code == U'║' || code == U'┆';
}

splitting splitting_for(const board_alphabet *named)
{
    if (named->on.count + named->symbols.count + named->hole.count == 0)
        return SPLIT_LONE_WORD;
    const character_list lists[] = {named->symbols, named->hole};
    for (size_t list = 0; list < 2; list++)
        for (size_t i = 0; i < lists[list].count; i++) {
            uint32_t code = lists[list].codes[i];
            if (is_space(code) || is_divider(code) || code == '"' || code == '\'')
                return SPLIT_VERBATIM;
        }
    bool has_symbols = named->on.count || named->symbols.count || is_in(named->hole, 'b') ||
                       is_in(named->hole, 'B');
    return has_symbols ? SPLIT_LONE_SYMBOLS : SPLIT_LONE_WORD;
}

static span take_digits(span *text)
{
    span digits = {text->start, text->start};
    while (digits.end < text->end && is_digit_at(digits.end))
        digits.end++;
    text->start = digits.end;
    return digits;
}

/* In either case. Most words differ at once, which saves the library's calls. */
static inline bool take_mark(span *text, const char *mark)
{
    if (span_size(*text) == 0 || ((*text->start ^ *mark) & ~0x20) ||
        span_size(*text) < strlen(mark) || strncasecmp(text->start, mark, strlen(mark)) != 0)
        return false;
    text->start += strlen(mark);
    return true;
}

bool is_word(span word, const char *wanted)
{
    return take_mark(&word, wanted) && span_size(word) == 0;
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

static size_t find_word(span word, const char *const *list, size_t count)
{
    size_t at = 0;
    while (at < count && !is_word(word, list[at]))
        at++;
    return at;
}

/* False, then true, as spreadsheets write them in their users' languages. */
static const char *const flags[] = {
    "false",      "true",  "falsch", "wahr",   "faux", "vrai",  "falso",  "verdadero", "falso",
    "verdadeiro", "falso", "vero",   "onwaar", "waar", "FAŁSZ", "prawda", "ЛОЖЬ",      "ИСТИНА"};
enum { FLAG_WORDS = sizeof flags / sizeof *flags };

bool word_value(span word, unsigned *value)
{
    if (span_size(word) && is_digit_at(word.start))
        return number_value(word, value);
    size_t at = find_word(word, flags, FLAG_WORDS);
    *value = at % 2;
    return at < FLAG_WORDS;
}

bool signed_value(const cell *seen, int64_t *value)
{
    *value = seen->value;
    if (seen->kind != CELL_WORD)
        return seen->kind == CELL_NUMBER;
    span word = seen->text;
    uint32_t sign = take_character(&word);
    unsigned size = 0;
    if ((sign != '+' && sign != '-' && sign != U'−') || !number_value(word, &size))
        return false;
    *value = sign == '+' ? size : -(int64_t)size;
    return true;
}

bool is_value_word(span word)
{
    static const char *const names[] = {"on",   "off", "yes",  "no",   "lit",      "unlit",
                                        "dark", "one", "zero", "nan",  "null",     "none",
                                        "nil",  "na",  "n/a",  "#n/a", "undefined"};
    unsigned value = 0;
    return find_word(word, names, sizeof names / sizeof *names) < sizeof names / sizeof *names ||
           (span_size(word) && !is_digit_at(word.start) && word_value(word, &value));
}

size_t flags_in_word(span word)
{
    size_t found = 0, strays = 0;
    for (span rest = word; span_size(rest) && strays < 2;) {
        size_t at = 0;
        while (at < FLAG_WORDS && !take_mark(&rest, flags[at]))
            at++;
        found += at < FLAG_WORDS;
        strays += at == FLAG_WORDS;
        rest.start += at == FLAG_WORDS;
    }
    if ((found > 0 && strays < 2) || span_size(word) < 3 || span_size(word) > 6)
        return strays < 2 ? found : 0;
    /* One slip leaves the first letter or the last. */
    if ((*word.start | 0x20) != 't' && (*word.start | 0x20) != 'f' && (word.end[-1] | 0x20) != 'e')
        return 0;
    return edit_distance(word, "true") <= 1 || edit_distance(word, "false") <= 1 ||
           edit_distance(word, "ture") == 0 || edit_distance(word, "flase") == 0;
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
            found.separator = code < 0x80 ? code : '|';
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
    while (word.end < text->end && (uint8_t)(*word.end - '<') < '|' - '<') /* letters, mostly */
        word.end++;
    for (span ahead = {word.end, text->end}; ahead.start < ahead.end; word.end = ahead.start) {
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

span first_word(span text)
{
    span word;
    return next_word(&text, &word) ? word : (span){0};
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

/* The digits of a row such as 0b101 or 0b101u. Any other word has none. */
static span binary_digits(span word)
{
    if (span_size(word) < 3 || (word.start[1] | 0x20) != 'b' || !take_mark(&word, "0b"))
        return (span){0};
    span digits = take_digits(&word);
    take_mark(&word, "u");
    return span_size(word) == 0 ? digits : (span){0};
}

cell_reader cells_of(span row, splitting split)
{
    if (split == SPLIT_VERBATIM)
        return (cell_reader){{row.end, row.end}, row, .splits = true};
    gap margin = take_gap(&row);
    span ahead = row, first = take_word(&ahead);
    gap after = take_gap(&ahead);
    bool lone = ahead.start == ahead.end;
    if (lone && first.start != row.start && split != SPLIT_NEVER) {
        cell_reader quoted = cells_of(first, split); /* a whole row in one spreadsheet cell */
        quoted.indent += margin.marks;
        return quoted;
    }
    if (lone && split == SPLIT_LONE_WORD && span_size(binary_digits(first)))
        row = first = binary_digits(first);
    bool splits = split == SPLIT_ALWAYS || (lone && splits_lone_word(first, split));
    bool tabs_divide = lone ? !splits : after.tabs && !after.marks;
    return (cell_reader){.rest = row,
                         .splits = splits,
                         .first_separator = lone          ? 0
                                            : tabs_divide ? '\t'
                                                          : after.separator,
                         .indent = margin.marks + (tabs_divide ? margin.tabs : 0)};
}

uint32_t find_divider(span row)
{
    uint32_t found = 0;
    while (span_size(row) && (!found || found == '\t')) {
        gap next = take_gap(&row);
        found = next.marks ? next.separator : next.tabs ? '\t' : found;
        take_word(&row);
    }
    return found;
}

/* The bars at both ends of a table's row are its frame, and have no cells outside them. */
static span without_frame(span row)
{
    span inside = trimmed(row);
    if (!is_divider(take_character(&inside)) || span_size(inside) == 0)
        return row;
    span last = {inside.end - 1, inside.end};
    while (last.start > inside.start && ((uint8_t)*last.start & 0xC0) == 0x80)
        last.start--;
    inside.end = last.start;
    return is_divider(take_character(&last)) ? inside : row;
}

cell_reader sheet_cells_of(span row, splitting split)
{
    span inside = find_divider(row) == '|' ? without_frame(row) : row;
    uint32_t divider = split == SPLIT_VERBATIM ? 0 : find_divider(inside);
    return divider ? (cell_reader){.rest = inside, .first_separator = divider, .divider = divider}
                   : cells_of(row, split);
}

cell_reader row_cells(span row, splitting split, const board_alphabet *named)
{
    return named->has_blank ? sheet_cells_of(row, split) : cells_of(row, split);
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
    rest = (span){word.start, word.end - (word.end[-1] == '.')}; /* numpy prints 1.0 as 1. */
    cell_kind kind =
        word_value(is_digit_at(word.start) ? rest : word, &value) ? CELL_NUMBER : CELL_WORD;
    return (cell){kind, word, value};
}

cell wide_cell(span word)
{
    span rest = word;
    cell first = character_cell(&rest);
    bool draws_rules = first.value < 0x80 ? strchr("-=_~", (int)first.value) != NULL
                                          : first.value >= U'─' && first.value <= U'╿';
    bool repeats = first.kind == CELL_SYMBOL && !draws_rules;
    while (repeats && span_size(rest))
        repeats = take_character(&rest) == first.value;
    return repeats ? first : word_cell(word);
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

/* Takes the text up to the next divider. After the last cell the reader has no divider left. */
static cell take_sheet_cell(cell_reader *reader)
{
    span field = {reader->rest.start, reader->rest.start}, word;
    bool divided = false;
    while (!divided && span_size(reader->rest)) {
        uint32_t code = take_character(&reader->rest);
        divided = (code >= 0x80 && is_divider(code) ? '|' : code) == reader->divider;
        field.end = divided ? field.end : reader->rest.start;
    }
    reader->divider = divided ? reader->divider : 0;
    span rest = field;
    if (!next_word(&rest, &word))
        return (cell){CELL_EMPTY, field, 0};
    if (next_word(&rest, &(span){0}))
        return (cell){CELL_WORD, trimmed(field), 0};
    return reader->first_separator == '|' ? wide_cell(word) : word_cell(word);
}

bool next_cell(cell_reader *reader, cell *next)
{
    if (reader->divider) {
        *next = take_sheet_cell(reader);
        return true;
    }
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

size_t count_words(span line)
{
    size_t count = 0;
    for (span word; count <= LO_MAX_CLASSIC_SIDE && next_word(&line, &word);)
        count++;
    return count;
}

size_t count_cells(cell_reader reader)
{
    size_t count = 0;
    for (cell next; count <= LO_MAX_CLASSIC_SIDE && next_cell(&reader, &next);)
        count++;
    return count;
}
