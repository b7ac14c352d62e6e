#include "app/lifecycle.h"

coir_event_type coir_lifecycle_of_app(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_WILL_ENTER_BACKGROUND:
    case SDL_EVENT_DID_ENTER_BACKGROUND:
        return COIR_EVENT_BACKGROUND;
    case SDL_EVENT_WILL_ENTER_FOREGROUND:
        return COIR_EVENT_FOREGROUND;
    case SDL_EVENT_DID_ENTER_FOREGROUND:
        return COIR_EVENT_ACTIVE;
    case SDL_EVENT_LOW_MEMORY:
        return COIR_EVENT_LOW_MEMORY;
    case SDL_EVENT_TERMINATING:
        return COIR_EVENT_TERMINATE;
    default:
        return COIR_EVENT_NONE;
    }
}

coir_event_type coir_lifecycle_of_window(const SDL_Event *event)
{
    switch (event->type) {
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        return COIR_EVENT_INACTIVE;
    case SDL_EVENT_WINDOW_FOCUS_GAINED:
        return COIR_EVENT_ACTIVE;
    case SDL_EVENT_WINDOW_MINIMIZED:
    case SDL_EVENT_WINDOW_HIDDEN:
        return COIR_EVENT_BACKGROUND;
    case SDL_EVENT_WINDOW_RESTORED:
    case SDL_EVENT_WINDOW_MAXIMIZED:
    case SDL_EVENT_WINDOW_SHOWN:
        return COIR_EVENT_FOREGROUND;
    case SDL_EVENT_RENDER_DEVICE_RESET:
    case SDL_EVENT_RENDER_TARGETS_RESET:
        return COIR_EVENT_GRAPHICS_RESET;
    default:
        return COIR_EVENT_NONE;
    }
}

/* The type travels in the pointer, as it is all that such an event holds. */
static void SDLCALL push_again(void *type)
{
    SDL_PushEvent(&(SDL_Event){.type = (Uint32)(uintptr_t)type});
}

static bool SDLCALL filter(void *user, SDL_Event *event)
{
    (void)user;
    if (coir_lifecycle_of_app(event) == COIR_EVENT_NONE || SDL_IsMainThread()) {
        return true;
    }
    SDL_RunOnMainThread(push_again, (void *)(uintptr_t)event->type, false); /* NOLINT(performance-no-int-to-ptr) */
    return false;
}

void coir_lifecycle_keep_on_main_thread(void)
{
    SDL_SetEventFilter(filter, NULL);
}
