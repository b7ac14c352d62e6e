/* One sprite or rectangle, of any sort. Most are drawn by paint_run.c. */
#include "render/images.h"
#include "scene/quad.h"

void coir_add_triangles(coir_draw_list *list, coir_texture *texture, const coir_patch_corner *corners, uint32_t count,
                        const coir_transform *area, coir_color color)
{
    coir_vertex *vertices = count > 0 ? coir_list_add_vertices(list, texture, count) : NULL;
    for (uint32_t i = 0; vertices && i < count; i++) {
        vertices[i] = (coir_vertex){coir_transform_point(area, corners[i].share), corners[i].uv, color, texture->slot};
    }
}

/* Other frames may lie within a polygon's rectangle on the sheet, so only its triangles will do. */
static void paint_polygon(coir_painter *painter, coir_texture *texture, uint32_t index, coir_wide space,
                          const coir_image_record *image, float opacity)
{
    coir_draw_list *list = &painter->graphics->list;
    const coir_body *body = &painter->stage->bodies[index];
    coir_patch whole = coir_patch_whole();
    coir_transform area = coir_narrow(coir_place_patch(space, body, &whole));
    coir_color color = body->color;
    color.a = coir_fade(color.a, opacity);
    if (!(body->flags & COIR_NODE_CROPPED)) {
        coir_add_triangles(list, texture, image->corners, image->corner_count, &area, color);
        return;
    }
    coir_rect window = coir_parts_window(image, painter->stage->sources[index]);
    for (uint32_t i = 0; i < image->corner_count; i += 3) {
        coir_patch_corner cropped[COIR_CROPPED_CORNERS];
        coir_add_triangles(list, texture, cropped, coir_patch_crop_triangle(&image->corners[i], window, cropped), &area,
                           color);
    }
}

/* Moves the body's space so that its top left corner is a whole number of pixels from its origin. */
static coir_wide snapped(coir_transform space, const coir_body *body)
{
    coir_rect rect = coir_body_rect(body);
    coir_vec2 offset = coir_transform_vector(&space, (coir_vec2){rect.x, rect.y + rect.height});
    coir_vec2 whole = coir_round(offset);
    space.origin = (coir_vec2){space.origin.x + (whole.x - offset.x), space.origin.y + (whole.y - offset.y)};
    return coir_widen(&space);
}

void coir_paint_quad(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                     float opacity)
{
    coir_graphics *graphics = painter->graphics;
    const coir_body *body = &painter->stage->bodies[index];
    const coir_image_record *image = coir_images_find(graphics, body->image);
    coir_patch patch = image ? image->patch : coir_patch_whole();
    bool cropped = image && (body->flags & COIR_NODE_CROPPED);
    coir_rect source = cropped ? painter->stage->sources[index] : (coir_rect){0};
    if (cropped && (body->flags & COIR_NODE_IRREGULAR)) {
        if (source.width == 0 || source.height == 0) {
            return;
        }
        patch = coir_patch_crop(&patch, coir_parts_window(image, source));
    }

    coir_wide own = level->snap ? snapped(*space, body) : coir_widen(space);
    coir_wide place = coir_place_patch(own, body, &patch);
    if (!coir_wide_in_sight(place, coir_four_of_box(level->clip))) {
        return;
    }
    coir_texture *texture = body->kind == COIR_NODE_RECT ? graphics->white : NULL;
    texture = image ? coir_images_texture(graphics, image) : texture;
    if (!texture || texture == painter->target) {
        return;
    }

    coir_take_pen(painter, index, body, level->clip);
    if (image && image->corners) {
        paint_polygon(painter, texture, index, own, image, opacity);
        return;
    }
    coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
    if (quad) {
        coir_write_quad(quad, place, &patch, body, opacity, texture->slot);
    }
    if (quad && cropped && !(body->flags & COIR_NODE_IRREGULAR)) {
        coir_crop_quad(quad, image, source);
    }
}
