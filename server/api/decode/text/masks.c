#include "api/decode/text/masks.h"

#include "api/decode/text/likeness.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

/* The time to convert a decimal number grows as the square of its length. */
enum { LIMB_BITS = 32 };

typedef struct {
    span digits;
    unsigned base;
} numeral;

typedef struct {
    uint32_t *limbs; /* the lowest first */
    size_t length;   /* in bits, up to the highest that is set */
} mask;

bool has_base_prefix(span text)
{
    return span_size(text) > 2 && *text.start == '0' &&
           (tolower((uint8_t)text.start[1]) == 'x' || tolower((uint8_t)text.start[1]) == 'b') &&
           isxdigit((uint8_t)text.start[2]);
}

bool is_title_of_masks(span line)
{
    bool has_letter = false;
    line = trimmed(line);
    if (span_size(line) > LONGEST_TITLE)
        return false;
    for (const char *at = line.start; at < line.end; at++) {
        if (has_base_prefix((span){at, line.end}) && (at == line.start || !is_digit_at(at - 1)))
            return false;
        span after = *at && strchr(",;:=\t", *at) ? trimmed((span){at + 1, line.end}) : (span){0};
        if (span_size(after) && is_digit_at(after.start))
            return false;
        has_letter |= (uint8_t)*at >= 0x80 ||
                      (isalpha((uint8_t)*at) && !isxdigit((uint8_t)*at) && !strchr("xXoOhHl", *at));
    }
    span word = first_word(line);
    return has_letter && word.start && word_cell(word).kind != CELL_NUMBER &&
           take_character(&word) - '0' > 9 && !is_value_word(line);
}

/* Source code may group digits, as in 0b1010_0101 and 1'000. */
static bool is_group_mark(char byte)
{
    return byte == '_' || byte == '\'';
}

/* Returns what is wrong with the word, or NULL. It may end as 5UL or 5n does. */
static const char *parse_numeral(span word, numeral *number)
{
    *number = (numeral){word, 10};
    if (has_base_prefix(word))
        *number =
            (numeral){{word.start + 2, word.end}, tolower((uint8_t)word.start[1]) == 'x' ? 16 : 2};
    span *digits = &number->digits;
    while (span_size(*digits) && digits->end[-1] && strchr("uUlLn", digits->end[-1]))
        digits->end--;
    bool valid = span_size(*digits) > 0 && !is_group_mark(*digits->start);
    for (const char *at = digits->start; valid && at < digits->end; at++)
        valid = is_group_mark(*at) || (unsigned long)hex_value(at, 1) < number->base;
    if (!valid)
        return "is not a mask; write whole numbers as 21, 0x15 or 0b10101, and start a title with "
               "#";
    if (number->base == 10 && *digits->start == '0' && span_size(*digits) > 1)
        return "starts with 0, so it could be octal or binary; drop the zeros, or start it with 0b "
               "or 0x";
    if (number->base == 10 && span_size(*digits) > MAX_MASK_DIGITS)
        return "is too long for a decimal mask, which has up to 1,000 digits; write it with 0x";
    return NULL;
}

static void add_decimal(uint32_t *limbs, span digits)
{
    for (size_t used = 0; span_size(digits); digits.start++) {
        if (is_group_mark(*digits.start))
            continue;
        uint64_t carry = (uint64_t)(*digits.start - '0');
        for (size_t i = 0; i < used; i++, carry >>= LIMB_BITS) {
            carry += (uint64_t)limbs[i] * 10;
            limbs[i] = (uint32_t)carry;
        }
        if (carry)
            limbs[used++] = (uint32_t)carry;
    }
}

static void add_bit_groups(uint32_t *limbs, span digits, unsigned digit_bits)
{
    for (size_t bit = 0; span_size(digits); digits.end--)
        if (!is_group_mark(digits.end[-1])) {
            limbs[bit / LIMB_BITS] |= (uint32_t)hex_value(digits.end - 1, 1) << bit % LIMB_BITS;
            bit += digit_bits;
        }
}

static unsigned bit_of(const mask *value, size_t bit)
{
    return value->limbs[bit / LIMB_BITS] >> bit % LIMB_BITS & 1;
}

/* A board that is one number has no rows to point at. */
static place place_of(const api_call *call, const board_draft *draft, size_t index)
{
    return is_one_mask(call, draft->named) ? AT(draft->field) : draft_row(call, draft, index);
}

static bool read_mask(api_call *call, const text_rows *numbers, size_t index,
                      const board_draft *draft, mask *value)
{
    numeral number;
    span word = trimmed(numbers->lines[index]);
    const char *fault = parse_numeral(word, &number);
    if (fault)
        return REFUSE_IN_TEXT(call, numbers->origin, word.start, PROBLEM_INVALID_TEXT,
                              place_of(call, draft, index), "\"%.*s\" %s", echo_size(word),
                              word.start, fault);
    unsigned digit_bits = number.base == 2 ? 1 : 4;
    value->length = span_size(number.digits) * digit_bits;
    size_t size = (value->length / LIMB_BITS + 1) * sizeof *value->limbs;
    if (!allocated(call, value->limbs = arena_alloc(&call->memory, size)))
        return false;
    memset(value->limbs, 0, size);
    if (number.base == 10)
        add_decimal(value->limbs, number.digits);
    else
        add_bit_groups(value->limbs, number.digits, digit_bits);
    while (value->length > 0 && !bit_of(value, value->length - 1))
        value->length--;
    return may_continue(call);
}

