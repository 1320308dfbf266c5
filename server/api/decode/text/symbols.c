#include "api/decode/text/symbols.h"

#include <string.h>

symbol_survey survey_begin(const char *on)
{
    if (!on)
        return (symbol_survey){0};
    return (symbol_survey){.on = {on, on + strlen(on)},
                           .digits_are_symbols = strpbrk(on, "0123456789") != NULL};
}

static bool is_number(const symbol_survey *survey, const cell *seen)
{
    return seen->kind == CELL_NUMBER && (!survey->digits_are_symbols || seen->value > 9);
}

static uint32_t code_of(const cell *seen)
{
    return seen->kind == CELL_NUMBER ? '0' + seen->value : seen->value;
}

static bool is_named_lit(const symbol_survey *survey, uint32_t code)
{
    for (span on = survey->on; on.start != on.end;)
        if (take_character(&on) == code)
            return true;
    return false;
}

static size_t index_of(const symbol_survey *survey, uint32_t code)
{
    size_t i = 0;
    while (i < survey->distinct && code_of(&survey->symbols[i].first) != code)
        i++;
    return i;
}

void survey_cell(symbol_survey *survey, const cell *seen, size_t row, size_t col)
{
    symbol_use *use = seen->value ? &survey->others : &survey->zeros;
    if (!is_number(survey, seen)) {
        if (is_named_lit(survey, code_of(seen))) {
            survey->lit++;
            return;
        }
        size_t i = index_of(survey, code_of(seen));
        if (i == MOST_SYMBOLS)
            return;
        survey->distinct += i == survey->distinct;
        use = &survey->symbols[i];
    }
    if (use->count++ == 0)
        *use = (symbol_use){1, *seen, row, col};
}

static size_t uses(const symbol_survey *survey, uint32_t code)
{
    return index_of(survey, code) < survey->distinct;
}

/* A slip is rarer than what it stands among. Numbers count together. */
static const symbol_use *rarest(const symbol_survey *survey)
{
    const symbol_use *found = survey->zeros.count ? &survey->zeros : &survey->others;
    size_t numbers = survey->zeros.count + survey->others.count;
    size_t least = numbers ? numbers : SIZE_MAX;
    for (size_t i = 0; i < survey->distinct; i++)
        if (survey->symbols[i].count <= least) {
            found = &survey->symbols[i];
            least = found->count;
        }
    return found;
}

const symbol_use *survey_fault(const symbol_survey *survey, bool *ambiguous)
{
    size_t distinct = survey->distinct, zeros = survey->zeros.count, others = survey->others.count;
    *ambiguous = false;
    if (distinct == 0 && survey->lit == 0)
        return NULL;
    if (survey->on.start) {
        if (others)
            return distinct && !survey->lit ? rarest(survey) : &survey->others;
        return distinct + (zeros > 0) <= 1 ? NULL : rarest(survey);
    }
    bool numbers = zeros || others;
    bool dotted = uses(survey, '.') && (numbers ? distinct == 1 && !zeros : distinct <= 2);
    bool signs = !numbers && uses(survey, '+') + uses(survey, '-') == distinct;
    if (dotted || signs)
        return NULL;
    *ambiguous = !others && distinct + (zeros > 0) <= 2 && (!zeros || uses(survey, '.'));
    return *ambiguous ? &survey->symbols[0] : rarest(survey);
}

unsigned cell_meaning(const symbol_survey *survey, const cell *seen)
{
    if (is_number(survey, seen))
        return seen->value;
    if (survey->on.start)
        return is_named_lit(survey, code_of(seen));
    return seen->value != (uses(survey, '.') ? '.' : '-');
}
