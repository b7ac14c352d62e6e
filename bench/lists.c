/* A list of a million rows against one of a hundred. Each row has a button and a label, and rows differ in height. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>

enum {
    MANY = 1000000,
    FEW = 100,
    OPENINGS = 20,
    FRAMES = 300,
};

static void create_row(void *user, coir_node item)
{
    (void)user;
    coir_node_set_name(coir_button_create(item, NULL), "button");
}

/* The text is as long in every row of both lists. */
static void fill_row(void *user, coir_node item, int index)
{
    ++*(int *)user;
    char text[32];
    snprintf(text, sizeof text, "Player %06d", index);
    coir_node button = coir_node_find(item, "button");
    bench_require(coir_button_set_text(button, text) &&
                      coir_node_set_size(button, (coir_vec2){1, (float)(40 + index % 3 * 10)}),
                  "filling a row");
}

/* It opens at its end, where a long list has the most to skip. */
static coir_node open_list(coir_director *director, int count, int *fills)
{
    coir_list_desc desc = {{400, 600}, count, fill_row, create_row, .spacing = 4};
    desc.user = fills;
    coir_node list = coir_list_create(coir_director_scene(director), &desc);
    coir_node_set_position(list, (coir_vec2){640, 360});
    coir_list_set_offset(list, count);
    bench_frame(director);
    bench_require(coir_list_item(list, count - 1).id, "opening a list");
    return list;
}

static double run_opening(int count)
{
    coir_director *director = bench_director_open();
    int fills = 0;
    coir_node_destroy(open_list(director, count, &fills));
    double start = bench_now();
    for (int i = 0; i < OPENINGS; i++) {
        coir_node_destroy(open_list(director, count, &fills));
    }
    double microseconds = (bench_now() - start) / OPENINGS / 1e3;
    bench_director_close(director);
    return microseconds;
}

static double run_scrolling(int count)
{
    coir_director *director = bench_director_open();
    int fills = 0;
    open_list(director, count, &fills);
    const coir_event wheel = {COIR_EVENT_POINTER_WHEEL, .pointer = {.position = {640, 360}, .wheel = {0, 0.25F}}};
    double start = bench_now();
    for (int frame = 0; frame < FRAMES; frame++) {
        coir_director_send(director, &wheel);
        bench_frame(director);
    }
    double microseconds = (bench_now() - start) / FRAMES / 1e3;
    bench_require(fills > 80, "scrolling");
    bench_director_close(director);
    return microseconds;
}

typedef struct work {
    const char *name;
    double (*run)(int count);
} work;

static double run_many(void *job)
{
    return ((const work *)job)->run(MANY);
}

static double run_few(void *job)
{
    return ((const work *)job)->run(FEW);
}

int main(void)
{
    static work jobs[] = {
        {"opening a list of 1,000,000 rows at its end, with its first frame", run_opening},
        {"a frame of that list as the wheel scrolls it", run_scrolling},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_print(&(bench_row){.work = jobs[i].name,
                                 .peer = "100 rows",
                                 .unit = "us",
                                 .costs = bench_compare(run_many, run_few, &jobs[i]),
                                 .limit = 1.5});
    }
    return bench_status();
}