static bool check_fit(api_call *call, const text_rows *numbers, size_t index,
                      const board_draft *draft, size_t length, size_t lights)
{
    bool whole = is_one_mask(call, draft->named) && !call->family->flat;
    return length <= lights ||
           REFUSE_IN_TEXT(call, numbers->origin, numbers->lines[index].start,
                          PROBLEM_CONFLICTING_FIELDS, place_of(call, draft, index),
                          "this mask has %zu bits, but %s\"%s\" leave%s room for %zu", length,
                          whole ? "\"rows\" and " : "", field_names[call->family->cols.field],
                          whole ? "" : "s", lights);
}

static bool read_row_masks(api_call *call, const text_rows *numbers, const board_draft *draft)
{
    if (!draft_open(call, draft, numbers->count, draft->cols))
        return false;
    size_t cols = draft->board->cols;
    for (size_t row = 0; row < numbers->count; row++) {
        mask value;
        if (!read_mask(call, numbers, row, draft, &value) ||
            !check_fit(call, numbers, row, draft, value.length, cols))
            return false;
        for (size_t bit = 0; bit < value.length; bit++)
            lo_board_set(draft->board, row, cols - 1 - bit, bit_of(&value, bit));
    }
    return true;
}

/* Dark rows at the bottom leave no trace in the number, so only a square can do without `rows`. */
static bool read_board_mask(api_call *call, const text_rows *numbers, const board_draft *draft)
{
    mask value;
    if (!read_mask(call, numbers, 0, draft, &value))
        return false;
    uint64_t cols = draft->cols, rows = call->family->flat ? 1 : draft->rows;
    if (!rows && (value.length + cols - 1) / cols != cols)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("rows"),
                      "the highest bit of the mask is not in the last row of a square, so \"rows\" "
                      "is needed");
    if (!draft_open(call, draft, rows ? rows : cols, cols) ||
        !check_fit(call, numbers, 0, draft, value.length, draft->board->rows * draft->board->cols))
        return false;
    for (size_t bit = 0; bit < value.length; bit++) {
        lo_board_set(draft->board, bit / draft->board->cols, bit % draft->board->cols,
                     bit_of(&value, bit));
        if (bit % (1 << 20) == 0 && !may_continue(call))
            return false;
    }
    return true;
}

/* In Rust [0; 3] is three zeros, and in MATLAB a 0 above a 3. */
static bool could_be_repeat(const text_rows *numbers)
{
    if (numbers->count != 2 || !numbers->origin)
        return false;
    span gap = {numbers->lines[0].end, numbers->lines[1].start};
    span before = trimmed((span){numbers->origin, numbers->lines[0].start});
    return span_size(before) && before.end[-1] == '[' && spans_equal(trimmed(gap), span_of(";"));
}

bool read_masks(api_call *call, text_rows numbers, const board_draft *draft)
{
    const char *cols = field_names[call->family->cols.field];
    if (numbers.count == 0)
        return draft_open(call, draft, 0, 0);
    if (!draft->cols)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT(cols),
                      "a number does not show how wide it is, so \"masks\" needs \"%s\"", cols);
    if (numbers.count > 1 && is_one_mask(call, draft->named))
        return REFUSE_IN_TEXT(
            call, numbers.origin, numbers.lines[1].start, PROBLEM_AMBIGUOUS_BOARD, AT(draft->field),
            "one number is the whole board, but there are %zu; send \"many\" to "
            "answer each%s",
            numbers.count, call->family->flat ? "" : ", or set \"masks\" to \"rows\"");
    if (!draft->rows && could_be_repeat(&numbers))
        return REFUSE_IN_TEXT(call, numbers.origin, numbers.lines[0].start, PROBLEM_AMBIGUOUS_BOARD,
                              AT(draft->field),
                              "this could be two rows, or one row and how often it is repeated; "
                              "write each row, with commas between them");
    return draft->named->masks == MASK_OF_BOARD ? read_board_mask(call, &numbers, draft)
                                                : read_row_masks(call, &numbers, draft);
}

bool suggest_masks(api_call *call, const board_draft *draft)
{
    char *detail = call->problem.detail;
    size_t used = strlen(detail);
    if (draft->states == 2 && call->problem.pointer[0] && !call->problem.has_limit)
        snprintf(detail + used, sizeof call->problem.detail - used,
                 " If each bit of a number is a light, give \"masks\" and \"%s\".",
                 field_names[call->family->cols.field]);
    return false;
}

bool suggest_masks_for(api_call *call, text_rows rows, const board_draft *draft)
{
    bool unlike_lights = false, one_list = rows.count == 1 && !call->family->flat;
    for (size_t row = 0; row < rows.count; row++) {
        numeral number;
        size_t words = 0;
        for (span rest = rows.lines[row], word; next_word(&rest, &word); words++) {
            if (parse_numeral(word, &number) || (words > 0 && !one_list) || !may_continue(call))
                return false;
            for (; span_size(word); word.start++)
                unlike_lights |= *word.start > '1';
        }
    }
    return unlike_lights && suggest_masks(call, draft);
}
