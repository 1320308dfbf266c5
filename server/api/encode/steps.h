/* The buttons of a solution in words, as a player follows them: "plate 3 left ×4". */
#ifndef SERVER_API_ENCODE_STEPS_H
#define SERVER_API_ENCODE_STEPS_H

#include "api/encode/cells.h"

/* Starts with a line end. It says nothing where the marks on a grid tell all. A picture's caption
 * has only the first steps. */
bool say_steps(api_call *call, move_list list, bool in_picture);

#endif
