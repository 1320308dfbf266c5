#include "api/decode/maps.h"

#include "api/decode/text/cells.h"

#include <inttypes.h>

static span take_row(span *text, bool slashes)
{
    const char *slash = slashes ? memchr(text->start, '/', span_size(*text)) : NULL;
    if (!slash)
        return take_line(text);
    span row = {text->start, slash};
    text->start = slash + 1;
    return row;
}

/* Counts the rows, and unless `rows` is NULL writes them too. */
static size_t split_text(span text, map_row *rows)
{
    while (span_size(text) && (text.end[-1] == '\n' || text.end[-1] == '\r'))
        text.end--;
    bool slashes =
        !memchr(text.start, '\n', span_size(text)) && !memchr(text.start, '\r', span_size(text));
    size_t count = 0;
    for (; span_size(text); count++) {
        span row = take_row(&text, slashes);
        if (rows)
            rows[count] = (map_row){.text = row};
    }
    return count;
}

static bool read_map_row(api_call *call, const cJSON *node, place where, map_row *row)
{
    *row = (map_row){0};
    if (json_text(call, node, &row->text))
        return true;
    row->array = node;
    return json_is_array(call, node) || REFUSE_VALUE(call, where, "expected a row");
}

bool read_map_rows(api_call *call, const cJSON *node, place where, uint64_t wanted, map_row **rows,
                   size_t *count)
{
    span text = {0};
    bool flat = call->family->flat, is_text = !flat && json_text(call, node, &text);
    if (!flat && !is_text && !read_array(call, &node, where, "rows"))
        return false;
    *count = flat ? 1 : is_text ? split_text(text, NULL) : json_length(node);
    if (*count == 0 || *count > LO_MAX_CLASSIC_SIDE)
        return REFUSE_VALUE(call, where, "expected from 1 to %d rows", LO_MAX_CLASSIC_SIDE);
    if (wanted && *count != wanted)
        return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, where,
                      "the puzzle has %" PRIu64 " rows, but this has %zu", wanted, *count);
    if (!allocated(call, *rows = arena_alloc(&call->memory, *count * sizeof **rows)))
        return false;
    if (flat || is_text)
        return flat ? read_map_row(call, node, where, *rows) : split_text(text, *rows) > 0;
    size_t row = 0;
    for (const cJSON *item = node->child; item; item = item->next, row++)
        if (!read_map_row(call, item, place_within(where, row), &(*rows)[row]))
            return false;
    return true;
}

bool list_text_rows(api_call *call, const cJSON **node, place where)
{
    span text = {0};
    if (!json_text(call, *node, &text))
        return true;
    size_t count = split_text(text, NULL), listed = 0;
    if (count > MAX_JSON_VALUES)
        return REFUSE_VALUE(call, where, "there are too many rows");
    map_row *rows = arena_alloc(&call->memory, count * sizeof *rows);
    cJSON *array = rows ? arena_alloc(&call->memory, (1 + count) * sizeof *array) : NULL;
    char *copy = array ? arena_alloc(&call->memory, span_size(text) + 1) : NULL;
    if (!allocated(call, copy))
        return false;
    split_text(text, rows);
    *array = (cJSON){.type = cJSON_Array};
    for (const map_row *row = rows; row < rows + count; row++) {
        if (span_size(trimmed(row->text)) == 0 &&
            !memchr(row->text.start, '\t', span_size(row->text)))
            continue;
        *(listed ? &array[listed].next : &array->child) = &array[listed + 1];
        array[++listed] = (cJSON){.type = cJSON_String, .valuestring = copy};
        copy = mempcpy(copy, row->text.start, span_size(row->text));
        *copy++ = '\0';
    }
    *node = array;
    return true;
}

bool refuse_map_row(api_call *call, place row, size_t cells, uint64_t wanted)
{
    return REFUSE(call, PROBLEM_CONFLICTING_FIELDS, row,
                  "the puzzle needs %" PRIu64 " here, but there are %zu", wanted, cells);
}

static bool put_cost(api_call *call, output *costs, bool is_number, double cost, place where)
{
    if (!is_number || !(cost >= 0 && cost <= LO_MAX_PRESS_COST) || cost != (uint32_t)cost)
        return REFUSE_VALUE(call, where, "a cost is a whole number from 0 to %d",
                            LO_MAX_PRESS_COST);
    put_bytes(costs, (const char *)&(uint32_t){(uint32_t)cost}, sizeof(uint32_t));
    return costs->size % (1 << 18) || may_continue(call);
}

static bool read_cost_row(api_call *call, map_row row, place where, size_t cols, output *costs)
{
    size_t col = 0;
    bool read = true;
    for (const char *at = row.array ? folded_text(call, row.array) : NULL; read && at && *at != ']';
         at++)
        read =
            !is_digit_at(at) || put_cost(call, costs, true, *at - '0', place_within(where, col++));
    for (const cJSON *item = row.array ? row.array->child : NULL; read && item; item = item->next)
        read = put_cost(call, costs, json_is(item, cJSON_Number), item->valuedouble,
                        place_within(where, col++));
    if (!row.array) {
        cell_reader reader = cells_of(row.text, cols == 1 ? SPLIT_NEVER : SPLIT_LONE_WORD);
        for (cell next; read && next_cell(&reader, &next);)
            read = put_cost(call, costs, next.kind == CELL_NUMBER, next.value,
                            place_within(where, col++));
    }
    return read && (col == cols || refuse_map_row(call, where, col, cols));
}

/* The costs are gathered as they come, so that a short request cannot claim a huge board's memory.
 */
bool read_costs(api_call *call, const cJSON *node, place where, const lo_layout *layout,
                const uint32_t **costs)
{
    map_row *rows = NULL;
    size_t count = 0;
    output found = {.ctx = call->ctx};
    where.board_axes = call->family->flat ? 1 : 2;
    bool read = read_map_rows(call, node, where, layout->rows, &rows, &count);
    for (size_t row = 0; read && row < count; row++)
        read = read_cost_row(call, rows[row], call->family->flat ? where : place_within(where, row),
                             layout->buttons_per_row, &found);
    return (*costs = keep_output(call, &found, read)) != NULL;
}
