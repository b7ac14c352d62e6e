/* What moves once a frame, with seeded numbers, at 30, 60 and 144 Hz: cameras, particles, tiles, scroll views and
 * transitions. Particles are read from the draw list, since they have no getters. */
#include "director/director.h"
#include "tilemap/rig.h"

#include <math.h>

static const int rates[] = {30, 60, 144};

typedef struct trial {
    fixture *game;
    int rate;
    uint64_t dice;
    double results[12];
    size_t count;
} trial;

static void report(trial *t, double value)
{
    assert_true(t->count < COUNT(t->results));
    t->results[t->count++] = value;
}

static float between(trial *t, float low, float high)
{
    return roll_between(&t->dice, low, high);
}

static void play_sixths(const trial *t, int sixths)
{
    for (int frame = 0; frame < sixths * t->rate / 6; frame++) {
        assert_true(coir_director_advance(t->game->director, 1.0 / t->rate));
    }
}

/* What `scene` reports must agree, to within `tolerance` and a `share` of its size. */
static void assert_same_at_every_rate(void (*scene)(trial *t), double tolerance, double share)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        trial trials[COUNT(rates)];
        for (size_t i = 0; i < COUNT(rates); i++) {
            void *state = NULL;
            map_set_up(&state);
            trials[i] = (trial){state, rates[i], .dice = seed};
            scene(&trials[i]);
            assert_int_equal(game_tear_down(&state), 0);
            for (size_t k = 0; k < trials[i].count; k++) {
                assert_near(trials[i].results[k], trials[0].results[k], tolerance + share * fabs(trials[0].results[k]));
            }
        }
    }
}

static coir_node paused_node;

static void toggle_pause(void *user, float dt)
{
    (void)user, (void)dt;
    coir_node_set_paused(paused_node, !coir_node_paused(paused_node));
}

/* Three times, from a timer. */
static void pause_now_and_then(trial *t, coir_node node)
{
    paused_node = node;
    coir_timer_desc desc = {.fn = toggle_pause, .interval = (double)between(t, 0.05F, 0.15F), .count = 6};
    coir_timer_start(coir_node_scope(t->game->scene), &desc);
}

static coir_node add_world(trial *t)
{
    return coir_layer_create(t->game->scene, roll(&t->dice, 2) ? COIR_CLOCK_OWN : COIR_CLOCK_PARENT);
}

static coir_node add_runner(trial *t, coir_node parent, float speed)
{
    coir_node runner = coir_node_create(parent);
    float x = between(t, speed / 2, speed), y = between(t, -speed, speed);
    coir_action_move_by(coir_action_create(runner), 4, (coir_vec2){4 * x, 4 * y}, COIR_EASE_LINEAR);
    return runner;
}

/* ---- Clocks ---- */

static void add_dt(void *sum, float dt)
{
    *(double *)sum += (double)dt;
}

static void halve_scale(void *scheduler, float dt)
{
    (void)dt;
    coir_scheduler_set_time_scale(scheduler, coir_scheduler_time_scale(scheduler) / 2);
}

static void sum_updates(trial *t)
{
    coir_node world = add_world(t);
    double sum = 0, when = (double)between(t, 0.1F, 0.4F);
    coir_each_frame(coir_node_scope(world), add_dt, &sum);
    coir_after(coir_node_scope(world), when, halve_scale, coir_node_scheduler(world));
    play_sixths(t, 6);
    assert_near(sum, when + (1 - when) / 2, 1e-5);
}

static void steps_of_updates_add_up_through_a_change_of_scale(void **state)
{
    (void)state;
    assert_same_at_every_rate(sum_updates, 0, 0);
}

/* ---- Cameras ---- */

