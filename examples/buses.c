/* Buses and positional sound: buoys that ring from where they are, a radio that ducks the music, and a dive that muffles
 * all but the radio. */
#include "example.h"

enum {
    RANGE = 520, /* from which a buoy can be heard */
    SPEED = 320,
};

static coir_director *game;
static coir_sound theme, bell, click;
static coir_bus outside, tunes, radio;
static coir_voice music;
static coir_node sea, ship, depth;
static bool diving, slow_tune;

static coir_node add_ring(coir_node parent, float radius, coir_color color)
{
    coir_node ring = coir_shape_create(parent);
    coir_shape_add_circle(ring, (coir_circle){{0, 0}, radius}, &(coir_shape_style){.stroke = color, .width = 2});
    return ring;
}

static void ripple(coir_node from, coir_color color)
{
    coir_action spread = coir_action_create(add_ring(from, 24, color));
    coir_action_scale_to(spread, 1.4, (coir_vec2){4, 4}, COIR_EASE_OUT_QUAD);
    coir_action_with(spread);
    coir_action_fade_to(spread, 1.4, 0, COIR_EASE_LINEAR);
    coir_action_destroy_node(spread);
}

typedef struct buoy {
    coir_vec2 position;
    coir_color color;
    float pitch;
    double period;
    coir_node node;
} buoy;

/* The voice follows the node. It is louder as the camera comes near, and is heard from the node's side. */
static void ring_bell(void *user, float dt)
{
    (void)dt;
    const buoy *own = user;
    coir_sound_play_from(bell, own->node, RANGE, &(coir_voice_desc){.bus = outside, .pitch = own->pitch});
    ripple(own->node, own->color);
}

static void talk(void *user, float dt)
{
    (void)user, (void)dt;
    float pitch = coir_random_float(coir_director_random(game), 0.2F, 0.4F);
    coir_sound_play(click, &(coir_voice_desc){.bus = radio, .pitch = pitch});
    ripple(ship, WHITE);
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    switch (event->key.code) {
    case COIR_KEY_R:
        for (int word = 0; word < 12; word++) {
            coir_after(coir_node_scope(ship), 0.16 * word, talk, NULL);
        }
        return true;
    case COIR_KEY_D:
        diving = !diving;
        coir_action_cancel_all(depth);
        coir_action_fade_to(coir_action_create(depth), 0.8, diving ? 1 : 0, COIR_EASE_LINEAR);
        return coir_bus_fade_low_pass(outside, 0.8, diving ? 400 : COIR_LOW_PASS_OFF);
    case COIR_KEY_N:
        slow_tune = !slow_tune;
        coir_voice_desc next = {.loop = true, .bus = tunes, .pitch = slow_tune ? 0.75F : 1};
        music = coir_voice_cross_fade(music, theme, 2, &next);
        return true;
    default:
        return false;
    }
}

static void sail(void *user, float dt)
{
    (void)user;
    coir_vec2 at = coir_node_position(ship);
    coir_vec2 way = {(float)(coir_key_down(game, COIR_KEY_RIGHT) - coir_key_down(game, COIR_KEY_LEFT)),
                     (float)(coir_key_down(game, COIR_KEY_UP) - coir_key_down(game, COIR_KEY_DOWN))};
    place(ship, fminf(fmaxf(at.x + way.x * SPEED * dt, -700), 700), fminf(fmaxf(at.y + way.y * SPEED * dt, -400), 400));
}

static bool sail_to(void *user, const coir_event *event)
{
    (void)user;
    coir_vec2 to = coir_node_from_world(sea, event->pointer.position);
    coir_action_cancel_all(ship);
    return coir_action_move_to(coir_action_create(ship), 1.2, to, COIR_EASE_IN_OUT_SINE);
}

static void add_sea(coir_node scene)
{
    static buoy buoys[] = {{.position = {-320, 90}, .pitch = 0.5F, .period = 1.2},
                           {.position = {300, 130}, .pitch = 0.75F, .period = 0.8},
                           {.position = {190, -110}, .pitch = 1, .period = 1.5}};
    const coir_color colors[] = {CORAL, AMBER, MINT};
    sea = coir_layer_create(scene, COIR_CLOCK_PARENT);
    for (int i = 0; i < 500; i++) {
        coir_random *random = coir_director_random(game);
        float x = coir_random_float(random, -1300, 1300), y = coir_random_float(random, -750, 750);
        place(coir_rect_create(sea, (coir_vec2){14, 2}, (coir_color){120, 190, 240, 70}), x, y);
    }
    for (int i = 0; i < 3; i++) {
        buoy *own = &buoys[i];
        own->color = colors[i];
        own->node = place(add_disc(sea, 16, own->color), own->position.x, own->position.y);
        coir_every(coir_node_scope(own->node), own->period, ring_bell, own);
    }
    ship = coir_sprite_create(sea, coir_image_load(game, "ship.png"));
    coir_camera_set(sea, &(coir_camera_desc){.follow = ship, .lag = 0.15F});
    coir_each_frame(coir_node_scope(ship), sail, NULL);

    depth = place(coir_rect_create(scene, (coir_vec2){960, 540}, (coir_color){2, 24, 40, 170}), 480, 270);
    coir_node_set_opacity(depth, 0);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    theme = coir_music_load(director, "theme.ogg");
    bell = coir_sound_load(director, "coin.wav");
    click = coir_sound_load(director, "click.wav");
    coir_sound_set_limit(click, 2);

    /* The master has the radio and the outside, and the outside has the tunes. */
    coir_bus master = coir_director_bus(director, COIR_SOUND_MASTER);
    radio = coir_bus_create(master);
    outside = coir_bus_create(master);
    tunes = coir_bus_create(outside);
    coir_bus_set_volume(tunes, 0.6F);
    coir_bus_duck(tunes, radio, 0.2F, 0.1, 0.8);
    music = coir_sound_play(theme, &(coir_voice_desc){.loop = true, .bus = tunes});

    coir_node scene = coir_scene_create(director);
    add_sea(scene);
    coir_node help =
        add_help(director, scene, "Click, tap or use the arrows to sail to a buoy. A page is silent until you do.");
    add_key_button(help, "Radio (R)", COIR_KEY_R, pressed, NULL);
    add_key_button(help, "Dive (D)", COIR_KEY_D, pressed, NULL);
    add_key_button(help, "Next tune (N)", COIR_KEY_N, pressed, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, sail_to, NULL);
    coir_director_on(director, COIR_EVENT_KEY_DOWN, pressed, NULL);
    return bell.id && click.id && music.id && coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Buses", .background = {18, 52, 88, 255}, .start = start};
}
