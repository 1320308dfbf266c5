/* The lights as they start: a board, a list of those that are lit, a scramble, or the default. */
#ifndef SERVER_API_DECODE_QUESTION_START_H
#define SERVER_API_DECODE_QUESTION_START_H

#include "api/decode/question/asked.h"

bool check_one_start(api_call *call, const field_values *fields);

/* Observations are boards, and the last of them is the start unless another is given. */
bool read_observations(api_call *call, question *asked, board_draft like);

/* Reads the start if it is written as a board, which may give the puzzle its size. */
bool read_start(api_call *call, question *asked, board_draft draft);

/* Makes any other start, once the size and the target are known. */
bool make_start(api_call *call, question *asked);

/* Of a board's lights, but for holes and the exempt, as far as the first two that differ. If there
 * are none, the least is above the most. */
typedef struct {
    unsigned least, most;
} light_range;
bool find_range(api_call *call, const question *asked, const lo_board *board, lo_pair_list exempt,
                light_range *range);

#endif
