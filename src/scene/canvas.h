/* What a canvas keeps beside its image. */
#pragma once

#include "scene/canvas_backup.h"
#include "scene/fading_sheet.h"
#include "scene/stage.h"

#include <coir/canvas.h>

typedef struct coir_canvas {
    coir_canvas_desc desc;
    bool needs_clearing;
    uint32_t clears; /* by the game */
    int32_t nesting; /* the canvases above it in this frame, or -1 if it is not to be drawn */
    coir_canvas_backup backup;
    coir_fading_sheet sheet; /* in its last frame */
    uint32_t frames;         /* that it has been drawn in since it was cleared */
} coir_canvas;

static inline coir_canvas *coir_canvas_of(const coir_stage *stage, uint32_t index)
{
    return (coir_canvas *)coir_stage_state(stage, index);
}

/* The size of its texture in pixels, in a view with this scale. */
coir_vec2 coir_canvas_pixels(const coir_stage *stage, uint32_t index, coir_vec2 view_scale);

/* From the space of its children to a texture of that size. */
coir_transform coir_canvas_space(const coir_node_props *props, coir_vec2 pixels);

/* Whether any running canvas keeps its pixels, and so must be drawn in every frame. */
bool coir_canvases_keep(const coir_stage *stage);
