/* The progress of a search, on one line of the terminal that standard error goes to. */
#ifndef SERVER_CLI_BAR_H
#define SERVER_CLI_BAR_H

#include "lightsout.h"

typedef struct {
    int drawn_width;
} progress_bar;

void bar_draw(progress_bar *bar, const lo_progress *now, double seconds);
void bar_erase(const progress_bar *bar);

#endif
