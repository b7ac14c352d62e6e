/* A whole frame of 100,000 particles, for each particle, beside SDL's renderer. They are born, move, change
 * their size, colour and rotation, and die. */
#include "support/screen.h"
#include "support/support.h"

enum {
    PARTICLES = 100000,
    WARM_UP = 160,
    FRAMES = 40,
};

typedef struct work {
    const char *name;
    coir_emitter_mode mode;
    int emitters;
    double limit;
} work;

static double run(void *user)
{
    const work *job = user;
    coir_director *director = bench_director_open();
    coir_emitter_desc desc = {.image = bench_image(director),
                              .rate = (float)PARTICLES / 2 / (float)job->emitters,
                              .life = {2, 0.5F},
                              .end_size = {4, 2},
                              .color_variance = {50, 50, 50, 0},
                              .end_rotation = {0, 360},
                              .mode = job->mode,
                              .direction = {0, 180},
                              .speed = {40, 20},
                              .gravity = {0, -10},
                              .radial_acceleration = {-10, 5},
                              .tangential_acceleration = {10, 5},
                              .radius = {100, 50},
                              .orbit = {90, 30}};
    for (int i = 0; i < job->emitters; i++) {
        coir_node emitter = coir_emitter_create(coir_director_scene(director), &desc);
        coir_node_set_position(emitter, (coir_vec2){(float)(300 + i % 600), 360});
    }

    double start = 0, drawn = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        bench_frame(director);
        drawn += frame >= WARM_UP ? coir_director_stats(director).quads : 0;
    }
    double cost = (bench_now() - start) / drawn;

    bench_require(drawn > 0.98 * PARTICLES * FRAMES && coir_director_stats(director).batches == 1,
                  "drawing every particle in one batch");
    bench_director_close(director);
    return cost;
}

int main(void)
{
    static work jobs[] = {
        {"a particle in gravity mode", COIR_EMITTER_GRAVITY, 1, 0.15},
        {"a particle in radius mode", COIR_EMITTER_RADIUS, 1, 0.15},
        {"a particle, and its share of 1,000 emitters", COIR_EMITTER_GRAVITY, 1000, 0},
    };
    for (size_t i = 0; i < sizeof jobs / sizeof *jobs; i++) {
        bench_costs costs = bench_compare(run, bench_render_texture, &jobs[i]);
        bench_print(&(bench_row){jobs[i].name, "SDL_RenderTexture", .costs = costs, .limit = jobs[i].limit});
    }
    return bench_status();
}
