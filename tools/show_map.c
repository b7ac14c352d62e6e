/* A map as Tiled's tmxrasterizer draws it. There is no camera, and so no parallax. */
#include "exhibit.h"

#include <stdio.h>

static coir_map map;

static bool build(coir_exhibit *exhibit)
{
    map = coir_map_load(exhibit->director, exhibit->path);
    if (!map.id) {
        return false;
    }
    coir_map_info info = coir_map_describe(map);
    exhibit->bounds = info.bounds;
    exhibit->backdrop = info.background;
    return coir_tilemap_create(exhibit->root, map).id != 0;
}

static void update(coir_exhibit *exhibit)
{
    coir_map_info info = coir_map_describe(map);
    char place[96] = "";
    if (coir_rect_contains(info.bounds, exhibit->pointer)) {
        coir_cell cell = coir_map_cell_at(map, exhibit->pointer);
        (void)snprintf(place, sizeof place, "    cell %d, %d    point %.0f, %.0f", cell.x, cell.y,
                       (double)exhibit->pointer.x, (double)exhibit->pointer.y);
    }
    (void)snprintf(exhibit->caption, sizeof exhibit->caption, "%d × %d cells%s", info.columns, info.rows, place);
}

const coir_show coir_show_map = {.build = build, .update = update, .picture = true, .crisp = true};
