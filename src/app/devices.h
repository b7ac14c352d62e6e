/* Turns SDL's input events into Coir's. */
#pragma once

#include "app/gamepad_device.h"

#include <coir/director.h>
#include <coir/event.h>

#include <SDL3/SDL.h>

enum {
    COIR_MAX_FINGERS = 20,

    /* From a web page: the `key` that a `scancode` types, in an SDL_KeyboardEvent. */
    COIR_PAGE_EVENT_KEY_LAYOUT = SDL_EVENT_PRIVATE0,
};

typedef struct coir_finger {
    SDL_TouchID touch;
    SDL_FingerID id;
    bool down;
} coir_finger;

typedef struct coir_mouse_device {
    SDL_FPoint position; /* in the window */
    Uint64 moved_at;
    SDL_MouseButtonFlags buttons;
    bool known; /* false until it moves, and after a finger has stood in for it */
    bool outside;
    bool unsent; /* the game takes it to be outside */
} coir_mouse_device;

/* SDL's ids are large and never used again; a game gets small ones. */
typedef struct coir_devices {
    coir_pad_device gamepads[COIR_MAX_GAMEPADS];
    coir_finger fingers[COIR_MAX_FINGERS]; /* all zero where a place is free */
    coir_mouse_device mouse;
    bool pads_need_focus;
    uint32_t releases, compositions_ended; /* the director's counts, as last seen */
} coir_devices;

/* Once there is a window, and before the game starts. It tells the director the keyboard's layout. */
void coir_devices_start(coir_director *director);

/* Returns false if it is not input, or is nothing that a game is sent. Where one of SDL's events is two
 * of Coir's, it sends the first to the director itself. */
bool coir_devices_translate(coir_devices *devices, coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to);

/* Between the events and the frame, for what has changed with no event. When the window has the focus again,
 * the game is told of sticks and buttons that are still held, and of a mouse that is still over it. The input
 * method drops a composition that a text field has ended. */
void coir_devices_catch_up(coir_devices *devices, coir_director *director, SDL_Window *window);

/* After each turn of the loop: starts and stops the rumble that the game has asked for. */
void coir_devices_rumble(coir_devices *devices, const coir_director *director);
