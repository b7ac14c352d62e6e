/* The yard of tests/physics. Its recording has the hash of every event and of the state at every step. */
#include "../../physics/yard.h"

#include <stdio.h>

static void report(void *director, float dt)
{
    (void)dt;
    coir_replay_add_state(director, &yard.hash, sizeof yard.hash);
    printf("%d steps, %d contacts: %08x\n", yard.steps, yard.begins, (unsigned)(yard.hash >> 32));
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    yard_build(scene);
    coir_every(coir_node_scope(scene), 5, report, director);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.id = "coir.test.physics", .width = 64, .height = 64, .fps = 10, .start = start};
}
