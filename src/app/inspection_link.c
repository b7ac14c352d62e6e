/* The one file that names the inspector, so that a program which does not call it links none of that.
 *
 * It shares the input between the inspector and the game. Whichever gets a press also gets its repeats, its moves and its release,
 * even if the inspector opens or closes meanwhile. So neither is left with a key or a pointer that is stuck. */
#include "app/inspection.h"

#include "app/devices.h"
#include "app/viewer.h"
#include "debug/checks.h"
#include "debug/dump.h"
#include "debug/inspector.h"
#include "replay/play.h"
#include "replay/state.h"

/* The bits of coir_inspection_state. The selected node's index and generation are above them. */
enum {
    STATE_OPEN = 1 << 0,
    STATE_PICKS = 1 << 1,
    STATE_OUTLINES_ALL = 1 << 2,
    STATE_MOVED = 1 << 3,
    STATE_TAB_SHIFT = 4,   /* 2 bits */
    STATE_SCALE_SHIFT = 6, /* 6 bits, in eighths */
    STATE_INDEX_SHIFT = 12,
    STATE_GENERATION_SHIFT = 36,
};

static struct {
    coir_director *director;
    SDL_Window *window; /* null if another process has it. The mouse is then in pixels */
    float scale;        /* the display's, or 0 if that is not known */
    coir_inspection_request request;

    bool keys[SDL_SCANCODE_COUNT]; /* those that the inspector holds */
    SDL_MouseButtonFlags buttons, game_buttons;
    coir_finger fingers[COIR_MAX_FINGERS]; /* the inspector's; only the first works it */

    coir_check_file checks;
} shared;

/* Null while it is closed. */
static coir_inspector *opened(void)
{
    coir_inspector *inspector = coir_inspector_of(shared.director, false);
    return inspector && inspector->open ? inspector : NULL;
}

static coir_inspector *open_inspector(void)
{
    coir_inspector *inspector = coir_inspector_of(shared.director, true);
    if (inspector) {
        inspector->open = true;
    }
    return inspector;
}

static void obey(coir_inspector *inspector, coir_inspector_command command)
{
    if (command == COIR_INSPECTOR_PAUSE || command == COIR_INSPECTOR_STEP) {
        shared.request = command == COIR_INSPECTOR_PAUSE ? COIR_INSPECTION_PAUSE : COIR_INSPECTION_STEP;
    }
    coir_inspector_obey(inspector, command);
}

/* ---- Keys ---- */

static coir_inspector_command command_of(const coir_inspector *inspector, SDL_Scancode key)
{
    if (key == SDL_SCANCODE_F8 || key == SDL_SCANCODE_F9) {
        return key == SDL_SCANCODE_F8 ? COIR_INSPECTOR_PAUSE : COIR_INSPECTOR_STEP;
    }
    static const coir_inspector_command arrows[] = {COIR_INSPECTOR_UNFOLD, COIR_INSPECTOR_FOLD, COIR_INSPECTOR_DOWN,
                                                    COIR_INSPECTOR_UP};
    bool arrow = key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP;
    return arrow && coir_rect_contains(inspector->tree.rect, inspector->pointer) ? arrows[key - SDL_SCANCODE_RIGHT]
                                                                                 : COIR_INSPECTOR_NOTHING;
}

static bool take_key(coir_inspector *inspector, const SDL_KeyboardEvent *event)
{
    bool *held = &shared.keys[(unsigned)event->scancode % SDL_SCANCODE_COUNT], was_held = *held;
    coir_inspector_command command = inspector ? command_of(inspector, event->scancode) : COIR_INSPECTOR_NOTHING;
    if (!event->down || event->repeat) {
        *held = was_held && event->down;
        if (*held && inspector && command != COIR_INSPECTOR_PAUSE) {
            obey(inspector, command);
        }
        return was_held;
    }
    bool toggles = event->scancode == SDL_SCANCODE_F8 && (event->mod & SDL_KMOD_CTRL) && (event->mod & SDL_KMOD_SHIFT);
    *held = toggles || command != COIR_INSPECTOR_NOTHING;
    if (inspector) {
        obey(inspector, toggles ? COIR_INSPECTOR_CLOSE : command);
    } else if (toggles) {
        open_inspector();
    }
    return *held;
}

/* ---- Pointers ---- */

