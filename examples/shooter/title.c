/* The title screen, which stays at the bottom of the director's stack. */
#include "app.h"

#include <stdio.h>

#define MENU_Y 220.0F

static void play(void *user, coir_node button)
{
    (void)user, (void)button;
    play_sound("click.wav", WIDTH / 2);
    coir_director_push(app.director, flight_create(), &(coir_transition_desc){.seconds = 0.7, .color = INK});
}

static void quit(void *user, coir_node button)
{
    (void)user, (void)button;
    coir_director_quit(app.director, 0);
}

/* A hook, so that it is right each time that the player comes back. */
static void show_best(void *user, coir_node label)
{
    (void)user;
    char text[48];
    int64_t best = coir_store_int(app.store, "best", 0);
    snprintf(text, sizeof text, "Best  %lld", (long long)best);
    coir_label_set_text(label, best ? text : "");
}

/* Halfway between the menu, whose height follows the screen, and the bottom. Long names of keys make it shrink. */
static bool show_help(void *user, const coir_event *event)
{
    (void)user;
    place(event->node, WIDTH / 2, (MENU_Y - 1.5F * touch_size()) / 2);
    coir_label_set_text(event->node, help_text());
    float width = coir_node_size(event->node).x;
    scaled(event->node, width > WIDTH - 10 ? (WIDTH - 10) / width : 1);
    return false;
}

static void add_plane(coir_node scene)
{
    coir_node plane = place(coir_node_create(scene), WIDTH / 2 - 14, 410);
    place(tinted(add_mask(plane, "plane"), INK, 0.25F), 26, -40);
    place(add_looping_sprite(scaled(add_sprite(plane, "plane 2"), 1.5F), "blades"), 0, 23);

    coir_action sway = coir_action_create(plane);
    coir_action_move_by(sway, 2, (coir_vec2){28, 10}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(sway, 2, (coir_vec2){-28, -10}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(sway, COIR_FOREVER);
}

coir_node title_create(void)
{
    coir_node scene = named(coir_scene_create(app.director), "title");
    sea_create(coir_node_create(scene), 1100);
    place(
        coir_gradient_create(scene, (coir_vec2){WIDTH, 320}, (coir_color){28, 22, 51, 0}, (coir_color){28, 22, 51, 190}, 0),
        WIDTH / 2, 160);
    add_plane(scene);

    coir_node logo = place(add_sprite(scene, "logo"), WIDTH / 2, HEIGHT + 70);
    coir_action_move_to(coir_action_create(logo), 0.7, (coir_vec2){WIDTH / 2, 580}, COIR_EASE_OUT_BACK);
    coir_node_set_hooks(named(place(add_text(scene, "", SMALL_TEXT, GOLD), WIDTH / 2, 494), "best"), show_best, NULL);

    coir_node menu = place(coir_column_create(scene, &(coir_layout_desc){.spacing = 3}), WIDTH / 2, MENU_Y);
    coir_ui_set_focus(add_button(menu, "Play", play, NULL));
    add_button(menu, "Settings", settings_open, NULL);
    add_button(menu, "Quit", quit, NULL);
    keep_laid_out(named(add_text(scene, "", SMALL_TEXT, CREAM), "help"), show_help, NULL);

    crash_offer(scene);
    play_music("title.ogg");
    return scene;
}
