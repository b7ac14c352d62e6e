/* Random games of actions, timers and clocks, each played at 30, 60 and 144 Hz. Their callbacks must come in the same
 * order and at the same times, and their nodes must be the same whenever the three rates share a frame. */
#include "support/game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    LAYERS = 4,
    NODES = 6,
    ACTIONS = 12,
    CHECKS = 12, /* one in each sixth of a second */
    MOST_CALLS = 300,
};

/* What a game may do, so that a failure says which kind of thing is at fault. */
enum {
    OVERLAPS = 1 << 0, /* many steps on one value */
    CONTROL = 1 << 1,  /* cancels, pauses and speeds of actions */
    HOLDS = 1 << 2,    /* pauses of nodes */
    CLOCKS = 1 << 3,   /* nested layers with clocks of their own, and their scales */
    GAME_SCALE = 1 << 4,
};

typedef struct node_state {
    float values[8];
    coir_color color;
    bool visible, first_image;
    float tweened;
} node_state;

typedef struct outcome {
    node_state nodes[CHECKS][NODES];
    double clocks[CHECKS][LAYERS];
    struct {
        int clock;
        double time;
    } calls[MOST_CALLS];
    int call_count;
} outcome;

static struct {
    coir_director *director;
    coir_node layers[LAYERS], nodes[NODES];
    coir_action actions[ACTIONS];
    coir_image images[2];
    coir_animation animation;
    float tweened[NODES];
    uint64_t dice;
    unsigned features;
    outcome *outcome;
} game;

static uint32_t pick(uint32_t sides)
{
    return roll(&game.dice, sides);
}

static float between(float low, float high)
{
    return roll_between(&game.dice, low, high);
}

/* Often a round number, so that deadlines meet each other and the ends of frames. */
static double some_time(void)
{
    return pick(3) == 0 ? (1 + pick(6)) / 12.0 : (double)between(0.005F, 0.7F);
}

static coir_vec2 some_point(float reach)
{
    float x = between(-reach, reach);
    return (coir_vec2){x, between(-reach, reach)};
}

static void do_something(void *user);

static void tick(void *user, float dt)
{
    (void)dt;
    do_something(user);
}

static void on_frame(void *user, const char *event)
{
    (void)event;
    do_something(user);
}

static void store(void *place, float value)
{
    *(float *)place = value;
}

static float squared(void *user, float progress)
{
    (void)user;
    return progress * progress;
}

static void append_move(coir_action action, double seconds, coir_ease ease)
{
    bool to = pick(3) > 0;
    coir_vec2 points[3];
    for (size_t i = 0; i < COUNT(points); i++) {
        points[i] = some_point(100);
    }
    switch (pick(6)) {
    case 0:
        (to ? coir_action_jump_to : coir_action_jump_by)(action, seconds, points[0], 30, 2);
        break;
    case 1:
        (to ? coir_action_bezier_to : coir_action_bezier_by)(action, seconds, points[0], points[1], points[2], ease);
        break;
    case 2:
        (to ? coir_action_spline_to : coir_action_spline_by)(action, seconds, points, 3, ease);
        break;
    default:
        (to ? coir_action_move_to : coir_action_move_by)(action, seconds, points[0], ease);
        if (pick(4) == 0) {
            coir_action_curve(action, squared, NULL, NULL);
        }
    }
}

static void append_step(coir_action action, uint32_t node)
{
    static const coir_ease eases[] = {COIR_EASE_LINEAR, COIR_EASE_IN_OUT_SINE, COIR_EASE_OUT_BACK, COIR_EASE_OUT_BOUNCE};
    double seconds = pick(8) == 0 ? 0 : some_time();
    coir_ease ease = eases[pick(COUNT(eases))];
    bool to = pick(2);
    switch (pick(game.features & OVERLAPS ? 20 : 12)) {
    case 0:
        (to ? coir_action_rotate_to : coir_action_rotate_by)(action, seconds, between(-80, 80), ease);
        break;
    case 1:
        (to ? coir_action_scale_to : coir_action_scale_by)(action, seconds, some_point(2), ease);
        break;
    case 2:
        (to ? coir_action_skew_to : coir_action_skew_by)(action, seconds, some_point(5), ease);
        break;
    case 3:
        (to ? coir_action_fade_to : coir_action_fade_by)(action, seconds, between(to ? 0 : -1, 1), ease);
        break;
    case 4:
        if (to) {
            coir_action_tint_to(action, seconds, (coir_color){(uint8_t)pick(256), 40, 200, 255}, ease);
        } else {
            coir_action_tint_by(action, seconds, (int)pick(400) - 200, -90, 60, ease);
        }
        break;
    case 5:
        coir_action_blink(action, (double)between(0.1F, 0.7F), 3);
        break;
    case 6:
        (to ? coir_action_show : coir_action_hide)(action);
        break;
    case 7:
        coir_action_wait(action, seconds);
        break;
    case 8:
        coir_action_call(action, do_something, &game.nodes[node], NULL);
        break;
    case 9:
        coir_action_animate(action, game.animation);
        coir_action_on_frame(action, on_frame, &game.nodes[node], NULL);
        break;
    default:
        append_move(action, seconds, ease);
    }
}

