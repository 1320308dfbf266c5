#ifndef LO_QUESTION_GENERATE_H
#define LO_QUESTION_GENERATE_H

#include "question/maker.h"

/* One level, of the order's own press count if it is exact. The caller clears it, also on failure.
 */
lo_status lo_make_level(lo_context *ctx, lo_maker *maker, const lo_order *order, bool skip_search,
                        lo_level *level);

#endif
