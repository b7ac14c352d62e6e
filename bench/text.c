/* Whole frames of 1,000 labels through the public API: the cost of a glyph, and of changing text. Then revealing a page. */
#include "director/director.h"
#include "modules/text/fonts.h"
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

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

/* ---- Revealing a page, one character in each frame ---- */

enum {
    SENTENCES = 16
};

static char page[SENTENCES * 128];
static uint64_t texts_shaped; /* in the frames of the last run */

static uint64_t count_shaped(coir_director *director)
{
    return coir_fonts_of(&director->graphics)->layout_count;
}

/* The cost of a frame. The other way, which needs no support from the engine, is to set a longer text in each. */
static double run_page(bool reveals)
{
    static char start[sizeof page];
    coir_director *director = bench_director_open();
    coir_node label = coir_label_create(coir_director_scene(director), page, &(coir_text_style){.size = 20, .width = 900});
    coir_node_set_position(label, (coir_vec2){BENCH_WIDTH / 2.0F, BENCH_HEIGHT / 2.0F});
    bench_frame(director);
    int length = coir_label_length(label);
    bool set = !reveals || coir_action_reveal(coir_action_create(label), &(coir_reveal_desc){.speed = 60});

    uint64_t shaped = count_shaped(director);
    double began = bench_now();
    for (int i = 1; i <= length; i++) {
        if (!reveals) {
            memcpy(start, page, (size_t)i);
            start[i] = '\0';
            set &= coir_label_set_text(label, start);
        }
        bench_frame(director);
        set &= !reveals || i == length || coir_label_revealed(label) == i + 1;
    }
    double cost = (bench_now() - began) / length;
    texts_shaped = reveals ? count_shaped(director) - shaped : texts_shaped;
    bench_require(set && coir_label_revealed(label) == length, "showing one more character in each frame");
    bench_director_close(director);
    return cost;
}

static double reveal_page(void *user)
{
    (void)user;
    return run_page(true);
}

static double set_longer_texts(void *user)
{
    (void)user;
    return run_page(false);
}

static void compare_reveals(void)
{
    for (size_t i = 0, length = 0; i < SENTENCES; i++) {
        length +=
            (size_t)snprintf(page + length, sizeof page - length,
                             "On day %zu the wind turned, and we followed the coast as far as the lighthouse. ", i + 1);
    }
    bench_costs costs = bench_compare(reveal_page, set_longer_texts, NULL);
    bench_require(texts_shaped == 0, "revealing a page with no shaping");
    bench_print(&(bench_row){"a frame of revealing a page", "setting a longer text", .costs = costs,
                             .remark = "it shapes nothing"});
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
    compare_reveals();
    return bench_status();
}
