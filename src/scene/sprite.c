#include "scene/sprite.h"

#include "base/hash.h"
#include "base/memory.h"
#include "render/images.h"
#include "render/repack.h"
#include "render/sub_images.h"
#include "scene/draw_node.h"
#include "scene/life.h"

#include <coir/shape.h>
#include <coir/sprite.h>

#include <stdio.h>

static uint64_t hash_sprite(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    uint64_t hash = coir_images_hash(stage->graphics, props->image);
    const coir_rect *source = props->flags & COIR_NODE_CROPPED ? &stage->sources[index] : NULL;
    return source ? COIR_HASH(hash, source->x, source->y, source->width, source->height) : hash;
}

static void describe_sprite(const coir_stage *stage, uint32_t index, char text[COIR_DESCRIPTION_SIZE])
{
    const coir_image_record *image = coir_images_find(stage->graphics, stage->props[index].image);
    const char *name =
        image ? coir_images_name(&stage->graphics->images[coir_repack_original(stage->graphics, image)]) : NULL;
    (void)snprintf(text, COIR_DESCRIPTION_SIZE, "%s", name ? name : "");
}

const coir_node_type coir_sprite_type = {.name = "sprite",
                                         .draw = coir_draw_quad,
                                         .alpha_at = coir_sprite_alpha_at,
                                         .is_sprite = true,
                                         .hash = hash_sprite,
                                         .describe = describe_sprite};

/* If `source` is not the whole image, there is room for it in the stage's `sources`. */
static void show(coir_found sprite, coir_image image, const coir_image_record *record, coir_rect source)
{
    bool cropped = source.width != record->size.x || source.height != record->size.y;
    bool irregular =
        cropped ? !coir_sprite_frame_plain(&record->sprite_frame) : coir_sprite_frame_spills(&record->sprite_frame);
    coir_node_props *props = coir_stage_edit(sprite);
    props->image = image;
    props->size = (coir_vec2){source.width, source.height};
    coir_props_set_flag(props, COIR_NODE_CROPPED, cropped);
    coir_props_set_flag(props, COIR_NODE_IRREGULAR, irregular);
    coir_link_set(sprite.stage, sprite.index, COIR_LINK_STRETCHED, false);
    if (!coir_link_has(sprite.stage, sprite.index, COIR_LINK_ANCHORED)) {
        props->anchor = record->from_atlas ? record->pivot : (coir_vec2){0.5F, 0.5F};
    }
    if (cropped) {
        sprite.stage->sources[sprite.index] = source;
    }
}

static coir_rect whole(const coir_image_record *record)
{
    return (coir_rect){0, 0, record->size.x, record->size.y};
}

coir_node coir_sprite_create(coir_node parent, coir_image image)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    const coir_image_record *record = above.stage ? coir_images_check(above.stage->graphics, image) : NULL;
    if (!record) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &coir_sprite_type);
    if (found.stage) {
        show(found, image, record, whole(record));
    }
    return coir_found_handle(found);
}

bool coir_sprite_set_image(coir_node sprite, coir_image image)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_sprite(sprite);
    const coir_image_record *record = found.stage ? coir_images_check(found.stage->graphics, image) : NULL;
    if (record) {
        show(found, image, record, whole(record));
    }
    return record != NULL;
}

bool coir_sprite_set_rect(coir_node sprite, coir_rect rect)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_sprite(sprite);
    if (!found.stage) {
        return false;
    }
    coir_image image = found.stage->props[found.index].image;
    const coir_image_record *record = coir_images_check(found.stage->graphics, image);
    if (!record || !coir_sub_images_check_rect(record, rect) ||
        !COIR_RESERVE(found.stage->sources, found.stage->source_capacity, found.index + 1)) {
        return false;
    }
    show(found, image, record, rect);
    return true;
}

static coir_rect source_of(coir_found sprite)
{
    const coir_node_props *props = &sprite.stage->props[sprite.index];
    if (props->flags & COIR_NODE_CROPPED) {
        return sprite.stage->sources[sprite.index];
    }
    const coir_image_record *record = coir_images_find(sprite.stage->graphics, props->image);
    return record ? whole(record) : (coir_rect){0};
}

void coir_sprites_refresh(coir_stage *stage)
{
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        coir_node_props *props = &stage->props[i];
        bool sprite = coir_pool_alive(&stage->pool, i) && coir_stage_type(stage, i)->is_sprite;
        const coir_image_record *record = sprite ? coir_images_find(stage->graphics, props->image) : NULL;
        if (record) {
            coir_vec2 size = props->size;
            bool stretched = coir_link_has(stage, i, COIR_LINK_STRETCHED);
            show((coir_found){stage, i}, props->image, record, source_of((coir_found){stage, i}));
            props->size = stretched ? size : props->size;
            coir_link_set(stage, i, COIR_LINK_STRETCHED, stretched);
        }
    }
}

/* A canvas is a sprite too, though it cannot be given another image. */
static coir_found find_sprite_or_canvas(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    bool canvas = found.stage && found.stage->props[found.index].kind == COIR_NODE_CANVAS;
    return canvas ? found : coir_stage_find_sprite(node);
}

static coir_node_props props_of(coir_node node)
{
    coir_found found = find_sprite_or_canvas(node);
    return found.stage ? found.stage->props[found.index] : (coir_node_props){0};
}

coir_image coir_sprite_image(coir_node sprite)
{
    COIR_API_CALL;
    return props_of(sprite).image;
}

coir_rect coir_sprite_rect(coir_node sprite)
{
    COIR_API_CALL;
    coir_found found = find_sprite_or_canvas(sprite);
    return found.stage ? source_of(found) : (coir_rect){0};
}

bool coir_sprite_set_flip_x(coir_node sprite, bool flipped)
{
    COIR_API_CALL;
    return coir_stage_set_flag(find_sprite_or_canvas(sprite), COIR_NODE_FLIP_X, flipped);
}

bool coir_sprite_set_flip_y(coir_node sprite, bool flipped)
{
    COIR_API_CALL;
    return coir_stage_set_flag(find_sprite_or_canvas(sprite), COIR_NODE_FLIP_Y, flipped);
}

bool coir_sprite_flip_x(coir_node sprite)
{
    COIR_API_CALL;
    return props_of(sprite).flags & COIR_NODE_FLIP_X;
}

bool coir_sprite_flip_y(coir_node sprite)
{
    COIR_API_CALL;
    return props_of(sprite).flags & COIR_NODE_FLIP_Y;
}

/* ---- Rectangles, which are drawn as sprites of one white pixel ---- */

static uint64_t hash_rect(const coir_stage *stage, uint32_t index)
{
    (void)stage, (void)index;
    return 1;
}

const coir_node_type coir_rect_type = {.name = "rectangle", .draw = coir_draw_quad, .hash = hash_rect};

coir_node coir_rect_create(coir_node parent, coir_vec2 size, coir_color color)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_size("the size", size)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &coir_rect_type);
    if (found.stage) {
        coir_node_props *props = coir_stage_edit(found);
        props->size = size;
        props->color = color;
    }
    return coir_found_handle(found);
}
