/* One real gamepad: its make, the values of its axes, and its motors. */
#pragma once

#include "event/input.h"

#include <SDL3/SDL.h>

/* As of the events so far, whether or not they were sent to the game. */
typedef struct coir_pad_device {
    SDL_Gamepad *sdl;                    /* null where a place is free */
    Sint16 axes[SDL_GAMEPAD_AXIS_COUNT]; /* with no dead zone */
    uint32_t buttons;                    /* a bit for each that is down */
    uint32_t unsent_buttons;             /* those of them that the game takes to be up */
    bool unsent_axes;
    coir_rumble rumble; /* the game's, as last seen */
} coir_pad_device;

coir_gamepad_make coir_pad_device_make(const coir_pad_device *pad);

/* The value to send for an axis. `known` is the director's state of the pad. */
float coir_pad_device_axis(const coir_pad_device *pad, const coir_gamepad *known, int axis);

/* Passes on a rumble that has changed. Unless it is `allowed`, that stops the motors. */
void coir_pad_device_rumble(coir_pad_device *pad, const coir_rumble *rumble, bool allowed);
