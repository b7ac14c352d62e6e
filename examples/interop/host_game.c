/* The game that host.c runs. It knows nothing of its host, and prints each event of the lifecycle. */
#include "host_game.h"

#include "../example.h"

#include <stdio.h>

static const char *const event_names[] = {
    [COIR_EVENT_INACTIVE] = "inactive",     [COIR_EVENT_ACTIVE] = "active",
    [COIR_EVENT_BACKGROUND] = "background", [COIR_EVENT_FOREGROUND] = "foreground",
    [COIR_EVENT_LOW_MEMORY] = "low memory", [COIR_EVENT_GRAPHICS_RESET] = "graphics reset",
    [COIR_EVENT_TERMINATE] = "terminate",
};

static struct {
    coir_director *director;
    coir_node sky, edge, news, fingers[2];
} game;

static void announce(const char *text)
{
    printf("%s, at frame %lld and %.3f s\n", text, (long long)coir_director_frame_count(game.director),
           coir_director_time(game.director));
    fflush(stdout);
    coir_label_set_text(game.news, text);
}

static bool hear(void *user, const coir_event *event)
{
    (void)user;
    announce(event_names[event->type]);
    return false;
}

/* The stars are drawn once, into a canvas that keeps its contents. */
static void paint_sky(void)
{
    coir_random random;
    coir_random_seed(&random, 1);
    for (int i = 0; i < 200; i++) {
        coir_node star = add_disc(game.sky, coir_random_float(&random, 0.5F, 2), WHITE);
        float x = coir_random_float(&random, -480, 480);
        place(star, x, coir_random_float(&random, -270, 270));
    }
}

static bool drop_stars(void *user, const coir_event *event)
{
    (void)user, (void)event;
    return coir_node_destroy_children(game.sky);
}

static bool keep_clear_of_notch(void *user, const coir_event *event)
{
    (void)user, (void)event;
    place(game.edge, coir_director_view(game.director).safe.x + 4, 270);
    return false;
}

static bool follow_finger(void *user, const coir_event *event)
{
    (void)user;
    coir_node mark = game.fingers[event->pointer.id == 2];
    coir_node_set_position(mark, event->pointer.position);
    coir_node_set_visible(mark, event->type == COIR_EVENT_POINTER_DOWN || event->type == COIR_EVENT_POINTER_MOVE);
    return true;
}

static bool change_rate(void *user, const coir_event *event)
{
    (void)user, (void)event;
    bool slow = coir_director_fps(game.director) == 0;
    coir_director_set_fps(game.director, slow ? 10 : 0);
    announce(slow ? "10 frames a second" : "the display's rate");
    return true;
}

static void add_ships(coir_node scene)
{
    coir_image image = coir_image_load(game.director, "ship.png");
    coir_node_on(place(coir_sprite_create(scene, image), 480, 440), COIR_EVENT_POINTER_DOWN, change_rate, NULL);
    place(add_text(scene, "Tap this ship to change the frame rate", 17), 480, 370);

    coir_action patrol = coir_action_create(place(coir_sprite_create(scene, image), 200, 130));
    coir_action_move_by(patrol, 2, (coir_vec2){560, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_move_by(patrol, 2, (coir_vec2){-560, 0}, COIR_EASE_IN_OUT_SINE);
    coir_action_repeat(patrol, COIR_FOREVER);
}

bool game_start(coir_director *director)
{
    game.director = director;
    coir_node scene = coir_scene_create(director);
    coir_canvas_desc sky = {.size = {960, 540}, .scale = 1, .background = NIGHT, .keep = true};
    game.sky = place(coir_canvas_create(scene, &sky), 480, 270);
    paint_sky();
    coir_director_on(director, COIR_EVENT_AFTER_DRAW, drop_stars, NULL);

    game.edge = coir_rect_create(scene, (coir_vec2){8, 540}, SLATE);
    keep_clear_of_notch(NULL, NULL);
    coir_director_on(director, COIR_EVENT_RESIZE, keep_clear_of_notch, NULL);

    add_ships(scene);
    game.news = place(add_text(scene, "", 36), 480, 250);
    for (int type = COIR_EVENT_NONE; type < (int)(sizeof event_names / sizeof *event_names); type++) {
        if (event_names[type]) {
            coir_director_on(director, (coir_event_type)type, hear, NULL);
        }
    }

    for (int i = 0; i < 2; i++) {
        game.fingers[i] = coir_rect_create(scene, (coir_vec2){60, 60}, i == 0 ? MINT : (coir_color){190, 130, 255, 255});
        coir_node_set_visible(game.fingers[i], false);
    }
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, follow_finger, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_MOVE, follow_finger, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_UP, follow_finger, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_CANCEL, follow_finger, NULL);
    add_help(director, scene, "The left button is one finger, and the right is two. M: low memory. L: lose the context.");
    return coir_director_push(director, scene, NULL);
}
