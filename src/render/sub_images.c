#include "render/sub_images.h"

#include "base/check.h"
#include "base/hash.h"
#include "render/images.h"

static void join(coir_image_record *images, uint32_t index, uint32_t sheet)
{
    images[index].sheet = sheet;
    images[index].earlier = images[sheet].earlier;
    images[index].later = sheet;
    images[images[sheet].earlier].later = index;
    images[sheet].earlier = index;
}

static void leave(coir_image_record *images, uint32_t index)
{
    images[images[index].earlier].later = images[index].later;
    images[images[index].later].earlier = images[index].earlier;
}

coir_image coir_sub_images_add(coir_graphics *graphics, uint32_t sheet, coir_image_record *part)
{
    coir_image image = coir_images_add(graphics, part, true);
    if (image.id) {
        join(graphics->images, coir_handle_index(image.id), sheet);
    }
    return image;
}

void coir_sub_images_replace(coir_graphics *graphics, uint32_t index, uint32_t newer)
{
    coir_image_record *images = graphics->images;
    uint32_t old_sheet = images[index].sheet;
    leave(images, index);
    images[index] = images[newer];
    join(images, index, images[newer].sheet);

    /* The one that is destroyed takes the older one's place, since that may be the last part of a repacked sheet. */
    leave(images, newer);
    join(images, newer, old_sheet);
    coir_images_remove(graphics, newer);
}

void coir_sub_images_detach(coir_graphics *graphics, uint32_t index)
{
    coir_image_record *images = graphics->images;
    while (images[index].sheet == index && images[index].later != index) {
        uint32_t part = images[index].later;
        leave(images, part);
        coir_images_forget(graphics, part);
    }
    leave(images, index);
}

static void stretch(coir_vec2 *uv, coir_vec2 scale)
{
    *uv = (coir_vec2){uv->x * scale.x, uv->y * scale.y};
}

void coir_sub_images_follow(coir_graphics *graphics, uint32_t sheet, coir_vec2 old_size)
{
    coir_image_record *images = graphics->images;
    coir_vec2 scale = {old_size.x / images[sheet].size.x, old_size.y / images[sheet].size.y};
    for (uint32_t i = images[sheet].later; i != sheet; i = images[i].later) {
        stretch(&images[i].sprite_frame.uv_from, scale);
        stretch(&images[i].sprite_frame.uv_to, scale);
    }
}

bool coir_sub_images_check_rect(const coir_image_record *image, coir_rect rect)
{
    /* The last of three equal frames may end a rounding error past the edge. */
    coir_vec2 limit = {image->size.x * 1.000001F, image->size.y * 1.000001F};
    return coir_check_rect("the rectangle", rect) &&
           ((rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= limit.x && rect.y + rect.height <= limit.y) ||
            coir_fail(COIR_ERROR_ARGUMENT, "%g x %g at (%g, %g) does not lie within the image, which is %g x %g",
                      rect.width, rect.height, rect.x, rect.y, image->size.x, image->size.y));
}

coir_image coir_image_cut(coir_image image, coir_rect rect)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    const coir_image_record *whole = graphics ? coir_images_find(graphics, image) : NULL;
    if (!whole || !coir_sub_images_check_rect(whole, rect)) {
        return (coir_image){0};
    }
    coir_rect window = coir_sub_images_window(whole, rect);
    if (!isnormal(window.width) || !isnormal(window.height)) {
        coir_fail(COIR_ERROR_ARGUMENT, "a part of %g x %g has no area", rect.width, rect.height);
        return (coir_image){0};
    }

    coir_image_record part = {.size = {rect.width, rect.height},
                              .sprite_frame = coir_sprite_frame_crop(&whole->sprite_frame, window)};
    part.hash = COIR_HASH(coir_images_hash(graphics, image), rect.x, rect.y, rect.width, rect.height);
    return coir_sub_images_add(graphics, whole->sheet, &part);
}

coir_vec2 coir_image_pivot(coir_image image)
{
    COIR_API_CALL;
    coir_graphics *graphics = coir_images_owner(image);
    if (!graphics) {
        return (coir_vec2){0};
    }
    const coir_image_record *record = coir_images_find(graphics, image);
    return record->from_atlas ? record->pivot : (coir_vec2){0.5F, 0.5F};
}