static void follow_runner(trial *t)
{
    coir_node world = add_world(t), hills = coir_layer_create(world, COIR_CLOCK_PARENT);
    coir_camera_desc desc = {.follow = add_runner(t, world, 600)};
    desc.lag = between(t, 0.02F, 0.3F);
    desc.slack.x = between(t, 0, 40);
    coir_camera_set(world, &desc);
    coir_layer_set_parallax(hills, (coir_vec2){0.5F, 0.25F});
    coir_director_advance(t->game->director, 0);
    pause_now_and_then(t, world);
    play_sixths(t, 6);
    for (int i = 0; i < 3; i++) {
        play_sixths(t, 1);
        report(t, coir_camera_position(world).x);
        report(t, coir_camera_position(world).y);
        report(t, coir_node_to_world(hills, (coir_vec2){0}).x);
    }
}

static void camera_trails_a_runner_by_the_same_distance(void **state)
{
    (void)state;
    assert_same_at_every_rate(follow_runner, 0.3, 0);
}

/* ---- Particles ---- */

static void report_particles(trial *t)
{
    shoot(t->game->director);
    const coir_draw_list *list = &t->game->director->graphics.list;
    double x = 0, y = 0;
    for (uint32_t i = 0; i < list->quad_count; i++) {
        x += (double)list->quads[i].corner.x;
        y += (double)list->quads[i].corner.y;
    }
    assert_true(list->quad_count > 10);
    report(t, list->quad_count);
    report(t, x / list->quad_count);
    report(t, y / list->quad_count);
}

static void add_exhaust(void *ship, float dt)
{
    (void)dt;
    coir_emitter_create(*(coir_node *)ship, &(coir_emitter_desc){.burst = 20, .rate = 97, .life = {5, 0}, .size = {1, 0}});
}

static void burst_and_stop(void *ship, float dt)
{
    (void)dt;
    coir_node emitter = coir_node_first_child(*(coir_node *)ship);
    assert_true(coir_emitter_burst(emitter, 30) && coir_emitter_stop(emitter));
}

static void leave_trail(trial *t)
{
    coir_node world = add_world(t), ship = add_runner(t, world, 20);
    coir_node_set_position(ship, (coir_vec2){10, 32});
    coir_after(coir_node_scope(ship), (double)between(t, 0.01F, 0.1F), add_exhaust, &ship);
    coir_after(coir_node_scope(ship), (double)between(t, 0.3F, 0.5F), burst_and_stop, &ship);
    pause_now_and_then(t, world);
    play_sixths(t, 3);
    report_particles(t);
    play_sixths(t, 4);
    report_particles(t);
}

static void moving_emitter_leaves_the_same_trail(void **state)
{
    (void)state;
    assert_same_at_every_rate(leave_trail, 0.002, 0);
}

static void pull_particles(trial *t)
{
    coir_emitter_desc desc = {.rate = 97, .life = {5, 0}, .size = {1, 0}, .speed = {15, 0}, .gravity = {0, -10}};
    desc.direction.value = between(t, 0, 360);
    desc.radial_acceleration.value = between(t, 0, 15);
    desc.tangential_acceleration.value = between(t, -10, 10);
    desc.mode = roll(&t->dice, 4) ? COIR_EMITTER_GRAVITY : COIR_EMITTER_RADIUS;
    desc.radius.value = 20;
    desc.orbit.value = 200;
    coir_node_set_position(coir_emitter_create(t->game->scene, &desc), (coir_vec2){32, 32});
    play_sixths(t, 5);
    report_particles(t);
}

static void pulled_particles_fly_the_same_way(void **state)
{
    (void)state;
    assert_same_at_every_rate(pull_particles, 0.005, 0);
}

/* ---- Tiles ---- */

static void animate_tile(trial *t)
{
    coir_node tilemap = show(t->game, load_map(t->game, MAP(1, 1,
                                                            SHEET_WITH("", "<tile id='0'><animation>"
                                                                           "<frame tileid='0' duration='7'/>"
                                                                           "<frame tileid='1' duration='7'/>"
                                                                           "<frame tileid='2' duration='7'/>"
                                                                           "</animation></tile>") LAYER("1"))));
    pause_now_and_then(t, tilemap);
    for (int i = 0; i < 6; i++) {
        play_sixths(t, 1);
        shoot(t->game->director);
        report(t, pixel_at(4, 4).r - pixel_at(4, 4).b);
    }
}

