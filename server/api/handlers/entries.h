/* Answers a list of entries in one reply, each as it would be answered alone. */
#ifndef SERVER_API_HANDLERS_ENTRIES_H
#define SERVER_API_HANDLERS_ENTRIES_H

#include "api/call/call.h"

typedef struct {
    api_call *whole;
    uint64_t deadline_ns, reserve_ns; /* the reserve is for each later entry */
    size_t later;
    size_t entry_start; /* in the reply, of the entry in hand */
    output id;          /* of the entry in hand, in JSON */
} entry_list;

/* Checks the count against the limit, and opens the reply. Close the list even if this fails. */
bool entries_open(entry_list *list, api_call *whole, size_t count, place where,
                  const char *opening);
bool entries_close(entry_list *list, bool done);

/* The caller has opened the entry's object, and may have put members in it, each with its comma.
 * Between these two it runs the entry, which writes the body. */
void entry_begin(entry_list *list, api_call *entry);
bool entry_end(entry_list *list, api_call *entry, bool handled);

/* Keeps an entry's id, if it has one, to be echoed whether or not the entry succeeds. */
bool entry_keep_id(entry_list *list, api_call *entry, const cJSON *id);

#endif
