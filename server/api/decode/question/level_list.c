#include "api/decode/question/level_list.h"

#include "api/decode/question/notation.h"

bool read_levels(api_call *call, question *asked, level_source source, output *levels)
{
    board_draft draft;
    field_id cols = call->family->cols.field;
    const cJSON *width = asked->fields.node[cols];
    if (!read_notation(call, asked, &draft) ||
        !read_count(call, GIVEN(&asked->fields, ROWS), 1, &draft.rows))
        return false;
    if (width && json_is(width, cJSON_Array)) /* of the lights' names */
        draft.cols = json_length(width);
    else if (!read_count(call, width, AT(field_names[cols]), 1, &draft.cols))
        return false;
    return find_levels(call, source, &draft, levels);
}
