#include "support/picture.h"

#include "director/director.h"
#include "render/sdl/sdl.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

#include <stdio.h>
#include <stdlib.h>

static const char *const names[DRAWER_COUNT] = {"gl", "gles", "sdl-hardware", "sdl-software"};

static struct {
    drawer way;
    SDL_Window *window;
    SDL_GLContext context;
    SDL_Renderer *renderer;
} device = {.way = DRAWER_SDL_SOFTWARE};

static drawer current;
static coir_color pixels[1024 * 1024];
static int shot_width, shot_height;

/* For a system with no OpenGL. Every director then draws in software. */
static bool software_only(void)
{
    return SDL_getenv("COIR_TEST_SOFTWARE_ONLY") != NULL;
}

static drawer next(drawer way)
{
#ifdef _WIN32
    if (way + 1 == DRAWER_GLES) {
        print_message("Windows has no OpenGL ES, so that is skipped.\n");
        way++;
    }
#endif
    return way + 1;
}

static void close_device(void)
{
    SDL_DestroyRenderer(device.renderer);
    SDL_GL_DestroyContext(device.context);
    SDL_DestroyWindow(device.window);
    SDL_zero(device);
    device.way = DRAWER_SDL_SOFTWARE;
}

SDL_Window *picture_window(drawer way, int side)
{
#ifndef _WIN32
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    assert_true(SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO));
    SDL_GL_ResetAttributes();
    if (way == DRAWER_SDL_HARDWARE) {
        return SDL_CreateWindow("", side, side, SDL_WINDOW_HIDDEN);
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK,
                        way == DRAWER_GL ? SDL_GL_CONTEXT_PROFILE_CORE : SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, way == DRAWER_GL ? 3 : 0);
    return SDL_CreateWindow("", side, side, SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN);
}

static void open_device(drawer way)
{
    if (device.way == way) {
        return;
    }
    close_device();
    device.way = way;
    if (way == DRAWER_SDL_SOFTWARE) {
        return;
    }

    device.window = picture_window(way, PICTURE_WINDOW_SIDE);
    if (way == DRAWER_SDL_HARDWARE) {
        device.renderer = SDL_CreateRenderer(device.window, "opengl");
        assert_non_null(device.renderer);
    } else {
        device.context = SDL_GL_CreateContext(device.window);
        assert_non_null(device.context);
    }
}

static coir_gl_fn *load_gl(const char *name)
{
    return SDL_GL_GetProcAddress(name);
}

coir_director *picture_director(drawer way, coir_director_desc desc)
{
    way = software_only() ? DRAWER_SDL_SOFTWARE : way;
    open_device(way);

    /* Only the app gives a director one of SDL's renderers, so there is no public call for this. */
    if (way == DRAWER_SDL_HARDWARE) {
        return coir_director_open(&desc, coir_sdl_create(device.renderer), true);
    }
    desc.gl_loader = way == DRAWER_SDL_SOFTWARE ? NULL : load_gl;
    return coir_director_create(&desc);
}

const coir_color *read_window(void)
{
    typedef void APIENTRY read_pixels_fn(GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *);
    assert_true(!device.renderer || SDL_FlushRenderer(device.renderer));

    /* SDL leaves this set when it has read a render target. */
    typedef void APIENTRY pixel_store_fn(GLenum, GLint);
    ((pixel_store_fn *)SDL_GL_GetProcAddress("glPixelStorei"))(GL_PACK_ROW_LENGTH, 0);
    read_pixels_fn *read_pixels = (read_pixels_fn *)SDL_GL_GetProcAddress("glReadPixels");
    read_pixels(0, 0, PICTURE_WINDOW_SIDE, PICTURE_WINDOW_SIDE, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return pixels;
}

fixture *picture_fixture(coir_director_desc desc)
{
    return fixture_open(picture_director(current, desc));
}

int picture_set_up(void **state)
{
    *state = picture_fixture((coir_director_desc){.width = 64, .height = 64});
    return 0;
}

int picture_run(const struct CMUnitTest *tests, size_t count)
{
    int failed = 0;
    for (current = software_only() ? DRAWER_SDL_SOFTWARE : DRAWER_GL; current < DRAWER_COUNT; current = next(current)) {
        print_message("On %s:\n", names[current]);
        failed += _cmocka_run_group_tests(names[current], tests, count, NULL, NULL);
    }
    return failed;
}

drawer picture_drawer(void)
{
    return device.way;
}

const coir_color *shoot(coir_director *director)
{
    assert_true(coir_director_capture(director, pixels, COUNT(pixels)));
    shot_width = coir_director_view(director).frame_width;
    shot_height = coir_director_view(director).frame_height;
    return pixels;
}

coir_color pixel_at(int x, int y)
{
    assert_in_range(x, 0, shot_width - 1);
    assert_in_range(y, 0, shot_height - 1);
    return pixels[(shot_height - 1 - y) * shot_width + x];
}

coir_color rgb(uint32_t value)
{
    return (coir_color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value, 255};
}

void check_pixel(int x, int y, uint32_t value, int tolerance, const char *file, int line)
{
    coir_color got = pixel_at(x, y), want = rgb(value);
    if (abs(got.r - want.r) > tolerance || abs(got.g - want.g) > tolerance || abs(got.b - want.b) > tolerance ||
        got.a < 253) {
        print_error("(%d, %d) is %02X%02X%02X with alpha %d, not %06X\n", x, y, got.r, got.g, got.b, got.a, value);
        _fail(file, line);
    }
}

static void keep_picture(coir_director *director, const char *name, drawer way)
{
    const char *folder = getenv("COIR_PICTURES");
    if (folder) {
        char path[1024];
        snprintf(path, sizeof path, "%s/%s-%s.png", folder, name, names[way]);
        assert_true(coir_director_screenshot(director, path));
    }
}

void assert_drawn_alike(const char *name, coir_director_desc desc, void (*build)(fixture *game), double mean)
{
    static coir_color reference[COUNT(pixels)];
    for (drawer way = DRAWER_GL; way < DRAWER_COUNT; way = next(way)) {
        fixture *game = fixture_open(picture_director(way, desc));
        build(game);
        shoot(game->director);
        keep_picture(game->director, name, way);
        coir_director_destroy(game->director);

        double difference = 0, light = 0;
        for (int i = 0; i < shot_width * shot_height; i++) {
            reference[i] = way == DRAWER_GL ? pixels[i] : reference[i];
            difference +=
                abs(pixels[i].r - reference[i].r) + abs(pixels[i].g - reference[i].g) + abs(pixels[i].b - reference[i].b);
            light += abs(pixels[i].r - pixels[0].r) + abs(pixels[i].g - pixels[0].g) + abs(pixels[i].b - pixels[0].b);
        }
        difference /= 3.0 * shot_width * shot_height;
        print_message("%s on %s differs by %.3f levels\n", name, names[way], difference);
        assert_true(light > 0);
        assert_true(difference <= mean);
    }
}
