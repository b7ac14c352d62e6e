#include "preview.h"

#include <stdio.h>

static bool build(coir_preview *preview)
{
    coir_image image = coir_image_load(preview->director, preview->path);
    if (!image.id) {
        return false;
    }
    coir_vec2 size = coir_image_size(image);
    preview->bounds = (coir_rect){0, -size.y, size.x, size.y};
    return coir_preview_place(coir_sprite_create(preview->root, image), (coir_vec2){0, 1}, 0, 0).id != 0;
}

/* The place is from the top left, as coir_image_cut takes it. */
static void update(coir_preview *preview)
{
    char place[48] = "";
    if (coir_rect_contains(preview->bounds, preview->pointer)) {
        (void)snprintf(place, sizeof place, "    at %d, %d", (int)preview->pointer.x, (int)-preview->pointer.y);
    }
    (void)snprintf(preview->caption, sizeof preview->caption, "%g × %g%s", (double)preview->bounds.width,
                   (double)preview->bounds.height, place);
}

const coir_show coir_show_image = {.build = build, .update = update, .sized = true, .pixelated = true};
