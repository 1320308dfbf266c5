#include "api/family/tiles.h"

#include "api/decode/maps.h"
#include "api/decode/text/cells.h"
#include "api/encode/cells.h"

static const char *const pattern_names[] = {"plus", "x", "square", "row_column", NULL};
/* Past the patterns, in the order of lo_tile_role. */
static const char *const tile_names[] = {"plus", "x",      "square", "row_column",
                                         "hole", "locked", NULL};

static bool read_offsets(api_call *call, const cJSON *node, place where, lo_tile *tile)
{
    if (!read_array(call, &node, where, "offsets"))
        return false;
    size_t count = json_length(node), i = 0;
    int64_t(*pairs)[2] = arena_alloc(&call->memory, count * sizeof(int64_t[3]));
    if (!allocated(call, pairs))
        return false;
    int64_t *steps = (int64_t *)(pairs + count);
    *tile = (lo_tile){.pattern = LO_OFFSETS, .offsets = {(const int64_t(*)[2])pairs, count}};
    for (const cJSON *item = node->child; item; item = item->next, i++) {
        const cJSON *offset = item;
        if (!read_array(call, &offset, place_within(where, i), "two or three numbers"))
            return false;
        size_t length = json_length(offset), at = 0;
        if (length != 2 && length != 3)
            return REFUSE_VALUE(call, place_within(where, i),
                                "expected [down, right] or [down, right, step]");
        steps[i] = 1;
        for (const cJSON *number = offset->child; number; number = number->next, at++)
            if (!read_integer(call, number, place_within(place_within(where, i), at),
                              at < 2 ? &pairs[i][at] : &steps[i]))
                return false;
        tile->steps = steps[i] != 1 ? steps : tile->steps;
    }
    return true;
}

bool read_pattern(api_call *call, const cJSON *node, place where, bool in_legend, lo_tile *tile)
{
    unsigned name = LO_PLUS;
    if (node && json_is_array(call, node))
        return read_offsets(call, node, where, tile);
    bool read = read_choice(call, node, where, in_legend ? tile_names : pattern_names, &name);
    *tile =
        name < LO_OFFSETS ? (lo_tile){.pattern = name} : (lo_tile){.role = name - LO_ROW_COLUMN};
    return read;
}

void write_pattern(output *out, const lo_tile *tile)
{
    if (tile->pattern == LO_OFFSETS)
        write_offsets(out, &tile->offsets, tile->steps);
    else
        put_string(out, "", tile_names[tile->role ? LO_ROW_COLUMN + tile->role : tile->pattern]);
}

static bool read_legend(api_call *call, const cJSON *node, place where, lo_grid *grid,
                        uint32_t codes[LO_MAX_LEGEND])
{
    if (!json_is(node, cJSON_Object))
        return REFUSE_VALUE(call, where,
                            "expected an object, such as {\"*\":\"square\",\"_\":\"hole\"}");
    size_t count = json_length(node);
    if (count > LO_MAX_LEGEND)
        return REFUSE_OVER(call, LO_MAX_LEGEND, count, PROBLEM_PUZZLE_TOO_LARGE, where,
                           "the legend has too many tiles");
    lo_tile *tiles = arena_alloc(&call->memory, count * sizeof *tiles);
    grid->legend = tiles;
    if (!allocated(call, tiles))
        return false;
    for (const cJSON *entry = node->child; entry; entry = entry->next, grid->legend_count++) {
        char path[sizeof call->problem.pointer];
        place own = place_of_key(path, where.field, entry->string);
        span key = span_of(entry->string);
        uint32_t code = codes[grid->legend_count] = span_size(key) ? take_character(&key) : 0;
        if (code < ' ' || span_size(key))
            return REFUSE_VALUE(call, own, "each key must be one character that can be printed");
        if (is_in((character_list){codes, grid->legend_count}, code))
            return REFUSE(call, PROBLEM_DUPLICATE_FIELD, own, "this tile is given twice");
        if (!read_pattern(call, entry, own, true, &tiles[grid->legend_count]))
            return false;
        tiles[grid->legend_count].name = entry->string;
    }
    return true;
}

