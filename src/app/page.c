#include "app/page.h"

#ifdef __EMSCRIPTEN__

#include <SDL3/SDL_hints.h>
#include <SDL3/SDL_video.h>

#include <emscripten.h>
#include <emscripten/html5.h>

static struct {
    SDL_Window *window; /* null when headless */
    SDL_Rect safe_area;
    double rate;
    uint32_t tab_uses;
} page = {.rate = 60};

/* ---- For the game ---- */

/* clang-format off */
EM_JS(void, coir_page_set_shape, (int width, int height), { Module.page.display.setShape(width, height); })
EM_JS(void, coir_page_set_fullscreen, (bool fullscreen), { Module.page.display.setFullscreen(Boolean(fullscreen)); })
EM_JS(void, coir_page_set_text_area, (float x, float y, float width, float height), { Module.page.typing.setArea(x, y, width, height); })
EM_JS(void, coir_page_open_text, (bool password), { Module.page.typing.open(Boolean(password)); })
EM_JS(void, coir_page_copy, (const char *text), { Module.page.typing.copy(UTF8ToString(text)); })
EM_JS(void, coir_page_close_text, (void), { Module.page.typing.close(); })
EM_JS(void, coir_page_restart_text, (void), { Module.page.typing.restart(); })
EM_JS(void, coir_page_mute, (bool muted), { Module.page.muted = muted; })
EM_JS(void, coir_page_offer_recording, (const char *path), { Module.page.offerRecording(UTF8ToString(path)); })
EM_JS(void, coir_page_restart, (const void *bytes, size_t size), { Module.page.prepareRestart(HEAPU8.slice(bytes, bytes + size)); })
EM_JS(bool, coir_page_take_restart, (void *bytes, size_t size), { return Module.page.takeRestart(HEAPU8.subarray(bytes, bytes + size)); })
EM_JS(void, coir_page_cover, (float share), { Module.page.display.showCover(share); })
EM_JS(void, coir_page_end, (int status), { Module.page.end(status); })
EM_JS(void, coir_page_name_key_target, (void), { specialHTMLTargets["!keys"] = Module.page.keyboard.target; })
EM_JS_DEPS(coir_page, "$specialHTMLTargets,$UTF8ToString")
/* clang-format on */

void coir_page_filter_keys(void)
{
    coir_page_name_key_target();
    SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "!keys");
}

void coir_page_adopt(SDL_Window *window)
{
    page.window = window;
    emscripten_set_resize_callback(EMSCRIPTEN_EVENT_TARGET_WINDOW, NULL, false, NULL);
    emscripten_set_fullscreenchange_callback(EMSCRIPTEN_EVENT_TARGET_DOCUMENT, NULL, false, NULL);
    emscripten_set_visibilitychange_callback(NULL, false, NULL);
    emscripten_set_beforeunload_callback(NULL, NULL);
    coir_page_take_input(window);
}

SDL_Rect coir_page_safe_area(void)
{
    return page.safe_area;
}

void coir_page_set_tab_uses(uint32_t uses)
{
    page.tab_uses = uses;
}

double coir_page_refresh_rate(void)
{
    return page.rate;
}

/* ---- For the page ---- */

EMSCRIPTEN_KEEPALIVE void coir_page_resized(int width, int height, int left, int top, int right, int bottom)
{
    if (page.window) {
        page.safe_area = (SDL_Rect){left, top, width - left - right, height - top - bottom};
        SDL_SetWindowSize(page.window, width, height);
        coir_driver_tell(SDL_EVENT_WINDOW_PIXEL_SIZE_CHANGED);
    }
}

EMSCRIPTEN_KEEPALIVE void coir_page_hidden(void)
{
    coir_driver_tell(SDL_EVENT_WINDOW_HIDDEN);
}

EMSCRIPTEN_KEEPALIVE void coir_page_shown(bool focused)
{
    coir_driver_tell(SDL_EVENT_WINDOW_SHOWN);
    coir_driver_tell(SDL_EVENT_WINDOW_EXPOSED);
    if (focused) {
        coir_driver_tell(SDL_EVENT_WINDOW_FOCUS_GAINED);
    }
}

EMSCRIPTEN_KEEPALIVE void coir_page_closing(void)
{
    coir_driver_tell(SDL_EVENT_TERMINATING);
}

EMSCRIPTEN_KEEPALIVE void coir_page_quit(void)
{
    coir_driver_tell(SDL_EVENT_QUIT);
}

EMSCRIPTEN_KEEPALIVE uint32_t coir_page_tab_uses(void)
{
    return page.tab_uses;
}

EMSCRIPTEN_KEEPALIVE void coir_page_context_restored(void)
{
    coir_driver_tell(SDL_EVENT_RENDER_DEVICE_RESET);
}

EMSCRIPTEN_KEEPALIVE void coir_page_fullscreen_changed(bool fullscreen)
{
    coir_driver_tell(fullscreen ? SDL_EVENT_WINDOW_ENTER_FULLSCREEN : SDL_EVENT_WINDOW_LEAVE_FULLSCREEN);
}

EMSCRIPTEN_KEEPALIVE void coir_page_rate_changed(double rate)
{
    page.rate = rate;
    coir_driver_tell(SDL_EVENT_DISPLAY_CURRENT_MODE_CHANGED);
}

#endif
