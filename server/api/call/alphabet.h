/* The characters to which a request gives a meaning, through `on`, `symbols` and `hole`; and the
 * value that `blank` gives to a cell with no character. Or else how `masks` turns numbers into
 * lights. */
#ifndef SERVER_API_CALL_ALPHABET_H
#define SERVER_API_CALL_ALPHABET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint32_t *codes;
    size_t count;
} character_list;

typedef enum { NO_MASKS, MASKS_OF_ROWS, MASK_OF_BOARD } mask_kind;

typedef struct {
    character_list on, symbols, hole;
    bool has_blank;
    unsigned blank;
    mask_kind masks;
} board_alphabet;

/* Where the character stands in the list, or the list's count. */
static inline size_t position_in(character_list list, uint32_t code)
{
    size_t at = 0;
    while (at < list.count && list.codes[at] != code)
        at++;
    return at;
}

static inline bool is_in(character_list list, uint32_t code)
{
    return position_in(list, code) < list.count;
}

static inline bool is_named(const board_alphabet *named, uint32_t code)
{
    return is_in(named->on, code) || is_in(named->symbols, code) || is_in(named->hole, code);
}

/* Whether `symbols` are all digits, as for dials valued 1 to 4. Numbers are then symbols too. */
static inline bool are_numerals(character_list symbols)
{
    size_t at = 0;
    while (at < symbols.count && symbols.codes[at] >= '0' && symbols.codes[at] <= '9')
        at++;
    return at > 0 && at == symbols.count;
}

/* Then rows keep their columns, and short ones are padded. */
static inline bool space_is_a_cell(const board_alphabet *named)
{
    return is_in(named->symbols, ' ') || is_in(named->hole, ' ');
}

#endif
