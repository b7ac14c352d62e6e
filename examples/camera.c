/* A camera that follows, keeps to the level and snaps to pixels, with parallax behind. */
#include "example.h"

enum {
    TILE = 8,
    COLUMNS = 80,
    ROWS = 12,
};

static coir_director *game;
static coir_node walker;

static coir_node add_tile(coir_node parent, int cell, int column, int row)
{
    coir_node tile = coir_sprite_create(parent, coir_image_load(game, "tiles.png"));
    coir_sprite_set_rect(tile, (coir_rect){(float)(cell * TILE), 0, TILE, TILE});
    return place(tile, ((float)column + 0.5F) * TILE, ((float)row + 0.5F) * TILE);
}

static void add_hills(coir_node world, float share, float radius, coir_color color)
{
    coir_node hills = coir_layer_create(world, COIR_CLOCK_PARENT);
    coir_layer_set_parallax(hills, (coir_vec2){share, 1});
    for (int i = 0; i < 24; i++) {
        place(add_disc(hills, radius, color), radius * 1.5F * (float)(i - 4),
              coir_random_float(coir_director_random(game), 0, 16));
    }
}

static void walk(void *user, float dt)
{
    (void)user;
    int way = coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT);
    if (coir_pointer_down(game, COIR_BUTTON_LEFT)) {
        way = coir_pointer_position(game).x < 480 ? -1 : 1;
    }
    coir_vec2 position = coir_node_position(walker);
    position.x += 45 * (float)way * dt;
    if (way != 0 && position.x > TILE && position.x < (COLUMNS - 1) * TILE) {
        coir_node_set_position(walker, position);
    }
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    coir_node world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    add_hills(world, 0.25F, 44, (coir_color){98, 146, 205, 255});
    add_hills(world, 0.5F, 26, (coir_color){66, 122, 150, 255});
    for (int column = 0; column < COLUMNS; column++) {
        add_tile(world, 1, column, 1);
        add_tile(world, 2, column, 0);
        if (column % 9 > 5) {
            add_tile(world, 2, column, 5);
        }
    }
    walker = add_tile(world, 0, 20, 2);
    coir_each_frame(coir_node_scope(walker), walk, NULL);

    coir_camera_set_zoom(world, 6);
    coir_camera_set(world, &(coir_camera_desc){.follow = walker,
                                               .lag = 0.1F,
                                               .slack = {12, 100},
                                               .bounds = {0, 0, COLUMNS * TILE, ROWS * TILE},
                                               .snap = true});

    /* What is outside the layer stays where it is. */
    add_help(director, scene, "To walk, press the left or right half, or an arrow key.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "Camera", .filter = COIR_FILTER_NEAREST, .background = {140, 196, 245, 255}, .start = start};
}
