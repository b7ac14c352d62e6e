/* One sprite or rectangle, of any sort. Most are drawn by draw_run.c. */
#include "render/images.h"
#include "scene/quad.h"

void coir_add_triangles(coir_draw_list *list, coir_texture *texture, const coir_sprite_frame *sprite_frame,
                        const coir_sprite_frame_corner *corners, uint32_t count, const coir_transform *area,
                        coir_color color)
{
    coir_list_triangles added;
    if (count == 0 || !coir_list_add_triangles(list, texture, count, count, &added)) {
        return;
    }
    uint32_t style = added.style | coir_sprite_frame_style(sprite_frame) | COIR_STYLE_ONE_SAMPLE;
    for (uint32_t i = 0; i < count; i++) {
        added.vertices[i] = (coir_list_vertex){coir_transform_point(area, corners[i].share),
                                               corners[i].uv,
                                               color,
                                               style,
                                               sprite_frame->uv_from,
                                               sprite_frame->uv_to};
        added.indices[i] = added.base + i;
    }
}

/* Other sprite frames may lie within a polygon's rectangle on the sheet, so only its triangles will do. */
static void draw_polygon(coir_render_walk *walk, coir_texture *texture, uint32_t index, coir_transform4 space,
                         const coir_image_record *image, float opacity)
{
    coir_draw_list *list = &walk->graphics->list;
    const coir_node_props *props = &walk->stage->props[index];
    coir_sprite_frame whole = coir_sprite_frame_whole();
    coir_transform area = coir_transform4_store(coir_place_sprite_frame(space, props, &whole));
    coir_color color = props->color;
    color.a = coir_fade(color.a, opacity);
    if (!(props->flags & COIR_NODE_CROPPED)) {
        coir_add_triangles(list, texture, &image->sprite_frame, image->corners, image->corner_count, &area, color);
        return;
    }
    coir_rect window = coir_sub_images_window(image, walk->stage->sources[index]);
    for (uint32_t i = 0; i < image->corner_count; i += 3) {
        coir_sprite_frame_corner cropped[COIR_CROPPED_CORNERS];
        coir_add_triangles(list, texture, &image->sprite_frame, cropped,
                           coir_sprite_frame_crop_triangle(&image->corners[i], window, cropped), &area, color);
    }
}

void coir_draw_quad(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                    float opacity)
{
    coir_graphics *graphics = walk->graphics;
    const coir_node_props *props = &walk->stage->props[index];
    const coir_image_record *image = coir_images_find(graphics, props->image);
    coir_sprite_frame sprite_frame = image ? image->sprite_frame : coir_sprite_frame_whole();
    bool cropped = image && (props->flags & COIR_NODE_CROPPED);
    coir_rect source = cropped ? walk->stage->sources[index] : (coir_rect){0};
    if (cropped && (props->flags & COIR_NODE_IRREGULAR)) {
        if (source.width == 0 || source.height == 0) {
            return;
        }
        sprite_frame = coir_sprite_frame_crop(&sprite_frame, coir_sub_images_window(image, source));
    }

    coir_transform4 own = level->snap ? coir_snap_corner(coir_transform4_load(space), props) : coir_transform4_load(space);
    coir_transform4 place = coir_place_sprite_frame(own, props, &sprite_frame);
    if (!coir_transform4_in_view(place, coir_float4_of_box(level->view))) {
        return;
    }
    coir_texture *texture = props->kind == COIR_NODE_RECT ? graphics->white : NULL;
    texture = image ? coir_images_texture(graphics, image) : texture;
    if (!texture || texture == walk->target) {
        return;
    }

    coir_use_render_state(walk, index, level);
    if (image && image->corners) {
        draw_polygon(walk, texture, index, own, image, opacity);
        return;
    }
    coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
    if (quad) {
        coir_write_quad(quad, place, &sprite_frame, props, opacity, coir_list_style(&graphics->list, texture));
        quad->style |= coir_sprite_frame_style(&sprite_frame);
    }
    if (quad && cropped && !(props->flags & COIR_NODE_IRREGULAR)) {
        coir_crop_quad(quad, image, source);
    }
}
