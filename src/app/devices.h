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

/* SDL's ids are large and never used again; a game gets small ones. */
typedef struct coir_devices {
    SDL_Gamepad *gamepads[COIR_MAX_GAMEPADS];
    coir_finger fingers[COIR_MAX_FINGERS]; /* all zero where a place is free */
} coir_devices;

/* Returns false if it is not input, or is nothing that a game hears of. */
bool coir_devices_translate(coir_devices *devices, const coir_director *director, SDL_Window *window, const SDL_Event *from,
                            coir_event *to);
