/* A lost graphics context. */
#include "director/director.h"

#include "scene/canvas_backup.h"

void coir_director_reset_graphics(coir_director *director)
{
    coir_graphics *graphics = &director->graphics;
    if (graphics->backend->software) {
        coir_canvases_back_up(&director->stage);
    }
    coir_graphics_lose(graphics);
    coir_stage_lose_context(&director->stage);
    coir_graphics_restore(graphics);
}
