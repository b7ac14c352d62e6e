/* Where an image's pixels are, on its sheet and within its own rectangle.
 *
 * A packer trims the clear border off a sprite frame, and may turn what is left. Both come down to one
 * transform of the unit square, so a whole image, a grid's cell and an atlas's sprite frame become a quad
 * by the same few multiplications, with no branch. */
#pragma once

#include "base/transform.h"
#include "render/list.h"

typedef struct coir_sprite_frame {
    /* A quad's edges and corner, in shares of the image's rectangle from its top left. The edge `x` runs
     * along the sheet's rows, so in a rotated sprite frame it points down. Neither edge points up or left. */
    coir_transform place;
    coir_vec2 uv_from, uv_to;
} coir_sprite_frame;

static inline coir_sprite_frame coir_sprite_frame_whole(void)
{
    return (coir_sprite_frame){.place = {.x = {1, 0}, .y = {0, 1}}, .uv_to = {1, 1}};
}

/* The bits that it adds to a style. */
static inline uint32_t coir_sprite_frame_style(const coir_sprite_frame *sprite_frame)
{
    return sprite_frame->place.x.y != 0 ? COIR_STYLE_ROTATED : 0;
}

/* Fills in all of a quad but its colour and slot. `area` takes the image's whole rectangle to pixels: its
 * `x` is the top edge, its `y` the left edge going down, and its `origin` the top left corner. */
static inline void coir_sprite_frame_to_quad(const coir_sprite_frame *sprite_frame, const coir_transform *area,
                                             coir_quad *quad)
{
    coir_transform place = coir_transform_combine(area, &sprite_frame->place);
    quad->corner = place.origin;
    quad->across = place.x;
    quad->down = place.y;
    quad->uv_from = sprite_frame->uv_from;
    quad->uv_to = sprite_frame->uv_to;
}

/* Whether it fills its rectangle, the right way up. */
bool coir_sprite_frame_plain(const coir_sprite_frame *sprite_frame);

/* Whether it reaches outside its rectangle, as one whose offset was edited may. */
bool coir_sprite_frame_spills(const coir_sprite_frame *sprite_frame);

/* The sprite frame of a part of the image. `window` is in shares of its rectangle, and has an area. */
coir_sprite_frame coir_sprite_frame_crop(const coir_sprite_frame *sprite_frame, coir_rect window);
