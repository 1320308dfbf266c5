#include "api/encode/replies.h"

#include "api/encode/cells.h"
#include "api/encode/members.h"

static void open_reply(api_call *call, const reply_form *form)
{
    call->family->write_size(call->out, &form->puzzle->shape);
    if (call->naming.lights.count)
        write_names(call->out, ",\"light_names\":", &call->naming.lights);
    if (call->naming.buttons.count)
        write_names(call->out, ",\"button_names\":", &call->naming.buttons);
}

static bool write_named_board(api_call *call, const char *prefix, const lo_board *board,
                              const reply_form *form)
{
    put_text(call->out, prefix);
    return write_board(call, board, form->format);
}

/* A solution, as solve and generate give it. Without a verdict there is none, and all is null. */
typedef struct {
    const lo_board *presses;
    uint64_t count, cost;
    const lo_minimality *minimality;
    const lo_pair_list *in_order;
    const int8_t *turns;
} way;

static void write_unless_null(output *out, const char *prefix, bool exists, uint64_t number)
{
    put_text(out, prefix);
    if (exists)
        put_number(out, "", number);
    else
        put_text(out, "null");
}

static bool write_presses(api_call *call, const reply_form *form, way found)
{
    const lo_shape *shape = &form->puzzle->shape;
    if (!write_named_board(call, ",\"presses\":", found.presses, form))
        return false;
    write_unless_null(call->out, ",\"press_count\":", found.minimality, found.count);
    if (shape->costs)
        write_unless_null(call->out, ",\"cost\":", found.minimality, found.cost);
    write_minimality(call, found.minimality);
    bool ordered = lo_order_matters(shape);
    return (!ordered && !form->as_moves) ||
           write_moves(call, "", form->layout,
                       (move_list){shape, ordered ? found.in_order : NULL, found.turns,
                                   found.presses, found.count});
}

static const char *blame_for(const lo_solution *found)
{
    return found->solvable ? "null" : found->only_order_lacks ? "\"stops\"" : "\"counts\"";
}

static bool write_look_up(api_call *call, const reply_form *form, const lo_board *left_over,
                          const lo_board *top_row)
{
    put_text(call->out, "\"left_over\":");
    if (!write_row(call, left_over, form->format))
        return false;
    put_text(call->out, ",\"top_row\":");
    return write_row(call, top_row, form->format);
}

static bool write_chase(api_call *call, const reply_form *form, const lo_chase *chase)
{
    if (!write_named_board(call, ",\"chase\":{\"first_pass\":", &chase->first_pass, form))
        return false;
    put_text(call->out, ",");
    bool written = write_look_up(call, form, &chase->left_over, &chase->top_row) &&
                   write_named_board(call, ",\"second_pass\":", &chase->second_pass, form);
    put_text(call->out, "}");
    return written;
}

static bool write_chase_table(api_call *call, const reply_form *form, const lo_analysis *found)
{
    for (size_t i = 0; i < found->left_overs.count; i++) {
        put_text(call->out, i ? "},{" : ",\"chase_table\":[{");
        if (!write_look_up(call, form, &found->left_overs.boards[i], &found->top_rows.boards[i]))
            return false;
    }
    put_text(call->out, "}]");
    return true;
}

static bool write_nearest(api_call *call, const reply_form *form, const lo_nearest *nearest)
{
    put_text(call->out, ",\"nearest\":");
    if (!nearest) {
        put_text(call->out, "null");
        return true;
    }
    put_number(call->out, "{\"wrong_lights\":", nearest->wrong_lights);
    write_bound(call->out, &nearest->minimality);
    bool written = write_named_board(call, ",\"presses\":", &nearest->presses, form) &&
                   write_named_board(call, ",\"result\":", &nearest->result, form) &&
                   write_named_board(call, ",\"repaired\":", &nearest->repaired, form);
    put_text(call->out, "}");
    return written;
}

