/* A camera that follows, keeps to the level, shakes and tilts, in a game that is set up for pixel art. */
#include "example.h"

enum {
    TILE = 8,
    COLUMNS = 80,
    ROWS = 16,
    DEPTH = 2, /* rows of earth under y = 0 */
};

static coir_director *game;
static coir_node world, walker;
static float tilt;    /* that the camera is turning to */
static bool pressing; /* the scene, and not a button */

static coir_node add_tile(coir_node parent, int cell, int column, int row)
{
    coir_node tile = coir_sprite_create(parent, coir_image_load(game, "tiles.png"));
    coir_sprite_set_rect(tile, (coir_rect){(float)(cell * TILE), 0, TILE, TILE});
    return place(tile, ((float)column + 0.5F) * TILE, ((float)row + 0.5F) * TILE);
}

static void add_hills(float share, float radius, coir_color color)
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
    float rotation = coir_camera_rotation(world);
    coir_camera_set_rotation(world, coir_clamp(tilt, rotation - 30 * dt, rotation + 30 * dt));

    int way = coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT);
    if (pressing && coir_pointer_down(game, COIR_BUTTON_LEFT)) {
        way = coir_pointer_position(game).x < 160 ? -1 : 1;
    }
    coir_vec2 position = coir_node_position(walker);
    position.x += 45 * (float)way * dt;
    if (way != 0 && position.x > TILE && position.x < (COLUMNS - 1) * TILE) {
        coir_node_set_position(walker, position);
    }
}

static bool note_press(void *user, const coir_event *event)
{
    (void)user;
    pressing = event->type == COIR_EVENT_POINTER_DOWN;
    return true;
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    if (event->key.code == COIR_KEY_T) {
        tilt = tilt == 0 ? 8 : 0;
    }
    return event->key.code == COIR_KEY_SPACE && coir_camera_shake(world, 3, 0.5);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_director_set_design(director, 320, 180, COIR_FIT_INTEGER);
    coir_director_set_pixel_art(director, true);

    coir_node scene = coir_scene_create(director);
    world = coir_layer_create(scene, COIR_CLOCK_PARENT);
    add_hills(0.25F, 44, (coir_color){98, 146, 205, 255});
    add_hills(0.5F, 26, (coir_color){66, 122, 150, 255});
    for (int column = 0; column < COLUMNS; column++) {
        add_tile(world, 1, column, 1);
        for (int row = -DEPTH; row <= 0; row++) {
            add_tile(world, 2, column, row);
        }
        if (column % 9 > 5) {
            add_tile(world, 2, column, 5);
        }
    }
    walker = add_tile(world, 0, 20, 2);
    coir_each_frame(coir_node_scope(walker), walk, NULL);

    coir_camera_set_zoom(world, 2);
    coir_camera_set(world, &(coir_camera_desc){.follow = walker,
                                               .lag = 0.1F,
                                               .slack = {12, 4},
                                               .bounds = {0, -DEPTH * TILE, COLUMNS * TILE, ROWS * TILE}});

    /* What is outside the layer stays where it is. */
    place(coir_label_create(scene, "LEVEL 1", &(coir_text_style){.size = 11, .outline_width = 1, .outline_color = NIGHT}),
          30, 169);
    coir_node help =
        add_help(director, scene, "To walk, press the left or right half, or an arrow key. Space and T work too.");
    add_key_button(help, "Shake", COIR_KEY_SPACE, pressed, NULL);
    add_key_button(help, "Tilt", COIR_KEY_T, pressed, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, pressed, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, note_press, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_UP, note_press, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Camera", .background = {140, 196, 245, 255}, .start = start};
}
