/* Timers: a fixed timestep with interpolation, a beat, and a countdown. */
#include "example.h"

#include <stdio.h>

static struct {
    coir_task step;
    float before, now, speed; /* the ball's height at the last two steps */
    coir_node raw, smooth, lamp, counter;
    int left;
} game = {.before = 420, .now = 420, .left = 10};

/* Ten times a second at any frame rate, so the ball bounces the same way on every machine. */
static void simulate(void *user, float dt)
{
    (void)user;
    game.before = game.now;
    game.now += game.speed * dt - 400 * dt * dt;
    game.speed -= 800 * dt;
    if (game.now < 101) {
        game.speed = -game.speed;
    }
}

/* The timer's progress says how far this frame is from the last step to the next. */
static bool show(void *user, const coir_event *event)
{
    (void)user, (void)event;
    float share = (float)coir_task_progress(game.step);
    place(game.raw, 200, game.now);
    place(game.smooth, 380, game.before + (game.now - game.before) * share);
    return false;
}

static void beat(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node_set_scale(game.lamp, (coir_vec2){1.4F, 1.4F});
    coir_action_scale_to(coir_action_create(game.lamp), 0.3, (coir_vec2){1, 1}, COIR_EASE_OUT_QUAD);
}

static void count_down(void *user, float dt)
{
    (void)user, (void)dt;
    char text[16];
    snprintf(text, sizeof text, "%d", --game.left);
    coir_label_set_text(game.counter, game.left > 0 ? text : "Go");
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    game.raw = add_disc(scene, 24, CORAL);
    game.smooth = add_disc(scene, 24, MINT);
    game.lamp = place(add_disc(scene, 70, SKY), 700, 280);
    game.counter = add_text(game.lamp, "10", 56);
    add_help(director, scene, "Just watch. Red shows each fixed step as it is. Green is drawn between the last two.");

    coir_scope scope = coir_node_scope(scene);
    game.step = coir_every(scope, 0.1, simulate, NULL);
    coir_every(scope, 0.5, beat, NULL);
    coir_timer_start(scope, &(coir_timer_desc){.fn = count_down, .interval = 1, .count = 10});
    coir_node_on(scene, COIR_EVENT_BEFORE_DRAW, show, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Timers", .background = NIGHT, .start = start};
}
