/* Scenes: the stack, transitions, and three clocks in one scene. */
#include "example.h"

#include <stdio.h>

static coir_director *game;
static int made;

static coir_node create_scene(void);

static void add_spinner(coir_node layer, float x, const char *name)
{
    place(add_text(layer, name, 30), x, 210);
    coir_action spin = coir_action_create(place(coir_sprite_create(layer, coir_image_load(game, "ship.png")), x, 300));
    coir_action_rotate_by(spin, 2, 360, COIR_EASE_LINEAR);
    coir_action_repeat(spin, COIR_FOREVER);
}

static bool pressed(void *user, const coir_event *event)
{
    (void)user;
    switch (event->key.code) {
    case COIR_KEY_RIGHT:
        return coir_director_push(game, create_scene(), &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_LEFT});
    case COIR_KEY_LEFT:
        return coir_director_pop(game, &(coir_transition_desc){.kind = COIR_TRANSITION_SLIDE_RIGHT});
    case COIR_KEY_UP:
        return coir_director_replace(game, create_scene(), &(coir_transition_desc){.kind = COIR_TRANSITION_CROSS_FADE});
    case COIR_KEY_DOWN:
        return coir_director_pop_to_root(game, &(coir_transition_desc){.kind = COIR_TRANSITION_ZOOM, .seconds = 0.8});
    case COIR_KEY_P:
        return coir_director_set_paused(game, !coir_director_paused(game));
    default:
        return false;
    }
}

static coir_node create_scene(void)
{
    const coir_color colors[] = {SKY, CORAL, MINT, AMBER};
    char title[32];
    snprintf(title, sizeof title, "Scene %d", made + 1);

    coir_node scene = coir_scene_create(game);
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, colors[made++ % 4], NIGHT, 0), 480, 270);
    place(add_text(scene, title, 56), 480, 440);
    coir_node help = add_help(game, scene, "Change the stack. The arrow keys and P work too.");
    add_key_button(help, "Push", COIR_KEY_RIGHT, pressed, NULL);
    add_key_button(help, "Pop", COIR_KEY_LEFT, pressed, NULL);
    add_key_button(help, "Replace", COIR_KEY_UP, pressed, NULL);
    add_key_button(help, "Root", COIR_KEY_DOWN, pressed, NULL);
    add_key_button(help, "Pause", COIR_KEY_P, pressed, NULL);

    coir_node slow = coir_layer_create(scene, COIR_CLOCK_OWN);
    coir_scheduler_set_time_scale(coir_node_scheduler(slow), 0.25);
    coir_node ui = coir_layer_create(scene, COIR_CLOCK_UI);
    add_spinner(scene, 180, "the game's clock");
    add_spinner(slow, 480, "its own, slowed");
    add_spinner(ui, 780, "the UI clock");

    /* On the UI layer, so that it gets input while the game is paused. */
    coir_node_on(ui, COIR_EVENT_KEY_DOWN, pressed, NULL);
    return scene;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    return coir_director_push(director, create_scene(), &(coir_transition_desc){.kind = COIR_TRANSITION_FADE});
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Scenes", .start = start};
}
