/* The whole API as one function, with no server: a route and a body go in, and a status and a body
 * come out. Fields, replies and errors are those of openapi.yaml.
 *
 * This interface never changes. A later release may only add events, so ignore those that you do
 * not know. Any thread may call at any time, and many at once. */
#ifndef LIGHTSOUT_CALL_H
#define LIGHTSOUT_CALL_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* What a listener is told. */
enum {
    LIGHTSOUT_TICK = 0,     /* about once a millisecond of work, with an empty text */
    LIGHTSOUT_PROGRESS = 1, /* four times a second: the JSON object that `progress` sends */
    LIGHTSOUT_ENTRY = 2,    /* one answer among `many` or in a batch, as the reply lists it */
    LIGHTSOUT_PROBLEM = 3,  /* before an entry that failed: its problem document */
    LIGHTSOUT_UNSOLVED =
        4 /* at the end, with an empty text: a puzzle is unsolvable, or presses fail */
};

/* What it answers. */
enum {
    LIGHTSOUT_CONTINUE = 0,
    LIGHTSOUT_WRAP_UP = 1, /* stop searching, and reply with the best so far */
    LIGHTSOUT_CANCEL = 2   /* stop at once, with status 503 */
};

/* Called only on the caller's thread. The text ends with a NUL, and lasts until it returns. */
typedef int lightsout_listener(void *user, int event, const char *text, size_t size);

/* The route is what follows /v1/ in a URL, with any query: "grid/solve?output=text". The body is
 * what would be posted, and may be NULL if its size is 0. The listener may be NULL.
 *
 * Options may stand before the query, as in "grid/solve;text;piece=120?many=true":
 *   ;text     Reply in text, unless the request names an `output` or the route has no text. The
 *             reason why an entry failed is then told only to the listener.
 *   ;piece=N  The body is a piece of a longer text of `many` puzzles, after N of its lines. It gets
 *             one thread and no progress, and entries told to a listener are left out of the reply.
 *
 * Returns the HTTP status. `*reply` gets the reply's body, with a NUL after it, for lightsout_free.
 * Any status but 200 comes with a problem document; or with NULL, if there is no memory for one. */
int lightsout_call(const char *route, const void *body, size_t body_size, char **reply,
                   size_t *reply_size, lightsout_listener *listener, void *user);

void lightsout_free(char *reply);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
