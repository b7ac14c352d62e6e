/* A fading sheet: a faint colour that is drawn over a kept canvas in every frame, so that trails fade.
 *
 * With eight bits a channel, that stops short. At an alpha of 8, a pixel within 15 levels of the sheet's colour rounds
 * back to what it was, and the trail stays for ever. So now and then each pixel under the sheet is moved one level on, at
 * about the pace that it would have had with no rounding. */
#pragma once

#include "render/list.h"
#include "scene/node_type.h"

typedef struct coir_fading_sheet {
    coir_box box;     /* empty if there is none */
    coir_color color; /* that pixels tend to */
    uint32_t alpha;   /* how far they go in a frame, of 255 */
} coir_fading_sheet;

/* The largest among what the list's last pass has drawn. */
coir_fading_sheet coir_fading_sheet_find(coir_draw_list *list);

/* Adds the operations, if this frame is one for them. If not, it keeps their place, so that what follows stays retained. */
void coir_fading_sheet_settle(coir_render_walk *walk, const coir_fading_sheet *sheet, uint32_t frame);
