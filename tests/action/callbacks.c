/* Callbacks may do anything, and every cleanup runs exactly once. */
#include "rig.h"

#include <stdlib.h>

enum {
    ACTORS = 8
};

/* On the heap, so that ASan sees a callback that comes, or is still running, after its cleanup. */
typedef struct token {
    int running;
} token;

static struct world {
    uint64_t dice;
    int mischief_left;
    int tokens_given, cleanups;
    coir_node nodes[ACTORS];
    coir_action actions[ACTORS];
} world;

static void make_mischief(void);

static void called(void *user)
{
    token *own = user;
    own->running++;
    make_mischief();
    own->running--;
}

static void tweened(void *user, float value)
{
    (void)value;
    called(user);
}

static float curved(void *user, float progress)
{
    called(user);
    return progress;
}

static void cleaned_up(void *user)
{
    assert_int_equal(((token *)user)->running, 0);
    free(user);
    world.cleanups++;
    make_mischief();
}

static void append_callback(coir_action action, double seconds)
{
    token *own = calloc(1, sizeof *own);
    bool taken = false;
    switch (roll(&world.dice, 3)) {
    case 0:
        taken = coir_action_call(action, called, own, cleaned_up);
        break;
    case 1:
        taken = coir_action_tween(action, &(coir_tween_desc){tweened, own, seconds, 0, 1, COIR_EASE_LINEAR, cleaned_up});
        break;
    default:
        coir_action_jump_by(action, seconds, (coir_vec2){1, 1}, 5, 2);
        taken = coir_action_curve(action, curved, own, cleaned_up);
    }
    world.tokens_given += taken;
    if (!taken) {
        free(own);
    }
}

static void append_some_steps(coir_action action)
{
    for (uint32_t i = roll(&world.dice, 8); i > 0; i--) {
        double seconds = roll(&world.dice, 5) * 0.025;
        uint32_t choice = roll(&world.dice, 40);
        if (choice < 18) {
            append_callback(action, seconds);
        } else if (choice < 26) {
            coir_action_with(action);
        } else if (choice < 29) {
            coir_action_begin(action);
        } else if (choice < 33) {
            coir_action_end(action);
            coir_action_repeat(action, choice == 29 ? COIR_FOREVER : 2);
        } else if (choice < 36) {
            coir_action_spline_to(action, seconds, (coir_vec2[]){{1, 2}, {3, 4}}, 2, COIR_EASE_OUT_BACK);
        } else if (choice < 39) {
            coir_action_blink(action, seconds, 2);
        } else {
            coir_action_destroy_node(action);
        }
    }
}

static void start_action(uint32_t actor)
{
    if (!coir_node_alive(world.nodes[actor]) && rig.director) {
        coir_node other = world.nodes[roll(&world.dice, ACTORS)];
        coir_node parent = coir_node_alive(other) ? other : coir_director_scene(rig.director);
        world.nodes[actor] = coir_layer_create(parent, (coir_clock)roll(&world.dice, 3));
    }
    world.actions[actor] = coir_action_create(world.nodes[actor]);
    append_some_steps(world.actions[actor]);
}

static void upset_the_director(void)
{
    coir_director *director = rig.director;
    const coir_transition_desc *transition = roll(&world.dice, 2) ? &(coir_transition_desc){.seconds = 0.05} : NULL;
    uint32_t choice = roll(&world.dice, 12);
    if (choice < 2) {
        coir_director_replace(director, coir_scene_create(director), transition);
    } else if (choice < 3) {
        coir_director_push(director, coir_scene_create(director), transition);
    } else if (choice < 5) {
        coir_director_pop_to_root(director, transition);
    } else if (choice < 7) {
        coir_director_set_paused(director, roll(&world.dice, 3) == 0);
    } else if (choice < 11) {
        coir_director_advance(director, 0.03);
    } else {
        rig.director = NULL;
        coir_director_destroy(director);
    }
}

static void make_mischief(void)
{
    if (world.mischief_left-- <= 0) {
        return;
    }

    uint32_t actor = roll(&world.dice, ACTORS);
    uint32_t choice = roll(&world.dice, 40);
    if (choice < 14) {
        start_action(actor);
    } else if (choice < 20) {
        append_some_steps(world.actions[actor]);
    } else if (choice < 24) {
        coir_action_cancel(world.actions[actor]);
    } else if (choice < 29) {
        coir_action_set_paused(world.actions[actor], roll(&world.dice, 2));
    } else if (choice < 32) {
        coir_action_set_speed(world.actions[actor], roll(&world.dice, 5) * 0.7);
    } else if (choice < 34) {
        coir_action_cancel_all(world.nodes[actor]);
    } else if (choice < 36) {
        coir_node_set_paused(world.nodes[actor], roll(&world.dice, 3) == 0);
    } else if (choice < 38) {
        coir_node_destroy(world.nodes[actor]);
    } else if (rig.director) {
        upset_the_director();
    }
}

static void callbacks_may_do_anything_and_each_cleanup_runs_once(void **state)
{
    (void)state;
    int tokens = 0;
    for (uint64_t seed = 1; seed <= 1200; seed++) {
        rig_open();
        world = (struct world){.dice = seed, .mischief_left = 500};
        for (int frame = 0; frame < 60 && rig.director; frame++) {
            coir_director_advance(rig.director, roll(&world.dice, 4) * 0.0125);
            start_action(roll(&world.dice, ACTORS));
            make_mischief();
        }
        rig_close();
        assert_int_equal(world.cleanups, world.tokens_given);
        tokens += world.tokens_given;
    }
    assert_true(tokens > 50000);
}

static void cancel_and_look(void *cleanups, float value)
{
    (void)value;
    assert_true(coir_action_cancel(world.actions[0]));
    assert_int_equal(*(int *)cleanups, 0);
}

static void a_cleanup_waits_for_the_running_callback(void **state)
{
    (void)state;
    int cleanups = 0;
    world.actions[0] = coir_action_create(rig.node);
    coir_action_tween(world.actions[0],
                      &(coir_tween_desc){.fn = cancel_and_look, .user = &cleanups, .seconds = 1, .cleanup = count_call});
    advance(0.5);
    assert_int_equal(cleanups, 1);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(callbacks_may_do_anything_and_each_cleanup_runs_once),
        RIG_TEST(a_cleanup_waits_for_the_running_callback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