static void start_action(void)
{
    uint32_t node = pick(game.features & OVERLAPS ? 2 : NODES);
    if (!(game.features & OVERLAPS)) {
        coir_action_cancel_all(game.nodes[node]);
    }
    coir_action action = game.actions[pick(ACTIONS)] = coir_action_create(game.nodes[node]);
    for (uint32_t steps = 1 + pick(4), i = 0; i < steps; i++) {
        if (i > 0 && pick(3) == 0) {
            coir_action_with(action);
        }
        bool group = pick(5) == 0;
        if (group) {
            coir_action_begin(action);
            append_step(action, node);
        }
        append_step(action, node);
        if (group) {
            coir_action_end(action);
            coir_action_repeat(action, 2);
        }
    }
    if (!(game.features & OVERLAPS)) {
        coir_action_tween(action, &(coir_tween_desc){store, &game.tweened[node], some_time(), .to = 50});
    }
}

static void control_action(void)
{
    static const double speeds[] = {0, 0.3, 1, 2.5};
    coir_action action = game.actions[pick(ACTIONS)];
    if (!coir_action_alive(action)) {
        return;
    }
    uint32_t kind = pick(3);
    if (kind == 0) {
        coir_action_cancel(action);
    } else if (kind == 1) {
        coir_action_set_paused(action, !coir_action_paused(action));
    } else {
        coir_action_set_speed(action, speeds[pick(COUNT(speeds))]);
    }
}

static void resume(void *node, float dt)
{
    (void)dt;
    coir_node_set_paused(*(coir_node *)node, false);
}

/* The first layer is never held or stopped, so that the game goes on. */
static void hold_something(void)
{
    coir_node *node = pick(2) ? &game.layers[1 + pick(LAYERS - 1)] : &game.nodes[pick(NODES)];
    coir_node_set_paused(*node, true);
    coir_after(coir_node_scope(game.layers[0]), some_time() / 2, resume, node);
}

static void start_timer(uint32_t layer)
{
    coir_timer_desc desc = {.fn = tick, .user = &game.layers[layer], .interval = some_time()};
    desc.count = 1 + pick(4);
    coir_timer_start(coir_node_scope(game.layers[layer]), &desc);
}

static void do_something(void *user)
{
    static const double scales[] = {0.1, 0.7, 1, 2, 3.3, 0};
    outcome *result = game.outcome;
    if (result->call_count == MOST_CALLS) {
        return;
    }
    coir_scheduler *clock = coir_node_scheduler(*(coir_node *)user);
    int layer = 0;
    while (coir_node_scheduler(game.layers[layer]) != clock) {
        layer++;
    }
    result->calls[result->call_count].clock = layer;
    result->calls[result->call_count++].time = coir_scheduler_now(clock);

    uint32_t kind = pick(10);
    if (kind < 2 && (game.features & CONTROL)) {
        control_action();
    } else if (kind == 2 && (game.features & HOLDS)) {
        hold_something();
    } else if (kind == 3 && (game.features & CLOCKS)) {
        coir_scheduler *scaled = coir_node_scheduler(game.layers[1 + pick(LAYERS - 1)]);
        coir_scheduler_set_time_scale(scaled, scales[pick(COUNT(scales))]);
    } else if (kind == 4 && (game.features & GAME_SCALE)) {
        coir_director_set_time_scale(game.director, scales[1 + pick(COUNT(scales) - 2)]);
    } else if (kind == 5) {
        start_timer(pick(LAYERS));
    } else {
        start_action();
    }
}

static void build(coir_node scene)
{
    game.images[0] = coir_image_create(game.director, 1, 1, &(coir_color){255, 0, 0, 255});
    game.images[1] = coir_image_create(game.director, 1, 1, &(coir_color){0, 255, 0, 255});
    const coir_animation_frame frames[] = {{game.images[1], 0.0713, NULL}, {game.images[0], 0.1109, "step"}};
    game.animation = coir_animation_create(game.director, frames, COUNT(frames));

    game.layers[0] = scene;
    for (uint32_t i = 1; i < LAYERS; i++) {
        game.layers[i] =
            coir_layer_create(game.layers[pick(i)], game.features & CLOCKS ? COIR_CLOCK_OWN : COIR_CLOCK_PARENT);
    }
    for (uint32_t i = 0; i < NODES; i++) {
        game.nodes[i] = coir_sprite_create(game.layers[pick(LAYERS)], game.images[0]);
        start_action();
    }
    for (uint32_t i = 0; i < 4 * LAYERS; i++) {
        start_timer(i % LAYERS);
    }
}

