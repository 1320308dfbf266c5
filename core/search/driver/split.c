/* A union-find over the generators. To compare whole words rather than cells, each word of the
 * board keeps a list of disjoint groups of its cells, each with one generator that presses there.
 */
#include "search/driver/split.h"

#include "base/board.h"
#include "search/basis.h"
#include "search/binary/binary.h"

typedef struct {
    uint64_t cells;
    uint32_t generator;
    uint32_t next; /* in the same word; 0 ends the list */
} group;

typedef struct {
    _Alignas(group) lo_generator generator; /* the groups follow in the same block */
    lo_component *component;
    uint32_t parent; /* never later than itself */
} member;

typedef struct {
    lo_searcher *searcher;
    member *members;
    group *groups;
    uint32_t *first_group; /* for each word */
    uint32_t group_count;
    size_t member_count, root_count;
} forest;

static uint32_t root_of(member *members, uint32_t index)
{
    while (members[index].parent != index)
        index = members[index].parent = members[members[index].parent].parent;
    return index;
}

static void unite(forest *f, uint32_t a, uint32_t b)
{
    a = root_of(f->members, a);
    b = root_of(f->members, b);
    f->members[lo_most(a, b)].parent = (uint32_t)lo_least(a, b);
    f->root_count -= a != b;
}

/* Replaces the groups that a patch overlaps with their union. */
static void add_patch(forest *f, uint32_t generator, lo_patch patch)
{
    uint64_t cells = lo_pressed_cells(f->searcher->board->states, patch.bits);
    uint32_t reused = 0, *link = &f->first_group[patch.place];
    while (*link) {
        group *other = &f->groups[*link];
        if (other->cells & cells) {
            cells |= other->cells;
            unite(f, generator, other->generator);
            reused = *link;
            *link = other->next;
        } else {
            link = &other->next;
        }
    }
    *link = reused ? reused : ++f->group_count;
    f->groups[*link] = (group){cells, generator, 0};
}

/* Gives each tree a component, and puts its generators together. */
static void sort_generators(forest *f, lo_generator *generators, lo_components *components)
{
    for (uint32_t i = 0; i < f->member_count; i++) {
        member *m = &f->members[i];
        m->component = m->parent == i ? &components->list[components->count++]
                                      : f->members[m->parent].component;
        m->component->generator_count++;
    }
    for (size_t i = 0; i < components->count; i++) {
        generators += components->list[i].generator_count;
        components->list[i].generators = generators;
        components->list[i].solutions = 1;
    }
    for (size_t i = f->member_count; i-- > 0;) {
        lo_component *component = f->members[i].component;
        *--component->generators = f->members[i].generator;
        if (__builtin_mul_overflow(component->solutions, component->generators->radix,
                                   &component->solutions))
            component->solutions = UINT64_MAX;
    }
}

/* Called twice: to count each component's cells and masks, and then to write the masks. */
static void collect_masks(const forest *f)
{
    const lo_board *board = f->searcher->board;
    for (uint32_t place = 0; place < lo_board_words(board); place++)
        for (uint32_t g = f->first_group[place]; g; g = f->groups[g].next) {
            lo_component *c = f->members[f->groups[g].generator].component;
            uint64_t cells = f->groups[g].cells;
            if (!c->masks) {
                c->mask_count++;
                c->cells += board->states == 2 ? lo_popcount(cells) : lo_popcount(cells) / 8;
            } else if (c->mask_count > 0 && c->masks[c->mask_count - 1].place == place) {
                c->masks[c->mask_count - 1].bits |= cells;
            } else {
                c->masks[c->mask_count++] = (lo_patch){cells, place};
            }
        }
}

/* One allocation holds the best solution, the costs if there are any, and the masks. */
static lo_ending reserve(const lo_searcher *searcher, lo_component *component)
{
    unsigned states = searcher->board->states;
    size_t words = states == 2 ? lo_words_for(component->cells) : (component->cells + 7) / 8;
    size_t bytes = words * sizeof(uint64_t);
    bytes += searcher->goal->costs ? component->cells * sizeof(uint32_t) : 0;
    void *memory = lo_alloc(searcher->ctx, bytes + component->mask_count * sizeof(lo_patch), 1);
    if (!memory)
        return LO_NO_ROOM;
    component->best = (lo_board){1, component->cells, states, words, memory};
    component->masks = (lo_patch *)((char *)memory + bytes);
    component->mask_count = 0;
    return LO_FINISHED;
}

