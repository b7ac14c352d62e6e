/* A field of one green tile, whose neighbours in the sheet are red, must be green all over, however it is seen. */
#include "rig.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 32,
    HEIGHT = 16,
    CELLS = 96, /* a side */
    VIEWS = 24,
};

typedef struct grid {
    const char *attributes;
    float slope_x, slope_y; /* the share of each half side that a corner of the tile cuts off */
} grid;

static const grid grids[] = {
    {"orientation='orthogonal'", 0, 0},
    {"orientation='isometric'", 1, 1},
    {"orientation='staggered' staggeraxis='x'", 1, 1},
    {"orientation='hexagonal' staggeraxis='x' hexsidelength='16'", 0.5F, 1},
    {"orientation='hexagonal' staggeraxis='y' hexsidelength='8'", 1, 0.5F},
};

static void put_tile(const fixture *game, const char *path, const grid *shape)
{
    static coir_color pixels[3 * HEIGHT][3 * WIDTH];
    for (int y = 0; y < 3 * HEIGHT; y++) {
        for (int x = 0; x < 3 * WIDTH; x++) {
            float in_x = 1 - fabsf(2 * ((float)x + 0.5F) / WIDTH - 3), in_y = 1 - fabsf(2 * ((float)y + 0.5F) / HEIGHT - 3);
            bool cut = shape->slope_x > 0 && in_x / shape->slope_x + in_y / shape->slope_y < 1;
            pixels[y][x] = in_x < 0 || in_y < 0 ? rgb(RED) : rgb(GREEN);
            pixels[y][x].a = in_x > 0 && in_y > 0 && cut ? 0 : 255;
        }
    }
    put_bitmap(game->director, path, (coir_bitmap){3 * WIDTH, 3 * HEIGHT, (coir_color *)pixels});
}

static coir_map make_field(const fixture *game, size_t index)
{
    static char cells[2 * CELLS * CELLS + 1];
    for (size_t i = 0; i + 1 < sizeof cells; i++) {
        cells[i] = i % 2 ? ',' : '5';
    }
    char path[32];
    snprintf(path, sizeof path, "field%d.png", (int)index);
    put_tile(game, path, &grids[index]);
    return load_map(game,
                    "<map %s width='%d' height='%d' tilewidth='32' tileheight='16'><tileset firstgid='1' tilewidth='32' "
                    "tileheight='16'><image source='%s'/></tileset>" LAYER("%s") "</map>",
                    grids[index].attributes, CELLS, CELLS, path, cells);
}

static void look_for_seams(const fixture *game, coir_filter filter, bool turned)
{
    static const float simple_zooms[] = {1, 2, 0.5F, 1.5F, 3, 0.75F, 0.25F, 1.25F};
    uint64_t dice = 5;
    for (size_t i = 0; i < COUNT(grids); i++) {
        coir_map map = make_field(game, i);
        coir_image_set_filter(coir_map_describe(map).tilesets->image, filter);
        coir_node tilemap = show(game, map);

        /* Software filters with straight alpha, so there a clear corner of a tile has some of its neighbour's colour. */
        int stain =
            picture_drawer() == DRAWER_SDL_SOFTWARE && filter == COIR_FILTER_LINEAR && grids[i].slope_x > 0 ? 64 : 8;
        coir_vec2 middle = coir_map_cell_center(map, (coir_cell){CELLS / 2, CELLS / 2});
        for (size_t view = 0; view < VIEWS; view++) {
            bool simple = view < COUNT(simple_zooms);
            float zoom = simple ? simple_zooms[view] : powf(2, roll_between(&dice, -2.5F, 3));
            float angle = turned ? roll_between(&dice, 0, 360) : 0;
            coir_vec2 shift = {roll_between(&dice, -8, 8), roll_between(&dice, -8, 8)};
            shift = simple ? (coir_vec2){0.5F, 0.5F * (float)(view % 2)} : shift;
            coir_node_set_scale(tilemap, (coir_vec2){zoom, zoom});
            coir_node_set_rotation(tilemap, angle);
            coir_node_set_position(tilemap, (coir_vec2){0, 0});
            coir_vec2 seen = coir_node_to_world(tilemap, middle);
            coir_node_set_position(tilemap, (coir_vec2){32 + shift.x - seen.x, 32 + shift.y - seen.y});

            const coir_color *pixels = shoot(game->director);
            for (int k = 0; k < 64 * 64; k++) {
                if (pixels[k].r > stain || pixels[k].r + pixels[k].g < 247) {
                    fail_msg("%s at zoom %g and %g degrees has %d red and %d green at (%d, %d)", grids[i].attributes,
                             (double)zoom, (double)angle, pixels[k].r, pixels[k].g, k % 64, k / 64);
                }
            }
        }
    }
}

static void sharp_tiles_have_no_seams_at_any_zoom(void **state)
{
    look_for_seams(*state, COIR_FILTER_NEAREST, false);
}

static void smooth_tiles_have_no_seams_at_any_zoom(void **state)
{
    look_for_seams(*state, COIR_FILTER_LINEAR, false);
}

static void sharp_tiles_have_no_seams_at_any_angle(void **state)
{
    look_for_seams(*state, COIR_FILTER_NEAREST, true);
}

static void smooth_tiles_have_no_seams_at_any_angle(void **state)
{
    look_for_seams(*state, COIR_FILTER_LINEAR, true);
}

/* A capture is always painted afresh, so only the upload shows what the window would. */
static void a_still_map_is_cut_again_for_a_new_filter(void **state)
{
    const fixture *game = *state;
    if (picture_drawer() != DRAWER_GL) {
        skip();
    }
    coir_map map = make_field(game, 0);
    show(game, map);
    run_frames(game->director, 3);
    assert_int_equal(coir_director_stats(game->director).uploaded_bytes, 0);

    coir_image_set_filter(coir_map_describe(map).tilesets->image, COIR_FILTER_LINEAR);
    run_frames(game->director, 1);
    assert_true(coir_director_stats(game->director).uploaded_bytes > 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        map_picture_test(sharp_tiles_have_no_seams_at_any_zoom),
        map_picture_test(smooth_tiles_have_no_seams_at_any_zoom),
        map_picture_test(sharp_tiles_have_no_seams_at_any_angle),
        map_picture_test(smooth_tiles_have_no_seams_at_any_angle),
        map_picture_test(a_still_map_is_cut_again_for_a_new_filter),
    };
    return picture_run(tests, COUNT(tests));
}
