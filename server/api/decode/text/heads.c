#include "api/decode/text/heads.h"

#include "api/decode/text/labels.h"
#include "api/decode/text/likeness.h"

/* The digits at the end of a title such as "7" or "L07". Any other line has none. */
static span number_in(span word)
{
    enum { MOST_DIGITS = 9 };
    span number = word;
    while (span_size(number) && !is_digit_at(number.start))
        number.start++;
    return span_size(number) && span_size(number) <= MOST_DIGITS && is_all_digits(number)
               ? number
               : (span){0};
}

static uint64_t value_of(span number)
{
    uint64_t value = 0;
    for (; span_size(number); number.start++)
        value = value * 10 + (uint64_t)(*number.start - '0');
    return value;
}

bool counts_on(const text_line *title, const text_line *line)
{
    if (!title || span_size(title->text) > LONGEST_TITLE)
        return false;
    span before = first_word(title->text), after = first_word(line->text);
    span earlier = number_in(before), later = number_in(after);
    return earlier.start && later.start && value_of(later) == value_of(earlier) + 1 &&
           (*later.start != '0' || span_size(later) == span_size(earlier)) &&
           spans_equal((span){before.start, earlier.start}, (span){after.start, later.start}) &&
           count_words(line->text) == 1;
}

bool cannot_be_row(span line, span row, const board_draft *draft)
{
    return !could_share_board(line, row, draft) && !has_corner(line, row, draft) &&
           sides_in_line(line, 0) < 2 && !starts_with(line, "```");
}

bool has_high_digit(span line, const board_draft *draft)
{
    bool found = false;
    for (const char *at = line.start; at < line.end && !found; at++)
        found = is_digit_at(at) && (unsigned)(*at - '0') >= draft->states &&
                !is_named(draft->named, (uint8_t)*at);
    return found && count_words(line) == 1;
}

/* Nothing but lights written as digits, which most rows are. */
static bool is_plain_row(span line, const board_draft *draft)
{
    const board_alphabet *named = draft->named;
    while (span_size(line) && is_digit_at(line.start) &&
           (unsigned)(*line.start - '0') < draft->states)
        line.start++;
    return span_size(line) == 0 && named->on.count + named->symbols.count + named->hole.count == 0;
}

static head_facts compare_cells(span head, span row, const row_sample *rows)
{
    const board_draft *draft = rows->draft;
    if (span_size(head) == span_size(row) && is_plain_row(head, draft) && is_plain_row(row, draft))
        return (head_facts){.near = true, .all_cells = true};
    bool as_wide = sample_row(head, draft).width == rows->width;
    bool high = has_high_digit(head, draft);
    return (head_facts){.foreign = cannot_be_row(head, row, draft),
                        .near = !is_far_from_rows(head, rows) ||
                                (as_wide && !has_words(head, draft->named)),
                        .high = high,
                        .all_cells = !high && could_share_cells(head, row, draft),
                        .inset = as_wide && is_inset(head, draft->named),
                        .padded = is_padded_row(head, row, draft)};
}

head_facts study_head(const block *board, const board_draft *draft)
{
    span head = board->head->text, row = board->last->text;
    if (board->head->kind != LINE_ROW || board->in_literal || board->height == 0 ||
        span_size(head) > LONGEST_TITLE)
        return (head_facts){.near = true};
    row_sample rows = sample_row(row, draft);
    uint64_t whole_height = draft->rows ? draft->rows : rows.width;
    head_facts facts = compare_cells(head, row, &rows);
    facts.is_size = !board->one_line && sides_in_line(head, rows.width) > 0;
    facts.completes = board->one_line ? !draft->cols : board->height + 1 == whole_height;
    facts.spare = board->one_line ? !facts.near : board->height == whole_height;
    return facts;
}

bool is_above_given_rows(const block *board, const board_draft *draft)
{
    return draft->rows && draft->rows == board->height && !board->one_line;
}

bool might_be_row(const block *board, head_facts head, const board_draft *draft)
{
    if (is_above_given_rows(board, draft))
        return !head.foreign && !head.high;
    return !head.foreign || head.padded || (head.near && !head.spare) ||
           ((head.all_cells || head.inset) && head.completes);
}

bool is_more_than_slip(const block *board, head_facts head, const board_draft *draft)
{
    return head.high || !head.near || is_above_given_rows(board, draft);
}
