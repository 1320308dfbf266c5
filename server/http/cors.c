#include "http/cors.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Moves to the list's next entry and returns its length, which is 0 at the end. */
static size_t next_entry(const char **list)
{
    *list += strspn(*list, ", ");
    return strcspn(*list, ", ");
}

/* Browsers send scheme://host[:port], so an entry with a path or a wildcard would never match. */
static bool is_origin(const char *entry, size_t length)
{
    const char *separator = memmem(entry, length, "://", 3);
    if (!separator || separator == entry || separator + 3 == entry + length)
        return false;
    for (const char *c = separator + 3; c < entry + length; c++)
        if (!isalnum((unsigned char)*c) && !strchr(".-_:[]", *c))
            return false;
    return true;
}

bool cors_varies(const char *setting)
{
    return strcmp(setting, "*") != 0 && strcmp(setting, "none") != 0;
}

bool cors_is_valid(const char *setting)
{
    if (!cors_varies(setting))
        return true;
    size_t entries = 0;
    for (size_t length; (length = next_entry(&setting)) > 0; setting += length, entries++)
        if (!is_origin(setting, length))
            return false;
    return entries > 0;
}

const char *cors_allowed_origin(const char *setting, const char *origin)
{
    if (strcmp(setting, "*") == 0)
        return setting;
    if (!origin || !cors_varies(setting))
        return NULL;
    for (size_t length; (length = next_entry(&setting)) > 0; setting += length)
        if (strlen(origin) == length && strncasecmp(origin, setting, length) == 0)
            return origin;
    return NULL;
}
