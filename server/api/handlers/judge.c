/* POJ 1222, "Extended Lights Out", in the judge's own text. */
#include "api/handlers/handlers.h"

#include "api/decode/body.h"
#include "api/decode/text/cells.h"

enum { ROWS = 5, COLS = 6, ANSWER_SIZE = ROWS * COLS * 2 + 18, POLL_PUZZLES = 256 };

/* The next run of characters between white space; it is empty at the end of the text. */
static span take_token(const api_call *call, const char **at)
{
    while (is_json_space(**at))
        ++*at;
    span token = {*at, *at};
    while (token.end < call->text.end && !is_json_space(*token.end))
        token.end++;
    *at = token.end;
    return token;
}

static bool refuse_token(api_call *call, span token, const char *message)
{
    return REFUSE_IN_TEXT(call, call->text.start, token.start, PROBLEM_INVALID_TEXT, NOWHERE, "%s",
                          message);
}

static bool read_puzzle(api_call *call, const char **at, uint64_t rows[ROWS])
{
    for (size_t light = 0; light < ROWS * COLS; light++) {
        span token = take_token(call, at);
        if (span_size(token) == 0)
            return refuse_token(call, token,
                                "the text ends before as many 5×6 boards as it promised");
        if (span_size(token) > 1 || (*token.start | 1) != '1')
            return refuse_token(call, token,
                                "expected 0 or 1, with white space after it; note that curl -d "
                                "strips line ends, and --data-binary does not");
        rows[light / COLS] |= (uint64_t)(*token.start & 1) << (light % COLS);
    }
    return true;
}

static void write_answer(output *out, unsigned number, const lo_board *presses)
{
    put_number(out, number > 1 ? "\nPUZZLE #" : "PUZZLE #", number);
    for (size_t row = 0; row < ROWS; row++) {
        char line[2 * COLS];
        for (size_t col = 0; col < COLS; col++) {
            line[2 * col] = col ? ' ' : '\n';
            line[2 * col + 1] = (char)('0' + lo_board_get(presses, row, col));
        }
        put_bytes(out, line, sizeof line);
    }
}

/* Every 5×6 board has exactly one solution. */
static bool answer_puzzle(api_call *call, const char **at, unsigned number)
{
    uint64_t rows[ROWS] = {0};
    lo_board start = {ROWS, COLS, 2, 1, rows};
    lo_puzzle puzzle = {.shape.grid = {.rows = ROWS, .cols = COLS}, .start.board = &start};
    lo_solution solution;
    if (!read_puzzle(call, at, rows) ||
        !succeeded(call, lo_solve(call->ctx, &puzzle, NULL, &solution)))
        return false;
    write_answer(call->out, number, &solution.presses);
    lo_solution_clear(call->ctx, &solution);
    call->report->verdicts.minimal++;
    return number % POLL_PUZZLES || may_continue(call);
}

bool handle_judge(api_call *call)
{
    if (!decode_body(call))
        return false;
    call->report->medium = MEDIUM_TEXT;
    const char *at = call->text.start;
    span token = take_token(call, &at);
    unsigned count = 0;
    if (!is_digit_at(token.start) || !word_value(token, &count))
        return refuse_token(call, token, "expected the number of puzzles");
    /* A count that the text is too short for is a mistake in the text, found on reading it. */
    size_t most = span_size(call->text) / (ROWS * COLS * 2);
    if (!reply_has_room(call, (count < most ? count : most) * ANSWER_SIZE, NOWHERE,
                        "send fewer puzzles at a time"))
        return false;
    for (unsigned number = 1; number <= count; number++)
        if (!answer_puzzle(call, &at, number))
            return false;
    token = take_token(call, &at);
    return span_size(token) == 0 ||
           refuse_token(call, token, "there is more text than the count of puzzles allows");
}
