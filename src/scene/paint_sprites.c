/* Sprites and rectangles, which are one quad each, but for polygon frames. This is the hottest code in a frame. */
#include "render/images.h"
#include "render/parts.h"
#include "scene/ink.h"

/* Takes the picture, from (0, 0) at its top left to (1, 1), to pixels. */
static inline coir_transform picture_area(const coir_quad *place, const coir_body *body)
{
    coir_transform area = {place->across, place->down, place->corner};
    if (body->flags & COIR_NODE_FLIP_X) {
        area.origin = (coir_vec2){area.origin.x + area.x.x, area.origin.y + area.x.y};
        area.x = (coir_vec2){-area.x.x, -area.x.y};
    }
    if (body->flags & COIR_NODE_FLIP_Y) {
        area.origin = (coir_vec2){area.origin.x + area.y.x, area.origin.y + area.y.y};
        area.y = (coir_vec2){-area.y.x, -area.y.y};
    }
    return area;
}

static inline coir_color faded_color(const coir_body *body, float opacity)
{
    coir_color color = body->color;
    color.a = coir_fade(color.a, opacity);
    return color;
}

/* What coir_patch_crop comes to for a plain patch. */
static inline void choose_part(coir_quad *quad, const coir_body *body, const coir_image_record *image)
{
    coir_rect window = coir_parts_window(image, body->source);
    coir_vec2 from = image->patch.uv_from, span = {image->patch.uv_to.x - from.x, image->patch.uv_to.y - from.y};
    quad->uv_from = (coir_vec2){from.x + span.x * window.x, from.y + span.y * window.y};
    quad->uv_to = (coir_vec2){from.x + span.x * (window.x + window.width), from.y + span.y * (window.y + window.height)};
}

/* Fields are written straight into the list: copying a quad that was just put together stalls the processor. */
static inline void write_quad(coir_quad *quad, const coir_quad *place, const coir_body *body, const coir_patch *patch,
                              uint32_t slot, float opacity)
{
    coir_transform area = picture_area(place, body);
    coir_patch_to_quad(patch, &area, quad);
    quad->color = faded_color(body, opacity);
    quad->slot = slot;
}

void coir_add_triangles(coir_draw_list *list, coir_texture *texture, const coir_patch_corner *corners, uint32_t count,
                        const coir_transform *area, coir_color color)
{
    coir_vertex *vertices = count > 0 ? coir_list_add_vertices(list, texture, count) : NULL;
    for (uint32_t i = 0; vertices && i < count; i++) {
        vertices[i] = (coir_vertex){coir_transform_point(area, corners[i].share), corners[i].uv, color, texture->slot};
    }
}

/* Other frames may lie within a polygon's rectangle on the sheet, so only its triangles will do. */
static void paint_polygon(coir_draw_list *list, coir_texture *texture, const coir_quad *place, const coir_body *body,
                          const coir_image_record *image, float opacity)
{
    coir_transform area = picture_area(place, body);
    coir_color color = faded_color(body, opacity);
    if (!(body->flags & COIR_NODE_CROPPED)) {
        coir_add_triangles(list, texture, image->corners, image->corner_count, &area, color);
        return;
    }
    for (uint32_t i = 0; i < image->corner_count; i += 3) {
        coir_patch_corner cropped[COIR_CROPPED_CORNERS];
        uint32_t count = coir_patch_crop_triangle(&image->corners[i], coir_parts_window(image, body->source), cropped);
        coir_add_triangles(list, texture, cropped, count, &area, color);
    }
}

void coir_paint_quad(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                     float opacity)
{
    coir_graphics *graphics = painter->graphics;
    const coir_body *body = &painter->stage->bodies[index];
    const coir_image_record *image = coir_images_find(graphics, body->image);
    coir_quad place = coir_place_rect(coir_body_rect(body), space, level->snap);
    coir_patch patch = image ? image->patch : coir_patch_whole();
    if (image && (body->flags & COIR_NODE_CROPPED)) {
        if (body->source.width == 0 || body->source.height == 0) {
            return;
        }
        patch = coir_patch_crop(&patch, coir_parts_window(image, body->source));
    }

    coir_quad shown;
    write_quad(&shown, &place, body, &patch, 0, opacity);
    if (!coir_in_sight(shown.corner, shown.across, shown.down, level->clip, 0)) {
        return;
    }
    coir_texture *texture = body->kind == COIR_NODE_RECT ? graphics->white : NULL;
    texture = image ? coir_images_texture(graphics, image) : texture;
    if (!texture || texture == painter->target) {
        return;
    }

    coir_take_pen(painter, index, body, level->clip);
    if (image && image->corners) {
        paint_polygon(&graphics->list, texture, &place, body, image, opacity);
        return;
    }
    coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
    if (quad) {
        *quad = shown;
        quad->slot = texture->slot;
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
            (body->flags & (COIR_NODE_HIDDEN | COIR_NODE_CLIPS | COIR_NODE_SHADED | COIR_NODE_IRREGULAR))) {
            break;
        }
        coir_transform space = coir_transform_combine(&above.space, &body->local);
        coir_quad place = coir_place_rect(coir_body_rect(body), &space, false);
        if (coir_in_sight(place.corner, place.across, place.down, above.clip, 0)) {
            const coir_image_record *image = coir_images_find(graphics, body->image);
            const coir_texture *texture = image ? graphics->images[image->sheet].texture : NULL;
            if (!texture || texture->stamp != stamp) {
                break;
            }
            coir_quad *quad = &quads[count++];
            write_quad(quad, &place, body, &image->patch, texture->slot, above.opacity * body->opacity);
            if (body->flags & COIR_NODE_CROPPED) {
                choose_part(quad, body, image);
            }
        }
    }
    list->quad_count = count;
    return i;
}