static void tiles_show_the_same_frame_through_pauses(void **state)
{
    (void)state;
    assert_same_at_every_rate(animate_tile, 0, 0);
}

/* ---- Scroll views ---- */

static coir_node add_list(const trial *t)
{
    coir_director_set_design(t->game->director, 960, 2000, COIR_FIT_STRETCH);
    coir_node view = coir_scroll_create(t->game->scene, &(coir_scroll_desc){.size = {400, 2000}});
    coir_node_set_position(view, (coir_vec2){480, 1000});
    coir_rect_create(coir_scroll_content(view), (coir_vec2){300, 20000}, (coir_color){9, 9, 9, 255});
    return view;
}

typedef enum timing {
    NO_TIMES,
    OWN_TIMES,
    FRAME_TIMES, /* as from a host that reads its clock when it reads the event */
} timing;

/* A finger reports evenly, whenever the frames fall. Its last report is its lifting, `rest` seconds after its last move. */
static float drag(trial *t, double rest, timing timed)
{
    static const double reports_a_second[] = {60, 120, 125, 240, 1000};
    coir_node view = add_list(t);
    coir_director_advance(t->game->director, 0);
    double period = 1 / reports_a_second[roll(&t->dice, COUNT(reports_a_second))];
    period = timed == FRAME_TIMES ? 1.0 / 500 : period;
    double start = (double)between(t, 0, 0.04F), length = (double)between(t, 0.15F, 0.4F);
    float distance = between(t, 200, 600), power = between(t, 1, 2.5F);
    int moves = (int)(length / period), sent = 0;
    for (int frame = 1; frame <= 5 * t->rate; frame++) {
        for (;
             sent <= moves + 1 && start + (sent > moves ? moves * period + rest : sent * period) <= (double)frame / t->rate;
             sent++) {
            coir_event_type type = sent > moves ? COIR_EVENT_POINTER_UP : COIR_EVENT_POINTER_MOVE;
            float way = coir_pow(fminf((float)sent / (float)moves, 1), power);
            coir_event event = {sent == 0 ? COIR_EVENT_POINTER_DOWN : type,
                                .pointer.position = {480, 100 + distance * way}};
            double own = start + (sent > moves ? moves * period + rest : sent * period);
            event.time = timed == NO_TIMES ? 0 : 5000 + (timed == OWN_TIMES ? own : (double)frame / t->rate);
            assert_true(coir_director_send(t->game->director, &event));
        }
        coir_director_advance(t->game->director, 1.0 / t->rate);
    }
    return coir_scroll_offset(view).y - distance;
}

static void flick(trial *t)
{
    float glide = drag(t, 0.004, NO_TIMES);
    assert_true(glide > 150);
    report(t, glide);
}

/* These events have no time but their frame's, so the speed of a drag cannot be known exactly. */
static void flick_with_no_times_glides_about_as_far(void **state)
{
    (void)state;
    assert_same_at_every_rate(flick, 0, 0.1);
}

static void flick_with_times(trial *t)
{
    float glide = drag(t, 0.004, OWN_TIMES);
    assert_true(glide > 150);
    report(t, glide);
}

static void flick_with_times_glides_exactly_as_far(void **state)
{
    (void)state;
    assert_same_at_every_rate(flick_with_times, 0.01, 0);
}

static void flick_with_frame_times(trial *t)
{
    report(t, drag(t, 0.004, FRAME_TIMES));
}

static void flick_with_batched_times_glides_about_as_far(void **state)
{
    (void)state;
    assert_same_at_every_rate(flick_with_frame_times, 0, 0.1);
}

static void rest_and_lift(trial *t)
{
    assert_near(drag(t, 0.1, roll(&t->dice, 2) ? OWN_TIMES : NO_TIMES), 0, 0.1);
}

