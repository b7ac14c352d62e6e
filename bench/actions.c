/* What actions cost, with nothing drawn. */
#include "support/support.h"

#include <coir/coir.h>

enum {
    NODES = 100000,
    RATE = 60,
    WARM_FRAMES = RATE / 2,
    TIMED_FRAMES = RATE,
};

typedef void starter_fn(coir_node node, coir_random *random);

static coir_node nodes[NODES];

static coir_vec2 somewhere(coir_random *random)
{
    float x = coir_random_float(random, 1, 960);
    return (coir_vec2){x, coir_random_float(random, 1, 540)};
}

static void drift(coir_node node, coir_random *random)
{
    double seconds = (double)coir_random_float(random, 5, 12);
    bench_require(coir_action_move_to(coir_action_create(node), seconds, somewhere(random), COIR_EASE_IN_OUT_QUAD),
                  "a move");
}

/* Each move lasts 1 to 3 s, so the cost includes that of ending steps and beginning the next. */
static void patrol_to(coir_node node, coir_random *random)
{
    coir_action action = coir_action_create(node);
    double seconds = (double)coir_random_float(random, 1, 3);
    coir_action_move_to(action, seconds, somewhere(random), COIR_EASE_IN_OUT_QUAD);
    coir_action_move_to(action, seconds, somewhere(random), COIR_EASE_IN_OUT_QUAD);
    bench_require(coir_action_repeat(action, COIR_FOREVER), "building a patrol");
}

static void patrol_by(coir_node node, coir_random *random)
{
    coir_action action = coir_action_create(node);
    double seconds = (double)coir_random_float(random, 1, 3);
    coir_vec2 offset = somewhere(random);
    coir_action_move_by(action, seconds, offset, COIR_EASE_IN_OUT_QUAD);
    coir_action_move_by(action, seconds, (coir_vec2){-offset.x, -offset.y}, COIR_EASE_IN_OUT_QUAD);
    bench_require(coir_action_repeat(action, COIR_FOREVER), "building a patrol");
}

static coir_director *open_game(void)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_node scene = coir_scene_create(director);
    for (int i = 0; i < NODES; i++) {
        nodes[i] = coir_node_create(scene);
    }
    bench_require(coir_director_push(director, scene, NULL) && coir_director_advance(director, 0), "starting the game");
    return director;
}

static void play(coir_director *director, int frames)
{
    for (int i = 0; i < frames; i++) {
        bench_require(coir_director_advance(director, 1.0 / RATE), "a frame");
    }
}

static double cost_of_moving(starter_fn *start)
{
    coir_director *director = open_game();
    for (int i = 0; i < NODES; i++) {
        start(nodes[i], coir_director_random(director));
    }
    coir_director_advance(director, 3);
    play(director, WARM_FRAMES);

    float x = coir_node_position(nodes[NODES - 1]).x;
    double began = bench_now();
    play(director, TIMED_FRAMES);
    double cost = (bench_now() - began) / TIMED_FRAMES / NODES;
    bench_require(coir_node_position(nodes[NODES - 1]).x != x, "moving");
    coir_director_destroy(director);
    return cost;
}

static double cost_of_long_moves(void)
{
    return cost_of_moving(drift);
}

static double cost_of_move_to(void)
{
    return cost_of_moving(patrol_to);
}

static double cost_of_move_by(void)
{
    return cost_of_moving(patrol_by);
}

static double cost_of_held_moves(void)
{
    coir_director *director = open_game();
    for (int i = 0; i < NODES; i++) {
        drift(nodes[i], coir_director_random(director));
    }
    play(director, 1);
    bench_require(coir_node_set_paused(coir_node_parent(nodes[0]), true), "pausing the scene");
    play(director, WARM_FRAMES);

    double began = bench_now();
    play(director, TIMED_FRAMES);
    double cost = (bench_now() - began) / TIMED_FRAMES / NODES;
    coir_director_destroy(director);
    return cost;
}

/* The first round warms the pools, and the second is timed. */
static double cost_of_a_life(void)
{
    coir_director *director = open_game();
    double began = 0;
    for (int round = 0; round < 2; round++) {
        began = bench_now();
        for (int i = 0; i < NODES; i++) {
            coir_action_rotate_by(coir_action_create(nodes[i]), 0.25, 90, COIR_EASE_OUT_QUAD);
        }
        coir_director_advance(director, 1);
    }
    double cost = (bench_now() - began) / NODES;
    bench_require(coir_node_rotation(nodes[NODES - 1]) == 180, "turning");
    coir_director_destroy(director);
    return cost;
}

static void report(const char *work, double (*run)(void))
{
    double best = run();
    for (int i = 1; i < BENCH_RUNS; i++) {
        double cost = run();
        best = cost < best ? cost : best;
    }
    bench_print(&(bench_row){.work = work, .costs.ours = best});
}

int main(void)
{
    report("a frame of an eased move_to, among 100,000", cost_of_long_moves);
    report("the same, with a new move every 1 to 3 s", cost_of_move_to);
    report("the same, with move_by", cost_of_move_by);
    report("the same, held", cost_of_held_moves);
    report("creating, beginning and ending an action", cost_of_a_life);
    return bench_status();
}
