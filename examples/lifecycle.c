/* Lifecycle: pausing when the window loses the focus, and knowing how long the player was away. */
#include "example.h"

#include <stdio.h>

static coir_director *game;
static coir_node notice;
static int64_t left_at;

static bool lost_focus(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_label_set_text(notice, "Paused. Click or tap to go on.");
    return coir_director_set_paused(game, true);
}

/* No frame runs in the background, and none of that time is counted. The date still moves. */
static bool went_away(void *user, const coir_event *event)
{
    (void)user, (void)event;
    left_at = coir_director_date(game).seconds;
    return false;
}

static bool came_back(void *user, const coir_event *event)
{
    (void)user, (void)event;
    char text[64];
    snprintf(text, sizeof text, "You were away for %d s. Click or tap to go on.",
             (int)(coir_director_date(game).seconds - left_at));
    return coir_label_set_text(notice, text);
}

static bool resume(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_label_set_text(notice, "");
    return coir_director_set_paused(game, false);
}

static bool ending(void *user, const coir_event *event)
{
    (void)user, (void)event;
    printf("played for %.1f s\n", coir_scheduler_now(coir_director_scheduler(game)));
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    notice = place(add_text(scene, "", 30), 480, 440);
    add_help(director, scene, "Switch to another window, tab or app, and come back.");

    coir_action spin =
        coir_action_create(place(coir_sprite_create(scene, coir_image_load(director, "ship.png")), 480, 270));
    coir_action_rotate_by(spin, 2, 360, COIR_EASE_LINEAR);
    coir_action_repeat(spin, COIR_FOREVER);

    /* These are on the director, since a node's listeners do not run while the game is paused. */
    coir_director_on(director, COIR_EVENT_INACTIVE, lost_focus, NULL);
    coir_director_on(director, COIR_EVENT_BACKGROUND, went_away, NULL);
    coir_director_on(director, COIR_EVENT_FOREGROUND, came_back, NULL);
    coir_director_on(director, COIR_EVENT_POINTER_DOWN, resume, NULL);
    coir_director_on(director, COIR_EVENT_TERMINATE, ending, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Lifecycle", .background = NIGHT, .start = start};
}
