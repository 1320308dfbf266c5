#ifndef LO_QUESTION_DIAGRAM_H
#define LO_QUESTION_DIAGRAM_H

#include "engine/engine.h"

/* Clear the diagram even if this fails. */
lo_status lo_diagram_init(lo_context *ctx, lo_diagram *diagram, const lo_system *system);
void lo_diagram_clear(lo_context *ctx, lo_diagram *diagram);

#endif
