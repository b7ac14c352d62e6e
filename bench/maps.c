/* What it costs to scroll a map, and how loading one grows with its size. */
#include "support/memory.h"
#include "support/screen.h"
#include "support/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <zlib.h>

enum {
    TILE = 16,
    KINDS = 16, /* of tile, two of them animated */
    LARGE = 4096,
    FRAMES = 1000,
    COLUMNS = 1024, /* of the maps that are loaded */
    FEW_ROWS = 256,
};

/* ---- Writing maps ---- */

static char text[3 * LARGE * LARGE];
static size_t text_size;

static void add(const char *format, ...) __attribute__((format(printf, 1, 2)));
static void add(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_size += (size_t)vsnprintf(text + text_size, sizeof text - text_size, format, arguments);
    va_end(arguments);
}

static unsigned tile_at(int index)
{
    uint32_t bits = (uint32_t)index * 2654435761U;
    return 1 + ((bits ^ bits >> 15) * 2246822519U >> 16) % KINDS;
}

static void add_cells(int count)
{
    for (int i = 0; i < count; i++) {
        if (tile_at(i) >= 10) {
            text[text_size++] = '1';
        }
        text[text_size++] = (char)('0' + tile_at(i) % 10);
        text[text_size++] = i + 1 < count ? ',' : '\n';
    }
}

static void begin_map(const char *orientation, int columns, int rows)
{
    text_size = 0;
    add("<map orientation='%s' width='%d' height='%d' tilewidth='%d' tileheight='%d'><tileset firstgid='1' "
        "source='island.tsx'/>",
        orientation, columns, rows, TILE, TILE);
}

static void write_grid(const char *orientation, int columns, int rows)
{
    begin_map(orientation, columns, rows);
    add("<layer><data encoding='csv'>");
    add_cells(columns * rows);
    add("</data></layer></map>");
}

/* Each of these writes a map of so many rows, and returns how many tiles or objects it has. */
static int write_csv(int rows)
{
    write_grid("orthogonal", COLUMNS, rows);
    return COLUMNS * rows;
}

static int write_json(int rows)
{
    text_size = 0;
    add("{\"width\":%d,\"height\":%d,\"tilewidth\":%d,\"tileheight\":%d,\"tilesets\":[{\"firstgid\":1,\"source\":\"island."
        "tsx\"}],"
        "\"layers\":[{\"type\":\"tilelayer\",\"data\":[",
        COLUMNS, rows, TILE, TILE);
    add_cells(COLUMNS * rows);
    add("]}]}");
    return COLUMNS * rows;
}

static int write_zlib(int rows)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    static uint8_t cells[COLUMNS * 10 * FEW_ROWS][4], packed[sizeof cells];
    for (int i = 0; i < COLUMNS * rows; i++) {
        cells[i][0] = (uint8_t)tile_at(i);
    }
    uLongf size = sizeof packed;
    bench_require(compress2(packed, &size, (uint8_t *)cells, sizeof *cells * COLUMNS * (size_t)rows, 1) == Z_OK, "packing");

    begin_map("orthogonal", COLUMNS, rows);
    add("<layer><data encoding='base64' compression='zlib'>");
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        text[text_size++] = digits[(packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63];
    }
    add("</data></layer></map>");
    return COLUMNS * rows;
}

static int write_objects(int rows)
{
    int count = 40 * rows;
    begin_map("orthogonal", COLUMNS, rows);
    add("<objectgroup>");
    for (int i = 0; i < count; i++) {
        add("<object id='%d' name='thing' gid='%u' x='%d' y='%d'><properties><property name='hp' type='int' "
            "value='3'/></properties></object>\n",
            i + 1, tile_at(i), i % COLUMNS * TILE, i * 7919 % rows * TILE);
    }
    add("</objectgroup></map>");
    return count;
}

static void offer_text(coir_director *director)
{
    coir_director_add_search_path(director, EXAMPLE_ASSETS, 1);
    coir_director_add_file(director, "level", &(coir_file){.bytes = (const uint8_t *)text, .size = text_size});
}

/* ---- Scrolling ---- */

