#ifndef LO_QUESTION_HARDEST_H
#define LO_QUESTION_HARDEST_H

#include "question/maker.h"

/* Makes the level in hand the hardest that is found by the search deadline, or the first with
 * `enough` presses. Its count is proved. In free play only. */
lo_status lo_make_hardest(lo_context *ctx, lo_maker *maker, uint64_t enough, uint64_t *upper_bound);

/* The same for lo_analyze. The caller clears the level, also after a failure. */
lo_status lo_find_hardest(lo_context *ctx, const lo_puzzle *puzzle, lo_level *level,
                          uint64_t *upper_bound);

#endif
