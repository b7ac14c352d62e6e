/* A whole frame of 100,000 sprites through the public API, for each sprite, beside SDL's renderer. */
#include "support/screen.h"
#include "support/support.h"

enum {
    SPRITES = 100000,
    WARM_UP = 3,
    FRAMES = 40,
};

typedef struct work {
    const char *name;
    int moved_one_in; /* 0 for none */
    int textures;
    double limit;
} work;

static coir_node sprites[SPRITES];

static double run(void *user)
{
    const work *job = user;
    coir_director *director = bench_director_open();
    coir_image images[8];
    for (int i = 0; i < job->textures; i++) {
        images[i] = bench_image(director);
    }
    for (int i = 0; i < SPRITES; i++) {
        coir_image image = images[coir_random_int(coir_director_random(director), 0, job->textures - 1)];
        sprites[i] = coir_sprite_create(coir_director_scene(director), image);
        coir_node_set_position(sprites[i], bench_place(i, 0));
    }

    double start = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        for (int i = 0; job->moved_one_in > 0 && i < SPRITES; i += job->moved_one_in) {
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

int main(void)
{
    static work jobs[] = {
        {"a sprite, all of 100,000 moved", 1, 1, 0.33},
        {"the same, from eight textures", 1, 8, 0},
        {"a sprite, 1% moved", 100, 1, 0},
        {"a sprite, none changed", 0, 1, 0},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_costs costs = bench_compare(run, bench_render_texture, &jobs[i]);
        bench_print(&(bench_row){jobs[i].name, "SDL_RenderTexture", .costs = costs, .limit = jobs[i].limit});
    }
    return bench_status();
}