/* The puzzle, in the densest format that suits it, and the fields that shape its reply. */
static bool write_request(api_call *call, const reply_form *form)
{
    output *out = call->out;
    const lo_options *options = form->options;
    board_format densest = FORMAT_PACKED;
    while (!format_suits(densest, call->family, form->puzzle->shape.states))
        densest--;
    if (!write_puzzle(call, form->puzzle, form->layout, form->puzzle->start, densest))
        return false;
    put_string(out, ",\"format\":", format_names[form->format]);
    put_text(out, form->as_moves ? ",\"moves\":true" : "");
    put_text(out, options->explain ? ",\"explain\":true" : "");
    put_text(out, options->nearest ? ",\"nearest\":true" : "");
    put_text(out, options->chase ? ",\"chase\":true" : "");
    put_text(out, options->count_shortest ? ",\"count_shortest\":true" : "");
    if (form->lists_solutions)
        put_number(out, ",\"max_solutions\":", options->max_solutions);
    put_text(out, "}");
    return true;
}

static bool write_part(api_call *call, const reply_form *form, const lo_solution *found)
{
    output *out = call->out;
    put_number(out, ",\"part\":{\"index\":", form->options->part.index);
    put_number(out, ",\"count\":", form->options->part.count);
    put_flag(out, ",\"done\":", lo_part_is_done(found));
    if (found->part_ties_open)
        put_text(out, ",\"ties_open\":true");
    put_string(out, ",\"release\":\"" LO_VERSION "\",\"family\":", call->family->name);
    put_number(out, ",\"time_limit_ms\":", form->time_limit_ms);
    put_text(out, ",\"request\":");
    bool written = write_request(call, form);
    put_text(out, "}");
    return written;
}

static void write_merge_facts(output *out, const merge_facts *merged)
{
    put_text(out, ",\"missing_parts\":[");
    for (size_t i = 0; i < merged->missing_count; i++)
        put_number(out, i ? "," : "", merged->missing[i]);
    put_number(out, "],\"merged\":{\"parts\":", merged->parts);
    put_text(out, ",\"presses\":\"replayed\",\"bounds\":\"trusted\"}");
}

static bool write_solution(api_call *call, const reply_form *form, const lo_solution *found)
{
    output *out = call->out;
    open_reply(call, form);
    put_flag(out, ",\"solvable\":", found->solvable);
    if (!write_presses(call, form,
                       (way){&found->presses, found->press_count, found->cost,
                             found->solvable ? &found->minimality : NULL, &found->moves,
                             found->turns}))
        return false;
    call->report->verdicts.unsolvable += !found->solvable;
    if (form->puzzle->shape.stops)
        put_format(out, ",\"blame\":%s", blame_for(found));
    write_rank(out, &found->rank);
    write_count(out, ",\"solutions\":", &found->solutions);
    write_count(out, ",\"reachable_states\":", &found->reachable_states);
    if (!write_named_board(call, ",\"certificate\":", &found->certificate, form))
        return false;
    if (form->options->count_shortest)
        write_written_count(out, ",\"shortest_solutions\":", &found->shortest_solutions);
    if (found->explanation)
        put_string(out, ",\"explanation\":", found->explanation);
    if (form->options->nearest && !write_nearest(call, form, found->nearest))
        return false;
    if (found->chase && !write_chase(call, form, found->chase))
        return false;
    if (form->options->part.count && !write_part(call, form, found))
        return false;
    if (form->merged)
        write_merge_facts(out, form->merged);
    if (!form->lists_solutions)
        return true;
    put_flag(out, ",\"all_solutions_proved\":", found->all_solutions_proved);
    put_text(out, ",\"all_solutions\":");
    return write_board_list(call, &found->all_solutions, form->format);
}

