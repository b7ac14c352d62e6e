/* Sprites and rectangles, which are one quad each. This is the hottest code in a frame. */
#include "render/images.h"
#include "scene/ink.h"

static inline void choose_part(coir_quad *quad, const coir_body *body, coir_vec2 uv_per_point)
{
    coir_rect source = body->source;
    coir_vec2 from = {source.x * uv_per_point.x, source.y * uv_per_point.y};
    coir_vec2 to = {(source.x + source.width) * uv_per_point.x, (source.y + source.height) * uv_per_point.y};
    quad->uv_from = from;
    quad->uv_to = to;
    if (body->flags & COIR_NODE_FLIP_X) {
        quad->uv_from.x = to.x;
        quad->uv_to.x = from.x;
    }
    if (body->flags & COIR_NODE_FLIP_Y) {
        quad->uv_from.y = to.y;
        quad->uv_to.y = from.y;
    }
}

/* Fields are written straight into the list: copying a quad that was just put together stalls the processor. */
static inline void write_quad(coir_quad *quad, const coir_quad *place, const coir_body *body,
                              const coir_image_record *image, uint32_t slot, float opacity)
{
    quad->corner = place->corner;
    quad->across = place->across;
    quad->down = place->down;
    if (image) {
        choose_part(quad, body, image->uv_per_point);
    } else {
        quad->uv_from = (coir_vec2){0, 0};
        quad->uv_to = (coir_vec2){1, 1};
    }
    quad->color = body->color;
    quad->color.a = coir_fade(body->color.a, opacity);
    quad->slot = slot;
}

void coir_paint_quad(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                     float opacity)
{
    coir_graphics *graphics = painter->graphics;
    const coir_body *body = &painter->stage->bodies[index];
    coir_quad place = coir_place_rect(coir_body_rect(body), space, level->snap);
    if (!coir_in_sight(place.corner, place.across, place.down, level->clip, 0)) {
        return;
    }

    coir_image_record *image = coir_images_find(graphics, body->image);
    coir_texture *texture = body->kind == COIR_NODE_RECT ? graphics->white : NULL;
    texture = image ? coir_images_texture(graphics, image) : texture;
    if (texture && texture != painter->target) {
        coir_take_pen(painter, index, body, level->clip);
        coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
        if (quad) {
            write_quad(quad, &place, body, image, texture->slot, opacity);
        }
    }
}

uint32_t coir_paint_sprite_run(coir_painter *painter, const coir_paint_level *level, const coir_child *children,
                               uint32_t first, uint32_t end)
{
    coir_graphics *graphics = painter->graphics;
    coir_draw_list *list = &graphics->list;
    if (level->snap || list->pen.program || memcmp(&level->clip, &list->pen.clip, sizeof level->clip) != 0) {
        return first;
    }

    /* Copies, so that the compiler need not fear that writing a quad has changed them. */
    const coir_paint_level above = *level;
    const coir_body *bodies = painter->stage->bodies;
    const uint64_t stamp = coir_list_quad_stamp(list);
    const coir_blend blend = list->pen.blend;
    uint32_t count = list->quad_count;
    coir_quad *quads = list->quads;
    end = end - first < list->quad_capacity - count ? end : first + (list->quad_capacity - count);

    uint32_t i = first;
    for (; i < end; i++) {
        const coir_body *body = &bodies[children[i].node];
        if (body->kind != COIR_NODE_SPRITE || body->family || body->blend != blend || body->opacity == 0 ||
            (body->flags & (COIR_NODE_HIDDEN | COIR_NODE_CLIPS | COIR_NODE_SHADED))) {
            break;
        }
        coir_transform space = coir_transform_combine(&above.space, &body->local);
        coir_quad place = coir_place_rect(coir_body_rect(body), &space, false);
        if (coir_in_sight(place.corner, place.across, place.down, above.clip, 0)) {
            const coir_image_record *image = coir_images_find(graphics, body->image);
            if (!image || !image->texture || image->texture->stamp != stamp) {
                break;
            }
            write_quad(&quads[count++], &place, body, image, image->texture->slot, above.opacity * body->opacity);
        }
    }
    list->quad_count = count;
    return i;
}
