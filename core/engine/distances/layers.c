/* Breadth-first search with a bit for each state. The first axes run along a line of up to 1024
 * bits and the others number the lines, so a move takes whole lines to lines, turned along their
 * axes. Moves that turn a line alike are sorted together and share the turn. */
#include "base/bits.h"
#include "base/context.h"
#include "base/cpu.h"
#include "engine/distances/group.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WORDS = 16, LINE_BITS = 64 * LINE_WORDS };

typedef struct {
    const lo_group *group;
    size_t inner_axes, bits, words, lines;
    bool binary; /* every axis has order 2 */
    size_t stride[LO_MAX_AXES];
    size_t first_mask[LO_MAX_AXES];
    uint64_t *masks;   /* for each inner axis and turn, the bits that do not come from wrapping */
    uint32_t *target;  /* for each move, the line to which it takes line 0 */
    uint8_t *ends_run; /* for each move: the next one turns lines differently */
    uint64_t *reached, *next;
    uint8_t *grew, *grows; /* for each line, in the last layer and in this one */
    uint16_t *filled;
} space;

LO_KERNEL uint64_t bits_from(const uint64_t *words, size_t shift)
{
    return words[0] >> shift | words[1] << 1 << (63 - shift);
}

/* The line has LINE_WORDS words that may be read on either side, and one more after. */
LO_KERNEL void turn_line(const space *s, uint64_t *line, size_t axis, size_t turn)
{
    uint64_t turned[LINE_WORDS];
    const uint64_t *mask = s->masks + (s->first_mask[axis] + turn) * LINE_WORDS;
    size_t up = LINE_BITS - turn * s->stride[axis];
    size_t down = (s->group->order[axis] - turn) * s->stride[axis];
    const uint64_t *below = line - LINE_WORDS + up / 64, *above = line + down / 64;
    for (size_t i = 0; i < LINE_WORDS; i++)
        turned[i] = (bits_from(below + i, up % 64) & mask[i]) |
                    (bits_from(above + i, down % 64) & ~mask[i]);
    memcpy(line, turned, sizeof turned);
}

LO_KERNEL size_t source_line(const space *s, size_t line, const uint8_t *digits, size_t move)
{
    if (s->binary)
        return line ^ s->target[move];
    size_t source = line - s->target[move];
    for (size_t axis = s->inner_axes; axis < s->group->axes; axis++)
        if (digits[axis] < s->group->moves[move].along[axis])
            source += s->group->order[axis] * s->stride[axis];
    return source;
}

/* Adds to the line what the last layer reaches, and returns how many of its states are reached. */
LO_DISPATCHED(static, size_t, grow_line, (const space *s, size_t line, const uint8_t *digits),
              (s, line, digits))
{
    uint64_t padded[3 * LINE_WORDS + 1] = {0}, *gathered = padded + LINE_WORDS;
    uint64_t *into = s->next + line * s->words;
    size_t words = s->words, filled = s->filled[line];
    bool any = false;
    for (size_t move = 0; move < s->group->move_count && filled < s->bits; move++) {
        size_t source = source_line(s, line, digits, move);
        for (size_t i = 0, end = s->grew[source] ? words : 0; i < end; i++)
            gathered[i] |= s->reached[source * words + i];
        any |= s->grew[source];
        if (!any || !s->ends_run[move])
            continue;
        for (size_t axis = 0; axis < s->inner_axes; axis++)
            if (s->group->moves[move].along[axis])
                turn_line(s, gathered, axis, s->group->moves[move].along[axis]);
        gathered[words - 1] &= lo_last_word_mask(s->bits);
        filled = 0;
        for (size_t i = 0; i < words; i++) {
            into[i] |= gathered[i];
            filled += lo_popcount(into[i]);
        }
        memset(gathered, 0, LINE_WORDS * sizeof *gathered);
        any = false;
    }
    return filled;
}

