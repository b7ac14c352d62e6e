/* One sprite or rectangle, of any sort. Most are drawn by draw_run.c. */
#include "render/images.h"
#include "scene/quad.h"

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
    coir_quad *quad = coir_list_add_quad(&graphics->list, texture);
    if (quad) {
        coir_write_quad(quad, place, &sprite_frame, props, opacity, coir_list_style(&graphics->list, texture));
        quad->style |= coir_sprite_frame_style(&sprite_frame);
    }
    if (quad && cropped && !(props->flags & COIR_NODE_IRREGULAR)) {
        coir_crop_quad(quad, image, source);
    }
}

float coir_sprite_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    const coir_node_props *props = &stage->props[index];
    const coir_image_record *image = coir_images_find(stage->graphics, props->image);
    bool cropped = props->flags & COIR_NODE_CROPPED;
    if (!image || (cropped && (stage->sources[index].width == 0 || stage->sources[index].height == 0))) {
        return 0;
    }
    coir_sprite_frame frame =
        cropped ? coir_sprite_frame_crop(&image->sprite_frame, coir_sub_images_window(image, stage->sources[index]))
                : image->sprite_frame;
    coir_transform4 own = coir_transform4_load(&(coir_transform){.x = {1, 0}, .y = {0, 1}});
    coir_transform place = coir_transform4_store(coir_place_sprite_frame(own, props, &frame));
    coir_vec2 share;
    if (!coir_transform_undo(&place, point, &share) || !coir_rect_contains((coir_rect){0, 0, 1, 1}, share)) {
        return 0;
    }
    coir_vec2 from = frame.uv_from, to = frame.uv_to;
    return coir_images_alpha_at(stage->graphics, image,
                                (coir_vec2){from.x + (to.x - from.x) * share.x, from.y + (to.y - from.y) * share.y});
}
