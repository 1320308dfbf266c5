#include "api/decode/text/likeness.h"

#include "api/decode/text/symbols.h"

enum { TITLE_LETTERS = 3, SHORTEST_RULE = 3 };

static bool has_symbol(const row_sample *rows, uint32_t code)
{
    return is_in((character_list){rows->symbols, rows->symbol_count}, code) ||
           is_named(rows->draft->named, code);
}

row_sample sample_row(span row, const board_draft *draft)
{
    if (span_size(row) > 1 && span_size(row) <= LONGEST_TITLE && is_all_digits(row))
        return (row_sample){draft, row, .width = span_size(row), .has_numbers = true};
    cell_reader reader = row_cells(row, splitting_for(draft->named), draft->named);
    row_sample sample = {draft, row, .separator = reader.first_separator};
    for (cell next; sample.width <= LO_MAX_CLASSIC_SIDE && next_cell(&reader, &next);
         sample.width++)
        if (next.kind != CELL_SYMBOL) {
            sample.has_numbers = true;
            sample.has_flags |= is_value_word(next.text);
        } else if (sample.symbol_count < SAMPLE_SYMBOLS &&
                   !is_in((character_list){sample.symbols, sample.symbol_count}, next.value))
            sample.symbols[sample.symbol_count++] = next.value;
    return sample;
}

/* Past ASCII the scripts' digits and punctuation count too, which no character class does without
 * taking in shapes such as "•". */
static bool is_letter(uint32_t code)
{
    if (code < 0x80)
        return (code | 0x20) - 'a' < 26;
    return code >= 0xC0 && (code < 0x2000 || code >= 0x3040) && code < 0x1F000;
}

bool has_words(span line, const board_alphabet *named)
{
    uint32_t letters[TITLE_LETTERS];
    size_t count = 0;
    bool unlike_digits = false; /* o, l and i get typed for 0 and 1 */
    if (span_size(line) > LONGEST_TITLE)
        return false;
    for (span word; next_word(&line, &word);) {
        for (bool is_value = word_cell(word).kind == CELL_NUMBER; !is_value && span_size(word);) {
            uint32_t code = take_character(&word);
            if (!is_letter(code) || is_named(named, code))
                continue;
            if (count < TITLE_LETTERS && !is_in((character_list){letters, count}, code))
                letters[count++] = code;
            unlike_digits = unlike_digits || code >= 0x80 || !strchr("oOlIi", (int)code);
            if (count == TITLE_LETTERS && unlike_digits)
                return true;
        }
    }
    return false;
}

/* Adds the row's cells, and tells whether all so far could be of one board. */
static bool survey_line(symbol_survey *survey, span row, const board_draft *draft)
{
    cell_reader reader = row_cells(row, splitting_for(draft->named), draft->named);
    bool ambiguous = false;
    cell next;
    for (size_t count = 0; count < LONGEST_TITLE && next_cell(&reader, &next); count++) {
        if (next.kind >= CELL_WORD)
            return false;
        survey_cell(survey, &next, 0, 0);
    }
    return !survey_fault(survey, &ambiguous) || ambiguous;
}

bool holds_rows(span line, const board_draft *draft)
{
    return memchr(line.start, '/', span_size(line)) && !is_named(draft->named, '/');
}

/* A row that is itself wrong says nothing of the line. Of a whole board, one row is enough. */
bool could_share_cells(span line, span row, const board_draft *draft)
{
    symbol_survey survey = survey_begin(draft->named);
    if (holds_rows(row, draft))
        row.end = memchr(row.start, '/', span_size(row));
    return !survey_line(&survey, row, draft) || survey_line(&survey, line, draft);
}

bool could_share_board(span line, span row, const board_draft *draft)
{
    if (span_size(line) > LONGEST_TITLE || (holds_rows(row, draft) && holds_rows(line, draft)))
        return true;
    return (space_is_a_cell(draft->named) ||
            sample_row(line, draft).width == sample_row(row, draft).width) &&
           could_share_cells(line, row, draft);
}

bool is_inset(span line, const board_alphabet *named)
{
    if (!named->has_blank)
        return false;
    cell_reader sheet = sheet_cells_of(line, splitting_for(named));
    cell first;
    return next_cell(&sheet, &first) && first.kind == CELL_EMPTY;
}

bool is_padded_row(span line, span row, const board_draft *draft)
{
    splitting split = splitting_for(draft->named);
    cell_reader sheet = sheet_cells_of(line, split);
    size_t width = sheet.divider ? count_cells(sheet) : 0;
    if (width <= count_words(line) || width != count_cells(sheet_cells_of(row, split)))
        return false;
    for (cell next; next_cell(&sheet, &next);)
        if (next.kind == CELL_WORD || (next.kind == CELL_NUMBER && next.value >= draft->states))
            return false;
    return could_share_cells(first_word(line), row, draft);
}

/* How many of a word's characters could be cells. Among words, a digit too high makes it a date or
 * the like. */
