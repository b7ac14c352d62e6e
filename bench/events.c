/* A pointer event over 10,000 listening nodes, against the length of a 60 Hz frame. */
#include "support/support.h"

#include <coir/coir.h>

enum {
    NODES = 10000,
    EVENTS = 200,
};

static bool count_and_pass(void *count, const coir_event *event)
{
    (void)event;
    ++*(int *)count;
    return false;
}

/* In a heap, every node is hit and none handles the event, so all must be put in order and called. */
static double run(void *heaped)
{
    coir_director *director = coir_director_create(&(coir_director_desc){0});
    coir_node scene = coir_scene_create(director);
    coir_director_push(director, scene, NULL);

    int heard = 0;
    for (int i = 0; i < NODES; i++) {
        coir_node node = coir_rect_create(scene, (coir_vec2){4, 4}, (coir_color){255, 255, 255, 255});
        int column = i % 100, row = i / 100;
        coir_node_set_position(node, heaped ? (coir_vec2){0, 0} : (coir_vec2){(float)column * 5, (float)row * 5});
        coir_node_set_z(node, coir_random_int(coir_director_random(director), 0, 1000));
        coir_node_on(node, COIR_EVENT_POINTER_DOWN, count_and_pass, &heard);
    }
    coir_director_advance(director, 0);

    double start = bench_now();
    for (int i = 0; i < EVENTS; i++) {
        coir_director_send(director, &(coir_event){.type = COIR_EVENT_POINTER_DOWN});
        coir_director_send(director, &(coir_event){.type = COIR_EVENT_POINTER_UP});
        coir_director_advance(director, 0);
    }
    double cost = (bench_now() - start) / EVENTS / 1000;

    bench_require(heard == EVENTS * (heaped ? NODES : 1), "reaching every node that was hit");
    coir_director_destroy(director);
    return cost;
}

static double frame_length(void *user)
{
    (void)user;
    return 1e6 / 60;
}

int main(void)
{
    bench_print(&(bench_row){"a pointer down over 10,000 listeners", "a 60 Hz frame", "us",
                             bench_compare(run, frame_length, NULL), .limit = 0.1});
    bench_print(&(bench_row){"the same, with all of them hit", "a 60 Hz frame", "us",
                             bench_compare(run, frame_length, &(int){1}), .limit = 0.1});
    return bench_status();
}
