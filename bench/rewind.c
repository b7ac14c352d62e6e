/* How long going back takes after ten minutes of Tradewind: from the key to the frame on the screen, in a real window.
 *
 * With no arguments it records the ten minutes, and starts itself again to watch them. That second process is the game, with
 * the usual viewer, and it presses the keys itself. */
#include "app/replay_viewer.h"
#include "app/session.h"
#include "support/support.h"
#include "support/xvfb.h"

#include <coir/coir.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATH "bench-rewind.rec"

enum {
    FRAMES = 10 * 60 * 60,
    RUNS = 5,
    TAPS = 12,
    TAP_MS = 250, /* from one frame on the screen to the next key */
};

static coir_app_desc tradewind;

static bool start(coir_director *director, void *user)
{
    return coir_director_add_search_path(director, SHOOTER_ASSETS, 1) && tradewind.start(director, user);
}

/* ---- Recording: a mouse that weaves in every frame, and a new flight as soon as one ends ---- */

static bool is_flying(coir_director *director)
{
    coir_node scene = coir_director_scene(director);
    return scene.id && strcmp(coir_node_name(scene), "flight") == 0 && !coir_node_find(scene, "total").id;
}

/* Returns the share of the frames that were in flight. */
static double record(void)
{
    tradewind = coir_main(0, NULL);
    coir_director *director = coir_director_create(
        &(coir_director_desc){.width = tradewind.width, .height = tradewind.height, .background = tradewind.background});
    bench_require(coir_record_start(director, &(coir_record_desc){.path = PATH, .id = tradewind.id, .start = start}),
                  "starting");
    int flown = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        coir_vec2 position = {270 + 200 * coir_sin(1.3F * (float)frame), 200 + 90 * coir_sin(0.7F * (float)frame)};
        coir_director_send(director, &(coir_event){COIR_EVENT_POINTER_HOVER, .pointer = {.position = position}});
        flown += is_flying(director);
        if (frame % 30 == 0 && !is_flying(director)) {
            coir_director_send(director, &(coir_event){COIR_EVENT_KEY_DOWN, .key = {.code = COIR_KEY_ENTER}});
            coir_director_send(director, &(coir_event){COIR_EVENT_KEY_UP, .key = {.code = COIR_KEY_ENTER}});
        }
        bench_require(coir_director_advance(director, 1.0 / 60), "playing");
    }
    bench_require(coir_record_stop(director), "recording");
    coir_director_destroy(director);
    return (double)flown / FRAMES;
}

/* ---- Watching ---- */

/* The first step back, the taps, the same with no pause between them, and a jump to the middle. */
enum {
    MOVES = 1 + 2 * TAPS + 1
};

static struct {
    int move;        /* how many have begun */
    int64_t goal;    /* of the last */
    Uint64 began_at; /* 0 once it has arrived */
    Uint64 next_at;
} watcher = {.goal = FRAMES};

static void press(SDL_Scancode key)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_EVENT_KEY_DOWN, .scancode = key, .down = true}});
}

static void begin_move(void)
{
    watcher.began_at = SDL_GetTicksNS();
    if (++watcher.move < MOVES) {
        watcher.goal--;
        press(SDL_SCANCODE_LEFT);
    } else if (watcher.move == MOVES) {
        static const SDL_Scancode keys[] = {SDL_SCANCODE_1, SDL_SCANCODE_7, SDL_SCANCODE_7,
                                            SDL_SCANCODE_7, SDL_SCANCODE_7, SDL_SCANCODE_RETURN};
        watcher.goal = 17777;
        for (size_t i = 0; i < SDL_arraysize(keys); i++) {
            press(keys[i]);
        }
    } else {
        press(SDL_SCANCODE_ESCAPE);
    }
}

static void turn(bool held)
{
    coir_full_viewer.turn(held);
    const coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    if (viewer->place.goal >= 0 || viewer->exposed || coir_session_state().frame != watcher.goal) {
        return;
    }
    Uint64 now = SDL_GetTicksNS();
    if (watcher.began_at > 0 && watcher.move <= MOVES) {
        printf("%f\n", (double)(now - watcher.began_at) / SDL_NS_PER_MS);
        watcher.began_at = 0;
        bool hurries = watcher.move > TAPS && watcher.move + 1 < MOVES;
        watcher.next_at = now + (hurries ? 0 : SDL_MS_TO_NS(TAP_MS));
    }
    if (now >= watcher.next_at && watcher.move <= MOVES) {
        begin_move();
    }
}

static void describe(int argc, char **argv, coir_app_desc *desc)
{
    *desc = tradewind = coir_main(argc, argv);
    desc->start = start;
}

static int watch(int argc, char **argv)
{
    static coir_viewer_calls viewer;
    viewer = coir_full_viewer;
    viewer.turn = turn;
    coir_inspection_add();
    coir_run_use_viewer(&viewer);
    return coir_app_run_shipped(argc, argv, describe);
}

/* ---- Measuring ---- */

static void measure(const char *program, double times[MOVES])
{
    char frames[16];
    (void)snprintf(frames, sizeof frames, "%d", FRAMES);
    SDL_Process *game = SDL_CreateProcess((const char *[]){program, "--replay", PATH, "--pause-at", frames, NULL}, true);
    int status = 1;
    char *text = game ? SDL_ReadProcess(game, NULL, &status) : NULL, *at = text;
    bench_require(text && status == 0, "watching the recording");
    for (int i = 0; i < MOVES; i++) {
        times[i] = at ? strtod(at, &at) : 0;
        bench_require(times[i] > 0, "going back");
    }
    SDL_free(text);
    SDL_DestroyProcess(game);
}

static int by_size(const void *first, const void *second)
{
    const double *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

/* Of the `count` moves from `first` on, in all the runs: the time that this share of them keeps within. */
static double time_of(double times[RUNS][MOVES], int first, int count, double share)
{
    double all[RUNS * MOVES];
    for (int i = 0; i < RUNS * count; i++) {
        all[i] = times[i / count][first + i % count];
    }
    qsort(all, (size_t)RUNS * (size_t)count, sizeof *all, by_size);
    return all[(int)(share * (RUNS * count - 1))];
}

static void print(const char *work, double milliseconds, double limit, const char *remark)
{
    bench_print(&(bench_row){.work = work, .unit = "ms", .costs = {milliseconds, 0}, .limit = limit, .remark = remark});
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        return watch(argc, argv);
    }
    char remark[64];
    (void)snprintf(remark, sizeof remark, "%.0f%% of it in flight", 100 * record());

    /* The person waits for the drawing too. */
    bench_use_xvfb();
    SDL_unsetenv_unsafe("GALLIUM_NOOP");
    SDL_setenv_unsafe("SDL_AUDIO_DRIVER", "dummy", true);
    double times[RUNS][MOVES];
    for (int run = 0; run < RUNS; run++) {
        measure(argv[0], times[run]);
    }
    (void)remove(PATH);

    print("back one frame after ten minutes", time_of(times, 0, 1, 0.5), 2000, remark);
    print("a further step back", time_of(times, 1, TAPS, 0.5), 100, "the median, of a key that is tapped");
    print("the same, the slowest of ten", time_of(times, 1, TAPS, 0.9), 0, NULL);
    print("the same, with no pause between steps", time_of(times, 1 + TAPS, TAPS, 0.5), 0, NULL);
    print("a jump to the middle", time_of(times, MOVES - 1, 1, 0.5), 0, NULL);
    return bench_status();
}
