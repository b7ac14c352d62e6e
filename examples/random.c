/* Random numbers and collisions: the same seed makes the same rain fall. */
#include "example.h"

#include <stdio.h>

static coir_director *game;
static coir_node rain, bucket, counter;
static int caught;

static void add_drop(void *user, float dt)
{
    (void)user, (void)dt;
    const coir_color colors[] = {CORAL, AMBER, MINT, SKY};
    coir_random *random = coir_director_random(game);

    /* One call to a statement: C may work out a call's arguments in any order. */
    float radius = coir_random_chance(random, 0.1F) ? 22 : 10;
    coir_node drop = add_disc(rain, radius, colors[coir_random_int(random, 0, 3)]);
    place(drop, coir_random_float(random, 40, 920), 570);

    coir_action fall = coir_action_create(drop);
    coir_action_move_by(fall, coir_random_float(random, 1.5F, 3), (coir_vec2){0, -600}, COIR_EASE_IN_SINE);
    coir_action_destroy_node(fall);
}

static void catch_drops(void *user, float dt)
{
    (void)user, (void)dt;
    coir_rect mouth = coir_node_bounds(bucket);
    for (coir_node drop = coir_node_first_child(rain); drop.id;) {
        coir_node next = coir_node_next_sibling(drop);
        if (coir_circle_overlaps_rect((coir_circle){coir_node_position(drop), coir_node_size(drop).x / 2}, mouth)) {
            char text[16];
            snprintf(text, sizeof text, "%d", ++caught);
            coir_label_set_text(counter, text);
            coir_node_destroy(drop);
        }
        drop = next;
    }
}

static bool follow(void *user, const coir_event *event)
{
    (void)user;
    return coir_node_set_position(bucket, (coir_vec2){event->pointer.position.x, 110});
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director);
    rain = coir_node_create(scene);
    bucket = place(coir_rect_create(scene, (coir_vec2){160, 50}, SLATE), 480, 110);
    counter = add_text(bucket, "0", 28);
    add_help(director, scene, "Move the mouse, or drag, to catch the drops.");

    coir_every(coir_node_scope(scene), 0.08, add_drop, NULL);
    coir_each_frame(coir_node_scope(scene), catch_drops, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_HOVER, follow, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_DOWN, follow, NULL);
    coir_node_on(scene, COIR_EVENT_POINTER_MOVE, follow, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Random", .background = NIGHT, .start = start};
}
