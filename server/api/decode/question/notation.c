#include "api/decode/question/notation.h"

#include "api/decode/text/cells.h"

static bool read_characters(api_call *call, const cJSON *node, place where, size_t least,
                            size_t most, const char *expected, character_list *list)
{
    const char *text = NULL;
    if (!read_string(call, node, where, &text) || !text)
        return !node;
    uint32_t *codes = arena_alloc(&call->memory, most * sizeof *codes);
    if (!allocated(call, codes))
        return false;
    span rest = span_of(text);
    for (list->codes = codes; span_size(rest) && list->count < most;)
        codes[list->count++] = take_character(&rest);
    return (span_size(rest) == 0 && list->count >= least) ||
           REFUSE_VALUE(call, where, "expected %s", expected);
}

static bool check_alphabet(api_call *call, const board_alphabet *named, uint64_t states)
{
    for (size_t i = 0; i < named->symbols.count; i++)
        if (position_in(named->symbols, named->symbols.codes[i]) < i ||
            named->symbols.codes[i] < ' ')
            return REFUSE_VALUE(
                call, AT("symbols"),
                "each must be a different character that can be printed, or a space");
    if (named->on.count > 0 && named->symbols.count > 0)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("symbols"),
                      "give \"on\" or \"symbols\", not both");
    if (named->hole.count > 0 &&
        (is_in(named->on, *named->hole.codes) || is_in(named->symbols, *named->hole.codes)))
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("hole"),
                      "this character is in \"%s\" too", named->on.count ? "on" : "symbols");
    if (named->symbols.count > states)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("symbols"),
                      "there are more of them than \"states\"");
    return named->on.count < 2 || states == 2 ||
           REFUSE(call, PROBLEM_AMBIGUOUS_BOARD, AT("on"),
                  "these would all mean 1; list the characters for 0, 1, 2 and so on in "
                  "\"symbols\"");
}

static bool read_blank(api_call *call, question *asked)
{
    uint64_t blank = 0;
    unsigned states = asked->puzzle.shape.states;
    if (!read_count(call, GIVEN(&asked->fields, BLANK), 0, &blank))
        return false;
    asked->named.has_blank = asked->fields.node[FIELD_BLANK];
    asked->named.blank = (unsigned)blank;
    return blank < states ||
           REFUSE_VALUE(call, AT("blank"), "must be below \"states\", which is %u", states);
}

static bool read_mask_kind(api_call *call, question *asked)
{
    static const char *const kinds[] = {"rows", "board", NULL};
    static const field_id rivals[] = {FIELD_ON, FIELD_SYMBOLS, FIELD_HOLE, FIELD_BLANK};
    unsigned kind = 0;
    if (!asked->fields.node[FIELD_MASKS])
        return true;
    if (!read_choice(call, GIVEN(&asked->fields, MASKS), kinds, &kind))
        return false;
    asked->named.masks = MASKS_OF_ROWS + kind;
    for (size_t i = 0; i < sizeof rivals / sizeof *rivals; i++)
        if (asked->fields.node[rivals[i]])
            return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("masks"),
                          "give \"masks\" or \"%s\", not both", field_names[rivals[i]]);
    return asked->puzzle.shape.states == 2 ||
           REFUSE(call, PROBLEM_CONFLICTING_FIELDS, AT("masks"),
                  "\"masks\" have one bit for each light, so \"states\" must be 2");
}

bool read_notation(api_call *call, question *asked, board_draft *draft)
{
    enum { MOST_LIT = 64 };
    const field_values *fields = &asked->fields;
    board_alphabet *named = &asked->named;
    if (!read_characters(call, GIVEN(fields, ON), 1, MOST_LIT, "the few characters that mean lit",
                         &named->on) ||
        !read_characters(call, GIVEN(fields, SYMBOLS), 2, LO_MAX_STATES,
                         "from 2 to 256 characters, for 0, 1, 2 and so on", &named->symbols) ||
        !read_characters(call, GIVEN(fields, HOLE), 1, 1, "the one character that marks a hole",
                         &named->hole))
        return false;
    uint64_t states = named->symbols.count ? named->symbols.count : 2;
    if (!read_count(call, GIVEN(fields, STATES), 2, &states))
        return false;
    if (states > LO_MAX_STATES)
        return REFUSE_OVER(call, LO_MAX_STATES, states, PROBLEM_INVALID_VALUE, AT("states"),
                           "must be at most %d", LO_MAX_STATES);
    asked->puzzle.shape.states = (unsigned)states;
    *draft = draft_for(asked, call->family->start_field, &asked->start);
    return check_alphabet(call, named, states) && read_blank(call, asked) &&
           read_mask_kind(call, asked);
}
