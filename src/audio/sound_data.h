/* A sound's data. It outlives the sound's handle for as long as a channel plays it. */
#pragma once

#include "codec/audio.h"
#include "io/files.h"

enum {
    COIR_SOUND_MAX_FRAMES = 1 << 25 /* of one that is decoded whole */
};

typedef struct coir_sound_data {
    uint32_t users; /* counted on the game's thread alone */
    coir_audio_facts facts;

    float *samples; /* of an effect: all of the left side, then all of the right if there is one */

    coir_asset asset;      /* of music: its file, */
    coir_decoder *decoder; /* and the reader that each voice copies */
} coir_sound_data;

/* Takes over the asset, even if it fails. The data has one user. */
coir_sound_data *coir_sound_data_create(coir_asset *asset, bool streamed);

/* Takes away a user, and frees the data with the last. Null is ignored. */
void coir_sound_data_release(coir_sound_data *data);
