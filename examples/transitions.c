/* Transitions: three that are built in, one from a shader and one from a callback. */
#include "example.h"

static coir_director *game;
static coir_shader burn;
static bool night;

/* The old scene burns away from the left, with a glowing edge. */
static const char burn_source[] =
    "uniform float progress;\n"
    "uniform sampler2D old_scene;\n"
    "vec4 shade(vec2 uv, vec4 color) {\n"
    "    float ragged = sin(uv.y * 23.0 + 3.0 * sin(uv.x * 11.0)) + sin(uv.y * 51.0 + uv.x * 37.0) / 2.0;\n"
    "    float ahead = uv.x + 0.04 * ragged - (1.3 * progress - 0.2);\n"
    "    vec4 ember = vec4(1.0, 0.9 - 14.0 * ahead, 0.2, 1.0);\n"
    "    vec4 old = mix(ember, texture(old_scene, uv), smoothstep(0.0, 0.08, ahead));\n"
    "    return mix(coir_sample(uv), old, smoothstep(-0.004, 0.0, ahead));\n"
    "}\n";

/* The old scene swings down on its top left corner, and falls. */
static void fall(void *user, coir_node old_scene, coir_node new_scene, float progress)
{
    (void)user;
    coir_node_set_z(old_scene, 1);
    coir_node_set_anchor(old_scene, (coir_vec2){0, 1});
    coir_node_set_rotation(place(old_scene, 0, 540 - 700 * progress * progress * progress), 70 * progress * progress);
    uint8_t light = (uint8_t)(90 + 165 * progress);
    coir_node_set_color(new_scene, (coir_color){light, light, light, 255});
}

static coir_node create_scene(void);

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    coir_transition_desc transition = {.seconds = 1.2};
    switch (event->key.code) {
    case COIR_KEY_1:
        transition.kind = COIR_TRANSITION_IRIS;
        transition.focus = coir_node_find(coir_director_scene(game), "ship");
        break;
    case COIR_KEY_2:
        transition.kind = COIR_TRANSITION_WIPE_RIGHT;
        break;
    case COIR_KEY_3:
        transition.kind = COIR_TRANSITION_FLIP;
        break;
    case COIR_KEY_4:
        transition.shader = burn;
        transition.kind = COIR_TRANSITION_WIPE_RIGHT; /* for a back end with no shaders */
        break;
    case COIR_KEY_5:
        transition.fn = fall;
        break;
    default:
        return false;
    }
    night = !night;
    return coir_director_replace(game, create_scene(), &transition);
}

static void add_landscape(coir_node scene)
{
    const coir_color dusk = {70, 52, 120, 255}, haze = {255, 226, 180, 255};
    const coir_color hills[2][2] = {{{120, 200, 140, 255}, {70, 165, 110, 255}}, {{44, 48, 92, 255}, {28, 32, 64, 255}}};
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, night ? NIGHT : SKY, night ? dusk : haze, 0), 480, 270);
    for (int i = 0; night && i < 60; i++) {
        place(add_disc(scene, 1 + (float)(i % 3) / 2, WHITE), (float)(i * 211 % 960), (float)(200 + i * i * 37 % 340));
    }
    place(add_disc(scene, 54, night ? (coir_color){235, 238, 255, 255} : AMBER), night ? 190 : 770, 410);
    for (int i = 0; i < 9; i++) {
        int row = i / 5;
        place(add_disc(scene, 260, hills[night][row]), (float)(i % 5 * 250 + row * 110),
              (float)(i * 17 % 40 - 60 - row * 70));
    }
}

static coir_node create_scene(void)
{
    coir_node scene = coir_scene_create(game);
    add_landscape(scene);
    place(add_text(scene, night ? "Night" : "Day", 64), 480, 430);

    coir_node ship = place(coir_sprite_create(scene, coir_image_load(game, "ship.png")), 380, 300);
    coir_node_set_name(ship, "ship");
    coir_action patrol = coir_action_create(ship);
    coir_action_move_by(patrol, 2, (coir_vec2){200, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(patrol, 2, (coir_vec2){-200, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(patrol, COIR_FOREVER);

    coir_node help = add_help(game, scene, "Choose a transition. The keys 1 to 5 work too.");
    add_key_button(help, "Iris", COIR_KEY_1, pressed, NULL);
    add_key_button(help, "Wipe", COIR_KEY_2, pressed, NULL);
    add_key_button(help, "Flip", COIR_KEY_3, pressed, NULL);
    add_key_button(help, "Shader", COIR_KEY_4, pressed, NULL);
    add_key_button(help, "Callback", COIR_KEY_5, pressed, NULL);
    coir_node_on(scene, COIR_EVENT_KEY_DOWN, pressed, NULL);
    return scene;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    burn = coir_shader_create(director, burn_source);
    return coir_director_push(director, create_scene(), &(coir_transition_desc){.kind = COIR_TRANSITION_IRIS});
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Transitions", .start = start};
}