static lo_ending set_tariff(lo_searcher *searcher, lo_component *component)
{
    const lo_tariff all = {.costs = searcher->goal->costs};
    uint32_t *costs = (uint32_t *)(component->best.words + component->best.stride), *next = costs;
    for (size_t i = 0; all.costs && i < component->mask_count; i++) {
        lo_patch mask = component->masks[i];
        uint64_t left = searcher->board->states == 2 ? mask.bits : mask.bits & UINT64_MAX / 255;
        for (; left; left &= left - 1) {
            uint64_t one_press = left & (0 - left);
            *next++ = (uint32_t)lo_word_price(&all, searcher->board, mask.place, one_press).cost;
        }
        LO_TRY(lo_spend(searcher, 16 * lo_popcount(mask.bits)));
    }
    component->tariff = lo_tariff_of(all.costs ? costs : NULL, component->cells);
    component->tariff.turn_presses = searcher->goal->turn_presses;
    return LO_FINISHED;
}

static lo_ending split_as_given(lo_searcher *searcher, lo_generator *generators, size_t count,
                                lo_components *components)
{
    size_t words = lo_board_words(searcher->board), patches = 0;
    for (size_t i = 0; i < count; i++)
        patches += generators[i].count;
    size_t groups = 1 + lo_least(patches, searcher->board->rows * searcher->board->cols);
    size_t bytes = count * sizeof(member) + groups * sizeof(group) + words * sizeof(uint32_t);
    forest f = {searcher, lo_alloc(searcher->ctx, bytes, 1), .member_count = count,
                .root_count = count};
    *components = (lo_components){0};
    if (!f.members)
        return LO_NO_ROOM;
    LO_FREE_AT_END(searcher->ctx, f.members);
    f.groups = (group *)(f.members + count);
    f.first_group = (uint32_t *)(f.groups + groups);

    LO_TRY(lo_searcher_fill(searcher, f.first_group, NULL, words * sizeof(uint32_t)));
    for (uint32_t i = 0; i < f.member_count; i++) {
        f.members[i] = (member){.generator = generators[i], .parent = i};
        for (size_t j = 0; j < generators[i].count; j++)
            add_patch(&f, i, generators[i].patches[j]);
        LO_TRY(lo_spend(searcher, 8 * generators[i].count));
    }
    components->list = lo_alloc_zeroed(searcher->ctx, f.root_count, sizeof *components->list);
    if (!components->list)
        return LO_NO_ROOM;
    sort_generators(&f, generators, components);
    collect_masks(&f);
    for (size_t i = 0; i < components->count; i++)
        LO_TRY(reserve(searcher, &components->list[i]));
    collect_masks(&f);
    for (size_t i = 0; i < components->count; i++)
        LO_TRY(set_tariff(searcher, &components->list[i]));
    return lo_spend(searcher, 2 * words + 16 * (uint64_t)f.group_count);
}

lo_ending lo_split(lo_searcher *searcher, lo_generator *generators, size_t count,
                   lo_components *components)
{
    LO_TRY(split_as_given(searcher, generators, count, components));
    bool untangled = false, are_tangled = false;
    for (size_t i = 0; searcher->board->states == 2 && i < components->count; i++)
        if (components->list[i].solutions > LO_FEW_SOLUTIONS) {
            lo_ending ending = lo_untangle(searcher, &components->list[i]);
            LO_TRY(ending == LO_NO_ROOM ? LO_FINISHED : ending);
            untangled = true;
            are_tangled |= ending == LO_NO_ROOM;
        }
    if (!untangled)
        return LO_FINISHED;
    lo_components_clear(searcher->ctx, components);
    lo_ending ending = split_as_given(searcher, generators, count, components);
    components->are_tangled = are_tangled;
    return ending;
}

void lo_components_clear(lo_context *ctx, lo_components *components)
{
    for (size_t i = 0; i < components->count; i++) {
        lo_free(ctx, components->list[i].best.words);
        lo_free(ctx, components->list[i].notes);
        lo_free(ctx, components->list[i].trellis_notes);
    }
    lo_free(ctx, components->list);
    *components = (lo_components){0};
}

lo_ending lo_with_components(lo_searcher *searcher,
                             lo_ending (*work)(lo_searcher *searcher,
                                               const lo_components *components, void *user),
                             void *user)
{
    lo_basis basis;
    lo_components components = {0};
    size_t max_bytes =
        lo_least(searcher->board->states == 2 ? LO_MAX_BIT_BASIS_BYTES : LO_MAX_BASIS_BYTES,
                 lo_memory_left(searcher->ctx) / 2);
    lo_ending ending = lo_basis_load(searcher, &basis, max_bytes);
    if (ending == LO_FINISHED)
        ending = lo_split(searcher, basis.generators, basis.count, &components);
    components.basis_bytes = basis.bytes;
    if (ending == LO_FINISHED)
        ending = work(searcher, &components, user);
    lo_components_clear(searcher->ctx, &components);
    lo_basis_clear(searcher->ctx, &basis);
    return ending;
}
