/* Turns SDL's input events into Coir's. */
#pragma once

#include <coir/director.h>
#include <coir/event.h>

#include <SDL3/SDL.h>

enum {
    COIR_MAX_FINGERS = 20
};

typedef struct coir_finger {
    SDL_TouchID touch;
    SDL_FingerID id;
    bool down;
} coir_finger;

/* As of the events so far, whether or not they were sent to the game. */
typedef struct coir_pad_device {
    SDL_Gamepad *sdl;                    /* null where a place is free */
    Sint16 axes[SDL_GAMEPAD_AXIS_COUNT]; /* with no dead zone */
    uint32_t buttons;                    /* a bit for each that is down */
    uint32_t unsent_buttons;             /* those of them that the game takes to be up */
    bool unsent_axes;
} coir_pad_device;

typedef struct coir_mouse_device {
    SDL_FPoint position; /* in the window */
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

/* Returns false if it is not input, or is nothing that a game is sent. Where one of SDL's events is two
 * of Coir's, it sends the first to the director itself. */
bool coir_devices_translate(coir_devices *devices, coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to);

/* Between the events and the frame, for what has changed with no event. When the window has the focus again,
 * the game is told of sticks and buttons that are still held, and of a mouse that is still over it. The input
 * method drops a composition that a text field has ended. */
void coir_devices_catch_up(coir_devices *devices, coir_director *director, SDL_Window *window);
