#include "rig.h"

#include "support/files.h"

#include <stdio.h>

void put_bitmap(coir_director *director, const char *path, coir_bitmap bitmap)
{
    coir_file file = encode_png(bitmap.width, bitmap.height, bitmap.pixels);
    assert_true(coir_director_add_file(director, path, &file));
}

void put_sheet(coir_director *director, const char *path)
{
    static const uint32_t plain[] = {RED, GREEN, BLUE, 0, YELLOW, CYAN, MAGENTA, WHITE},
                          quarters[] = {RED, GREEN, BLUE, WHITE};
    coir_color pixels[16][32];
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 32; x++) {
            int tile = y / 8 * 4 + x / 8;
            pixels[y][x] = rgb(tile == 3 ? quarters[y / 4 * 2 + x % 8 / 4] : plain[tile]);
        }
    }
    put_bitmap(director, path, (coir_bitmap){32, 16, (coir_color *)pixels});
}

static const coir_director_desc desc = {.width = 64, .height = 64, .filter = COIR_FILTER_NEAREST};

static fixture *with_sheet(fixture *game)
{
    put_sheet(game->director, "sheet.png");
    return game;
}

int map_set_up(void **state)
{
    *state = with_sheet(fixture_open(picture_director(DRAWER_SDL_SOFTWARE, desc)));
    return 0;
}

int map_picture_set_up(void **state)
{
    *state = with_sheet(picture_fixture(desc));
    return 0;
}

void put_text(coir_director *director, const char *path, const char *text)
{
    coir_file file = make_quoted(text);
    assert_true(coir_director_add_file(director, path, &file));
}

coir_map try_map(const fixture *game, const char *format, ...)
{
    static char text[1 << 18];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(text, sizeof text, format, arguments), 0, sizeof text - 1);
    va_end(arguments);

    static int count;
    char path[32];
    snprintf(path, sizeof path, "%d.map", ++count);
    put_text(game->director, path, text);
    return coir_map_load(game->director, path);
}

coir_map loaded(coir_map map)
{
    if (!map.id) {
        fail_msg("%s", coir_error_message());
    }
    return map;
}

coir_node show(const fixture *game, coir_map map)
{
    coir_node before = coir_node_find(game->scene, "shown");
    assert_true(!before.id || coir_node_destroy(before));
    coir_node tilemap = coir_tilemap_create(game->scene, map);
    assert_true(coir_node_set_name(tilemap, "shown"));
    return tilemap;
}

const char *ids_of(coir_node layer, int columns, int rows)
{
    static char ids[1024];
    assert_true(coir_node_alive(layer));
    int size = 0;
    for (int i = 0; i < columns * rows; i++) {
        size += snprintf(ids + size, sizeof ids - (size_t)size, "%c%d", i % columns ? ' ' : '/',
                         coir_tilemap_tile(layer, (coir_cell){i % columns, i / columns}).id);
    }
    return ids + 1;
}
