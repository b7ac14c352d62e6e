/* Whole frames of scenes that are shaped as games shape them, as a share of 100,000 calls of SDL_RenderTexture.
 * Where raylib has been built, it draws the same scenes in the same run. */
#include "scenes/scenes.h"
#include "support/screen.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char usage[] = "usage: ./dev bench scenes [WORD] [FLAGS]\n"
                            "  WORD               only the rows with this in their name\n"
                            "  --quick            one short run of each, in place of the best of several\n"
                            "  --draw             really draw, and give wall-clock times with no limits; for a real GPU\n"
                            "  --no-raylib        leave raylib out\n"
                            "  --pictures FOLDER  time nothing, but really draw each row and save a frame\n";

enum {
    RUNS = 7, /* fewer than BENCH_RUNS, to keep the section to about a minute */
    SDL_CALLS = 100000,
};

typedef struct row {
    const char *name;
    int warm_up, frames; /* a moving camera needs many frames, since its work may come only in some */
    double limit;        /* zero is no limit, here and below */
    int max_draw_calls;
    double max_megabytes;
} row;

static const row rows[SCENE_COUNT] = {
    [SCENE_FLAT] = {"100,000 sprites in one flat parent, all moved", 5, 30, .limit = 0.15},
    [SCENE_EASED] = {"100,000 moved by eased actions", 5, 30, .limit = 0.2},
    [SCENE_SNAPPED] = {"100,000 moved, under a camera with snap", 5, 30, .limit = 0.2},
    [SCENE_ADDITIVE] = {"100,000 moved, every other one additive", 5, 30, .limit = 0.2, .max_draw_calls = 1},
    [SCENE_GROUPS] = {"100,000 in groups of 250, 1% moved", 5, 30, .limit = 0.05},
    [SCENE_CHUNKS] = {"1M in 2,500 chunks, 1% in view, camera moving", 5, 200, .limit = 0.08},
    [SCENE_CROWD] = {"20,000 units of five nodes, moved and y-sorted", 5, 30, .limit = 0.4},
    [SCENE_RINGS] = {"5,000 moving sprites, each with a ring", 5, 30, .limit = 0.05, .max_draw_calls = 1,
                     .max_megabytes = 1},
    [SCENE_BARS] = {"1,000 sprites under progress bars, one moving", 5, 60, .limit = 0.02, .max_draw_calls = 1},
    [SCENE_TILE_MAP] = {"a tile map and 200 units, the camera following", 5, .frames = 240},
    [SCENE_BULLETS] = {"100,000 still, with an emitter and bullets", 16, .frames = 30},
    [SCENE_PROPS] = {"100,000 props and 200 units, sorted, 5% in view", 5, 120, .limit = 0.03},
    [SCENE_POLYGONS] = {"5,000 still polygons, and one moving sprite", 5, 60, .limit = 0.01, .max_draw_calls = 1,
                        .max_megabytes = 0.001},
    [SCENE_POLYGONS_PANNED] = {"5,000 still polygons, the camera moving", 5, 240, .limit = 0.01, .max_draw_calls = 1,
                               .max_megabytes = 0.1},
};

typedef struct options {
    const char *word, *pictures;
    bool quick, draw;
    double (*raylib)(const scene_run *run); /* null to leave it out */
    const char *raylib_name;
} options;

static bool parse_options(int argc, char **argv, options *chosen)
{
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            chosen->quick = true;
        } else if (strcmp(argv[i], "--draw") == 0) {
            chosen->draw = true;
        } else if (strcmp(argv[i], "--no-raylib") == 0) {
            chosen->raylib = NULL;
        } else if (strcmp(argv[i], "--pictures") == 0 && i + 1 < argc) {
            chosen->pictures = argv[++i];
        } else if (argv[i][0] != '-' && !chosen->word) {
            chosen->word = argv[i];
        } else {
            return false;
        }
    }
    return true;
}