static void drag_that_has_stopped_does_not_glide(void **state)
{
    (void)state;
    assert_same_at_every_rate(rest_and_lift, 0, 0);
}

static void turn_wheel(trial *t)
{
    coir_node view = add_list(t);
    coir_director_advance(t->game->director, 0);
    for (int i = 0; i < 4; i++) {
        coir_pointer_event wheel = {.position = {480, 500}, .wheel = {0, between(t, -9, -1)}};
        coir_director_send(t->game->director, &(coir_event){COIR_EVENT_POINTER_WHEEL, .pointer = wheel});
        play_sixths(t, 1);
        assert_true(coir_scroll_offset(view).y > 50);
        report(t, coir_scroll_offset(view).y);
    }
}

static void wheel_scrolls_along_the_same_curve(void **state)
{
    (void)state;
    assert_same_at_every_rate(turn_wheel, 0.01, 0);
}

static void hold_down_on_pad(trial *t)
{
    coir_director *director = t->game->director;
    coir_node view = coir_scroll_create(t->game->scene, &(coir_scroll_desc){.size = {60, 60}});
    coir_node_set_position(view, (coir_vec2){32, 32});
    for (int i = 0; i < 30; i++) {
        coir_button_create(coir_scroll_content(view), &(coir_button_desc){.size = {30, 20}});
    }
    coir_director_advance(director, 0);
    coir_director_send(director, &(coir_event){.type = COIR_EVENT_GAMEPAD_CONNECTED});
    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_DOWN, .gamepad = {.button = COIR_GAMEPAD_DOWN}});
    play_sixths(t, 5 + (int)roll(&t->dice, 4));
    coir_director_send(director, &(coir_event){COIR_EVENT_GAMEPAD_UP, .gamepad = {.button = COIR_GAMEPAD_DOWN}});
    play_sixths(t, 3);
    assert_true(coir_scroll_offset(view).y > 30);
    report(t, coir_node_position(coir_director_focus(director)).y);
    report(t, coir_scroll_offset(view).y);
}

static void held_button_repeats_and_scrolls_to_the_same_control(void **state)
{
    (void)state;
    assert_same_at_every_rate(hold_down_on_pad, 0.01, 0);
}

static void focus_next(void *button, float dt)
{
    (void)dt;
    coir_node *node = button;
    *node = coir_node_next_sibling(*node);
    assert_true(coir_ui_set_focus(*node));
}

static void move_focus_by_timer(trial *t)
{
    coir_node view = coir_scroll_create(t->game->scene, &(coir_scroll_desc){.size = {60, 60}});
    coir_node_set_position(view, (coir_vec2){32, 32});
    for (int i = 0; i < 30; i++) {
        coir_button_create(coir_scroll_content(view), &(coir_button_desc){.size = {30, 20}});
    }
    coir_director_advance(t->game->director, 0);
    coir_node button = coir_node_first_child(coir_scroll_content(view));
    coir_every(coir_node_scope(add_world(t)), (double)between(t, 0.05F, 0.13F), focus_next, &button);
    for (int i = 0; i < 5; i++) {
        play_sixths(t, 1);
        report(t, coir_scroll_offset(view).y);
    }
    assert_true(coir_scroll_offset(view).y > 60);
}

static void focus_that_a_timer_moves_scrolls_along_the_same_curve(void **state)
{
    (void)state;
    assert_same_at_every_rate(move_focus_by_timer, 0.26, 0);
}

static double total_light(coir_director *director)
{
    const coir_color *pixels = shoot(director);
    double light = 0;
    for (int k = 0; k < 64 * 64; k++) {
        light += pixels[k].r;
    }
    return light;
}