static node_state state_of(int index)
{
    coir_node node = game.nodes[index];
    coir_vec2 at = coir_node_position(node), scale = coir_node_scale(node), skew = coir_node_skew(node);
    return (node_state){
        {at.x, at.y, coir_node_rotation(node), scale.x * 50, scale.y * 50, skew.x, skew.y, coir_node_opacity(node) * 100},
        coir_node_color(node),
        coir_node_visible(node),
        coir_sprite_image(node).id == game.images[0].id,
        game.tweened[index]};
}

static void play(uint64_t seed, unsigned features, int rate, outcome *result)
{
    memset(&game, 0, sizeof game);
    memset(result, 0, sizeof *result);
    fixture *running = fixture_open(coir_director_create(&(coir_director_desc){0}));
    game.director = running->director;
    game.dice = seed;
    game.features = features;
    game.outcome = result;
    build(running->scene);

    for (int check = 0; check < CHECKS; check++) {
        for (int frame = 0; frame < rate / 6; frame++) {
            assert_true(coir_director_advance(game.director, 1.0 / rate));
        }
        for (int i = 0; i < NODES; i++) {
            result->nodes[check][i] = state_of(i);
        }
        for (int i = 0; i < LAYERS; i++) {
            result->clocks[check][i] = coir_scheduler_now(coir_node_scheduler(game.layers[i]));
        }
    }
    coir_director_destroy(game.director);
}

/* Null if there is none. A colour's channel is a whole number, so a sum of changes to it may round either way. */
static const char *difference(const node_state *a, const node_state *b)
{
    static const char *const names[] = {"x", "y", "rotation", "scale", "scale", "skew", "skew", "opacity"};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (!(fabsf(a->values[i] - b->values[i]) < 0.05F)) {
            return names[i];
        }
    }
    if (abs(a->color.r - b->color.r) > 1 || abs(a->color.g - b->color.g) > 1 || abs(a->color.b - b->color.b) > 1) {
        return "colour";
    }
    if (a->visible != b->visible) {
        return "visibility";
    }
    if (a->first_image != b->first_image) {
        return "image";
    }
    return fabsf(a->tweened - b->tweened) < 0.05F ? NULL : "tweened value";
}

static const char *compare(const outcome *a, const outcome *b)
{
    if (a->call_count != b->call_count) {
        return "number of calls";
    }
    for (int i = 0; i < a->call_count; i++) {
        if (a->calls[i].clock != b->calls[i].clock || a->calls[i].time != b->calls[i].time) {
            return "order or time of calls";
        }
    }
    for (int check = 0; check < CHECKS; check++) {
        for (int i = 0; i < LAYERS; i++) {
            if (!(fabs(a->clocks[check][i] - b->clocks[check][i]) < 1e-4)) {
                return "clock";
            }
        }
        for (int i = 0; i < NODES; i++) {
            const char *what = difference(&a->nodes[check][i], &b->nodes[check][i]);
            if (what) {
                return what;
            }
        }
    }
    return NULL;
}

/* COIR_RATE_SEEDS asks for a longer search. */
static void check(unsigned features)
{
    static outcome slow, other;
    const char *wanted = getenv("COIR_RATE_SEEDS");
    int seeds = wanted ? (int)strtol(wanted, NULL, 10) : 40, failures = 0, calls = 0;
    for (int seed = 1; seed <= seeds; seed++) {
        play((uint64_t)seed, features, 30, &slow);
        calls += slow.call_count;
        for (int rate = 60; rate <= 144; rate += 84) {
            play((uint64_t)seed, features, rate, &other);
            const char *what = compare(&slow, &other);
            if (what) {
                print_error("seed %d: the %s differs between 30 and %d Hz\n", seed, what, rate);
                failures++;
            }
        }
    }
    assert_int_equal(failures, 0);
    assert_true(calls > 20 * seeds);
}

static void steps_and_their_compositions(void **state)
{
    (void)state;
    check(0);
}

static void overlapping_steps(void **state)
{
    (void)state;
    check(OVERLAPS);
}

static void overlapping_steps_that_are_stopped_and_sped_up(void **state)
{
    (void)state;
    check(OVERLAPS | CONTROL);
}

static void overlapping_steps_that_are_held(void **state)
{
    (void)state;
    check(OVERLAPS | HOLDS);
}

static void nested_clocks_that_are_scaled_and_held(void **state)
{
    (void)state;
    check(CLOCKS | HOLDS);
}

static void the_games_own_time_scale(void **state)
{
    (void)state;
    check(GAME_SCALE);
}

static void everything_at_once(void **state)
{
    (void)state;
    check(OVERLAPS | CONTROL | HOLDS | CLOCKS | GAME_SCALE);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_and_their_compositions),
        cmocka_unit_test(overlapping_steps),
        cmocka_unit_test(overlapping_steps_that_are_stopped_and_sped_up),
        cmocka_unit_test(overlapping_steps_that_are_held),
        cmocka_unit_test(nested_clocks_that_are_scaled_and_held),
        cmocka_unit_test(the_games_own_time_scale),
        cmocka_unit_test(everything_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
