#include "engine/sparse/journal.h"

#include "base/context.h"

#include <string.h>

lo_status lo_journal_append(lo_context *ctx, lo_journal *journal, lo_event event)
{
    if (journal->count == journal->capacity) {
        size_t capacity = journal->capacity * 3 / 2 + 16;
        lo_event *events = lo_alloc(ctx, capacity, sizeof *events);
        if (!events)
            return LO_NO_MEMORY;
        if (journal->count > 0)
            memcpy(events, journal->events, journal->count * sizeof *events);
        lo_free(ctx, journal->events);
        journal->events = events;
        journal->capacity = capacity;
    }
    event.generators = (uint32_t)journal->generators;
    journal->events[journal->count++] = event;
    journal->generators += lo_event_radix(journal->q, &event) > 1;
    return LO_OK;
}

uint64_t *lo_journal_vectors(lo_context *ctx, lo_journal *journal, size_t words)
{
    if (journal->chunk_used + words > journal->chunk_words) {
        size_t size = 1 + 8 * words + journal->bytes / 64;
        uint64_t *chunk = lo_alloc(ctx, size, sizeof *chunk);
        if (!chunk)
            return NULL;
        memcpy(chunk, &journal->chunk, sizeof journal->chunk);
        journal->chunk = chunk;
        journal->chunk_used = 1;
        journal->chunk_words = size;
        journal->bytes += size * sizeof *chunk;
    }
    journal->chunk_used += words;
    return journal->chunk + journal->chunk_used - words;
}

void lo_journal_clear(lo_context *ctx, lo_journal *journal)
{
    while (journal->chunk) {
        uint64_t *chunk = journal->chunk;
        memcpy(&journal->chunk, chunk, sizeof journal->chunk);
        lo_free(ctx, chunk);
    }
    lo_free(ctx, journal->events);
    *journal = (lo_journal){0};
}

unsigned lo_event_apply(unsigned q, const lo_event *event, uint64_t *constants, uint8_t *share)
{
    if (event->kind == LO_BIRTH)
        lo_residue_set(q, constants, event->row, 0);
    if (event->kind == LO_REDUNDANT)
        return lo_residue(q, constants, event->row) != 0;
    if (event->kind != LO_PIVOT)
        return 0;
    unsigned constant = lo_residue(q, constants, event->row);
    if (constant % event->divisor != 0)
        return q / event->divisor;
    *share = (uint8_t)lo_minus(q, 0, constant / event->divisor * event->inverse);
    lo_residues_subtract(q, constants, event->vectors + event->words, constant * event->inverse % q,
                         event->factor_words);
    return 0;
}

void lo_event_unapply(unsigned q, const lo_event *event, uint64_t *weights)
{
    if (event->kind == LO_BIRTH)
        lo_residue_set(q, weights, event->row, 0);
    if (event->kind == LO_PIVOT) {
        unsigned passed_on =
            lo_residues_dot(q, weights, event->vectors + event->words, event->factor_words);
        lo_residue_set(q, weights, event->row, lo_minus(q, 0, passed_on * event->inverse));
    }
}

/* How many events it takes to leave so many generators open. */
static size_t events_for(const lo_journal *journal, size_t generators)
{
    size_t low = 0, high = journal->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (journal->events[middle].generators < generators)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* A small quiet pattern needs only the events from its last digit back to its first button. */
lo_range lo_journal_unwind(const lo_journal *journal, const uint8_t *shares, const uint8_t *digits,
                           uint64_t *columns, uint8_t *values, uint64_t *born)
{
    unsigned q = journal->q;
    size_t generator = journal->generators, first = 0, nonzero = 0;
    while (digits && generator > 0 && digits[generator - 1] == 0)
        generator--;
    while (digits && first < generator && digits[first] == 0)
        first++;
    lo_range pressed = {UINT32_MAX, 0};
    memset(columns, 0, lo_residues_words(q, journal->columns) * sizeof *columns);
    for (size_t at = digits ? events_for(journal, generator) : journal->count;
         at-- > 0 && (!digits || nonzero > 0 || generator > first);) {
        const lo_event *event = &journal->events[at];
        unsigned radix = lo_event_radix(q, event);
        unsigned value = shares && event->kind == LO_PIVOT ? shares[at] : 0;
        if (digits && radix > 1)
            value += digits[--generator] * (q / radix);
        if (event->kind == LO_REDUNDANT || (value == 0 && nonzero == 0))
            continue;
        unsigned held = lo_residue(q, columns, event->column);
        lo_residue_set(q, columns, event->column, 0);
        nonzero -= held != 0;
        if (event->kind != LO_BIRTH) {
            value = lo_minus(
                q, value + held,
                lo_residues_dot(q, event->vectors, columns + event->first_word, event->words));
            lo_residue_set(q, columns, event->column, value);
            nonzero += value != 0;
        } else if (held != 0) {
            values[event->button] = (uint8_t)held;
            if (born)
                born[event->time / 64] |= (uint64_t)1 << event->time % 64;
            pressed = (lo_range){event->time, pressed.end ? pressed.end : event->time + 1};
        }
    }
    return pressed;
}
