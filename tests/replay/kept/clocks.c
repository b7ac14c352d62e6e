/* The game of clocks.rec, which has format 1. Its state is the order in which the timers of two clocks fire, and its
 * frames are long enough to hold several of each. */
#include <coir/coir.h>

static coir_director *game;

static void note(void *letter, float dt)
{
    (void)dt;
    coir_replay_add_state(game, letter, 1);
}

static void slow_down(void *user, float dt)
{
    (void)user, (void)dt;
    coir_director_set_time_scale(game, 0.5);
}

static bool start(coir_director *director, void *user)
{
    static char letters[] = "sl";
    (void)user;
    game = director;
    coir_node scene = coir_scene_create(director), layer = coir_layer_create(scene, COIR_CLOCK_OWN);
    coir_every(coir_node_scope(scene), 0.03, note, &letters[0]);
    coir_every(coir_node_scope(layer), 0.04, note, &letters[1]);
    coir_after(coir_node_scope(scene), 0.51, slow_down, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.id = "coir.test.clocks", .width = 64, .height = 64, .fps = 10, .start = start};
}
