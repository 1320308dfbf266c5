/* A carriage return and spaces overwrite the line, which needs no escape sequence and so works on
 * any terminal. */
#include "cli/bar.h"

#include "os/units.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { LINE_SIZE = 200, USUAL_COLUMNS = 80 };

/* A line that wrapped could not be overwritten. */
static size_t usable_columns(void)
{
    struct winsize size = {0};
    bool known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return (size_t)(known ? size.ws_col : USUAL_COLUMNS) - 1;
}

/* Without a proof under way, the bar shows how near the bound has come to the best solution. */
static double share_done(const lo_progress *now)
{
    if (now->fraction >= 0)
        return now->fraction;
    return (double)now->lower_bound / ((double)now->cost + 1);
}

static void describe(const lo_progress *now, double seconds, char line[LINE_SIZE])
{
    static const char full[] = "####################";
    double done = share_done(now);
    char *end = line;
    end += sprintf(end, "[%-20.*s] %.1f s", (int)(done < 1 ? 20 * done : 20), full, seconds);
    if (now->press_count == 0)
        return;
    end += sprintf(end, ", %" PRIu64 " presses", now->press_count);
    if (now->cost != now->press_count)
        end += sprintf(end, " costing %" PRIu64, now->cost);
    sprintf(end, ", bound %" PRIu64 "; Ctrl-C stops", now->lower_bound);
}

void bar_draw(progress_bar *bar, const lo_progress *now, double seconds)
{
    char line[LINE_SIZE];
    describe(now, seconds, line);
    int width = (int)lesser(strlen(line), usable_columns());
    fprintf(stderr, "\r%-*.*s", bar->drawn_width, width, line);
    bar->drawn_width = width;
}

void bar_erase(const progress_bar *bar)
{
    if (bar->drawn_width > 0)
        fprintf(stderr, "\r%*s\r", bar->drawn_width, "");
}
