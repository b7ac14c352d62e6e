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
