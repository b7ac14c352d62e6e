/* A trail's shape and its time, on every back end. */
#include "support/picture.h"

#include <stdlib.h>
#include <string.h>

enum {
    PIXELS = 64 * 64
};

static const coir_trail_desc solid = {.end_color = {255, 255, 255, 255}};

/* At 100 points a second, with a trail that is 40 long. */
static coir_node add_runner(coir_node parent, const coir_trail_desc *desc, double seconds)
{
    coir_node runner = coir_node_create(parent);
    assert_true(coir_trail_create(runner, 9, 0.4, desc).id);
    coir_node_set_position(runner, (coir_vec2){10, 32});
    coir_action_move_by(coir_action_create(runner), seconds, (coir_vec2){100 * (float)seconds, 0}, COIR_EASE_LINEAR);
    return runner;
}

static int count_lit(fixture *game)
{
    const coir_color *pixels = shoot(game->director);
    int lit = 0;
    for (int i = 0; i < PIXELS; i++) {
        lit += pixels[i].r > 0;
    }
    return lit;
}

static int largest_difference(const coir_color *a, const coir_color *b)
{
    int largest = 0;
    for (int i = 0; i < PIXELS; i++) {
        largest = abs(a[i].r - b[i].r) > largest ? abs(a[i].r - b[i].r) : largest;
    }
    return largest;
}

static void trail_covers_the_last_seconds_of_the_path_and_fades(void **state)
{
    fixture *game = *state;
    add_runner(game->scene, &(coir_trail_desc){.color = {255, 0, 0, 255}}, 1);
    run_frames(game->director, 30);
    shoot(game->director);
    for (int x = 21; x < 60; x++) {
        assert_pixel_near(x, 32, (uint32_t)(255 * (x - 20) / 40) << 16, 10);
        assert_pixel(x, 38, 0);
    }
    assert_pixel(18, 32, 0);
    assert_pixel(61, 32, 0);
}

static void trail_tapers_and_changes_colour(void **state)
{
    fixture *game = *state;
    add_runner(game->scene, &(coir_trail_desc){.color = {255, 0, 0, 255}, .end_color = {0, 0, 255, 255}, .taper = 1}, 1);
    run_frames(game->director, 30);
    shoot(game->director);
    assert_pixel_near(58, 34, 0xF5000A, 10);
    assert_pixel_near(40, 32, 0x83007C, 10);
    assert_pixel(30, 34, 0);
}

static void trail_of_a_node_at_rest_runs_out_and_then_costs_nothing(void **state)
{
    fixture *game = *state;
    coir_node runner = add_runner(game->scene, &solid, 0.3);
    run_frames(game->director, 36);
    shoot(game->director);
    assert_pixel(35, 32, 0xFFFFFF);
    assert_pixel(27, 32, 0);
    run_frames(game->director, 8);
    assert_int_equal(count_lit(game), 0);
    run_frames(game->director, 3);
    assert_int_equal(coir_director_stats(game->director).triangles, 0);
    assert_int_equal(coir_director_stats(game->director).uploaded_bytes, 0);

    run_frames(game->director, 100);
    coir_action_move_by(coir_action_create(runner), 0.2, (coir_vec2){0, 20}, COIR_EASE_LINEAR);
    run_frames(game->director, 12);
    shoot(game->director);
    assert_pixel(40, 34, 0xFFFFFF);
    assert_pixel(40, 50, 0xFFFFFF);
    assert_pixel(30, 32, 0);
}

static void slide(void *node, float dt)
{
    coir_vec2 position = coir_node_position(*(coir_node *)node);
    coir_node_set_position(*(coir_node *)node, (coir_vec2){position.x + 48 * dt, position.y});
}

/* An action swings an arm a whole turn in a quarter of a second. An update may carry it along as well. */
static const coir_color *swing_at(fixture *game, int rate, bool carried)
{
    static coir_node arm;
    arm = coir_node_create(game->scene);
    coir_node_set_position(arm, (coir_vec2){carried ? 16 : 32, 32});
    coir_node_set_position(coir_trail_create(arm, 6, 0.2, NULL), (coir_vec2){0, 20});
    coir_action_rotate_by(coir_action_create(arm), 1, 4 * 360, COIR_EASE_LINEAR);
    if (carried) {
        coir_each_frame(coir_node_scope(arm), slide, &arm);
    }
    for (int i = 0; i < rate / 2; i++) {
        coir_director_advance(game->director, 1.0 / rate);
    }
    assert_true(count_lit(game) > 300);
    const coir_color *pixels = shoot(game->director);
    coir_node_destroy(arm);
    return pixels;
}

static void trail_has_the_same_shape_at_any_frame_rate(void **state)
{
    static coir_color expected[PIXELS];
    for (int carried = 0; carried < 2; carried++) {
        memcpy(expected, swing_at(*state, 60, carried), sizeof expected);
        const int rates[] = {10, 30, 144};
        for (size_t i = 0; i < COUNT(rates); i++) {
            assert_in_range(largest_difference(swing_at(*state, rates[i], carried), expected), 0, carried ? 2 : 0);
        }
    }
}

