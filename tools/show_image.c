#include "exhibit.h"

#include <stdio.h>

static bool build(coir_exhibit *exhibit)
{
    exhibit->image = coir_image_load(exhibit->director, exhibit->path);
    if (!exhibit->image.id) {
        return false;
    }
    coir_vec2 size = coir_image_size(exhibit->image);
    exhibit->bounds = (coir_rect){0, -size.y, size.x, size.y};
    return coir_exhibit_place(coir_sprite_create(exhibit->root, exhibit->image), (coir_vec2){0, 1}, 0, 0).id != 0;
}

/* The place is from the top left, as coir_image_cut takes it. */
static void update(coir_exhibit *exhibit)
{
    char place[48] = "";
    if (coir_rect_contains(exhibit->bounds, exhibit->pointer)) {
        (void)snprintf(place, sizeof place, "    at %d, %d", (int)exhibit->pointer.x, (int)-exhibit->pointer.y);
    }
    (void)snprintf(exhibit->caption, sizeof exhibit->caption, "%g × %g%s", (double)exhibit->bounds.width,
                   (double)exhibit->bounds.height, place);
}

const coir_show coir_show_image = {.build = build, .update = update, .picture = true, .crisp = true};
