#include "api/handlers/handlers.h"

#include "api/decode/fields.h"
#include "api/handlers/entries.h"

static bool run_entry(entry_list *list, api_call *call, const cJSON *node,
                      entry_router *route_entry)
{
    static const cJSON no_fields = {.type = cJSON_Object};
    field_values fields;
    const char *path = NULL;
    if (!entry_keep_id(list, call, cJSON_GetObjectItemCaseSensitive(node, "id")) ||
        !read_members(call, node, NULL, ONLY(PATH) | ONLY(BODY) | ONLY(ID), &fields) ||
        !read_string(call, GIVEN(&fields, PATH), &path))
        return false;
    if (!path)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("path"),
                      "each request needs a path, such as \"/v1/grid/solve\"");
    api_handler *handler = route_entry(call, path);
    call->entry = fields.node[FIELD_BODY] ? fields.node[FIELD_BODY] : &no_fields;
    return handler && handler(call);
}

bool answer_batch(api_call *call, entry_router *route_entry)
{
    field_values fields;
    if (!read_fields(call, ONLY(REQUESTS), &fields))
        return false;
    const cJSON *requests = fields.node[FIELD_REQUESTS];
    if (!requests)
        return REFUSE(call, PROBLEM_MISSING_FIELD, AT("requests"), "a batch needs its requests");
    if (!read_array(call, &requests, AT("requests"), "objects, each with \"path\" and \"body\""))
        return false;
    entry_list list;
    bool done =
        entries_open(&list, call, json_length(requests), AT("requests"), "{\"responses\":[");
    for (const cJSON *node = requests->child; done && node; node = node->next) {
        api_call entry;
        put_text(call->out, "{");
        entry_begin(&list, &entry);
        done = entry_end(&list, &entry, run_entry(&list, &entry, node, route_entry));
    }
    return entries_close(&list, done);
}