static lo_status grow_layer(lo_context *ctx, space *s, uint64_t *count)
{
    uint8_t digits[LO_MAX_AXES] = {0};
    size_t done = 0;
    for (size_t line = 0; line < s->lines; line++) {
        size_t gained =
            s->filled[line] < s->bits ? grow_line(s, line, digits) - s->filled[line] : 0;
        s->filled[line] = (uint16_t)(s->filled[line] + gained);
        s->grows[line] = gained > 0;
        *count += gained;
        for (size_t axis = s->inner_axes; axis < s->group->axes; axis++) {
            digits[axis] = (uint8_t)((digits[axis] + 1U) % s->group->order[axis]);
            if (digits[axis] != 0)
                break;
        }
        LO_TRY(lo_pace(ctx, &done, 32 * s->group->move_count));
    }
    memcpy(s->reached, s->next, s->lines * s->words * sizeof *s->next);
    memcpy(s->grew, s->grows, s->lines);
    return lo_checkpoint(ctx);
}

static int compare_moves(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(lo_move));
}

static void sort_distinct_moves(lo_group *group)
{
    size_t kept = 0;
    qsort(group->moves, group->move_count, sizeof *group->moves, compare_moves);
    for (size_t i = 0; i < group->move_count; i++)
        if (kept == 0 || compare_moves(&group->moves[kept - 1], &group->moves[i]) != 0)
            group->moves[kept++] = group->moves[i];
    group->move_count = kept;
}

/* Returns how many masks there are. */
static size_t lay_out(space *s)
{
    size_t masks = 0;
    for (size_t axis = 0; axis < s->group->axes; axis++) {
        unsigned order = s->group->order[axis];
        s->binary &= order == 2;
        if (s->inner_axes == axis && s->bits * order <= LINE_BITS) {
            s->inner_axes++;
            s->stride[axis] = s->bits;
            s->first_mask[axis] = masks;
            s->bits *= order;
            masks += order;
        } else {
            s->stride[axis] = s->lines;
            s->lines *= order;
        }
    }
    s->words = lo_words_for(s->bits);
    return masks;
}

static void fill_tables(space *s)
{
    const lo_group *group = s->group;
    for (size_t axis = 0; axis < s->inner_axes; axis++)
        for (size_t bit = 0; bit < s->bits; bit++)
            for (size_t turn = 1; turn <= bit / s->stride[axis] % group->order[axis]; turn++)
                lo_bit_flip(s->masks + (s->first_mask[axis] + turn) * LINE_WORDS, bit);
    for (size_t move = 0; move < group->move_count; move++) {
        for (size_t axis = s->inner_axes; axis < group->axes; axis++)
            s->target[move] += (uint32_t)(group->moves[move].along[axis] * s->stride[axis]);
        s->ends_run[move] =
            move + 1 == group->move_count ||
            memcmp(&group->moves[move], &group->moves[move + 1], s->inner_axes) != 0;
    }
}

lo_status lo_group_layers(lo_context *ctx, lo_group *group, uint64_t counts[LO_MAX_DISTANCES])
{
    sort_distinct_moves(group);
    space s = {.group = group, .bits = 1, .lines = 1, .binary = true};
    size_t mask_words = lay_out(&s) * LINE_WORDS, words = s.lines * s.words;
    s.masks =
        lo_alloc_zeroed(ctx, 8 * (mask_words + 2 * words) + 5 * group->move_count + 4 * s.lines, 1);
    if (!s.masks)
        return LO_NO_MEMORY;
    LO_FREE_AT_END(ctx, s.masks);
    s.reached = s.masks + mask_words;
    s.next = s.reached + words;
    s.target = (uint32_t *)(s.next + words);
    s.filled = (uint16_t *)(s.target + group->move_count);
    s.grew = (uint8_t *)(s.filled + s.lines);
    s.grows = s.grew + s.lines;
    s.ends_run = s.grows + s.lines;
    fill_tables(&s);

    s.reached[0] = s.next[0] = s.filled[0] = s.grew[0] = 1;
    counts[0] = 1;
    for (size_t distance = 1; counts[distance - 1] > 0; distance++)
        LO_TRY(grow_layer(ctx, &s, &counts[distance]));
    return LO_OK;
}
