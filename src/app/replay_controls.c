/* The keys, the mouse and the fingers that steer a replay. */
#include "app/replay_viewer.h"

#include "app/driver.h"
#include "app/session.h"
#include "director/director.h"

enum {
    MOST_DOUBLINGS = 4,
    LONG_STEP = 60, /* frames */
};

/* Where it is, or else where it is going. */
static int64_t frame_of(const coir_replay_viewer *viewer)
{
    return viewer->place.goal >= 0 ? viewer->place.goal : coir_session_state().frame;
}

/* Only a step from the frame before it runs the frame of a crash. */
static void go_to(coir_replay_viewer *viewer, int64_t frame)
{
    coir_viewer_place *place = &viewer->place;
    int64_t now = coir_session_state().frame;
    bool avoids_crash = viewer->crash > 0 && frame >= viewer->crash && (frame != now + 1 || viewer->dragging);
    viewer->sought = place->goal < 0 ? coir_driver_now() : viewer->sought;
    place->goal = SDL_clamp(avoids_crash ? viewer->crash - 1 : frame, 0, place->last);
    place->stays = place->stays || place->goal < now;
    coir_session_say(false, NULL);
}

static void pause_at(coir_replay_viewer *viewer, int64_t frame)
{
    viewer->place.paused = true;
    go_to(viewer, frame);
}

static void toggle_pause(coir_replay_viewer *viewer)
{
    coir_viewer_place *place = &viewer->place;
    coir_game_state state = coir_session_state();
    if (place->goal > state.frame && place->paused && !viewer->restarted) {
        place->goal = -1;
        return;
    }
    place->paused = !place->paused;
    if (!place->paused && place->stays && place->goal < 0 && (state.frame >= place->last || state.status >= 0)) {
        go_to(viewer, place->loop_from);
    }
}

/* ---- Keys ---- */

/* By place and not by symbol, since some layouts have their digits shifted. Both rows run from 1 to 0. */
static int digit_of(SDL_Scancode key)
{
    SDL_Scancode one = key >= SDL_SCANCODE_KP_1 ? SDL_SCANCODE_KP_1 : SDL_SCANCODE_1;
    return key >= one && key < one + 10 ? (int)(key - one + 1) % 10 : -1;
}

static void press(coir_replay_viewer *viewer, SDL_Scancode key, bool shift)
{
    coir_viewer_place *place = &viewer->place;
    viewer->exposed = viewer->touched = true;
    viewer->resume_at = 0;
    switch (key) {
    case SDL_SCANCODE_ESCAPE:
        viewer->leaves = true;
        break;
    case SDL_SCANCODE_SPACE:
        toggle_pause(viewer);
        break;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        pause_at(viewer, frame_of(viewer) + (int64_t)(key == SDL_SCANCODE_LEFT ? -1 : 1) * (shift ? LONG_STEP : 1));
        break;
    case SDL_SCANCODE_HOME:
    case SDL_SCANCODE_END:
        pause_at(viewer, key == SDL_SCANCODE_HOME ? 0 : place->last);
        break;
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_DOWN:
        place->doublings += key == SDL_SCANCODE_UP ? 1 : -1;
        place->doublings = SDL_clamp(place->doublings, -MOST_DOUBLINGS, MOST_DOUBLINGS);
        break;
    case SDL_SCANCODE_T:
        viewer->takes_over = true;
        break;
    case SDL_SCANCODE_BACKSPACE:
        viewer->typed /= 10;
        break;
    case SDL_SCANCODE_RETURN:
    case SDL_SCANCODE_KP_ENTER:
        if (viewer->typed > 0) {
            pause_at(viewer, viewer->typed);
        }
        viewer->typed = 0;
        break;
    default:
        if (digit_of(key) >= 0 && viewer->typed < 100000000) {
            viewer->typed = viewer->typed * 10 + digit_of(key);
        }
    }
}