static bool write_verification(api_call *call, const reply_form *form, const lo_verification *found)
{
    output *out = call->out;
    open_reply(call, form);
    put_flag(out, ",\"solves\":", found->solves);
    if (!write_named_board(call, ",\"result\":", &found->result, form))
        return false;
    put_number(out, ",\"press_count\":", found->press_count);
    if (form->puzzle->shape.costs)
        put_number(out, ",\"cost\":", found->cost);
    write_minimality(call, found->solves ? &found->minimality : NULL);
    if (lo_order_matters(&form->puzzle->shape)) {
        write_unless_null(out, ",\"illegal_move\":", found->illegal, found->illegal_move);
        if (!write_moves(call, "shorter_", form->layout,
                         (move_list){&form->puzzle->shape, &found->shorter_moves,
                                     .turns = found->shorter_turns}))
            return false;
    }
    return write_named_board(call, ",\"shorter\":", &found->shorter, form);
}

static bool write_distances(api_call *call, const lo_analysis *found)
{
    size_t size = 0;
    for (size_t i = 0; i < found->distance_count; i++)
        size += strlen(found->exact_distances[i]) + 3;
    if (!reply_has_room(call, size, AT("distances"), "ask about a smaller shape"))
        return false;
    call->spent += size;
    for (size_t i = 0; i < found->distance_count; i++) {
        put_text(call->out, i ? "\",\"" : ",\"distances\":[\"");
        put_text(call->out, found->exact_distances[i]);
    }
    put_text(call->out, "\"]");
    return true;
}

static bool write_hardest(api_call *call, const reply_form *form, const lo_analysis *found)
{
    put_number(call->out, ",\"hardest\":{\"press_count\":", found->hardest.press_count);
    put_number(call->out, ",\"upper_bound\":", found->upper_bound);
    put_text(call->out, ",\"puzzle\":");
    bool written = write_puzzle(call, form->puzzle, form->layout,
                                (lo_lights){.board = &found->hardest.start}, form->format);
    put_text(call->out, "}}");
    return written;
}

static bool write_whole_analysis(api_call *call, const reply_form *form, const lo_analysis *found)
{
    const lo_options *options = form->options;
    open_reply(call, form);
    write_analysis(call->out, found, lo_order_matters(&form->puzzle->shape));
    if (found->explanation)
        put_string(call->out, ",\"explanation\":", found->explanation);
    if ((options->distances && !write_distances(call, found)) ||
        (options->diagram && !write_diagram(call, &found->diagram)) ||
        (options->chase && !write_chase_table(call, form, found)) ||
        (options->hardest && !write_hardest(call, form, found)))
        return false;
    if (options->quiet_patterns)
        put_text(call->out, ",\"quiet_patterns\":");
    return !options->quiet_patterns || write_board_list(call, &found->quiet_patterns, form->format);
}

static bool write_level(api_call *call, const reply_form *form, const lo_level *level,
                        const char *seed)
{
    put_text(call->out, "{\"puzzle\":");
    if (!write_puzzle(call, form->puzzle, form->layout, (lo_lights){.board = &level->start},
                      form->format))
        return false;
    put_string(call->out, "},\"seed\":", seed);
    return write_presses(call, form,
                         (way){&level->presses, level->press_count, level->cost, &level->minimality,
                               &level->moves, level->turns});
}

/* Each level repeats the rules, so all that it writes counts against the reply's room. */
static bool write_pack(api_call *call, const reply_form *form, const lo_pack *pack,
                       const char *seed)
{
    size_t before = call->out->size;
    put_string(call->out, "{\"seed\":", seed);
    for (size_t i = 0; i < pack->count; i++) {
        call->spent = 0;
        if (!reply_has_room(call, call->out->size - before, AT("count"), "ask for fewer levels") ||
            !may_continue(call))
            return false;
        put_text(call->out, i ? "}," : ",\"levels\":[");
        if (!write_level(call, form, &pack->levels[i], pack->seeds[i]))
            return false;
    }
    put_text(call->out, "}]");
    call->spent = call->out->size - before;
    return true;
}

const reply_writer json_writer = {write_solution, write_verification, write_whole_analysis,
                                  write_level, write_pack};
