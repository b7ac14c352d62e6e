#include "app/window.h"

#include "app/driver.h"
#include "app/page.h"
#include "app/placement.h"
#include "app/x11.h"
#include "base/error.h"
#include "render/gl/gl.h"
#include "render/sdl/sdl.h"

static int scaled(int length, float factor)
{
    return SDL_clamp((int)((float)length * factor + 0.5F), 1, COIR_BITMAP_MAX_SIDE);
}

static bool create_window(coir_window *window, const coir_app_desc *desc, SDL_WindowFlags flags, bool headless)
{
    /* It stays hidden until a back end works, so that trying several does not flicker. */
    flags |= SDL_WINDOW_HIDDEN | SDL_WINDOW_HIGH_PIXEL_DENSITY | (desc->resizable ? SDL_WINDOW_RESIZABLE : 0);
#ifdef __EMSCRIPTEN__
    flags |= SDL_WINDOW_RESIZABLE;
    coir_page_filter_keys();
#endif
    window->sdl = SDL_CreateWindow(desc->title, headless ? 1 : scaled(window->asked_width, window->zoom),
                                   headless ? 1 : scaled(window->asked_height, window->zoom), flags);
    return window->sdl != NULL;
}

void coir_window_close(coir_window *window)
{
    coir_x11_guard(NULL);
    if (window->context) {
        SDL_GL_DestroyContext(window->context);
    }
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->sdl) {
        SDL_DestroyWindow(window->sdl);
    }
    window->context = NULL;
    window->renderer = NULL;
    window->sdl = NULL;
}

static coir_gl_fn *load_gl(const char *name)
{
    return SDL_GL_GetProcAddress(name);
}

static bool try_gl(coir_window *window, const coir_app_desc *desc, bool headless, bool embedded, int samples)
{
    coir_window_close(window);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, embedded ? SDL_GL_CONTEXT_PROFILE_ES : SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, embedded ? 0 : 3);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_ALPHA_SIZE, 0);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLEBUFFERS, samples > 1);
    SDL_GL_SetAttribute(SDL_GL_MULTISAMPLESAMPLES, samples > 1 ? samples : 0);
    window->context = create_window(window, desc, SDL_WINDOW_OPENGL, headless) ? SDL_GL_CreateContext(window->sdl) : NULL;
    return window->context != NULL;
}

/* Null if there is no OpenGL, with the reason as SDL's error. */
static coir_backend *open_gl(coir_window *window, const coir_app_desc *desc, bool headless)
{
    if (!SDL_WasInit(SDL_INIT_VIDEO) && !SDL_InitSubSystem(SDL_INIT_VIDEO)) {
        return NULL;
    }
    int wanted = headless ? 0 : desc->samples;
    for (int samples = wanted;; samples /= 2) {
        if (try_gl(window, desc, headless, false, samples) || try_gl(window, desc, headless, true, samples)) {
            if (wanted > 1 && samples != wanted) {
                coir_warn("the window cannot have %d samples, so it has %d", wanted, samples);
            }
            coir_backend *backend = coir_gl_create(load_gl);
            SDL_SetError("%s", coir_error_cause());
            return backend;
        }
        if (samples <= 1) {
            return NULL;
        }
    }
}

static coir_backend *open_sdl(coir_window *window, const coir_app_desc *desc, bool hidden)
{
#ifdef __EMSCRIPTEN__
    /* Its others need WebGL too, and would not outlive a lost context. */
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, SDL_SOFTWARE_RENDERER);
#endif
    SDL_GL_ResetAttributes();
    window->renderer = create_window(window, desc, 0, hidden) ? SDL_CreateRenderer(window->sdl, NULL) : NULL;
    if (!window->renderer) {
        coir_fail(COIR_ERROR_PLATFORM, "cannot open a window: %s", SDL_GetError());
        return NULL;
    }
    return coir_sdl_create(window->renderer);
}

static bool has_size(const coir_window *window, SDL_Point size)
{
    int width = 0, height = 0;
    return SDL_GetWindowSize(window->sdl, &width, &height) && width == size.x && height == size.y;
}

/* False once the player or the system has given it another. */
static bool has_fitted_size(const coir_window *window)
{
    return has_size(window, window->fitted_size) || has_size(window, window->earlier_size);
}

#ifdef __EMSCRIPTEN__

/* The page decides the size, so only the shape can be asked for. */
void coir_window_resize(coir_window *window, int width, int height)
{
    (void)window;
    coir_page_set_shape(width, height);
}

void coir_window_place(coir_window *window, SDL_Rect place)
{
    (void)window, (void)place;
}

void coir_window_set_resizable(coir_window *window, bool resizable)
{
    (void)window, (void)resizable;
}

void coir_window_follow_display(coir_window *window)
{
    (void)window;
}

void coir_window_set_fullscreen(coir_window *window, bool fullscreen)
{
    (void)window;
    coir_page_set_fullscreen(fullscreen);
}

