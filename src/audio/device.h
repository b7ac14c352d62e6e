/* The system's sound device, as one SDL stream that pulls from a mixer. */
#pragma once

#include "audio/mixer.h"

typedef struct SDL_AudioStream SDL_AudioStream;

typedef struct coir_device {
    SDL_AudioStream *stream; /* null while there is no device */
    coir_mixer *mixer;
} coir_device;

/* Opens the device, and makes a mixer at its rate. A missing device is only a warning, and leaves
 * both null. Fails for want of memory. */
bool coir_device_open(coir_device *device);

/* The audio thread has left the mixer when this returns. The mixer is the caller's to free. */
void coir_device_close(coir_device *device);