/* The view moves as fast on either map, and on the large one keeps coming to tiles that it has never read. */
static double scroll(const char *orientation, int side, bool per_tile)
{
    write_grid(orientation, side, side);
    coir_director *director = bench_director_open();
    offer_text(director);
    coir_map map = coir_map_load(director, "level");
    coir_node world = coir_layer_create(coir_director_scene(director), COIR_CLOCK_PARENT);
    bench_require(coir_tilemap_create(world, map).id, "showing the map");
    bool flat = coir_map_describe(map).orientation == COIR_MAP_ORTHOGONAL;
    coir_camera_set_zoom(world, flat ? 1.5F : 2.5F);

    coir_vec2 middle = coir_vec2_scale(coir_map_describe(map).size, 0.5F);
    double start = 0, quads = 0;
    for (int frame = -10; frame < FRAMES; frame++) {
        start = frame == 0 ? bench_now() : start;
        float way = 12.3F * (float)(side == LARGE ? frame : frame % 4);
        coir_camera_set_position(world, (coir_vec2){middle.x + way, middle.y + way / 2});
        bench_frame(director);
        quads += frame >= 0 ? coir_director_stats(director).quads : 0;
    }
    double cost = (bench_now() - start) / (per_tile ? quads : 1000.0 * FRAMES);

    double drawn = TILE * coir_camera_zoom(world);
    bench_require(quads / FRAMES >= (flat ? 1 : 2) * BENCH_WIDTH * BENCH_HEIGHT / (drawn * drawn), "filling the view");
    bench_director_close(director);
    return cost;
}

static double scroll_large(void *orientation)
{
    return scroll(orientation, LARGE, false);
}

static double scroll_small(void *orientation)
{
    return scroll(orientation, 64, false);
}

static double scroll_per_tile(void *orientation)
{
    return scroll(orientation, 64, true);
}

/* Returns the time of a frame for each of 102,400 tile objects, of which few are in view. */
static double scroll_objects(void *user)
{
    (void)user;
    int count = write_objects(10 * FEW_ROWS);
    coir_director *director = bench_director_open();
    offer_text(director);
    coir_node tilemap = coir_tilemap_create(coir_director_scene(director), coir_map_load(director, "level"));
    double start = 0;
    for (int frame = -10; frame < 100; frame++) {
        start = frame == 0 ? bench_now() : start;
        coir_node_set_position(tilemap, (coir_vec2){-1000 - 12.3F * (float)frame, -1000});
        bench_frame(director);
    }
    double cost = (bench_now() - start) / 100 / count;
    bench_require(coir_director_stats(director).quads > 0, "drawing the objects");
    bench_director_close(director);
    return cost;
}

/* ---- Loading ---- */

typedef struct map_format {
    const char *work;
    int (*write)(int rows);
} map_format;

/* Loads the map and makes its nodes. Returns the time for each tile or object, and says how many there were. */
static double load(const map_format *format, int rows, int *count)
{
    *count = format->write(rows);
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    offer_text(director);
    double start = bench_now();
    coir_node tilemap = coir_tilemap_create(coir_scene_create(director), coir_map_load(director, "level"));
    double cost = (bench_now() - start) / *count;
    bench_require(tilemap.id, "loading the map");
    coir_director_destroy(director);
    return cost;
}

static double load_many(void *format)
{
    return load(format, 10 * FEW_ROWS, &(int){0});
}

static double load_few(void *format)
{
    return load(format, FEW_ROWS, &(int){0});
}

static double bytes_for_each(const map_format *format, int rows)
{
    int count;
    bench_memory_begin();
    load(format, rows, &count);
    return bench_memory_end() / count;
}

int main(void)
{
    static char orthogonal[] = "orthogonal", isometric[] = "isometric";
    bench_print(&(bench_row){"a frame of scrolling 4096 x 4096 tiles", "64 x 64", "us",
                             .costs = bench_compare(scroll_large, scroll_small, orthogonal), .limit = 1.5});
    bench_print(&(bench_row){"the same, isometric", "64 x 64", "us",
                             .costs = bench_compare(scroll_large, scroll_small, isometric), .limit = 1.5});
    bench_print(&(bench_row){"a tile in view", "SDL_RenderTexture",
                             .costs = bench_compare(scroll_per_tile, bench_render_texture, orthogonal)});
    bench_print(&(bench_row){"a tile object, seldom in view", "SDL_RenderTexture",
                             .costs = bench_compare(scroll_objects, bench_render_texture, NULL)});

    static map_format formats[] = {
        {"loading a tile of 2.6 million, from CSV", write_csv},
        {"the same, from JSON", write_json},
        {"the same, from zlib", write_zlib},
        {"loading a tile object of 102,400", write_objects},
    };
    for (map_format *format = formats; format != formats + sizeof formats / sizeof *formats; format++) {
        bench_print(&(bench_row){format->work, "a tenth as many", .costs = bench_compare(load_many, load_few, format),
                                 .limit = 1.5});
        bench_costs bytes = {bytes_for_each(format, 10 * FEW_ROWS), bytes_for_each(format, FEW_ROWS)};
        bench_print(&(bench_row){"its memory at the most", "a tenth as many", "bytes", .costs = bytes, .limit = 1.5});
    }
    return bench_status();
}
