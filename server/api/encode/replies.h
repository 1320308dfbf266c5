/* The replies to the four questions. */
#ifndef SERVER_API_ENCODE_REPLIES_H
#define SERVER_API_ENCODE_REPLIES_H

#include "api/call/alphabet.h"
#include "api/call/call.h"

typedef struct {
    size_t parts;
    const uint32_t *missing; /* the numbers of those that are absent or not done, ascending */
    size_t missing_count;
} merge_facts;

/* What was asked, as far as a reply shows it. */
typedef struct {
    const lo_puzzle *puzzle;
    const lo_layout *layout;
    const lo_options *options;
    board_format format;
    character_list symbols;
    bool as_moves, lists_solutions;
    uint64_t time_limit_ms;
    const merge_facts *merged; /* NULL unless the solution is merged from parts */
} reply_form;

typedef struct {
    bool (*solution)(api_call *call, const reply_form *form, const lo_solution *found);
    bool (*verification)(api_call *call, const reply_form *form, const lo_verification *found);
    bool (*analysis)(api_call *call, const reply_form *form, const lo_analysis *found);
    bool (*level)(api_call *call, const reply_form *form, const lo_level *level, const char *seed);
    bool (*pack)(api_call *call, const reply_form *form, const lo_pack *pack, const char *seed);
} reply_writer;

extern const reply_writer json_writer;  /* it leaves its object open, for the caller to close */
extern const reply_writer prose_writer; /* text and pictures */

static inline const reply_writer *writer_for(const api_call *call)
{
    return call->report->medium == MEDIUM_JSON ? &json_writer : &prose_writer;
}

#endif
