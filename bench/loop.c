/* The loop in a window: how long 600 frames take, and what it costs running, stopped and minimised.
 *
 * It runs in an X server of its own, where there is no vsync, with Mesa's rasteriser switched off. */
#include "support/support.h"
#include "support/xvfb.h"

#include <coir/coir.h>

#include <SDL3/SDL.h>

#include <math.h>

enum {
    FRAMES = 600,
    WARM_UP = 30,
    IDLE_MS = 3000,
};

typedef struct moment {
    double wall, cpu; /* in nanoseconds */
} moment;

static struct {
    coir_director *director;
    coir_node ship;
    moment since;
} bench;

/* Prints the share of a core that was used since the last lap, and returns the seconds that it took. */
static double lap(const char *work, double limit)
{
    moment now = {(double)SDL_GetTicksNS(), bench_now()};
    double wall = now.wall - bench.since.wall;
    if (work) {
        double share = 100 * (now.cpu - bench.since.cpu) / wall;
        bench_print(&(bench_row){.work = work, .unit = "%", .costs = {.ours = share}, .limit = limit});
    }
    bench.since = now;
    return wall / 1e9;
}

static Uint32 SDLCALL push_event(void *event, SDL_TimerID timer, Uint32 interval)
{
    (void)timer, (void)interval;
    SDL_PushEvent(event);
    return 0;
}

static void update(void *user, float dt)
{
    static SDL_Event minimise = {.type = SDL_EVENT_WINDOW_MINIMIZED};
    (void)user;
    coir_node_set_rotation(bench.ship, coir_node_rotation(bench.ship) + 90 * dt);

    int64_t frames = coir_director_frame_count(bench.director);
    if (frames == WARM_UP) {
        lap(NULL, 0);
    } else if (frames == WARM_UP + FRAMES) {
        double error = fabs(lap("a core, at 60 Hz", 5) - FRAMES / 60.0) * 1000;
        bench_print(
            &(bench_row){.work = "600 frames at 60 Hz, off 10 s by", .unit = "ms", .costs = {.ours = error}, .limit = 50});
        coir_director_set_stopped(bench.director, true);
        SDL_AddTimer(IDLE_MS, push_event, &minimise);
    }
}

static bool minimised(void *user, const coir_event *event)
{
    static SDL_Event restore = {.type = SDL_EVENT_WINDOW_RESTORED};
    (void)user, (void)event;
    lap("a core, stopped", 0.5);
    coir_director_set_stopped(bench.director, false);
    SDL_AddTimer(IDLE_MS, push_event, &restore);
    return false;
}

static bool restored(void *user, const coir_event *event)
{
    (void)user, (void)event;
    lap("a core, minimised", 0.5);
    return coir_director_quit(bench.director, bench_status());
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    bench.director = director;
    coir_node scene = coir_scene_create(director);
    bench.ship = coir_rect_create(scene, (coir_vec2){64, 64}, (coir_color){255, 255, 255, 255});
    coir_node_set_position(bench.ship, (coir_vec2){480, 270});
    coir_each_frame(coir_node_scope(bench.ship), update, NULL);
    coir_director_on(director, COIR_EVENT_BACKGROUND, minimised, NULL);
    coir_director_on(director, COIR_EVENT_FOREGROUND, restored, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    bench_use_xvfb();
    return (coir_app_desc){
        .title = "Loop", .id = "coir.bench.loop", .start = start, .fps = 60, .renderer = COIR_RENDERER_GL};
}