void coir_replay_viewer_obey(coir_inspection_request request)
{
    coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    if (request != COIR_INSPECTION_NONE) {
        press(viewer, request == COIR_INSPECTION_PAUSE ? SDL_SCANCODE_SPACE : SDL_SCANCODE_RIGHT, false);
    }
    viewer->exposed = true;
}

/* ---- The mouse and fingers. A point is a share of the window. ---- */

static void move_pointer(coir_replay_viewer *viewer, float x, float y)
{
    const coir_director *director = viewer->game->loop.director;
    coir_vec2 point = {x * (float)director->screen.output_width, y * (float)director->screen.output_height};
    coir_timeline_part part = coir_timeline_part_at(director, point);
    viewer->exposed |= part != viewer->hovered || viewer->dragging;
    viewer->hovered = part;
    if (viewer->dragging) {
        go_to(viewer, (int64_t)((double)coir_timeline_share_at(director, point.x) * (double)viewer->frames + 0.5));
        viewer->dragged_to = viewer->place.goal;
    }
}

static void press_pointer(coir_replay_viewer *viewer, float x, float y)
{
    static const SDL_Scancode keys[] = {[COIR_TIMELINE_BACK] = SDL_SCANCODE_LEFT,
                                        [COIR_TIMELINE_PLAY] = SDL_SCANCODE_SPACE,
                                        [COIR_TIMELINE_FORWARD] = SDL_SCANCODE_RIGHT,
                                        [COIR_TIMELINE_TAKE_OVER] = SDL_SCANCODE_T};
    move_pointer(viewer, x, y);
    press(viewer, keys[viewer->hovered], false);
    if (viewer->hovered == COIR_TIMELINE_TRACK) {
        viewer->dragging = viewer->place.stays = true;
        move_pointer(viewer, x, y);
    }
}

static void release_pointer(coir_replay_viewer *viewer)
{
    viewer->exposed |= viewer->dragging;
    viewer->dragging = false;
}

static void handle_pointer(coir_replay_viewer *viewer, const SDL_Event *event)
{
    int width = 1, height = 1;
    SDL_GetWindowSize(viewer->game->loop.window.sdl, &width, &height);

    /* SDL sends a finger as the mouse too. */
    bool clicks = event->button.button == SDL_BUTTON_LEFT && event->button.which != SDL_TOUCH_MOUSEID;
    switch (event->type) {
    case SDL_EVENT_MOUSE_MOTION:
        move_pointer(viewer, event->motion.x / (float)width, event->motion.y / (float)height);
        break;
    case SDL_EVENT_MOUSE_BUTTON_DOWN:
        if (clicks) {
            press_pointer(viewer, event->button.x / (float)width, event->button.y / (float)height);
        }
        break;
    case SDL_EVENT_FINGER_DOWN:
    case SDL_EVENT_FINGER_MOTION:
        /* A trackpad reports fingers too, which are not on the screen. */
        if (SDL_GetTouchDeviceType(event->tfinger.touchID) <= SDL_TOUCH_DEVICE_DIRECT) {
            (event->type == SDL_EVENT_FINGER_DOWN ? press_pointer : move_pointer)(viewer, event->tfinger.x,
                                                                                  event->tfinger.y);
        }
        break;
    case SDL_EVENT_MOUSE_BUTTON_UP:
    case SDL_EVENT_FINGER_UP:
    case SDL_EVENT_FINGER_CANCELED:
    case SDL_EVENT_WINDOW_FOCUS_LOST:
        release_pointer(viewer);
        break;
    default:
        break;
    }
}

void coir_replay_viewer_handle(const SDL_Event *event)
{
    coir_replay_viewer *viewer = coir_replay_viewer_of_app();
    if (event->type == SDL_EVENT_KEY_DOWN) {
        press(viewer, event->key.scancode, (event->key.mod & SDL_KMOD_SHIFT) != 0);
    } else if (event->type == SDL_EVENT_QUIT) {
        viewer->leaves = true;
    } else if (coir_viewer_follow_window(viewer->game, event)) {
        viewer->exposed = true;
    } else {
        handle_pointer(viewer, event);
    }
}
