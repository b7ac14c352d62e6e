/* SDL calls a hook with each of the server's events, and then calls a watch with each event that it makes from that one.
 * The watch runs before the event is queued. */
#include "app/x11_times.h"

#include <SDL3/SDL.h>

enum {
    KEY_PRESS = 2, /* then a key's release, a button's press and release, motion, entering and leaving */
    LEAVE_NOTIFY = 8,
    GENERIC_EVENT = 35,

    /* XInput 2 has those numbers too, and these. */
    TOUCH_BEGIN = 18,
    TOUCH_END = 20,
};

/* The beginnings of Xlib's types, so that Coir builds without its headers. */
typedef struct x_display x_display;

typedef struct x_header {
    int type;
    unsigned long serial;
    int was_sent;
    x_display *display;
} x_header;

typedef struct x_core_event {
    x_header header;
    unsigned long window, root, subwindow, time;
} x_core_event;

typedef struct x_input_event {
    x_header header;
    int extension, type;
    unsigned long time;
} x_input_event;

typedef struct x_cookie {
    x_header header;
    int extension, type;
    unsigned cookie;
    const x_input_event *data;
} x_cookie;

static struct {
    uint32_t milliseconds; /* of the server's last event that had a time; they wrap around */
    Sint64 nanoseconds;    /* the same time on SDL's clock, or 0 before the first */
    bool current;          /* SDL is working on that event */
} server;

static bool is_input(int type)
{
    return type >= KEY_PRESS && type <= LEAVE_NOTIFY;
}

/* 0 if it has none. An event that another program has made up may have any time. */
static uint32_t time_of(const XEvent *event)
{
    const x_header *header = (const x_header *)event;
    if (header->type == GENERIC_EVENT) {
        const x_cookie *cookie = (const x_cookie *)event;
        bool timed = is_input(cookie->type) || (cookie->type >= TOUCH_BEGIN && cookie->type <= TOUCH_END);
        return timed && cookie->data ? (uint32_t)cookie->data->time : 0;
    }
    return is_input(header->type) && !header->was_sent ? (uint32_t)((const x_core_event *)event)->time : 0;
}

/* The two clocks are matched once. Matching them again would change the time between two events. */
static bool SDLCALL note_time(void *user, XEvent *event)
{
    (void)user;
    uint32_t milliseconds = time_of(event);
    server.current = milliseconds != 0;
    if (server.current) {
        Sint64 passed = (Sint64)(int32_t)(milliseconds - server.milliseconds) * SDL_NS_PER_MS;
        bool follows = server.nanoseconds > 0 && server.nanoseconds + passed > 0;
        server.nanoseconds = follows ? server.nanoseconds + passed : (Sint64)SDL_GetTicksNS();
        server.milliseconds = milliseconds;
    }
    return true;
}

/* Any thread may push an event. */
static bool SDLCALL stamp(void *user, SDL_Event *event)
{
    (void)user;
    Uint32 type = event->type;
    bool from_server = (type >= SDL_EVENT_KEY_DOWN && type <= SDL_EVENT_MOUSE_WHEEL) ||
                       (type >= SDL_EVENT_FINGER_DOWN && type <= SDL_EVENT_FINGER_CANCELED);
    if (from_server && SDL_IsMainThread() && server.current) {
        event->common.timestamp = (Uint64)server.nanoseconds;
    }
    return true;
}

void coir_x11_times_start(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    if (driver && SDL_strcmp(driver, "x11") == 0 && SDL_AddEventWatch(stamp, NULL)) {
        SDL_SetX11EventHook(note_time, NULL);
    }
}

void coir_x11_times_end_batch(void)
{
    server.current = false;
}
