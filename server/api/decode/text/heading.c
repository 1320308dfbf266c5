/* Skipping a row by mistake would solve the wrong board in silence, while keeping a title only
 * gives an error. So a line counts as a title only if it is words and little like the last row. */
#include "api/decode/text/text_board.h"

#include <strings.h>
#include <unictype.h>

enum { MOST_TITLES = 8, LONGEST_TITLE = 1000, WIDEST_MODEL = 1 << 16, FEW = 8, TITLE_LETTERS = 3 };

typedef struct {
    uint32_t codes[FEW];
    size_t count;
} few_characters;

/* What the rows look like. */
typedef struct {
    size_t width;
    bool compact, has_numbers;
    unsigned states;
    few_characters symbols;
} row_model;

static bool holds(const few_characters *set, uint32_t code)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->codes[i] == code)
            return true;
    return false;
}

static void include(few_characters *set, uint32_t code)
{
    if (set->count < FEW && !holds(set, code))
        set->codes[set->count++] = code;
}

static row_model model_of(span row, unsigned states)
{
    cell_reader reader = cells_of(row, SPLIT_LONE_WORD);
    row_model model = {.compact = reader.splits, .states = states};
    for (cell next; model.width < WIDEST_MODEL && next_cell(&reader, &next); model.width++)
        if (next.kind == CELL_SYMBOL)
            include(&model.symbols, next.value);
        else
            model.has_numbers = true;
    return model;
}

/* Whether a title may hold the character, and the rows do not. Past ASCII the scripts' digits and
 * punctuation count too, which no character class does without taking in shapes such as "•". */
static bool is_foreign_letter(const row_model *model, uint32_t code)
{
    bool in_script = code >= 0xC0 && (code < 0x2000 || code >= 0x3040) && code < 0x1F000;
    bool letter = code < 0x80 ? uc_is_alpha(code) : in_script;
    return letter && !holds(&model->symbols, code);
}

/* Letters that are typed for 0 and 1 do not make a word by themselves. */
static bool has_words(const row_model *model, span line)
{
    few_characters letters = {0};
    bool unlike_digits = false;
    while (line.start < line.end) {
        uint32_t code = take_character(&line);
        if (is_foreign_letter(model, code)) {
            include(&letters, code);
            unlike_digits |= code >= 0x80 || !strchr("oOlIi", (int)code);
        }
    }
    return letters.count >= TITLE_LETTERS && unlike_digits;
}

/* How many of a word's characters could be cells. A digit too high makes it a date or the like. */
static size_t cells_in_word(const row_model *model, span word)
{
    size_t cells = 0;
    while (word.start < word.end) {
        uint32_t code = take_character(&word);
        if (code - '0' < 10 && code - '0' >= model->states)
            return 0;
        cells += code - '0' < 10 ? model->has_numbers || model->symbols.count == 1
                                 : model->symbols.count && !is_foreign_letter(model, code);
    }
    return cells;
}

static bool is_misspelt_flag(span word)
{
    return span_size(word) >= 3 && span_size(word) <= 6 &&
           (edit_distance(word, "true") <= 1 || edit_distance(word, "false") <= 1 ||
            edit_distance(word, "ture") == 0 || edit_distance(word, "flase") == 0);
}

