/* A map as Tiled's tmxrasterizer draws it. There is no camera, and so no parallax. */
#include "preview.h"

#include <stdio.h>

static coir_map map;

static bool build(coir_preview *preview)
{
    map = coir_map_load(preview->director, preview->path);
    if (!map.id) {
        return false;
    }
    coir_map_info info = coir_map_describe(map);
    preview->bounds = info.bounds;
    preview->background = info.background;
    return coir_tilemap_create(preview->root, map).id != 0;
}

static void update(coir_preview *preview)
{
    coir_map_info info = coir_map_describe(map);
    char place[96] = "";
    if (coir_rect_contains(info.bounds, preview->pointer)) {
        coir_cell cell = coir_map_cell_at(map, preview->pointer);
        (void)snprintf(place, sizeof place, "    cell %d, %d    point %.0f, %.0f", cell.x, cell.y,
                       (double)preview->pointer.x, (double)preview->pointer.y);
    }
    (void)snprintf(preview->caption, sizeof preview->caption, "%d × %d cells%s", info.columns, info.rows, place);
}

const coir_show coir_show_map = {.build = build, .update = update, .sized = true, .pixelated = true};
