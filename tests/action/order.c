/* A random game of actions and timers plays the same at any frame rate. */
#include "rig.h"

enum {
    ACTORS = 6,
    SECONDS = 4,
};

/* Each call rolls the dice, so one call out of order changes all that follows. */
static struct game {
    uint64_t dice;
    uint64_t history; /* a hash of who was called, and when */
    int calls, names_used;
    coir_node nodes[ACTORS];
    coir_action actions[ACTORS];
} game;

static int names[4096];

static void act(void *name);

static void act_on_time(void *name, float dt)
{
    (void)dt;
    act(name);
}

static int *new_name(void)
{
    return &names[game.names_used++ % (int)COUNT(names)];
}

/* Mostly round, so that there are many ties, with each other and with frames. */
static double some_seconds(void)
{
    return roll(&game.dice, 4) ? (1 + roll(&game.dice, 6)) / 30.0 : (double)roll_between(&game.dice, 0.001F, 0.2F);
}

static void append_some_steps(coir_action action)
{
    for (uint32_t i = roll(&game.dice, 10); i > 0; i--) {
        switch (roll(&game.dice, 8)) {
        case 0:
            coir_action_with(action);
            break;
        case 1:
            coir_action_begin(action);
            break;
        case 2:
            coir_action_end(action);
            coir_action_repeat(action, 1 + (int)roll(&game.dice, 3));
            break;
        case 3:
            coir_action_wait(action, some_seconds());
            break;
        case 4:
        case 5:
            coir_action_move_by(action, some_seconds(), (coir_vec2){3, -7}, COIR_EASE_IN_OUT_SINE);
            break;
        default:
            coir_action_call(action, act, new_name(), NULL);
        }
    }
}

static void act(void *name)
{
    uint64_t tick = (uint64_t)(coir_scheduler_now(coir_director_scheduler(rig.director)) / TICK + 0.5);
    game.history = (game.history ^ tick ^ (uint64_t)((int *)name - names) << 32) * 0x100000001B3;
    if (++game.calls > 2000) {
        return;
    }

    uint32_t actor = roll(&game.dice, ACTORS);
    switch (roll(&game.dice, 10)) {
    case 0:
        coir_after(coir_node_scope(game.nodes[actor]), some_seconds(), act_on_time, new_name());
        break;
    case 1:
        coir_action_set_paused(game.actions[actor], roll(&game.dice, 3) == 0);
        break;
    case 2:
        coir_node_set_paused(game.nodes[actor], roll(&game.dice, 3) == 0);
        break;
    case 3:
        coir_action_set_speed(game.actions[actor], roll(&game.dice, 12) * 0.3);
        break;
    case 4:
        coir_action_cancel(game.actions[actor]);
        break;
    case 5:
    case 6:
        append_some_steps(game.actions[actor]);
        break;
    default:
        game.actions[actor] = coir_action_create(game.nodes[actor]);
        append_some_steps(game.actions[actor]);
    }
}

static void play_in_random_steps(uint64_t dice)
{
    for (uint32_t left = SECONDS * 720000; left > 0;) {
        uint32_t ticks = roll(&dice, 5) ? roll(&dice, 3) * roll(&dice, 20000) : roll(&dice, 500000);
        ticks = ticks < left ? ticks : left;
        advance(ticks * TICK);
        left -= ticks;
    }
}

/* A `rate` of zero means random steps. */
static void play_game(uint64_t seed, int rate, coir_vec2 *positions)
{
    rig_open();
    game = (struct game){.dice = seed};
    for (int i = 0; i < ACTORS; i++) {
        game.nodes[i] = coir_node_create(rig.scene);
        coir_every(coir_node_scope(rig.scene), some_seconds(), act_on_time, new_name());
    }

    if (rate) {
        play(SECONDS, rate);
    } else {
        play_in_random_steps(seed);
    }
    for (int i = 0; i < ACTORS; i++) {
        positions[i] = coir_node_position(game.nodes[i]);
    }
    rig_close();
}

static void calls_come_in_the_same_order_at_any_frame_rate(void **state)
{
    (void)state;
    static const int rates[] = {30, 144, 0};
    for (uint64_t seed = 1; seed <= 150; seed++) {
        coir_vec2 expected[ACTORS];
        play_game(seed, 60, expected);
        struct game first = game;
        assert_true(first.calls > 100);

        for (size_t i = 0; i < COUNT(rates); i++) {
            coir_vec2 positions[ACTORS];
            play_game(seed, rates[i], positions);
            assert_int_equal(game.calls, first.calls);
            assert_int_equal(game.history, first.history);
            for (int actor = 0; actor < ACTORS; actor++) {
                assert_near(positions[actor].y, expected[actor].y, 1e-4);
            }
        }
    }
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_come_in_the_same_order_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
