/* Other people's maps, against what Tiled itself draws. */
#include "rig.h"

#include "base/memory.h"

#include <SDL3/SDL.h>

#include <stdio.h>
#include <stdlib.h>

static void draw_as_tiled_does(const char *path, coir_bitmap reference)
{
    fixture *game = fixture_open(picture_director(
        picture_drawer(),
        (coir_director_desc){.width = reference.width, .height = reference.height, .filter = COIR_FILTER_NEAREST}));
    coir_map map = loaded(coir_map_load(game->director, path));
    coir_rect bounds = coir_map_describe(map).bounds;
    assert_rect(bounds, bounds.x, bounds.y, (float)reference.width, (float)reference.height);
    coir_node_set_position(show(game, map), (coir_vec2){-bounds.x, -bounds.y});
    run_frames(game->director, 1);

    size_t count = (size_t)reference.width * (size_t)reference.height;
    coir_color *pixels = malloc(count * sizeof *pixels);
    assert_true(coir_director_capture(game->director, pixels, count));
    double opaque = 0, near = 0;
    for (size_t i = 0; i < count; i++) {
        coir_color ours = pixels[i], theirs = reference.pixels[i];
        opaque += theirs.a == 255;
        near +=
            theirs.a == 255 && abs(ours.r - theirs.r) <= 8 && abs(ours.g - theirs.g) <= 8 && abs(ours.b - theirs.b) <= 8;
    }
    free(pixels);
    coir_director_destroy(game->director);
    print_message("%6.2f%% of %s\n", 100 * near / opaque, strrchr(path, '/') + 1);
    assert_true(near >= 0.98 * opaque);
}

/* A map's drawing, if it has one, is the "reference.png" beside it. */
static void real_maps_look_as_they_do_in_tiled(void **state)
{
    (void)state;
    const char *corpus = getenv("COIR_CORPUS");
    if (!corpus || !*corpus) {
        print_message("COIR_CORPUS is not set, so no real maps are drawn.\n");
        skip();
    }
    char path[2048], row[1024];
    snprintf(path, sizeof path, "%s/expected.tsv", corpus);
    FILE *table = fopen(path, "r");
    assert_non_null(table);

    int drawn = 0;
    while (fgets(row, sizeof row, table)) {
        char *end = strstr(row, "\tmap\t");
        if (!end) {
            continue;
        }
        *end = '\0';
        snprintf(path, sizeof path, "%s/%.*s/reference.png", corpus, (int)(strrchr(row, '/') - row), row);
        size_t size = 0;
        uint8_t *png = SDL_LoadFile(path, &size);
        snprintf(path, sizeof path, "%s/%s", corpus, row);

        coir_bitmap reference = {0};
        if (png) {
            assert_true(coir_bitmap_decode(&reference, "the reference", png, size));
            draw_as_tiled_does(path, reference);
            drawn++;
        } else if (picture_drawer() == DRAWER_SDL_SOFTWARE) {
            fixture *game = fixture_open(coir_director_create(&(coir_director_desc){0}));
            show(game, loaded(coir_map_load(game->director, path)));
            shoot(game->director);
            coir_director_destroy(game->director);
        }
        coir_free(reference.pixels);
        SDL_free(png);
    }
    fclose(table);
    assert_true(drawn > 0);
}

/* Each map has a director of its own size, so this only chooses the drawer. */
static int choose_drawer(void **state)
{
    return picture_set_up(state) || game_tear_down(state);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test_setup(real_maps_look_as_they_do_in_tiled, choose_drawer)};
    return picture_run(tests, COUNT(tests));
}
