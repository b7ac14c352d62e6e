/* A sprite that a script moves in every frame, beside the same in LÖVE with its JIT off and on. Each cost is of whole frames,
 * with the drawing and the collector, and without the rasteriser. */
#include "support/screen.h"
#include "support/support.h"

#include <coir/lua.h>

#include <SDL3/SDL.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SPRITES = 10000,
    WARM_UP = 30,
    FRAMES = 120, /* enough for several cycles of the collector */
    RUNS = 5,
};

static const struct {
    const char *name, *work;
} styles[] = {
    {"tables", "a sprite moved from Lua, by a loop over tables"},
    {"vectors", "  by position + velocity * dt"},
    {"callbacks", "  by a callback of its own"},
};

static const struct {
    const char *jit, *style, *name;
} peers[] = {
    {"off", "draw", "LOVE, JIT off"},
    {"on", "draw", "LOVE, JIT on"},
    {"off", "batch", "SpriteBatch, JIT off"},
    {"on", "batch", "SpriteBatch, JIT on"},
};

static double run_coir(const char *style)
{
    coir_director *director = bench_director_open();
    coir_lua *lua = coir_lua_create(director, NULL);
    char build[64];
    snprintf(build, sizeof build, "Build('%s', %d)", style, SPRITES);
    bench_require(lua && coir_director_add_search_path(director, SCRIPTS, 1) && coir_lua_run_file(lua, "sprites.lua") &&
                      coir_lua_run_text(lua, "build", build),
                  "the script");

    coir_node first = coir_node_first_child(coir_director_scene(director));
    double start = 0;
    float x = 0;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_now() : start;
        x = coir_node_position(first).x;
        bench_frame(director);
    }
    double cost = (bench_now() - start) / FRAMES / SPRITES;

    bench_require(coir_director_stats(director).quads == SPRITES && coir_node_position(first).x != x,
                  "moving every sprite");
    bench_director_close(director);
    return cost;
}

/* Infinite if LÖVE is not installed. */
static double run_love(const char *jit, const char *style)
{
    char numbers[3][16];
    snprintf(numbers[0], sizeof *numbers, "%d", SPRITES);
    snprintf(numbers[1], sizeof *numbers, "%d", WARM_UP);
    snprintf(numbers[2], sizeof *numbers, "%d", FRAMES);
    const char *folder = SCRIPTS "/love";
    const char *words[] = {
        "env", "SDL_VIDEODRIVER=offscreen", "love", folder, jit, style, numbers[0], numbers[1], numbers[2], NULL};

    SDL_Process *process = SDL_CreateProcess(words, true);
    char *output = process ? SDL_ReadProcess(process, NULL, NULL) : NULL;
    double cost = output ? strtod(output, NULL) : 0;
    SDL_free(output);
    SDL_DestroyProcess(process);
    return cost > 0 ? cost : (double)INFINITY;
}

int main(void)
{
    double ours[SDL_arraysize(styles)] = {0}, theirs[SDL_arraysize(peers)] = {0};
    bench_choose_video();

    /* The sides take turns, so that a busy period affects them all. */
    for (int run = 0; run < RUNS; run++) {
        for (size_t i = 0; i < SDL_arraysize(styles); i++) {
            ours[i] = fmin(run_coir(styles[i].name), run > 0 ? ours[i] : (double)INFINITY);
        }
        for (size_t i = 0; i < SDL_arraysize(peers); i++) {
            bool missing = (run > 0 || i > 0) && isinf(theirs[0]);
            theirs[i] =
                missing ? theirs[0] : fmin(run_love(peers[i].jit, peers[i].style), run > 0 ? theirs[i] : (double)INFINITY);
        }
    }

    bool has_love = !isinf(theirs[0]);
    for (size_t i = 0; i < SDL_arraysize(styles); i++) {
        bench_print(&(bench_row){styles[i].work, has_love ? peers[0].name : NULL, .costs = {ours[i], theirs[0]},
                                 .limit = has_love ? 1 : 0,
                                 .remark = has_love ? NULL : "no peer: the command love did not run"});
    }
    for (size_t i = 1; has_love && i < SDL_arraysize(peers); i++) {
        bench_print(&(bench_row){"  the first again", peers[i].name, .costs = {ours[0], theirs[i]}});
    }
    return bench_status();
}
