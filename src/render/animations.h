/* The animations of one director. */
#pragma once

#include "render/graphics.h"

#include <coir/animation.h>

enum {
    COIR_MAX_ANIMATION_FRAMES = 65536
};

typedef struct coir_animation_clip_frame {
    coir_image image;
    int64_t ticks;
    const char *event; /* or null */
} coir_animation_clip_frame;

/* What stands behind an animation's handle. It is one block, with the events after the frames. */
typedef struct coir_animation_clip {
    uint32_t users; /* its handle, and each callback that is reading one of its events */
    uint32_t count;
    uint64_t length; /* how many frames it shows, going round them as often as that takes */
    bool restores;
    bool from_atlas; /* it is an atlas's */
    coir_animation_clip_frame frames[];
} coir_animation_clip;

/* It checks the seconds, and not the images. The animation clip shows each frame once. */
coir_animation coir_animations_add(coir_graphics *graphics, const coir_animation_frame *frames, uint32_t count);

/* The animation is alive. */
void coir_animations_remove(coir_graphics *graphics, coir_animation animation);

/* Makes `animation` what `newer` is, and destroys that. */
void coir_animations_replace(coir_graphics *graphics, coir_animation animation, coir_animation newer);

void coir_animations_close(coir_graphics *graphics);

/* The animation clip of a caller's animation, or null with an error if it is stale or another director's. */
coir_animation_clip *coir_animations_check(const coir_graphics *graphics, coir_animation animation);

/* Null if it has been destroyed. It reports nothing. */
coir_animation_clip *coir_animations_find(coir_animation animation);

/* In seconds. */
double coir_animation_clip_duration(const coir_animation_clip *clip);

void coir_animation_clip_release(coir_animation_clip *clip);
