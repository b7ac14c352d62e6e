/* Actions: a race between eases, a ball that squashes as it hops, and a comet on a spline. */
#include "example.h"

static const coir_color colors[] = {
    {255, 107, 107, 255}, {255, 169, 77, 255}, {255, 224, 102, 255}, {105, 219, 124, 255}, {77, 171, 247, 255},
};

static coir_node add_rect(coir_node parent, coir_vec2 position, coir_vec2 size, coir_color color)
{
    coir_node rect = coir_rect_create(parent, size, color);
    coir_node_set_position(rect, position);
    return rect;
}

/* Steps follow each other, unless coir_action_with starts the next together with the last. */
static void add_racer(coir_node scene, float y, coir_color color, coir_ease ease)
{
    add_rect(scene, (coir_vec2){290, y}, (coir_vec2){320, 4}, SLATE);
    coir_action race = coir_action_create(add_rect(scene, (coir_vec2){130, y}, (coir_vec2){30, 30}, color));
    coir_action_move_by(race, 1.5, (coir_vec2){320, 0}, ease);
    coir_action_with(race);
    coir_action_rotate_by(race, 1.5, 360, ease);
    coir_action_wait(race, 0.5);
    coir_action_move_to(race, 1.5, (coir_vec2){130, y}, ease);
    coir_action_wait(race, 0.5);
    coir_action_repeat(race, COIR_FOREVER);
}

/* To reuse steps, write a function. A group counts as one step, and can be repeated. */
static void append_hops(coir_action action, float stride, int count)
{
    coir_action_begin(action);
    coir_action_jump_by(action, 0.55, (coir_vec2){stride, 0}, 90, 1);
    coir_action_with(action);
    coir_action_scale_to(action, 0.5, (coir_vec2){1, 1}, COIR_EASE_OUT_ELASTIC);
    coir_action_scale_to(action, 0.08, (coir_vec2){1.4F, 0.65F}, COIR_EASE_OUT_QUAD);
    coir_action_end(action);
    coir_action_repeat(action, count);
}

static void add_ball(coir_node scene)
{
    add_rect(scene, (coir_vec2){480, 88}, (coir_vec2){780, 4}, SLATE);

    /* The disc stands on an empty node, so that it squashes towards the ground. */
    coir_node ball = coir_node_create(scene);
    coir_node_set_position(ball, (coir_vec2){130, 90});
    place(add_disc(ball, 24, (coir_color){218, 119, 242, 255}), 0, 24);

    coir_action hops = coir_action_create(ball);
    append_hops(hops, 140, 5);
    append_hops(hops, -140, 5);
    coir_action_repeat(hops, COIR_FOREVER);
}

/* A spark needs no cleanup: the last step of its action destroys it. */
static void drop_spark(void *user, float dt)
{
    (void)dt;
    coir_node comet = *(coir_node *)user;
    coir_node spark = add_rect(coir_node_parent(comet), coir_node_position(comet), (coir_vec2){20, 20}, colors[2]);

    coir_action fade = coir_action_create(spark);
    coir_action_scale_to(fade, 1.5, (coir_vec2){0, 0}, COIR_EASE_IN_SINE);
    coir_action_with(fade);
    coir_action_rotate_by(fade, 1.5, 270, COIR_EASE_OUT_QUAD);
    coir_action_with(fade);
    coir_action_tint_to(fade, 1, (coir_color){240, 62, 120, 255}, COIR_EASE_LINEAR);
    coir_action_destroy_node(fade);
}

static void add_comet(coir_node scene)
{
    static const coir_vec2 course[] = {{790, 440}, {860, 360}, {790, 280}, {720, 360},
                                       {650, 440}, {580, 360}, {650, 280}, {720, 360}};
    static coir_node comet;
    comet = place(add_disc(scene, 14, WHITE), course[7].x, course[7].y);
    coir_node_set_z(comet, 1);
    coir_every(coir_node_scope(comet), 1.0 / 30, drop_spark, &comet);

    coir_action flight = coir_action_create(comet);
    coir_action_spline_to(flight, 3, course, 8, COIR_EASE_LINEAR);
    coir_action_repeat(flight, COIR_FOREVER);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    static const coir_ease eases[] = {COIR_EASE_LINEAR, COIR_EASE_IN_OUT_CUBIC, COIR_EASE_IN_OUT_BACK,
                                      COIR_EASE_OUT_ELASTIC, COIR_EASE_OUT_BOUNCE};
    coir_node scene = coir_scene_create(director);
    for (int i = 0; i < 5; i++) {
        add_racer(scene, 470 - 55 * (float)i, colors[i], eases[i]);
    }
    add_ball(scene);
    add_comet(scene);
    add_help(director, scene, "Just watch. Each square has its own ease, and all take the same time.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Actions", .background = NIGHT, .start = start};
}