/* A quick run measures this once for all the rows. */
static double sdl_frame_cost(bool quick)
{
    static double cost;
    if (!quick || cost == 0) {
        cost = SDL_CALLS * bench_render_texture(NULL);
    }
    return cost;
}

static void print_counts(const row *limits, const scene_result *ours)
{
    if (limits->max_draw_calls > 0) {
        bench_print(&(bench_row){"  its draw calls", .unit = "", .costs = {.ours = ours->draw_calls},
                                 .limit = limits->max_draw_calls});
    }
    if (limits->max_megabytes > 0) {
        bench_print(&(bench_row){"  its upload", .unit = "MB", .costs = {.ours = ours->uploaded_bytes / 1e6},
                                 .limit = limits->max_megabytes});
    }
}

/* The sides take turns, so that a busy period affects them all. */
static void time_scene(scene_id scene, const options *chosen)
{
    const row *job = &rows[scene];
    const scene_run run = {scene, job->warm_up, .frames = chosen->quick ? job->frames / 2 : job->frames};
    scene_result ours = {.cost = INFINITY};
    double sdl = INFINITY, raylib = INFINITY;
    for (int i = 0; i < (chosen->quick ? 1 : RUNS); i++) {
        scene_result latest = scene_play_coir(&run);
        ours = latest.cost < ours.cost ? latest : ours;
        sdl = fmin(sdl, sdl_frame_cost(chosen->quick));
        raylib = chosen->raylib ? fmin(raylib, chosen->raylib(&run)) : raylib;
    }

    char peer[64] = "", remark[128];
    if (chosen->raylib) {
        snprintf(peer, sizeof peer, "%s: %.3f, ours / raylib: %.3f, ", chosen->raylib_name, raylib / sdl,
                 ours.cost / raylib);
    }
    snprintf(remark, sizeof remark, "%sdraw calls: %d, uploaded: %.3f MB", peer, ours.draw_calls,
             ours.uploaded_bytes / 1e6);
    double limit = chosen->draw ? 0 : job->limit;
    bench_print(&(bench_row){job->name, "100,000 SDL calls", "us", {ours.cost / 1e3, sdl / 1e3}, limit, remark});
    print_counts(job, &ours);
}

/* Only two frames are played, since a software rasteriser takes about a second for each. */
static void save_pictures(scene_id scene, const options *chosen)
{
    char path[1024];
    const scene_run run = {scene, .warm_up = 1, .frames = 1, .picture = path};
    snprintf(path, sizeof path, "%s/scenes-%02d-coir.png", chosen->pictures, (int)scene + 1);
    scene_play_coir(&run);
    printf("%s: %s\n", path, rows[scene].name);
    if (chosen->raylib) {
        snprintf(path, sizeof path, "%s/scenes-%02d-raylib.png", chosen->pictures, (int)scene + 1);
        chosen->raylib(&run);
        printf("%s: the same, in %s\n", path, chosen->raylib_name);
    }
}

int main(int argc, char **argv)
{
    options chosen = {0};
#if BENCH_HAVE_RAYLIB
    chosen.raylib = scene_play_raylib;
    chosen.raylib_name = scene_raylib_name();
#endif
    if (!parse_options(argc, argv, &chosen)) {
        fputs(usage, stderr);
        return 2;
    }
    if (chosen.pictures || chosen.draw) {
        bench_really_draw();
    }

    bool found = false;
    for (scene_id scene = 0; scene < SCENE_COUNT; scene++) {
        if (!chosen.word || strstr(rows[scene].name, chosen.word)) {
            (chosen.pictures ? save_pictures : time_scene)(scene, &chosen);
            found = true;
        }
    }
    if (!found) {
        fprintf(stderr, "no row has '%s' in its name. There are:\n", chosen.word);
        for (scene_id scene = 0; scene < SCENE_COUNT; scene++) {
            fprintf(stderr, "  %s\n", rows[scene].name);
        }
        return 2;
    }
    return bench_status();
}