static coir_vec2 of_shares(float x, float y)
{
    const coir_screen *screen = &shared.director->screen;
    return (coir_vec2){x * (float)screen->output_width, y * (float)screen->output_height};
}

static coir_vec2 of_mouse(float x, float y)
{
    int width = 0, height = 0;
    bool sized = shared.window && SDL_GetWindowSize(shared.window, &width, &height) && width > 0 && height > 0;
    return sized ? of_shares(x / (float)width, y / (float)height) : (coir_vec2){x, y};
}

static bool take_button(coir_inspector *inspector, const SDL_MouseButtonEvent *event)
{
    SDL_MouseButtonFlags button = SDL_BUTTON_MASK(SDL_clamp(event->button, 1, 32));
    coir_vec2 point = of_mouse(event->x, event->y);
    shared.game_buttons &= ~button;
    bool taken = event->down ? inspector && !shared.game_buttons && coir_inspector_wants(inspector, point)
                             : (shared.buttons & button) != 0;
    shared.buttons &= ~button;
    if (event->down) {
        *(taken ? &shared.buttons : &shared.game_buttons) |= button;
    }

    /* SDL makes these of a finger, which has its own events. */
    if (taken && inspector && button == SDL_BUTTON_LMASK && event->which != SDL_TOUCH_MOUSEID) {
        if (event->down) {
            coir_inspector_press(inspector, point);
        } else {
            obey(inspector, coir_inspector_release(inspector, point));
        }
    }
    return taken;
}

static bool take_motion(coir_inspector *inspector, const SDL_MouseMotionEvent *event)
{
    if (!inspector) {
        return false;
    }
    coir_vec2 point = of_mouse(event->x, event->y);
    bool taken = !shared.game_buttons && (inspector->drag != COIR_DRAG_NONE || coir_inspector_wants(inspector, point));
    if (event->which != SDL_TOUCH_MOUSEID) {
        coir_inspector_move(inspector, taken ? point : (coir_vec2){-1, -1});
    }
    return taken;
}

static bool take_wheel(coir_inspector *inspector, const SDL_MouseWheelEvent *event)
{
    coir_vec2 point = of_mouse(event->mouse_x, event->mouse_y);
    bool taken = inspector && coir_rect_contains(inspector->panel, point);
    if (taken) {
        coir_inspector_wheel(inspector, point, event->y);
    }
    return taken;
}

/* COIR_MAX_FINGERS if there is none. A place that is free is all zero. */
static int find_finger(coir_finger wanted)
{
    int at = 0;
    while (at < COIR_MAX_FINGERS && (shared.fingers[at].down != wanted.down || shared.fingers[at].touch != wanted.touch ||
                                     shared.fingers[at].id != wanted.id)) {
        at++;
    }
    return at;
}

static bool take_finger(coir_inspector *inspector, const SDL_TouchFingerEvent *event)
{
    coir_finger finger = {event->touchID, event->fingerID, true};
    coir_vec2 point = of_shares(event->x, event->y);
    bool on_screen = event->touchID != SDL_MOUSE_TOUCHID && event->touchID != SDL_PEN_TOUCHID &&
                     (!shared.window || SDL_GetTouchDeviceType(event->touchID) <= SDL_TOUCH_DEVICE_DIRECT);
    int at = find_finger(finger);
    if (at == COIR_MAX_FINGERS && event->type == SDL_EVENT_FINGER_DOWN && on_screen && inspector &&
        coir_inspector_wants(inspector, point)) {
        at = find_finger((coir_finger){0});
    }
    if (at == COIR_MAX_FINGERS) {
        return false;
    }
    bool stays = event->type == SDL_EVENT_FINGER_DOWN || event->type == SDL_EVENT_FINGER_MOTION;
    shared.fingers[at] = stays ? finger : (coir_finger){0};
    if (at > 0 || !inspector) {
        return true;
    }
    if (stays) {
        (event->type == SDL_EVENT_FINGER_DOWN ? coir_inspector_press : coir_inspector_move)(inspector, point);
        return true;
    }
    if (event->type == SDL_EVENT_FINGER_UP) {
        obey(inspector, coir_inspector_release(inspector, point));
    }
    inspector->drag = COIR_DRAG_NONE;
    inspector->pointer = (coir_vec2){-1, -1};
    return true;
}

