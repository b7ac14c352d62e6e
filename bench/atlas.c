/* How loading an atlas grows with its size, and what its sprite frames cost to draw and to animate. */
#include "support/memory.h"
#include "support/screen.h"
#include "support/support.h"

#include <stdio.h>
#include <string.h>

enum {
    FEW = 2000,
    MANY = 10 * FEW,
    SPRITES = 100000,
    WARM_UP = 3,
    FRAMES = 30,
};

/* ---- Loading ---- */

typedef struct atlas_format {
    const char *name;
    const char *start, *before_name, *after_name, *between, *end;
} atlas_format;

static char text[MANY * 400];
static size_t text_size;

/* The names are in no order, since they are sorted as they load. */
static void write_atlas(const atlas_format *format, int count)
{
    text_size = (size_t)snprintf(text, sizeof text, "%s", format->start);
    for (int i = 0; i < count; i++) {
        text_size +=
            (size_t)snprintf(text + text_size, sizeof text - text_size, "%shero/run_%05d.png%s%s", format->before_name,
                             i * 7919 % count, format->after_name, i + 1 < count ? format->between : format->end);
    }
}

/* The sheet is one that is never decoded, so only the atlas is measured. */
static bool read_text(void *user, const char *path, coir_file *file)
{
    (void)user;
    bool sheet = strstr(path, ".png") != NULL;
    *file = (coir_file){.bytes = (const uint8_t *)(sheet ? "PKM " : text), .size = sheet ? 4 : text_size};
    return true;
}

/* Returns the time for each frame. */
static double load(const atlas_format *format, int count)
{
    write_atlas(format, count);
    coir_director *director = coir_director_create(&(coir_director_desc){.read = read_text});
    double start = bench_now();
    coir_atlas atlas = coir_atlas_load(director, "art");
    double cost = (bench_now() - start) / count;
    bench_require(coir_atlas_image_count(atlas) == count, "loading every frame");
    coir_director_destroy(director);
    return cost;
}

static double load_many(void *user)
{
    return load(user, MANY);
}

static double load_few(void *user)
{
    return load(user, FEW);
}

static double bytes_per_frame(const atlas_format *format, int count)
{
    bench_memory_begin();
    load(format, count);
    return bench_memory_end() / count;
}

static void measure_loading(atlas_format *format)
{
    char work[64];
    (void)snprintf(work, sizeof work, "loading a frame of 20,000, from %s", format->name);
    bench_print(&(bench_row){work, "one of 2,000", .costs = bench_compare(load_many, load_few, format), .limit = 1.5});

    /* Arrays grow by steps, so the slack at either size may be up to as much again. */
    bench_costs bytes = {bytes_per_frame(format, MANY), bytes_per_frame(format, FEW)};
    bench_print(&(bench_row){"its memory at the most", "one of 2,000", .unit = "bytes", .costs = bytes, .limit = 2});
}

/* ---- Drawing ---- */

typedef enum content {
    WHOLE_IMAGE,
    PACKED_FRAMES,
    ANIMATED,
} content;

static coir_node sprites[SPRITES];

static double draw(content what)
{
    coir_director *director = bench_director_open();
    coir_atlas props = coir_atlas_load(director, EXAMPLE_ASSETS "/props.plist");
    coir_image whole = bench_image(director);
    coir_animation_frame frames[3];
    for (int i = 0; i < 3; i++) {
        frames[i] =
            (coir_animation_frame){.image = coir_atlas_image(props, coir_atlas_image_name(props, i)), .seconds = 0.1};
    }
    coir_animation animation = coir_animation_create(director, frames, 3);

    for (int i = 0; i < SPRITES; i++) {
        coir_image frame = frames[coir_random_int(coir_director_random(director), 0, 2)].image;
        sprites[i] = coir_sprite_create(coir_director_scene(director), what == WHOLE_IMAGE ? whole : frame);
        coir_node_set_anchor(sprites[i], (coir_vec2){0, 0});
        if (what == ANIMATED) {
            coir_action action = coir_action_create(sprites[i]);
            bench_require(coir_action_animate(action, animation) && coir_action_repeat(action, COIR_FOREVER), "animating");
        }
    }

    double start = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        for (int i = 0; i < SPRITES; i++) {
            coir_node_set_position(sprites[i], bench_place(i, frame));
        }
        bench_frame(director);
    }
    double cost = (bench_now() - start) / FRAMES / SPRITES;

    coir_stats stats = coir_director_stats(director);
    bench_require(stats.quads == SPRITES && stats.batches == 1, "drawing every sprite in one batch");
    bench_director_close(director);
    return cost;
}

static double draw_frames(void *user)
{
    return draw(*(const content *)user);
}

static double draw_whole(void *user)
{
    (void)user;
    return draw(WHOLE_IMAGE);
}

int main(void)
{
    static atlas_format formats[] = {
        {"a plist",
         "<plist><dict><key>metadata</key><dict><key>format</key><integer>2</integer></dict><key>frames</key><dict>",
         "<key>",
         "</key><dict><key>frame</key><string>{{98,158},{28,30}}</string><key>offset</key><string>{0,0}</string>"
         "<key>rotated</key><true/><key>sourceSize</key><string>{32,32}</string></dict>",
         "\n", "</dict></dict></plist>"},
        {"Aseprite", "{\"frames\":{", "\"",
         "\":{\"frame\":{\"x\":98,\"y\":158,\"w\":28,\"h\":30},\"spriteSourceSize\":{\"x\":2,\"y\":1,\"w\":28,\"h\":30},"
         "\"sourceSize\":{\"w\":32,\"h\":32},\"duration\":100}",
         ",\n", "}}"},
    };
    measure_loading(&formats[0]);
    measure_loading(&formats[1]);

    bench_print(&(bench_row){"a moving sprite, trimmed and maybe turned", "a whole image",
                             .costs = bench_compare(draw_frames, draw_whole, &(content){PACKED_FRAMES}), .limit = 1.25});
    bench_print(&(bench_row){"the same, animated at 10 frames a second", "a whole image",
                             .costs = bench_compare(draw_frames, draw_whole, &(content){ANIMATED})});
    return bench_status();
}