/* The slide is shorter than a sixth of a second, so the last frame is cut to end at the same moment. */
static void click_toggle(trial *t)
{
    coir_director *director = t->game->director;
    coir_node_set_position(coir_toggle_create(t->game->scene, NULL), (coir_vec2){32, 32});
    coir_director_advance(director, 0);
    send_pointer(director, COIR_EVENT_POINTER_DOWN, 32, 32);
    send_pointer(director, COIR_EVENT_POINTER_UP, 32, 32);
    double left = (double)between(t, 0.03F, 0.09F);
    while (left > 0) {
        coir_director_advance(director, fmin(left, 1.0 / t->rate));
        left -= 1.0 / t->rate;
    }
    double halfway = total_light(director);
    play_sixths(t, 1);
    assert_true(halfway != total_light(director));
    report(t, halfway);
}

static void toggle_slides_at_the_same_speed(void **state)
{
    (void)state;
    assert_same_at_every_rate(click_toggle, 0, 1e-3);
}

/* ---- Transitions ---- */

static void change_scene(trial *t)
{
    coir_director *director = t->game->director;
    coir_node next = coir_scene_create(director), runner = add_runner(t, next, 10);
    add_box(next, 32, 32, 64, 64);
    coir_director_push(director, next, &(coir_transition_desc){(coir_transition_kind)roll(&t->dice, 7), .seconds = 0.5});
    coir_director_advance(director, 0);
    for (int i = 0; i < 4; i++) {
        play_sixths(t, 1);
        report(t, total_light(director));
    }
    assert_true(coir_node_position(runner).x > 0);
    report(t, coir_node_position(runner).x);
}

static void transition_shows_the_same_pictures(void **state)
{
    (void)state;
    assert_same_at_every_rate(change_scene, 1e-4, 0);
}

static coir_node next_scene;

static void push_next(void *user, float dt)
{
    (void)dt;
    trial *t = user;
    coir_transition_desc transition = {(coir_transition_kind)roll(&t->dice, 7), .seconds = 0.43};
    assert_true(coir_director_push(t->game->director, next_scene, roll(&t->dice, 4) ? &transition : NULL));
}

static void change_scene_by_timer(trial *t)
{
    next_scene = coir_scene_create(t->game->director);
    coir_node left_behind = add_runner(t, t->game->scene, 10), runner = add_runner(t, next_scene, 10);
    add_box(next_scene, 32, 32, 64, 64);
    coir_after(coir_node_scope(add_world(t)), (double)between(t, 0.01F, 0.15F), push_next, t);
    for (int i = 0; i < 4; i++) {
        play_sixths(t, 1);
        report(t, total_light(t->game->director));
    }
    assert_true(coir_node_position(runner).x > 0);
    report(t, coir_node_position(runner).x);
    report(t, coir_node_position(left_behind).x);
}

static void transition_that_a_timer_begins_shows_the_same_pictures(void **state)
{
    (void)state;
    assert_same_at_every_rate(change_scene_by_timer, 1e-4, 0);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_of_updates_add_up_through_a_change_of_scale),
        cmocka_unit_test(camera_trails_a_runner_by_the_same_distance),
        cmocka_unit_test(moving_emitter_leaves_the_same_trail),
        cmocka_unit_test(pulled_particles_fly_the_same_way),
        cmocka_unit_test(tiles_show_the_same_frame_through_pauses),
        cmocka_unit_test(flick_with_no_times_glides_about_as_far),
        cmocka_unit_test(flick_with_times_glides_exactly_as_far),
        cmocka_unit_test(flick_with_batched_times_glides_about_as_far),
        cmocka_unit_test(focus_that_a_timer_moves_scrolls_along_the_same_curve),
        cmocka_unit_test(toggle_slides_at_the_same_speed),
        cmocka_unit_test(transition_that_a_timer_begins_shows_the_same_pictures),
        cmocka_unit_test(drag_that_has_stopped_does_not_glide),
        cmocka_unit_test(wheel_scrolls_along_the_same_curve),
        cmocka_unit_test(held_button_repeats_and_scrolls_to_the_same_control),
        cmocka_unit_test(transition_shows_the_same_pictures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
