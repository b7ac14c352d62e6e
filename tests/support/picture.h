/* Pixel tests, run on every way that Coir can draw. They need no display. */
#pragma once

#include "support/game.h"

typedef enum drawer {
    DRAWER_GL,
    DRAWER_GLES,
    DRAWER_SDL_HARDWARE, /* SDL's renderer on OpenGL, which takes the path that Metal and Direct3D do */
    DRAWER_SDL_SOFTWARE,
    DRAWER_COUNT,
} drawer;

/* A hidden window that suits any way but software, for a test that makes its own contexts. */
struct SDL_Window *picture_window(drawer way, int side);

/* A director that draws in this way. Destroy it before asking for another. */
coir_director *picture_director(drawer way, coir_director_desc desc);

/* For a test's own set-up under picture_run: a fixture on the back end that is being tested. */
fixture *picture_fixture(coir_director_desc desc);

/* The design size and the framebuffer are 64 x 64. */
int picture_set_up(void **state);
#define picture_test(test) cmocka_unit_test_setup_teardown(test, picture_set_up, game_tear_down)

/* Runs the tests once for each drawer, and returns the number that failed. */
int picture_run(const struct CMUnitTest *tests, size_t count);
drawer picture_drawer(void);

/* Captures the framebuffer, of up to 1024 x 1024, for the calls below. Its rows run from the top. */
const coir_color *shoot(coir_director *director);

enum {
    PICTURE_WINDOW_SIDE = 64
};

/* What the last frame drew in the window of picture_director, with no capture. Software has no window. */
const coir_color *read_window(void);

/* As the framebuffer was at the last capture. `y` counts up from the bottom, as the world's does. */
coir_color pixel_at(int x, int y);

/* The pixel is within `tolerance` of 0xRRGGBB in each channel, and opaque. */
#define assert_pixel(x, y, rgb) check_pixel(x, y, rgb, 3, __FILE__, __LINE__)
#define assert_pixel_near(x, y, rgb, tolerance) check_pixel(x, y, rgb, tolerance, __FILE__, __LINE__)
void check_pixel(int x, int y, uint32_t value, int tolerance, const char *file, int line);

/* 0xRRGGBB, opaque. */
coir_color rgb(uint32_t value);

/* Draws what `build` makes in every way. Against OpenGL's picture, each other must differ by at most
 * `mean` levels on average. With COIR_PICTURES set to a folder, they are saved there under `name`. */
void assert_drawn_alike(const char *name, coir_director_desc desc, void (*build)(fixture *game), double mean);
