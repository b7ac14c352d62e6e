/* What the GPU can draw, or the software rasteriser where there is none. These are wall-clock times, with no limits. */
#include "support/screen.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>

enum {
    MAX_SPRITES = 1 << 22,
    WARM_UP = 3,
    FRAMES = 30,
    LAYERS = 4, /* screens that are filled in one frame */
    TILE = 256, /* texels a side */
};

static const double frame_at_60_hz = 1e9 / 60;
static coir_node sprites[MAX_SPRITES];

static void move_sprites(int count, int frame)
{
    for (int i = 0; i < count; i++) {
        coir_node_set_position(sprites[i], bench_place(i, frame));
    }
}

/* Each frame is finished before the next begins, so the CPU and the GPU do not overlap as they would in a game. */
static bool holds_60_hz(int count)
{
    coir_director *director = bench_director_open();
    coir_image ball = bench_image(director);
    for (int i = 0; i < count; i++) {
        sprites[i] = coir_sprite_create(coir_director_scene(director), ball);
    }
    bench_require(sprites[count - 1].id, "making the sprites");

    int late = 0;
    for (int frame = -WARM_UP; frame < FRAMES && late <= FRAMES / 10; frame++) {
        double start = bench_drawing_now();
        move_sprites(count, frame + WARM_UP);
        bench_frame(director);
        late += bench_drawing_now() - start > frame_at_60_hz && frame >= 0;
    }
    bench_director_close(director);
    return late <= FRAMES / 10;
}

static int most_sprites_at_60_hz(void)
{
    int held = 0, missed = 256;
    while (missed < MAX_SPRITES && holds_60_hz(missed)) {
        held = missed;
        missed *= 2;
    }
    while (missed - held > missed / 32 + 1) {
        int between = (held + missed) / 2;
        *(holds_60_hz(between) ? &held : &missed) = between;
    }
    return held;
}

static coir_image noise(coir_director *director, uint64_t seed)
{
    static coir_color pixels[TILE * TILE];
    coir_random random;
    coir_random_seed(&random, seed);
    for (int i = 0; i < TILE * TILE; i++) {
        uint8_t level = (uint8_t)coir_random_int(&random, 0, 255);
        pixels[i] = (coir_color){level, level, level, 200};
    }
    return coir_image_create(director, TILE, TILE, pixels);
}

/* The best time in which sprites at this scale, from up to three textures in one batch, cover the screen once. */
static double fill_cost(float scale, int textures)
{
    coir_director *director = bench_director_open();
    coir_image images[] = {noise(director, 1), noise(director, 2), noise(director, 3)};
    float side = TILE * scale;
    int columns = (int)ceilf(BENCH_WIDTH / side), cells = columns * (int)ceilf(BENCH_HEIGHT / side);
    for (int i = 0; i < LAYERS * cells; i++) {
        int column = i % columns, row = i % cells / columns;
        coir_node tile = coir_sprite_create(coir_director_scene(director), images[i % textures]);
        coir_node_set_scale(tile, (coir_vec2){scale, scale});
        coir_node_set_position(tile, (coir_vec2){((float)column + 0.5F) * side, ((float)row + 0.5F) * side});
    }

    double best = INFINITY;
    for (int frame = 0; frame < WARM_UP + 4; frame++) {
        double start = bench_drawing_now();
        bench_frame(director);
        best = fmin(best, bench_drawing_now() - start);
    }
    bench_require(coir_director_stats(director).draw_calls == 1, "filling the screen in one draw call");
    bench_director_close(director);
    return best / LAYERS;
}

int main(void)
{
    bench_really_draw();
    coir_director *window_keeper = bench_director_open();
    bench_print(&(bench_row){"moving sprites that hold 60 Hz", .unit = "", .costs = {.ours = most_sprites_at_60_hz()},
                             .remark = bench_gpu_name()});

    const float scales[] = {1, 0.7F, 0.25F};
    for (int i = 0; i < 3; i++) {
        for (int textures = 1; textures <= 3; textures += 2) {
            char name[64];
            snprintf(name, sizeof name, "a full screen at scale %g, textures: %d", (double)scales[i], textures);
            bench_print(&(bench_row){name, .unit = "us", .costs = {.ours = fill_cost(scales[i], textures) / 1e3}});
        }
    }
    bench_director_close(window_keeper);
    return bench_status();
}
