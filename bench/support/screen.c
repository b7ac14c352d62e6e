#include "support/screen.h"

#include "support/support.h"

#include <SDL3/SDL.h>
#include <SDL3/SDL_opengl.h>

static SDL_Window *window;
static SDL_GLContext context;
static int directors; /* open now */
static bool really_draws;

void bench_really_draw(void)
{
    really_draws = true;
}

double bench_drawing_now(void)
{
    if (!really_draws) {
        return bench_now();
    }
    typedef void APIENTRY finish_fn(void);
    ((finish_fn *)SDL_GL_GetProcAddress("glFinish"))();
    return (double)SDL_GetTicksNS();
}

const char *bench_gpu_name(void)
{
    typedef const GLubyte *APIENTRY get_string_fn(GLenum);
    return (const char *)((get_string_fn *)SDL_GL_GetProcAddress("glGetString"))(GL_RENDERER);
}

void bench_choose_video(void)
{
    SDL_setenv_unsafe("GALLIUM_NOOP", really_draws ? "0" : "1", true);
    SDL_setenv_unsafe("GALLIUM_THREAD", "0", true);
    SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1"); /* or Ctrl+C would only queue an event, which no one reads */
}

static void open_window(SDL_WindowFlags flags)
{
    bench_choose_video();
    bench_require(SDL_WasInit(SDL_INIT_VIDEO) || SDL_Init(SDL_INIT_VIDEO), SDL_GetError());
    window = SDL_CreateWindow("", BENCH_WIDTH, BENCH_HEIGHT, flags);
    bench_require(window, SDL_GetError());
}

static coir_gl_fn *load_gl(const char *name)
{
    return SDL_GL_GetProcAddress(name);
}

static void open_context(void)
{
    open_window(SDL_WINDOW_OPENGL);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    context = SDL_GL_CreateContext(window);
    SDL_GL_ResetAttributes();
}

coir_director *bench_director_open_bare(void)
{
    if (directors++ == 0) {
        open_context();
    }
    coir_director *director = coir_director_create(&(coir_director_desc){
        .width = BENCH_WIDTH, .height = BENCH_HEIGHT, .gl_loader = load_gl, .speaker = COIR_SPEAKER_NONE});
    bench_require(director, "a director on OpenGL");
    return director;
}

coir_director *bench_director_open(void)
{
    coir_director *director = bench_director_open_bare();
    bench_require(coir_director_push(director, coir_scene_create(director), NULL), "a scene");
    bench_frame(director);
    return director;
}

void bench_director_close(coir_director *director)
{
    coir_director_destroy(director);
    if (--directors == 0) {
        SDL_GL_DestroyContext(context);
        SDL_DestroyWindow(window);
    }
}

void bench_frame(coir_director *director)
{
    bench_require(coir_director_advance(director, 1.0 / 60), "a frame");
    SDL_GL_SwapWindow(window);
}

static coir_color pixels[BENCH_SPRITE * BENCH_SPRITE];

coir_image bench_image(coir_director *director)
{
    static int made;
    made++;
    for (int i = 0; i < BENCH_SPRITE * BENCH_SPRITE; i++) {
        int x = 2 * (i % BENCH_SPRITE) + 1 - BENCH_SPRITE, y = 2 * (i / BENCH_SPRITE) + 1 - BENCH_SPRITE;
        uint8_t light = (uint8_t)SDL_max(255 - x * x - y * y, 0);
        pixels[i] = (coir_color){made & 1 ? light : 60, made & 2 ? light : 60, made & 4 ? light : 60, light ? 255 : 0};
    }
    return coir_image_create(director, BENCH_SPRITE, BENCH_SPRITE, pixels);
}

double bench_render_texture(void *user)
{
    enum {
        SPRITES = 100000,
        WARM_UP = 3,
        FRAMES = 15,
    };
    (void)user;
    open_window(0);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, "opengl");
    SDL_Texture *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, BENCH_SPRITE, BENCH_SPRITE);
    bench_require(SDL_UpdateTexture(texture, NULL, pixels, sizeof *pixels * BENCH_SPRITE), SDL_GetError());

    double start = 0;
    bool drawn = true;
    for (int frame = 0; frame < WARM_UP + FRAMES; frame++) {
        start = frame == WARM_UP ? bench_drawing_now() : start;
        SDL_RenderClear(renderer);
        for (int i = 0; i < SPRITES; i++) {
            coir_vec2 place = bench_place(i, frame);
            drawn &= SDL_RenderTexture(renderer, texture, NULL, &(SDL_FRect){place.x, place.y, BENCH_SPRITE, BENCH_SPRITE});
        }
        SDL_RenderPresent(renderer);
    }
    double cost = (bench_drawing_now() - start) / FRAMES / SPRITES;

    bench_require(drawn, SDL_GetError());
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    return cost;
}