static bool handle(const SDL_Event *event)
{
    if (!shared.director || shared.director->destroyed) {
        return false;
    }
    coir_inspector *inspector = opened();
    switch (event->type) {
    case SDL_EVENT_KEY_DOWN:
    case SDL_EVENT_KEY_UP:
        return take_key(inspector, &event->key);
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
    case SDL_EVENT_MOUSE_BUTTON_UP:
        return take_button(inspector, &event->button);
    case SDL_EVENT_MOUSE_MOTION:
        return take_motion(inspector, &event->motion);
    case SDL_EVENT_MOUSE_WHEEL:
        return take_wheel(inspector, &event->wheel);
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
        return take_finger(inspector, &event->tfinger);
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        /* No release may follow. */
        shared.game_buttons = 0;
        if (inspector) {
            inspector->drag = COIR_DRAG_NONE;
        }
        return false;
    case SDL_EVENT_WINDOW_MOUSE_LEAVE:
        if (inspector && inspector->drag == COIR_DRAG_NONE) {
            inspector->pointer = (coir_vec2){-1, -1};
        }
        return false;
    default:
        return false;
    }
}

/* ---- The other calls ---- */

static void start(coir_director *director, SDL_Window *window, bool open)
{
    shared.director = director;
    shared.window = window;
    if (open) {
        open_inspector();
    }
}

static coir_inspection_request take_request(void)
{
    coir_inspection_request request = shared.request;
    shared.request = COIR_INSPECTION_NONE;
    return request;
}

static void draw(bool paused, int bottom)
{
    coir_inspector *inspector = opened();
    if (!inspector) {
        return;
    }
    shared.scale = shared.window ? SDL_GetWindowDisplayScale(shared.window) : shared.scale;
    float guess = coir_clamp((float)shared.director->screen.output_height / 720, 1, 3);
    coir_inspector_draw(inspector, shared.scale > 0 ? shared.scale : guess, bottom, paused);
}

static bool is_open(void)
{
    return opened() != NULL;
}

static uint64_t state(void)
{
    const coir_inspector *inspector = opened();
    if (!inspector) {
        return 0;
    }
    return STATE_OPEN | (inspector->picks ? STATE_PICKS : 0U) | (inspector->outlines_all ? STATE_OUTLINES_ALL : 0U) |
           (inspector->moved ? STATE_MOVED : 0U) |
           (uint64_t)(inspector->tab - COIR_INSPECTOR_PROPERTIES) << STATE_TAB_SHIFT |
           (uint64_t)coir_clamp(roundf(8 * shared.scale), 0, 63) << STATE_SCALE_SHIFT |
           (uint64_t)coir_handle_index(inspector->selected.id) << STATE_INDEX_SHIFT |
           (uint64_t)coir_handle_generation(inspector->selected.id) << STATE_GENERATION_SHIFT;
}

/* A replay gives a node the same index and generation in every run. */
static void restore(uint64_t bits)
{
    coir_inspector *inspector = bits & STATE_OPEN ? open_inspector() : opened();
    if (!inspector) {
        return;
    }
    inspector->open = bits & STATE_OPEN;
    if (!inspector->open) {
        return;
    }
    inspector->picks = bits & STATE_PICKS;
    inspector->outlines_all = bits & STATE_OUTLINES_ALL;
    inspector->moved = bits & STATE_MOVED;
    inspector->tab = (coir_inspector_command)(COIR_INSPECTOR_PROPERTIES + (bits >> STATE_TAB_SHIFT & 3));
    shared.scale = (float)(bits >> STATE_SCALE_SHIFT & 63) / 8;
    uint32_t index = (uint32_t)(bits >> STATE_INDEX_SHIFT) & 0xFFFFFF,
             generation = (uint32_t)(bits >> STATE_GENERATION_SHIFT);
    coir_inspector_select(inspector,
                          (coir_node){index ? coir_handle_make(&shared.director->stage.pool.owner, index, generation) : 0});
}

static bool write_check(const coir_replay *replay, const coir_director *director, const char *request)
{
    const coir_checker *checker = coir_replay_checker(replay);
    coir_whole_check check = {director->frame_count, checker->nodes.last, checker->own.last, checker->random};
    return coir_check_file_add(&shared.checks, request, check);
}

void coir_inspection_add(void)
{
    static const coir_inspection_calls calls = {start, handle,  take_request,    draw,       is_open,
                                                state, restore, coir_dump_write, write_check};
    coir_inspection_use(&calls);
    coir_run_use_viewer(&coir_full_viewer);
}
