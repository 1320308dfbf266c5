/* The JSON replies to the four questions. Each leaves its object open, for the caller to close. */
#ifndef SERVER_API_ENCODE_REPLIES_H
#define SERVER_API_ENCODE_REPLIES_H

#include "api/call/call.h"

/* What was asked, as far as a reply shows it. */
typedef struct {
    const lo_puzzle *puzzle;
    const lo_layout *layout;
    const lo_options *options;
    board_format format;
    bool as_moves, lists_solutions;
} reply_form;

bool write_solution(api_call *call, const reply_form *form, const lo_solution *found);
bool write_verification(api_call *call, const reply_form *form, const lo_verification *found);
bool write_whole_analysis(api_call *call, const reply_form *form, const lo_analysis *found);
bool write_level(api_call *call, const reply_form *form, const lo_level *level, const char *seed);
bool write_pack(api_call *call, const reply_form *form, const lo_pack *pack, const char *seed);

#endif