static void trail_pauses_with_its_node_and_follows_its_clock(void **state)
{
    static coir_color expected[PIXELS];
    fixture *game = *state;
    coir_node runner = add_runner(game->scene, NULL, 1);
    run_frames(game->director, 30);
    memcpy(expected, shoot(game->director), sizeof expected);
    coir_node_set_paused(runner, true);
    run_frames(game->director, 40);
    assert_int_equal(largest_difference(shoot(game->director), expected), 0);
    coir_node_destroy(runner);

    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_OWN);
    coir_scheduler_set_time_scale(coir_node_scheduler(layer), 0.5);
    run_frames(game->director, 1);
    add_runner(layer, NULL, 1);
    run_frames(game->director, 40);
    coir_director_set_paused(game->director, true);
    run_frames(game->director, 17);
    coir_director_set_paused(game->director, false);
    run_frames(game->director, 20);
    assert_int_equal(largest_difference(shoot(game->director), expected), 0);
}

static void trail_stays_in_the_world_when_the_camera_moves(void **state)
{
    fixture *game = *state;
    coir_node world = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    add_runner(world, &solid, 1);
    run_frames(game->director, 29);
    coir_camera_set_position(world, (coir_vec2){42, 12});
    run_frames(game->director, 1);
    shoot(game->director);
    assert_pixel(12, 52, 0xFFFFFF);
    assert_pixel(48, 52, 0xFFFFFF);
    assert_pixel(30, 32, 0);
}

static void trail_shows_under_a_node_that_is_on_top_or_masked(void **state)
{
    fixture *game = *state;
    coir_node runner = add_runner(game->scene, &solid, 1), cover = add_box(game->scene, 32, 32, 64, 64);
    coir_node_set_color(cover, rgb(0x0000FF));
    assert_true(coir_node_set_on_top(runner, true));
    run_frames(game->director, 30);
    shoot(game->director);
    assert_pixel(25, 32, 0xFFFFFF);

    assert_true(coir_node_set_mask(runner, add_box(runner, 0, 0, 40, 40), NULL));
    shoot(game->director);
    assert_pixel(25, 32, 0x0000FF);
    assert_pixel(45, 32, 0xFFFFFF);
}

static void clearing_or_a_new_layer_leaves_no_streak(void **state)
{
    fixture *game = *state;
    coir_node layer = coir_layer_create(game->scene, COIR_CLOCK_PARENT);
    coir_node runner = add_runner(game->scene, &solid, 1);
    run_frames(game->director, 12);
    assert_true(count_lit(game) > 100);
    coir_node_set_position(runner, (coir_vec2){10, 10});
    assert_true(coir_trail_clear(coir_node_first_child(runner)));
    assert_int_equal(count_lit(game), 0);
    run_frames(game->director, 6);
    assert_in_range(count_lit(game), 80, 110);
    assert_pixel(15, 10, 0xFFFFFF);

    coir_node_set_position(layer, (coir_vec2){0, 40});
    coir_node_set_parent(runner, layer);
    run_frames(game->director, 6);
    assert_in_range(count_lit(game), 80, 110);
    assert_pixel(25, 50, 0xFFFFFF);
}

/* A point on the rim of a wheel that flies and turns. `kind` is the wheel's, and a kinematic one is moved by an action. */
static void shoot_wheel(fixture *game, coir_body_kind kind, int fps, coir_color *picture)
{
    coir_node layer = coir_physics_create(game->scene, NULL), wheel = coir_node_create(layer);
    coir_node_set_position(wheel, (coir_vec2){4, 32});
    coir_body_add(wheel, &(coir_body_desc){.kind = kind, .shapes = &(coir_collider){COIR_COLLIDER_CIRCLE, .radius = 8}});
    coir_body_set_angular_velocity(wheel, 180);
    if (kind == COIR_BODY_DYNAMIC) {
        coir_body_set_velocity(wheel, (coir_vec2){150, 0});
    } else {
        coir_action_move_by(coir_action_create(wheel), 1, (coir_vec2){150, 0}, COIR_EASE_LINEAR);
    }
    coir_trail_desc half = {.color = {255, 255, 255, 128}, .end_color = {255, 255, 255, 128}};
    coir_node_set_position(coir_trail_create(wheel, 6, 0.25, &half), (coir_vec2){0, 8});
    for (int i = 0; i < fps / 3; i++) {
        coir_director_advance(game->director, 1.0 / fps);
    }
    memcpy(picture, shoot(game->director), PIXELS * sizeof *picture);
    coir_node_destroy(layer);
}

static void trail_of_a_body_never_folds_back_and_is_the_same_at_any_frame_rate(void **state)
{
    static coir_color first[PIXELS], other[PIXELS], black[PIXELS];
    for (coir_body_kind kind = COIR_BODY_KINEMATIC; kind <= COIR_BODY_DYNAMIC; kind++) {
        shoot_wheel(*state, kind, 60, first);
        assert_in_range(largest_difference(first, black), 120, 135);
        shoot_wheel(*state, kind, 30, other);
        assert_in_range(largest_difference(first, other), 0, 4);
        shoot_wheel(*state, kind, 144, other);
        assert_in_range(largest_difference(first, other), 0, 4);
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        picture_test(trail_covers_the_last_seconds_of_the_path_and_fades),
        picture_test(trail_tapers_and_changes_colour),
        picture_test(trail_of_a_node_at_rest_runs_out_and_then_costs_nothing),
        picture_test(trail_has_the_same_shape_at_any_frame_rate),
        picture_test(trail_of_a_body_never_folds_back_and_is_the_same_at_any_frame_rate),
        picture_test(trail_pauses_with_its_node_and_follows_its_clock),
        picture_test(trail_stays_in_the_world_when_the_camera_moves),
        picture_test(trail_shows_under_a_node_that_is_on_top_or_masked),
        picture_test(clearing_or_a_new_layer_leaves_no_streak),
    };
    return picture_run(tests, COUNT(tests));
}