static SDL_Rect safe_area(const coir_window *window)
{
    (void)window;
    return coir_page_safe_area();
}

static void show(coir_window *window, const coir_app_desc *desc)
{
    window->zoom = 1;
    if (desc->frame_width > 0 && !desc->resizable) {
        coir_page_set_shape(window->asked_width, window->asked_height);
    }
    coir_page_adopt(window->sdl);
    coir_page_set_fullscreen(desc->fullscreen);
    SDL_ShowWindow(window->sdl);
}

#else

/* How many of SDL's window coordinates make a point. */
static float content_scale(const coir_window *window)
{
    float scale = SDL_GetDisplayContentScale(SDL_GetDisplayForWindow(window->sdl));
    return scale > 0 ? scale : 1;
}

static SDL_Point center_of(const coir_window *window)
{
    int x = 0, y = 0, width = 0, height = 0;
    SDL_GetWindowPosition(window->sdl, &x, &y);
    SDL_GetWindowSize(window->sdl, &width, &height);
    return (SDL_Point){x + width / 2, y + height / 2};
}

/* A size in pixels is shown pixel for pixel, unless it is zoomed. Any other grows with the display's scale. */
static SDL_Rect place_around(const coir_window *window, SDL_Point center)
{
    bool pixel_for_pixel = window->in_pixels && window->zoom == 1;
    float scale = pixel_for_pixel ? 1 / SDL_GetWindowPixelDensity(window->sdl) : window->zoom * content_scale(window);
    return coir_placement_fit((float)window->asked_width * scale, (float)window->asked_height * scale, center,
                              coir_placement_room(window->sdl));
}

static void move_to(coir_window *window, SDL_Rect place)
{
    window->earlier_size = window->fitted_size;
    window->fitted_size = (SDL_Point){place.w, place.h};
    window->fitted_scale = SDL_GetWindowDisplayScale(window->sdl);
    SDL_SetWindowSize(window->sdl, place.w, place.h);
    SDL_SetWindowPosition(window->sdl, place.x, place.y);
}

void coir_window_resize(coir_window *window, int width, int height)
{
    window->asked_width = width;
    window->asked_height = height;
    window->in_pixels = true;
    move_to(window, place_around(window, center_of(window)));
}

void coir_window_place(coir_window *window, SDL_Rect place)
{
    move_to(window, place);
    SDL_SyncWindow(window->sdl);
}

void coir_window_set_resizable(coir_window *window, bool resizable)
{
    SDL_SetWindowResizable(window->sdl, resizable);
}

/* It waits for the window to rest. A new size in the middle of a drag could put it back on the other display. */
void coir_window_follow_display(coir_window *window)
{
    if (window->fitted_scale != SDL_GetWindowDisplayScale(window->sdl) && coir_driver_now() - window->moved_at > 0.25 &&
        !(SDL_GetWindowFlags(window->sdl) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED | SDL_WINDOW_MINIMIZED)) &&
        has_fitted_size(window)) {
        move_to(window, place_around(window, center_of(window)));
    }
}

void coir_window_set_fullscreen(coir_window *window, bool fullscreen)
{
    SDL_SetWindowFullscreen(window->sdl, fullscreen);
}

/* Empty if it is not known. */
static SDL_Rect safe_area(const coir_window *window)
{
    SDL_Rect area = {0};
    SDL_GetWindowSafeArea(window->sdl, &area);
    return area;
}

static void show(coir_window *window, const coir_app_desc *desc)
{
    SDL_Point middle = coir_placement_middle(window->sdl);
    SDL_Rect first = place_around(window, middle);
    move_to(window, first);
    SDL_SetWindowFullscreen(window->sdl, desc->fullscreen);
    SDL_ShowWindow(window->sdl);
    SDL_SyncWindow(window->sdl);

    /* X11 gives a window's borders only once they show, which for a fullscreen one is when it leaves. */
    SDL_Rect second = place_around(window, middle);
    if (desc->fullscreen) {
        window->fitted_scale = 0;
    } else if (!SDL_RectsEqual(&first, &second)) {
        move_to(window, second);
        SDL_SyncWindow(window->sdl);
    }
}

#endif

static bool start_video(void)
{
    /* With none of these there is no Wayland, and its library would complain when SDL tried it. SDL
     * skips it in a session of another type. This changes SDL's copy of the environment alone. */
    if (!SDL_getenv("XDG_RUNTIME_DIR") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("WAYLAND_SOCKET")) {
        SDL_SetEnvironmentVariable(SDL_GetEnvironment(), "XDG_SESSION_TYPE", "unspecified", false);
    }
    return SDL_InitSubSystem(SDL_INIT_VIDEO);
}

