/* A retained batch: what a very large child list remembers between frames, so that it costs what changed or what is in view.
 *
 * While most of it is out of view, a culling grid picks the children to look at. While most is in view and the view
 * stands still, its runs of sprites stay where they are in the draw list, one quad for each child, and a
 * change to a child rewrites that quad. Both are kept up to date from the stage's list of touched nodes. When that
 * overflows, so much has changed that it is quicker to forget them and draw every child. */
#pragma once

#include "scene/render_walk.h"

enum {
    COIR_RETAINED_BATCH_SIZE = 1024
};

void coir_retained_batch_free(coir_retained_batch *retained);

/* For children.c. A retained batch is invalid when its children have changed places. */
void coir_retained_batch_invalidate(coir_retained_batch *retained);
void coir_retained_batch_lose(coir_stage *stage, coir_retained_batch *retained, uint32_t place);

/* Applies the changes to touched nodes, before the last list is overwritten. */
void coir_retained_batches_catch_up(coir_stage *stage);

/* These two bracket the drawing of a large child list, whose level may be given fewer children, or a retained batch. */
void coir_retained_batch_enter(coir_render_walk *walk, coir_walk_level *level);
void coir_retained_batch_leave(const coir_render_walk *walk, const coir_walk_level *level);

/* As coir_draw_run, for a top level that is `keeping`. */
void coir_retained_batch_draw_run(coir_render_walk *walk);
