/* Which web origins may read replies. A setting is "*", "none", or origins between commas. */
#ifndef SERVER_HTTP_CORS_H
#define SERVER_HTTP_CORS_H

#include <stdbool.h>

bool cors_is_valid(const char *setting);

/* The value of Access-Control-Allow-Origin for a request's Origin; either may be NULL. */
const char *cors_allowed_origin(const char *setting, const char *origin);

/* Whether that value depends on the Origin, so that caches must be told. */
bool cors_varies(const char *setting);

#endif
