/* Sprite animation: a sprite that shows one image after another.
 *
 *     coir_action walk = coir_action_create(hero);
 *     coir_action_animate(walk, coir_atlas_animation(art, "walk"));
 *     coir_action_repeat(walk, COIR_FOREVER);
 *
 * An animation is a list of animation frames. It belongs to a director, and any number of sprites may
 * play it. Play it as a step of an action, and use the action to loop, pause, speed up or cancel it.
 * Each animation frame starts at its exact time, in order with timers, so no event is skipped when
 * the game runs slowly. */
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

/* `event` is valid only during the call. */
typedef void coir_animation_fn(void *user, const char *event);

/* Copies 1 to 65,536 animation frames, with their events. The animation lives until it or its
 * director is destroyed. Returns null if an image is null, stale or another director's, or
 * `seconds` is not between 0 and 100 years. For one from a file, see coir_atlas_animation. */
coir_animation coir_animation_create(coir_director *director, const coir_animation_frame *frames, int count);

/* A step that is playing it stops at the end of the current animation frame. An atlas's animation
 * is destroyed only with its atlas. */
bool coir_animation_destroy(coir_animation animation);

/* Destroys the animation when `node` is destroyed, so that one which was made for a node does not leak. A later
 * call chooses another node. Fails for an atlas's animation, or if the node is stale or another director's. */
bool coir_animation_destroy_with(coir_animation animation, coir_node node);

/* How long a step that plays it takes, with the repeats that its file asks for. */
double coir_animation_duration(coir_animation animation);

/* Plays the animation `count` times, or COIR_FOREVER, and cancels what an earlier call is playing on this sprite.
 * If that is the same animation, it goes on unchanged instead, so you may call this in every frame.
 * Returns the action that is playing it, or null on failure, which changes nothing. */
coir_action coir_sprite_play(coir_node sprite, coir_animation animation, int count);

/* Appends a step that shows each animation frame for its duration, as coir_sprite_set_image would.
 * The sprite keeps the last image, unless the file asks to restore the original one.
 * Fails unless the action's node is a sprite of the animation's director. */
bool coir_action_animate(coir_action action, coir_animation animation);

/* Sets the event callback of the animation step just appended. `fn` is called when an animation frame
 * with an event starts, after its image is set. Fails with COIR_ERROR_STATE unless the last step is an
 * animation with no `fn` yet. */
bool coir_action_on_frame(coir_action action, coir_animation_fn *fn, void *user, coir_call_fn *cleanup);

#ifdef __cplusplus
}
#endif
