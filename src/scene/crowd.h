/* A crowd: what a very large family remembers between frames, so that it costs what changed or what is in view.
 *
 * While most of it is out of view, a sieve picks the children to look at. While most is in view and the view
 * stands still, its runs of sprites stay where they are in the draw list, one quad for each child, and a
 * change to a child rewrites that quad. Both are kept up from the stage's list of touched nodes. When that
 * overflows, so much has changed that it is quicker to forget them and paint every child. */
#pragma once

#include "scene/paint.h"

enum {
    COIR_CROWD_SIZE = 1024
};

void coir_crowd_free(coir_crowd *crowd);

/* For family.c. A crowd is upset when its children have changed places. */
void coir_crowd_upset(coir_crowd *crowd);
void coir_crowd_lose(coir_stage *stage, coir_crowd *crowd, uint32_t place);

/* Takes in the changes to touched nodes, while the last list still stands. */
void coir_crowds_catch_up(coir_stage *stage);

/* These two bracket the painting of a large family, whose level may be given fewer children, or a crowd. */
void coir_crowd_enter(coir_painter *painter, coir_paint_level *level);
void coir_crowd_leave(const coir_painter *painter, const coir_paint_level *level);

/* As coir_paint_run, for a top level that is `keeping`. */
void coir_crowd_paint_run(coir_painter *painter);
