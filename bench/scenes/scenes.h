/* The scenes of the `scenes` benchmark, and the engines that draw them. */
#pragma once

typedef enum scene_id {
    SCENE_FLAT,
    SCENE_EASED,
    SCENE_SNAPPED,
    SCENE_ADDITIVE,
    SCENE_GROUPS,
    SCENE_CHUNKS,
    SCENE_CROWD,
    SCENE_RINGS,
    SCENE_BARS,
    SCENE_TILE_MAP,
    SCENE_BULLETS,
    SCENE_PROPS,
    SCENE_POLYGONS,
    SCENE_POLYGONS_PANNED,
    SCENE_COUNT,
} scene_id;

typedef struct scene_run {
    scene_id scene;
    int warm_up, frames; /* only the second are measured */
    const char *picture; /* a PNG file for the last frame, or null */
} scene_run;

typedef struct scene_result {
    double cost;           /* the mean of a frame, in nanoseconds */
    double uploaded_bytes; /* the mean too */
    int draw_calls;        /* the most in any frame */
} scene_result;

/* Opens a window, builds the scene, plays it and closes the window. */
scene_result scene_play_coir(const scene_run *run);

/* The same in raylib, which gives only the cost. These exist only where BENCH_HAVE_RAYLIB is 1. */
double scene_play_raylib(const scene_run *run);
const char *scene_raylib_name(void);
