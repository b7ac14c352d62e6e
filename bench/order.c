/* A y-sort against the same order kept with coir_node_set_z. The scenes are those of bench/scenes. */
#include "scenes/layout.h"
#include "support/support.h"

#include <math.h>

enum {
    WARM_FRAMES = 10,
    FRAMES = 40,
};

typedef struct work {
    const char *name;
    int units, props;
    double limit;
} work;

static coir_node nodes[CROWD_UNITS];
static walker walkers[CROWD_UNITS];

static coir_node add_ball(coir_node parent, coir_image ball, coir_vec2 position)
{
    coir_node sprite = coir_sprite_create(parent, ball);
    bench_require(coir_node_set_position(sprite, position), "making a sprite");
    return sprite;
}

static coir_node add_unit(coir_node parent, coir_image ball)
{
    coir_node body = add_ball(parent, ball, (coir_vec2){0, 0});
    for (int i = 0; i < UNIT_PARTS; i++) {
        if (i != UNIT_BODY) {
            coir_node part = add_ball(body, ball, layout_parts[i].offset);
            coir_node_set_scale(part, (coir_vec2){layout_parts[i].scale, layout_parts[i].scale});
            coir_node_set_z(part, i < UNIT_BODY ? -1 : 0);
        }
    }
    return body;
}

static coir_node build(coir_director *director, const work *job, bool y_sort)
{
    coir_image ball = bench_image(director);
    coir_node world = coir_layer_create(coir_director_scene(director), COIR_CLOCK_PARENT);
    bench_require(coir_node_set_y_sort(world, y_sort), "turning on the y-sort");
    if (job->props > 0) {
        coir_camera_set_position(world, layout_props_camera);
    }
    for (int i = 0; i < job->props; i++) {
        coir_vec2 position = layout_scatter(i, layout_props_area);
        coir_node_set_z(add_ball(world, ball, position), y_sort ? 0 : -(int)position.y);
    }
    for (int i = 0; i < job->units; i++) {
        walkers[i] = layout_walker(i, job->props > 0 ? layout_wide_area : layout_inner_area);
        nodes[i] = add_unit(world, ball);
    }
    return world;
}

/* A z is a whole number, so it orders only to within a point. */
static bool is_in_order(coir_node world, float tolerance)
{
    float lowest = INFINITY;
    for (coir_node child = coir_node_first_child(world); child.id; child = coir_node_next_sibling(child)) {
        if (coir_node_position(child).y > lowest + tolerance) {
            return false;
        }
        lowest = fminf(lowest, coir_node_position(child).y);
    }
    return true;
}

static double run(const work *job, bool y_sort)
{
    coir_director *director = bench_director_open();
    coir_node world = build(director, job, y_sort);
    double start = 0;
    for (int frame = 0; frame < WARM_FRAMES + FRAMES; frame++) {
        start = frame == WARM_FRAMES ? bench_now() : start;
        for (int i = 0; i < job->units; i++) {
            coir_vec2 position = layout_walk(walkers[i], frame);
            coir_node_set_position(nodes[i], position);
            if (!y_sort) {
                coir_node_set_z(nodes[i], -(int)position.y);
            }
        }
        bench_frame(director);
    }
    double milliseconds = (bench_now() - start) / FRAMES / 1e6;
    bench_require(is_in_order(world, y_sort ? 0 : 2), "sorting by y");
    bench_director_close(director);
    return milliseconds;
}

static double run_y_sort(void *job)
{
    return run(job, true);
}

static double run_set_z(void *job)
{
    return run(job, false);
}

int main(void)
{
    static work jobs[] = {
        {"a frame of 20,000 units of five nodes, all moved and y-sorted", CROWD_UNITS, 0, 1},
        {"a frame of 100,000 props and 200 units, y-sorted, 5% in view", FEW_UNITS, SPRITES, 1.25},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_print(&(bench_row){.work = jobs[i].name,
                                 .peer = "coir_node_set_z",
                                 .unit = "ms",
                                 .costs = bench_compare(run_y_sort, run_set_z, &jobs[i]),
                                 .limit = jobs[i].limit});
    }
    return bench_status();
}
