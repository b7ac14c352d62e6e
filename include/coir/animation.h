/* Frame animation: a sprite that shows one image after another.
 *
 *     coir_action walk = coir_action_create(hero);
 *     coir_action_animate(walk, coir_atlas_animation(art, "walk"));
 *     coir_action_repeat(walk, COIR_FOREVER);
 *
 * An animation is a list of frames that belongs to a director, and any number of sprites may play
 * it. Playing it is a step of an action, which is how it is repeated, paused, sped up, cancelled
 * and followed by something else. Each frame begins at its exact deadline, in order with timers,
 * so a long frame of the game skips no event. */
#pragma once

#include <coir/image.h>
#include <coir/scheduler.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_animation {
    uint64_t id;
} coir_animation;

typedef struct coir_animation_frame {
    coir_image image;
    double seconds;
    const char *event; /* null for none; see coir_action_on_frame */
} coir_animation_frame;

/* `event` lasts only for the call. */
typedef void coir_animation_fn(void *user, const char *event);

/* An animation of 1 to 65,536 frames, which are copied, with their events. It lives until it is
 * destroyed, or its director is. Returns null if an image is null, stale or another director's, or
 * `seconds` is not between 0 and 100 years. For one from a file, see coir_atlas_animation. */
coir_animation coir_animation_create(coir_director *director, const coir_animation_frame *frames, int count);

/* A step that is playing it ends when its present frame does. An atlas's animation ends only with
 * its atlas. */
bool coir_animation_destroy(coir_animation animation);

/* How long a step that plays it takes, with the repeats that its file asks for. */
double coir_animation_duration(coir_animation animation);

/* Appends a step that shows each frame in turn, as coir_sprite_set_image would, and ends when the
 * last has had its time. That frame stays, unless the file asks for the first image to be restored.
 * Fails unless the action's node is a sprite of the animation's director. */
bool coir_action_animate(coir_action action, coir_animation animation);

/* Has the animation just appended call `fn` as each frame that has an event begins, once its image
 * is showing. Fails with COIR_ERROR_STATE unless the last step is an animation with no `fn` yet. */
bool coir_action_on_frame(coir_action action, coir_animation_fn *fn, void *user, coir_call_fn *cleanup);

#ifdef __cplusplus
}
#endif