static bool names_a_state(span word)
{
    static const char *const names[] = {"on",    "off",  "yes", "no",  "lit",
                                        "unlit", "dark", "one", "zero"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (span_size(word) == strlen(names[i]) &&
            strncasecmp(word.start, names[i], span_size(word)) == 0)
            return true;
    return false;
}

/* Such as on,off,on: a row, though not one that can be read. */
static bool is_all_states(span line)
{
    for (span word; next_word(&line, &word);)
        if (!names_a_state(word))
            return false;
    return true;
}

static bool is_title(const row_model *model, span line)
{
    if (span_size(line) > LONGEST_TITLE || !has_words(model, line) || is_all_states(line))
        return false;
    if (*line.start == '#' && model->symbols.count == 0)
        line.start++;              /* among numbers it can only start a comment */
    few_characters initials = {0}; /* a header such as A,B,C repeats none */
    size_t cells = 0, words = 0, size = span_size(trimmed(line));
    for (span word; next_word(&line, &word); words++) {
        cell next = word_cell(word);
        if (model->compact ||
            (words == 0 && span_size(word) >= model->width && is_digit_at(word.start))) {
            cells += cells_in_word(model, word);
        } else if (next.kind == CELL_SYMBOL) {
            cells += !is_foreign_letter(model, next.value) || holds(&initials, next.value);
            include(&initials, next.value);
        } else {
            cells += next.kind == CELL_NUMBER ? next.value < model->states : is_misspelt_flag(word);
        }
    }
    bool as_wide_as_a_row =
        model->compact ? words == 1 && size == model->width : words == model->width;
    return as_wide_as_a_row ? cells == 0 : 2 * cells < model->width;
}

static void drop_line(text_rows *rows)
{
    rows->lines++;
    rows->count--;
}

static void skip_titles(text_rows *rows, const row_model *model)
{
    for (size_t i = 0; i < MOST_TITLES && rows->count > 1 && is_title(model, rows->lines[0]); i++)
        drop_line(rows);
}

static size_t take_side(span *text)
{
    size_t side = 0;
    for (; text->start < text->end && is_digit_at(text->start); text->start++) {
        side = side * 10 + (size_t)(*text->start - '0');
        if (side == 0 || side > LO_MAX_CLASSIC_SIDE)
            return 0;
    }
    return side;
}

/* "5 6", "5,6,,,,", "5x6" or "5 × 6". Sets whether it has the form of a row of two cells. */
static bool is_size_line(span line, size_t size[2], bool *like_a_row)
{
    line = trimmed(line);
    size[0] = take_side(&line);
    *like_a_row = true;
    while (size[0] && line.start < line.end && !is_digit_at(line.start)) {
        uint32_t code = take_character(&line);
        if (code == 'x' || code == 'X' || code == 0xD7)
            *like_a_row = false;
        else if (code == 0 || code >= 0x80 || !strchr(" \t,;", (int)code))
            return false;
    }
    size[1] = size[0] ? take_side(&line) : 0;
    while (line.start < line.end && *line.start && strchr(" \t,;", *line.start))
        line.start++;
    return size[1] && line.start == line.end;
}

static bool skip_size_line(api_call *call, text_rows *rows, const row_model *model,
                           const board_draft *draft)
{
    size_t size[2];
    bool like_a_row = false;
    const char *start = rows->lines[0].start;
    if (rows->count < 2 || !is_size_line(rows->lines[0], size, &like_a_row))
        return true;
    text_rows below = *rows;
    drop_line(&below);
    skip_titles(&below, model);
    bool matches =
        size[0] == below.count &&
        (size[1] == model->width || (model->width == WIDEST_MODEL && size[1] > WIDEST_MODEL));
    bool in_range = like_a_row && size[0] < draft->states && size[1] < draft->states;
    if (matches && in_range && model->width == 2 && !draft->rows)
        return REFUSE_IN_TEXT(call, rows->origin, start, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
                              "this line could be the size or the first row; give \"rows\"");
    if (matches && draft->rows != rows->count)
        *rows = below;
    /* A slip such as 1x1 for 101 is left for the row reader to point at. */
    bool maybe_a_row = like_a_row
                           ? in_range || model->width == 2
                           : model->compact && span_size(trimmed(rows->lines[0])) == model->width;
    return matches || maybe_a_row ||
           REFUSE_IN_TEXT(call, rows->origin, start, PROBLEM_INVALID_TEXT, AT(draft->field),
                          "this line gives the size as %zu rows of %zu, but %zu rows follow, the "
                          "last of %zu",
                          size[0], size[1], below.count, model->width);
}

bool skip_heading(api_call *call, text_rows *rows, const board_draft *draft)
{
    if (rows->count < 2)
        return true;
    row_model model = model_of(rows->lines[rows->count - 1], draft->states);
    for (span on = {draft->on, draft->on ? strchr(draft->on, '\0') : NULL}; on.start != on.end;)
        include(&model.symbols, take_character(&on));
    skip_titles(rows, &model);
    return skip_size_line(call, rows, &model, draft);
}
