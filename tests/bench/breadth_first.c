/* A state is a number with a digit for each plate, so a move is one addition, the states seen are
 * a flat table, and one mask tells whether a move is legal. It stops on first seeing the target. */
#include "breadth_first.h"

#include <stdbool.h>
#include <string.h>

enum { MOST_STATES = 823543 /* 7^7 */, UNSEEN = 0, START = UINT8_MAX };

typedef struct {
    uint32_t change;  /* of the state's number, modulo 2^32 */
    unsigned blocked; /* by these ends */
} move;

static unsigned end_bit(size_t plate, bool upper)
{
    return 1U << (2 * plate + upper);
}

static unsigned ends_touched(uint32_t state, size_t plates)
{
    static const unsigned ends_at[POSITIONS] = {[0] = 1, [POSITIONS - 1] = 2};
    unsigned ends = 0;
    for (size_t plate = 0; plate < plates; plate++, state /= POSITIONS)
        ends |= ends_at[state % POSITIONS] << 2 * plate;
    return ends;
}

static move make_move(const lock *l, size_t button, int way)
{
    move m = {0};
    for (size_t plate = l->plates; plate-- > 0;) {
        int step = way * l->steps[button][plate];
        m.change = m.change * POSITIONS + (uint32_t)step;
        m.blocked |= step ? end_bit(plate, step > 0) : 0;
    }
    return m;
}

int open_breadth_first(const lock *l)
{
    static uint8_t came_by[MOST_STATES]; /* 1 + the move that first reached each state */
    static uint32_t queue[MOST_STATES];
    move moves[2 * MOST_PLATES];
    uint32_t start = 0, target = 0, states = 1;
    for (size_t plate = 0; plate < l->plates; plate++, states *= POSITIONS) {
        start += l->start[plate] * states;
        target += MIDDLE * states;
        moves[2 * plate] = make_move(l, plate, 1);
        moves[2 * plate + 1] = make_move(l, plate, -1);
    }
    memset(came_by, UNSEEN, states);
    came_by[start] = START;
    queue[0] = start;
    for (size_t head = 0, tail = 1; came_by[target] == UNSEEN; head++) {
        if (head == tail)
            return NO_LINE;
        uint32_t state = queue[head];
        unsigned ends = ends_touched(state, l->plates);
        for (size_t i = 0; i < 2 * l->plates; i++) {
            uint32_t next = state + moves[i].change;
            if (!(ends & moves[i].blocked) && came_by[next] == UNSEEN) {
                came_by[next] = (uint8_t)(i + 1);
                queue[tail++] = next;
            }
        }
    }
    int length = 0;
    for (uint32_t state = target; state != start; length++)
        state -= moves[came_by[state] - 1].change;
    return length;
}