coir_backend *coir_window_open(coir_window *window, const coir_app_desc *desc, bool headless)
{
    *window = (coir_window){.zoom = desc->zoom,
                            .asked_width = desc->frame_width != 0 ? desc->frame_width : desc->width,
                            .asked_height = desc->frame_height != 0 ? desc->frame_height : desc->height,
                            .in_pixels = desc->frame_width != 0 || desc->frame_height != 0};
    if (headless) {
        /* That driver's OpenGL is EGL's. Windows, macOS and the web have none, but can always make a hidden window. */
#if !defined(SDL_PLATFORM_WINDOWS) && !defined(SDL_PLATFORM_MACOS) && !defined(__EMSCRIPTEN__)
        SDL_SetHintWithPriority(SDL_HINT_VIDEO_DRIVER, "offscreen", SDL_HINT_OVERRIDE);
#endif
    } else if (!start_video()) {
        coir_fail(COIR_ERROR_PLATFORM, "cannot open a window (%s); --headless runs with none", SDL_GetError());
        return NULL;
    }

    coir_backend *backend = desc->renderer != COIR_RENDERER_SDL ? open_gl(window, desc, headless) : NULL;
    if (!backend && desc->renderer == COIR_RENDERER_GL) {
        coir_fail(COIR_ERROR_PLATFORM, "the gl back end needs OpenGL 3.3 or OpenGL ES 3: %s", SDL_GetError());
        return NULL;
    }
    if (!backend && desc->renderer == COIR_RENDERER_DEFAULT) {
        coir_warn("there is no OpenGL 3.3 or OpenGL ES 3 (%s), so the sdl back end draws instead", SDL_GetError());
    }
    if (!backend) {
        coir_window_close(window);
        backend = headless ? coir_sdl_create(NULL) : open_sdl(window, desc, false);
    }
    if (backend && !headless) {
        coir_x11_guard(window->sdl);
        show(window, desc);
    }
    return backend;
}

coir_backend *coir_window_open_hidden(coir_window *window, const coir_app_desc *desc)
{
    SDL_SetHint(SDL_HINT_MAC_BACKGROUND_APP, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    coir_backend *backend = NULL;
    if (start_video()) {
        backend = desc->renderer == COIR_RENDERER_GL ? open_gl(window, desc, true) : open_sdl(window, desc, true);
    }
    if (!backend) {
        coir_fail(COIR_ERROR_PLATFORM, "cannot open a hidden window: %s", SDL_GetError());
    }
    return backend;
}

coir_resize_event coir_window_frame(const coir_window *window)
{
    int width = 1, height = 1;
    SDL_GetWindowSizeInPixels(window->sdl, &width, &height);
    coir_resize_event frame = {.width = width, .height = height};
    bool zoomed = window->zoom != 1;
    if ((window->in_pixels || zoomed) && has_fitted_size(window)) {
        /* The frame keeps its size, though the window was rounded or shrunk to fit. */
        frame = (coir_resize_event){.width = window->asked_width, .height = window->asked_height};
    } else if (zoomed) {
        float scale = 1 / (window->zoom * SDL_GetWindowDisplayScale(window->sdl));
        frame = (coir_resize_event){.width = scaled(width, scale), .height = scaled(height, scale)};
    }

    SDL_Rect safe = safe_area(window);
    if (SDL_GetWindowSize(window->sdl, &width, &height) && !SDL_RectEmpty(&safe)) {
        frame.left = safe.x * frame.width / width;
        frame.top = safe.y * frame.height / height;
        frame.right = SDL_max(width - safe.x - safe.w, 0) * frame.width / width;
        frame.bottom = SDL_max(height - safe.y - safe.h, 0) * frame.height / height;
    }
    return frame;
}

#ifdef __EMSCRIPTEN__

double coir_window_refresh_rate(const coir_window *window)
{
    (void)window;
    return coir_page_refresh_rate();
}

/* Every turn of the loop is an animation frame. */
bool coir_window_set_vsync(coir_window *window, bool vsync)
{
    (void)window;
    return vsync;
}

#else

double coir_window_refresh_rate(const coir_window *window)
{
    const SDL_DisplayMode *mode = SDL_GetCurrentDisplayMode(SDL_GetDisplayForWindow(window->sdl));
    return mode && mode->refresh_rate >= 1 ? (double)mode->refresh_rate_numerator / mode->refresh_rate_denominator : 0;
}

bool coir_window_set_vsync(coir_window *window, bool vsync)
{
    if (window->context) {
        return SDL_GL_SetSwapInterval(vsync) && vsync;
    }

    /* Where its renderer has no vsync SDL imitates one, by spinning, and the pacer does that better. */
    vsync = vsync && coir_window_refresh_rate(window) > 0 &&
            SDL_strcmp(SDL_GetRendererName(window->renderer), SDL_SOFTWARE_RENDERER) != 0;
    return SDL_SetRenderVSync(window->renderer, vsync) && vsync;
}

#endif

void coir_window_present(coir_window *window)
{
    if (window->context) {
        SDL_GL_SwapWindow(window->sdl);
    } else {
        SDL_RenderPresent(window->renderer);
    }
}