static bool read_tile_row(api_call *call, map_row row, place where, character_list legend,
                          uint64_t *cols, output *tiles)
{
    if (row.array || span_size(row.text) == 0)
        return REFUSE_VALUE(call, where, "expected a string with a character for each cell");
    size_t before = tiles->size;
    while (span_size(row.text)) {
        size_t at = position_in(legend, take_character(&row.text));
        put_bytes(tiles, &(char){(char)(at < legend.count ? at + 1 : 0)}, 1);
        if (tiles->size > LO_MAX_GRID_CELLS)
            return REFUSE_OVER(call, LO_MAX_GRID_CELLS, 0, PROBLEM_PUZZLE_TOO_LARGE,
                               AT(where.field), "the grid has too many cells for tiles");
    }
    *cols = *cols ? *cols : tiles->size - before;
    return succeeded(call, tiles->failed ? LO_NO_MEMORY : LO_OK) &&
           (tiles->size - before == *cols ||
            refuse_map_row(call, where, tiles->size - before, *cols));
}

bool read_tiles(api_call *call, const field_values *fields, lo_shape *shape)
{
    lo_grid *grid = &shape->grid;
    bool has_tiles = fields->node[FIELD_TILES], has_legend = fields->node[FIELD_LEGEND];
    if (!has_tiles || !has_legend)
        return has_tiles == has_legend ||
               REFUSE(call, PROBLEM_MISSING_FIELD, AT(has_tiles ? "legend" : "tiles"),
                      "\"tiles\" and \"legend\" need each other");
    uint32_t codes[LO_MAX_LEGEND];
    map_row *rows = NULL;
    place where = {"tiles", .board_axes = 2};
    output tiles = {.ctx = call->ctx};
    size_t count = 0;
    bool read = read_legend(call, GIVEN(fields, LEGEND), grid, codes) &&
                read_map_rows(call, fields->node[FIELD_TILES], where, grid->rows, &rows, &count);
    for (size_t row = 0; read && row < count; row++)
        read = read_tile_row(call, rows[row], place_within(where, row),
                             (character_list){codes, grid->legend_count}, &grid->cols, &tiles);
    grid->rows = count;
    return (grid->tiles = keep_output(call, &tiles, read)) != NULL;
}

/* A character that the legend does not have, and that JSON takes as it is. */
static char plain_tile(const lo_grid *grid)
{
    uint32_t codes[LO_MAX_LEGEND];
    for (size_t i = 0; i < grid->legend_count; i++)
        codes[i] =
            take_character(&(span){grid->legend[i].name, strchr(grid->legend[i].name, '\0')});
    char plain = '.';
    while (plain == '\\' || is_in((character_list){codes, grid->legend_count}, (uint32_t)plain))
        plain++;
    return plain;
}

void write_tiles(output *out, const lo_grid *grid)
{
    const char plain[] = {plain_tile(grid), '\0'};
    for (size_t row = 0; row < grid->rows; row++) {
        put_text(out, row ? "\",\"" : ",\"tiles\":[\"");
        for (size_t col = 0; col < grid->cols; col++) {
            uint8_t number = grid->tiles[row * grid->cols + col];
            const char *name = number ? grid->legend[number - 1].name : plain;
            put_text(out, *name == '"' || *name == '\\' ? "\\" : "");
            put_text(out, name);
        }
    }
    put_text(out, "\"],\"legend\":{");
    for (size_t i = 0; i < grid->legend_count; i++) {
        put_string(out, i ? "," : "", grid->legend[i].name);
        put_text(out, ":");
        write_pattern(out, &grid->legend[i]);
    }
    put_text(out, "}");
}
