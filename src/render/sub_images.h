/* Images that are parts of a sheet. A part has no texture or source of its own, so dropping, rebuilding and
 * reloading touch only the sheet. A sheet and its parts form a ring, which is how they are destroyed with it. */
#pragma once

#include "render/graphics.h"

/* Gives `part` a handle and a place on the sheet at this index. */
coir_image coir_sub_images_add(coir_graphics *graphics, uint32_t sheet, coir_image_record *part);

/* Makes the part at `index` what the one at `newer` is, and destroys that. It cannot fail. */
void coir_sub_images_replace(coir_graphics *graphics, uint32_t index, uint32_t newer);

/* For coir_images_remove: takes a part out of its ring, or destroys the parts of a sheet. */
void coir_sub_images_detach(coir_graphics *graphics, uint32_t index);

/* After a sheet has changed its size, keeps its parts on the same points of it. */
void coir_sub_images_follow(coir_graphics *graphics, uint32_t sheet, coir_vec2 old_size);

/* Refuses a caller's rectangle that does not lie within the image. */
bool coir_sub_images_check_rect(const coir_image_record *image, coir_rect rect);

/* A rectangle in the image's points, in shares of it. */
static inline coir_rect coir_sub_images_window(const coir_image_record *image, coir_rect rect)
{
    coir_vec2 scale = image->share_per_point;
    return (coir_rect){rect.x * scale.x, rect.y * scale.y, rect.width * scale.x, rect.height * scale.y};
}
