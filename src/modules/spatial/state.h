/* The voices that follow nodes. */
#pragma once

#include "audio/audio.h"
#include "scene/stage.h"

typedef struct coir_follower {
    coir_voice voice; /* null if this is not in use */
    coir_node node;
    float range;
    coir_task alarm; /* for a loop: it ends with the node */

    /* Where the node last was: in the space of the layer whose camera shows it, or with no such layer in the world. */
    coir_node layer;
    coir_vec2 point;
} coir_follower;

typedef struct coir_spatial {
    coir_module module;
    coir_voice_placer placer;
    coir_alarm_listener listener;
    coir_follower followers[COIR_VOICE_INDEX_COUNT]; /* by the index of the voice */
} coir_spatial;
