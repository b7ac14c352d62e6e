/* A lost graphics context. */
#include "director/director.h"

#include "scene/canvas.h"

void coir_director_reset_graphics(coir_director *director)
{
    coir_graphics *graphics = &director->graphics;
    coir_graphics_lose(graphics);
    coir_overlay_drop(director);
    coir_graphics_release(graphics, &director->screen.overlay);

    const coir_node_list *canvases = &director->stage.canvases;
    for (uint32_t i = 0; i < canvases->count; i++) {
        coir_stage_extra(&director->stage, canvases->nodes[i])->canvas->needs_clearing = true;
    }
    coir_graphics_restore(graphics);
}
