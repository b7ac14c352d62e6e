/* What the drawing benchmarks share: a director on OpenGL, and SDL's renderer as their peer.
 *
 * Mesa is told to draw nothing, since its software rasteriser would cost thousands of nanoseconds
 * a sprite and hide every difference. What is left is the CPU's share of a frame, up to and
 * including the calls into the driver. With that switch an upload costs less than on a real GPU. */
#pragma once

#include <coir/coir.h>

enum {
    BENCH_WIDTH = 1280,
    BENCH_HEIGHT = 720,
    BENCH_SPRITE = 16, /* pixels a side */
};

/* Leaves the rasteriser on. It comes before any other call. */
void bench_really_draw(void);

/* As bench_now. With the rasteriser on, it waits until all has been drawn, and gives the wall-clock time. */
double bench_drawing_now(void);

/* The driver's name for the GPU. A window must be open. */
const char *bench_gpu_name(void);

/* Makes SDL's next window an offscreen one, with the rasteriser set as above. Only a peer that opens its own needs this. */
void bench_choose_video(void);

/* A director with an empty scene running. Those that are open together share a window. */
coir_director *bench_director_open(void);
coir_director *bench_director_open_bare(void); /* with no scene, and before its first frame */
void bench_director_close(coir_director *director);

/* Runs a frame of 1/60 s, and presents it. */
void bench_frame(coir_director *director);

/* A ball, in another colour each time. */
coir_image bench_image(coir_director *director);

/* Where sprite `i` is in a frame: always in view, and never where it was. */
static inline coir_vec2 bench_place(int i, int frame)
{
    return (coir_vec2){(float)((i * 7 + frame) & 1023), (float)((i * 13 + frame) & 511)};
}

/* A bench_run_fn: the cost of one SDL_RenderTexture, among 100,000 moving sprites. */
double bench_render_texture(void *user);
