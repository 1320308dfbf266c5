/* Most locks need only a legal order for the counts that their equations give, which a short hunt
 * finds. A chart settles the others, where the game is small enough for one. */
#include "search/stops/stops.h"

#include "search/stops/hunt.h"
#include "search/stops/walk.h"

typedef struct {
    lo_play_state *play;
    lo_search_goal goal;
    lo_guide guide;
    lo_chart own_chart;
    bool fits;
    uint64_t budget; /* for a hunt that a chart or a refusal could take the place of */
} locksmith;

/* Until there is a line, the search deadline would leave nothing to answer with. */
static void set_pace(locksmith *l)
{
    l->goal.unhurried = l->play->unhurried || !lo_play_has_line(l->play);
}

/* Whether it met its budget or the memory's limit, another method may do better. */
static lo_ending hunt(locksmith *l, lo_quarry quarry, uint64_t budget)
{
    set_pace(l);
    lo_ending ending = lo_hunt(l->play, &l->guide, quarry, budget);
    return ending == LO_OVER_BUDGET || (ending == LO_NO_ROOM && l->fits) ? LO_FINISHED : ending;
}

static lo_ending make_chart(locksmith *l, bool with_costs)
{
    set_pace(l);
    lo_chart_clear(l->play->searcher->ctx, &l->own_chart);
    LO_TRY(lo_play_by_chart(l->play, &l->own_chart, with_costs));
    if (with_costs || !l->play->game->costs)
        l->guide.chart = &l->own_chart;
    return LO_FINISHED;
}

static lo_ending find_shortest(locksmith *l)
{
    lo_play_state *play = l->play;
    if (!lo_play_is_done(play))
        LO_TRY(hunt(l, LO_HUNT_SHORTEST, l->budget));
    if (!lo_play_is_done(play) && !lo_play_has_line(play))
        LO_TRY(l->fits ? make_chart(l, false) : hunt(l, LO_HUNT_ANY, l->budget));
    if (lo_play_is_done(play))
        return LO_FINISHED;
    if (!lo_play_has_line(play))
        return LO_OVER_BUDGET;
    return l->fits ? make_chart(l, true) : hunt(l, LO_HUNT_SHORTEST, LO_LAST_BUDGET);
}

/* A chart keeps the hunt to the best lines, where the counts are too loose to do so. */
static lo_ending find_tidiest(locksmith *l)
{
    set_pace(l);
    LO_TRY(lo_walk_counts(l->play, &l->guide));
    if (!l->play->is_first && l->fits && !l->guide.chart) {
        LO_TRY(hunt(l, LO_HUNT_TIDIEST, LO_PROOF_ALLOWANCE * l->budget / 8));
        if (!l->play->is_first)
            LO_TRY(make_chart(l, true));
    }
    return l->play->is_first ? LO_FINISHED : hunt(l, LO_HUNT_TIDIEST, LO_UNHOPEFUL_WORK);
}

static lo_ending search(locksmith *l, lo_counts *counts)
{
    lo_play_state *play = l->play;
    lo_price known = play->price;
    l->goal.unhurried = true;
    if (l->guide.chart) /* first, so that a call to wrap up leaves only the ties open */
        LO_TRY(lo_follow_chart(play, l->guide.chart));
    LO_TRY(lo_solve_counts(play, counts));
    if (counts->outcome == LO_COUNTS_FAIL) {
        play->counts_fail = !play->game->has_jammed;
        play->floor = LO_UNREACHABLE;
        return LO_FINISHED;
    }
    lo_guide_init(&l->guide);
    lo_play_raise_floor(play, lo_look_ahead(&l->guide, play->start, counts->net).price);
    LO_TRY(find_shortest(l));
    play->is_first = play->price.presses <= 1;
    bool is_new = play->price.cost < known.cost; /* a line that was given stays as it is */
    return is_new && lo_play_is_settled(play) && !play->is_first && !play->any_will_do
               ? find_tidiest(l)
               : LO_FINISHED;
}

lo_ending lo_play_within_stops(lo_context *ctx, lo_play_state *play, const lo_chart *chart)
{
    const lo_game *game = play->game;
    LO_WORKSPACE(ctx, int32_t, net, game->buttons);
    LO_WORKSPACE(ctx, bool, fixed, game->buttons);
    LO_WORKSPACE(ctx, uint8_t, longest, game->buttons);
    LO_WORKSPACE(ctx, int16_t, drift, game->buttons);
    lo_counts counts = {.net = net, .fixed = fixed, .drift = drift};
    locksmith l = {.play = play};
    lo_searcher searcher = {.ctx = ctx,
                            .goal = &l.goal,
                            .tariff = lo_tariff_of(game->costs, game->buttons),
                            .patience = LO_WORK_NEARBY,
                            .poll_interval = LO_POLL_INTERVAL};
    play->searcher = &searcher;
    l.guide = (lo_guide){game, &counts, chart, searcher.tariff.cheapest, .longest = longest};
    uint64_t states = 0;
    l.fits = lo_chart_fits(game, &states);
    l.budget = l.fits ? LO_LEAST_HUNT + states : LO_UNCHARTED_HUNT;
    lo_ending ending = search(&l, &counts);
    lo_chart_clear(ctx, &l.own_chart);
    return ending;
}
