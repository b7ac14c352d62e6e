/* What a canvas keeps beside its image. */
#pragma once

#include "scene/stage.h"

#include <coir/canvas.h>

typedef struct coir_canvas {
    coir_canvas_desc desc;
    bool needs_clearing;
    int32_t nesting; /* the canvases above it in this frame, or -1 if it is not to be drawn */
} coir_canvas;

void coir_canvas_free(coir_stage *stage, uint32_t index);

/* Whether any running canvas builds on its last picture, and so must be drawn in every frame. */
bool coir_canvases_keep(const coir_stage *stage);
