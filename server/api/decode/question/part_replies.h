/* What merge takes: the replies of a proof's parts, as solve wrote them. */
#ifndef SERVER_API_DECODE_QUESTION_PART_REPLIES_H
#define SERVER_API_DECODE_QUESTION_PART_REPLIES_H

#include "api/decode/question/asked.h"

/* Where a reply stands in the call's text. */
typedef struct {
    const char *start; /* NULL for a part that has no reply */
    size_t position;   /* among the replies, from 0 */
} reply_place;

typedef struct {
    size_t count;
    lo_solution *parts; /* by their numbers, as lo_merge takes them */
    reply_place *places;
    reply_place first;      /* whose request was read */
    uint64_t time_limit_ms; /* the longest that any part had */
} part_replies;

/* Reads the call's text, and sets its family, which is one of a list that ends with NULL. The
 * question is the replies' request, which may have these fields beside its puzzle. Both results
 * start as zero; clear them whether or not this succeeds. */
bool read_part_replies(api_call *call, const api_family *const *families, field_set options,
                       question *asked, part_replies *replies);
void part_replies_clear(api_call *call, part_replies *replies);

/* Moves the call's problem into a member of a reply, such as "/part/request". It is false. */
bool blame_reply(api_call *call, reply_place where, const char *member);

#endif
