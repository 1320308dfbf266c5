#include "http/cors.h"

#include <regex.h>
#include <string.h>
#include <strings.h>

/* Browsers send scheme://host[:port], so an entry with a path or a wildcard would never match. */
#define ORIGIN "[^, /]+://[][:alnum:]._:[-]+"
#define SEPARATORS ", "

bool cors_varies(const char *setting)
{
    return strcmp(setting, "*") != 0 && strcmp(setting, "none") != 0;
}

bool cors_is_valid(const char *setting)
{
    regex_t list;
    if (regcomp(&list, "^[" SEPARATORS "]*(" ORIGIN "([" SEPARATORS "]+|$))+$",
                REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    bool valid = !cors_varies(setting) || regexec(&list, setting, 0, NULL, 0) == 0;
    regfree(&list);
    return valid;
}

const char *cors_allowed_origin(const char *setting, const char *origin)
{
    if (strcmp(setting, "*") == 0)
        return setting;
    if (!origin || !cors_varies(setting))
        return NULL;
    while (*(setting += strspn(setting, SEPARATORS))) {
        size_t length = strcspn(setting, SEPARATORS);
        if (strlen(origin) == length && strncasecmp(origin, setting, length) == 0)
            return origin;
        setting += length;
    }
    return NULL;
}