static size_t lights_run_together(const row_sample *rows, span word, bool among_words)
{
    bool only_named = rows->draft->named->symbols.count > 0 && !rows->has_numbers;
    size_t lights = 0;
    while (span_size(word)) {
        uint32_t code = take_character(&word), digit = code - '0';
        if (among_words && digit < 10 && digit >= rows->draft->states)
            return 0;
        if (only_named || is_letter(code))
            lights += has_symbol(rows, code);
        else if (digit < 10)
            lights += rows->has_numbers || rows->symbol_count == 1;
        else
            lights += rows->symbol_count > 0;
    }
    return lights;
}

/* How many cells a word could be, or could have been before a slip ran them together. */
static size_t lights_in_word(const row_sample *rows, span word)
{
    if (!rows->separator || (is_digit_at(word.start) && span_size(word) >= rows->width))
        return lights_run_together(rows, word, true) + (rows->has_flags ? flags_in_word(word) : 0);
    cell whole = word_cell(word);
    if (whole.kind == CELL_SYMBOL)
        return !is_letter(whole.value) || has_symbol(rows, whole.value);
    return whole.kind == CELL_NUMBER ? whole.value < rows->draft->states : flags_in_word(word);
}

/* Whether the line has a word or a character for each cell of a row, parted as those are. */
static bool is_laid_out_as_row(span line, const row_sample *rows)
{
    uint32_t separator = cells_of(line, SPLIT_NEVER).first_separator;
    if (!separator)
        return !rows->separator && sample_row(line, rows->draft).width == rows->width;
    return (separator != ' ' || rows->separator == ' ') && count_words(line) == rows->width;
}

/* A row of a sheet is wider than its filled cells. */
static size_t width_with_empties(const row_sample *rows)
{
    size_t all = count_cells(sheet_cells_of(rows->text, splitting_for(rows->draft->named)));
    return all > rows->width ? all : rows->width;
}

bool is_far_from_rows(span line, const row_sample *rows)
{
    enum { COMPARED = 3 };
    if (*line.start == '#' && rows->symbol_count == 0)
        line.start++; /* among numbers it can only start a comment */
    size_t words = 0, lights = 0, states_named = 0;
    span first[COMPARED];
    bool worded = has_words(line, rows->draft->named);
    for (span rest = line, word; next_word(&rest, &word); words++) {
        /* Labels differ from each other, but of three cells with two states, two are alike. */
        for (size_t i = 0; words < COMPARED && i < words; i++)
            lights += spans_equal(first[i], word);
        if (words < COMPARED)
            first[words] = word;
        lights += worded ? lights_in_word(rows, word) : lights_run_together(rows, word, false);
        states_named += is_value_word(word);
    }
    bool spaced = cells_of(line, SPLIT_NEVER).first_separator == ' ';
    if ((states_named == words && (words > 1 || rows->width == 1)) ||
        (states_named > 0 && rows->has_flags && !spaced))
        return false;
    if (words > 1 && is_laid_out_as_row(line, rows))
        lights += states_named;
    if (is_laid_out_as_row(line, rows))
        return lights == 0;
    return 2 * lights < rows->width || (worded && spaced && 2 * lights < width_with_empties(rows));
}

bool is_caption(span line, const row_sample *rows)
{
    span rest = line, word = {0};
    if (next_word(&rest, &word) && spans_equal(word, span_of("#")))
        next_word(&rest, &word);
    bool letters = span_size(word) > 0 && !is_value_word(word) && !flags_in_word(word);
    while (letters && span_size(word))
        letters = is_letter(take_character(&word));
    return letters && !is_laid_out_as_row(line, rows);
}

static bool is_box_drawing(uint32_t code)
{
    return code >= U'─' && code <= U'╿';
}

static bool is_stroke(uint32_t code)
{
    return code < 0x80 ? code && strchr("-=_~", (int)code)
                       : is_box_drawing(code) && !is_divider(code);
}

bool is_drawn_line(span line, const board_alphabet *named)
{
    size_t strokes = 0;
    while (span_size(line)) {
        uint32_t code = take_character(&line);
        bool joins = is_box_drawing(code) || (code && code < 0x80 && strchr("+|: \t", (int)code));
        if (!(is_stroke(code) || joins) || (code != ' ' && is_named(named, code)))
            return false;
        strokes += is_stroke(code);
    }
    return strokes >= SHORTEST_RULE;
}

bool is_border(span rule)
{
    rule = trimmed(rule);
    for (uint32_t first = take_character(&rule); span_size(rule);)
        if (take_character(&rule) != first)
            return true;
    return false;
}

/* In a board of symbols, dashes may be cells: among signs, or as a row give or take a slip. */
bool is_rule(span drawn_line, const row_sample *rows)
{
    if (rows->symbol_count == 0 && rows->draft->named->on.count == 0)
        return true;
    for (span rest = drawn_line; span_size(rest);) {
        uint32_t code = take_character(&rest);
        if (code != ' ' && (has_symbol(rows, code) || (code == '-' && has_symbol(rows, '+'))))
            return false;
    }
    row_sample own = sample_row(drawn_line, rows->draft);
    return own.symbol_count != 1 || own.width + 1 < rows->width || own.width > rows->width + 1;
}
