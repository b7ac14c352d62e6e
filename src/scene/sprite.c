#include "base/check.h"
#include "render/images.h"
#include "scene/life.h"

#include <coir/sprite.h>

static void show(coir_body *body, coir_image image, coir_rect source)
{
    body->image = image;
    body->source = source;
    body->size = (coir_vec2){source.width, source.height};
}

static coir_rect whole(const coir_image_record *record)
{
    return (coir_rect){0, 0, record->size.x, record->size.y};
}

coir_node coir_sprite_create(coir_node parent, coir_image image)
{
    coir_found above = coir_stage_find(parent);
    const coir_image_record *record = above.stage ? coir_images_check(above.stage->graphics, image) : NULL;
    if (!record) {
        return (coir_node){0};
    }
    coir_found found = coir_life_begin(above, COIR_NODE_SPRITE);
    if (found.stage) {
        show(coir_stage_edit(found), image, whole(record));
    }
    return coir_life_handle(found);
}

bool coir_sprite_set_image(coir_node sprite, coir_image image)
{
    coir_found found = coir_stage_find_kind(sprite, COIR_NODE_SPRITE, "sprite");
    const coir_image_record *record = found.stage ? coir_images_check(found.stage->graphics, image) : NULL;
    if (record) {
        show(coir_stage_edit(found), image, whole(record));
    }
    return record != NULL;
}

bool coir_sprite_set_rect(coir_node sprite, coir_rect rect)
{
    coir_found found = coir_stage_find_kind(sprite, COIR_NODE_SPRITE, "sprite");
    if (!found.stage || !coir_check_rect("the sprite's rectangle", rect)) {
        return false;
    }
    coir_body *body = coir_stage_edit(found);
    const coir_image_record *record = coir_images_check(found.stage->graphics, body->image);
    if (!record) {
        return false;
    }

    /* The last of three equal frames may end a rounding error past the edge. */
    coir_vec2 limit = {record->size.x * 1.000001F, record->size.y * 1.000001F};
    if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > limit.x || rect.y + rect.height > limit.y) {
        return coir_fail(COIR_ERROR_ARGUMENT, "%g x %g at (%g, %g) does not lie within the image, which is %g x %g",
                         rect.width, rect.height, rect.x, rect.y, record->size.x, record->size.y);
    }
    show(body, body->image, rect);
    return true;
}

/* A canvas is a sprite too, though it cannot be given another picture. */
static coir_found find_picture(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    bool canvas = found.stage && found.stage->bodies[found.index].kind == COIR_NODE_CANVAS;
    return canvas ? found : coir_stage_find_kind(node, COIR_NODE_SPRITE, "sprite");
}

static coir_body picture_of(coir_node node)
{
    coir_found found = find_picture(node);
    return found.stage ? found.stage->bodies[found.index] : (coir_body){0};
}

coir_image coir_sprite_image(coir_node sprite)
{
    return picture_of(sprite).image;
}

coir_rect coir_sprite_rect(coir_node sprite)
{
    return picture_of(sprite).source;
}

bool coir_sprite_set_flip_x(coir_node sprite, bool flipped)
{
    return coir_stage_set_flag(find_picture(sprite), COIR_NODE_FLIP_X, flipped);
}

bool coir_sprite_set_flip_y(coir_node sprite, bool flipped)
{
    return coir_stage_set_flag(find_picture(sprite), COIR_NODE_FLIP_Y, flipped);
}

bool coir_sprite_flip_x(coir_node sprite)
{
    return picture_of(sprite).flags & COIR_NODE_FLIP_X;
}

bool coir_sprite_flip_y(coir_node sprite)
{
    return picture_of(sprite).flags & COIR_NODE_FLIP_Y;
}
