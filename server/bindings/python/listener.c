#include "bindings/python/listener.h"

#include "bindings/lightsout_call.h"
#include "lightsout.h"

/* Beside a busy thread, each visit to the interpreter waits 5 ms for its lock. A visit for every
 * tick would make a search six times slower. */
#define TICK_INTERVAL_NS UINT64_C(50000000)

typedef struct {
    python_listener *listener;
    uint64_t told_ns;
    int answer;
} relay;

static int pass_on(void *user, int event, const char *text, size_t size)
{
    (void)size;
    relay *r = user;
    bool is_due = event == LIGHTSOUT_PROGRESS || lo_now_ns() - r->told_ns >= TICK_INTERVAL_NS;
    if (is_due && r->answer != LIGHTSOUT_CANCEL) {
        r->answer = r->listener(event == LIGHTSOUT_PROGRESS ? text : NULL);
        r->told_ns = lo_now_ns();
    }
    return r->answer;
}

int lightsout_python_call(const char *route, const void *body, size_t body_size, char **reply,
                          size_t *reply_size, python_listener *listener)
{
    relay r = {listener, lo_now_ns(), LIGHTSOUT_CONTINUE};
    return lightsout_call(route, body, body_size, reply, reply_size, pass_on, &r);
}
