/* Whole frames of 1,000 labels through the public API: the cost of a glyph, and of changing text. */
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>

enum {
    LABELS = 1000,
    WARM_UP = 10,
    FRAMES = 100,
};

typedef struct work {
    const char *name;
    const char *words; /* before each label's number */
    bool counts;       /* the number changes in every frame */
    bool set_again;    /* or else it is set to what it already is */
    coir_text_style style;
    double limit;
} work;

static coir_node labels[LABELS];
static char texts[LABELS][96];

static const char *write_text(const work *job, int i, int frame)
{
    snprintf(texts[i], sizeof texts[i], "%s%d", job->words, 10000 + i * 7919 + frame * 37);
    return texts[i];
}

static coir_vec2 place(int i, int frame)
{
    coir_vec2 spot = bench_place(i, frame);
    return (coir_vec2){spot.x + 128, spot.y + 100};
}

/* The cost of a frame. One label moves in each, so that the draw list is always rebuilt. */
static double run_frames(const work *job, int *quads)
{
    coir_director *director = bench_director_open();
    for (int i = 0; i < LABELS; i++) {
        labels[i] = coir_label_create(coir_director_scene(director), write_text(job, i, 0), &job->style);
        coir_node_set_position(labels[i], place(i, 0));
    }

    double start = 0;
    bool set = true;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        for (int i = 0; (job->counts || job->set_again) && i < LABELS; i++) {
            set &= coir_label_set_text(labels[i], job->counts ? write_text(job, i, frame) : texts[i]);
        }
        coir_node_set_position(labels[0], place(0, frame));
        bench_frame(director);
    }
    double cost = (bench_now() - start) / FRAMES;

    coir_stats stats = coir_director_stats(director);
    bool flattened = job->style.outline_width > 0 && job->style.shadow_color.a == 0; /* and so one quad */
    bench_require(set && stats.quads >= (flattened ? 1 : 5) * LABELS && (flattened || stats.batches == 1),
                  "drawing every label in one batch");
    *quads = stats.quads;
    bench_director_close(director);
    return cost;
}

static double run_for_each_glyph(void *user)
{
    int quads = 0;
    double cost = run_frames(user, &quads);
    return cost / quads;
}

static double run_for_each_frame(void *user)
{
    int quads = 0;
    return run_frames(user, &quads) / 1e6;
}

static double frame_at_60_hz(void *user)
{
    (void)user;
    return 1000.0 / 60;
}

int main(void)
{
    static work still[] = {
        {"a glyph of an unchanged label", "Score: ", .style = {.size = 16}, .limit = 0.2},
        {"the same, set to the text it has", "Score: ", .set_again = true, .style = {.size = 16}, .limit = 0.2},
    };
    for (size_t i = 0; i < sizeof still / sizeof *still; i++) {
        bench_costs costs = bench_compare(run_for_each_glyph, bench_render_texture, &still[i]);
        bench_print(&(bench_row){still[i].name, "SDL_RenderTexture", .costs = costs, .limit = still[i].limit});
    }

    static work counting[] = {
        {"1,000 changing numbers", "", true, .style = {.size = 16}, .limit = 0.25},
        {"the same, after \"Score: \"", "Score: ", true, .style = {.size = 16}, .limit = 0.25},
        {"the same, with an outline and an opaque shadow", "Score: ", true,
         .style = {.size = 16, .outline_width = 1, .shadow_offset = {1, -1}, .shadow_color = {0, 0, 0, 255}}},
        {"the same, after Arabic", "النقاط: ", true, .style = {.size = 16}},
    };
    for (size_t i = 0; i < sizeof counting / sizeof *counting; i++) {
        bench_costs costs = bench_compare(run_for_each_frame, frame_at_60_hz, &counting[i]);
        bench_print(&(bench_row){counting[i].name, "a 60 Hz frame", "ms", costs, .limit = counting[i].limit});
    }

    /* One run, since it is slow. */
    static work flattened = {"the same, with an outline and a translucent shadow", "Score: ", true,
                             .style = {.size = 16, .outline_width = 1, .shadow_offset = {1, -1}}};
    bench_costs costs = {run_for_each_frame(&flattened), frame_at_60_hz(NULL)};
    bench_print(&(bench_row){flattened.name, "a 60 Hz frame", "ms", .costs = costs});
    return bench_status();
}
