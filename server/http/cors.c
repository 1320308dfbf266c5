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

/* Browsers leave out a scheme's own port. */
static size_t without_default_port(const char *origin, size_t length)
{
    const char *port = strncasecmp(origin, "https:", 6) == 0  ? ":443"
                       : strncasecmp(origin, "http:", 5) == 0 ? ":80"
                                                              : "";
    size_t rest = length - strlen(port);
    return strncmp(origin + rest, port, strlen(port)) == 0 ? rest : length;
}

const char *cors_allowed_origin(const char *setting, const char *origin)
{
    if (strcmp(setting, "*") == 0)
        return setting;
    if (!origin || !cors_varies(setting))
        return NULL;
    while (*(setting += strspn(setting, SEPARATORS))) {
        size_t length = strcspn(setting, SEPARATORS);
        size_t own = without_default_port(setting, length);
        if (without_default_port(origin, strlen(origin)) == own &&
            strncasecmp(origin, setting, own) == 0)
            return origin;
        setting += length;
    }
    return NULL;
}
