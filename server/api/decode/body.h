/* A request's bytes as text. */
#ifndef SERVER_API_DECODE_BODY_H
#define SERVER_API_DECODE_BODY_H

#include "api/call/call.h"

/* Sets the call's text from the request's body, which may be UTF-8, UTF-16 with a byte order mark,
 * or Latin-1. JSON is never Latin-1: its scan reports the first byte that is not UTF-8. */
bool decode_body(api_call *call);

/* What a text looks like. A NUL must follow it. */
bool starts_as_json(span text); /* with a brace or a bracket */
bool is_one_string(span text);
bool hides_object(span text); /* under a fence or a comment */

#endif
