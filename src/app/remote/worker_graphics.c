#include "app/remote/worker_graphics.h"

#if COIR_HAS_WORKERS

#include "app/run.h"
#include "base/memory.h"
#include "director/director.h"
#include "scene/canvas.h"

#include <stdlib.h>

static struct {
    coir_game *game;
    coir_backend cold;
    coir_backend_calls cold_calls;
    coir_backend *real; /* null while it is cold */
    coir_backend_calls calls;
    bool (*draw)(coir_backend *backend, const coir_draw_list *list, bool changed);
    coir_texture *screen;
} own;

/* ---- The real back end ---- */

void coir_worker_graphics_close(void)
{
    if (own.screen) {
        own.calls.texture_destroy(own.real, own.screen);
        own.screen = NULL;
    }
}

/* It is not the game's, so the stats leave it out. */
static bool fit_screen(int width, int height)
{
    if (!own.screen || own.screen->width != width || own.screen->height != height) {
        coir_render_stats stats = own.real->render_stats;
        coir_worker_graphics_close();
        own.screen = own.calls.target_create(own.real, width, height, own.game->desc.samples);
        own.real->render_stats = stats;
    }
    return own.screen != NULL;
}

static bool draw(coir_backend *backend, const coir_draw_list *list, bool changed)
{
    bool fits = true;
    for (uint32_t i = 0; fits && i < list->pass_count; i++) {
        fits = list->passes[i].target || fit_screen(list->passes[i].width, list->passes[i].height);
    }
    for (uint32_t i = 0; i < list->pass_count; i++) {
        list->passes[i].target = list->passes[i].target ? list->passes[i].target : own.screen;
    }
    bool drawn = fits && own.draw(backend, list, changed);
    for (uint32_t i = 0; i < list->pass_count; i++) {
        list->passes[i].target = list->passes[i].target != own.screen ? list->passes[i].target : NULL;
    }
    return drawn;
}

static coir_backend *open_real(void)
{
    own.real = coir_window_open_hidden(&own.game->loop.window, &own.game->desc);
    if (own.real) {
        own.calls = *own.real->calls;
        own.draw = own.calls.draw;
        own.calls.draw = draw;
        own.real->calls = &own.calls;
    }
    return own.real;
}

bool coir_worker_graphics_read(int width, int height, coir_color *pixels)
{
    return own.screen && own.screen->width == width && own.screen->height == height &&
           own.calls.target_read(own.real, own.screen, pixels);
}

/* ---- The stand-in ---- */

static void destroy(coir_backend *backend)
{
    (void)backend;
}

/* The director asks this before it draws anything. */
static bool restore(coir_backend *backend)
{
    (void)backend;
    coir_director *director = own.game->director;
    if (!director->screen.draws && !coir_canvases_keep(&director->stage)) {
        return false;
    }
    if (!open_real()) {
        _Exit(COIR_STATUS_FAILURE);
    }
    coir_graphics *graphics = &director->graphics;
    coir_graphics_lose(graphics);
    coir_stage_lose_context(&director->stage);
    graphics->backend = own.real;
    graphics->list.batch_textures = own.real->batch_textures;
    return true;
}

static coir_texture *create_target(coir_backend *backend, int width, int height, int samples)
{
    (void)backend, (void)samples;
    coir_texture *texture = coir_alloc(sizeof *texture);
    if (texture) {
        *texture = (coir_texture){.width = width, .height = height};
    }
    return texture;
}

static coir_texture *create_texture(coir_backend *backend, const coir_bitmap *bitmap)
{
    return create_target(backend, bitmap->width, bitmap->height, 0);
}

static coir_texture *create_page(coir_backend *backend, int side)
{
    return create_target(backend, side, side, 0);
}

static void destroy_texture(coir_backend *backend, coir_texture *texture)
{
    (void)backend;
    coir_free(texture);
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
static bool write_page(coir_backend *backend, coir_texture *page, coir_box box, coir_color *pixels)
{
    (void)backend, (void)page, (void)box, (void)pixels;
    return true;
}

static coir_program *create_program(coir_backend *backend, const char *name, const char *source, size_t length)
{
    (void)backend, (void)name, (void)source, (void)length;
    return coir_alloc(sizeof(coir_program));
}

static void destroy_program(coir_backend *backend, coir_program *program)
{
    (void)backend;
    coir_free(program);
}

static bool set_uniform(coir_backend *backend, coir_program *program, const char *name, const float *values, int count)
{
    (void)backend, (void)program, (void)name, (void)values, (void)count;
    return true;
}

static bool uses_uniform(coir_program *program, const char *name)
{
    (void)program, (void)name;
    return true;
}

static int find_sampler(coir_backend *backend, coir_program *program, const char *name)
{
    (void)backend, (void)program, (void)name;
    return 0;
}

coir_backend *coir_worker_graphics_open(coir_game *game, bool cold)
{
    own.game = game;
    if (!cold) {
        return open_real();
    }

    /* Nothing is drawn or read while graphics are lost. */
    own.cold_calls = (coir_backend_calls){.destroy = destroy,
                                          .restore = restore,
                                          .texture_create = create_texture,
                                          .target_create = create_target,
                                          .texture_destroy = destroy_texture,
                                          .page_create = create_page,
                                          .page_write = write_page,
                                          .program_create = game->desc.renderer == COIR_RENDERER_GL ? create_program : NULL,
                                          .program_destroy = destroy_program,
                                          .program_set = set_uniform,
                                          .program_uses = uses_uniform,
                                          .program_sampler = find_sampler};
    own.cold =
        (coir_backend){.calls = &own.cold_calls, .batch_textures = 1, .max_side = COIR_BITMAP_MAX_SIDE, .lost = true};
    return &own.cold;
}

void coir_worker_graphics_start(void)
{
    own.game->director->graphics.lost = coir_worker_graphics_are_cold();
}

bool coir_worker_graphics_are_cold(void)
{
    return !own.real;
}

#endif
