/* Scenes, the director's stack of them, and transitions.
 *
 * The scene on top runs; those beneath are kept, paused and not drawn. A change is a request, which
 * applies in the order made: at the moment of the timer or action that made it, or else near the end of the
 * frame. One made during a transition waits for it to end.
 * A scene that is popped or replaced is destroyed, and popping the last one quits. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef enum coir_transition_kind {
    COIR_TRANSITION_FADE, /* out to `color`, and in again */
    COIR_TRANSITION_CROSS_FADE,
    COIR_TRANSITION_SLIDE_LEFT, /* both scenes move that way */
    COIR_TRANSITION_SLIDE_RIGHT,
    COIR_TRANSITION_SLIDE_UP,
    COIR_TRANSITION_SLIDE_DOWN,
    COIR_TRANSITION_ZOOM,      /* the old scene shrinks to the middle, and the new one grows from it */
    COIR_TRANSITION_WIPE_LEFT, /* an edge moves that way, with the new scene behind it */
    COIR_TRANSITION_WIPE_RIGHT,
    COIR_TRANSITION_WIPE_UP,
    COIR_TRANSITION_WIPE_DOWN,
    COIR_TRANSITION_IRIS, /* a circle closes on the old scene, and opens on the new one */
    COIR_TRANSITION_FLIP, /* the screen turns over like a card, with the new scene on its back */
} coir_transition_kind;

/* Arranges one frame of a transition. The two sprites show the scenes. They start by filling the view, with the new one in
 * front and both anchored at their centres. Change them as you like, and add nodes beside them, which run on the UI clock.
 * All are destroyed at the end. `progress` rises evenly from 0, and stays below 1. */
typedef void coir_transition_fn(void *user, coir_node old_scene, coir_node new_scene, float progress);

/* A transition runs on the UI clock and blocks new input. The new scene enters when it begins, and the old
 * one exits when it ends. Both are paused during it. */
typedef struct coir_transition_desc {
    coir_transition_kind kind;
    double seconds;   /* 0 means 0.5 */
    coir_color color; /* of a fade, outside an iris and behind a flip; its alpha is ignored, so zero is black */
    coir_node focus;  /* the centre of an iris, in the scene that this node is in; otherwise that is the middle */

    /* Your own transition, in place of `kind`. It is called once in each frame, before drawing. */
    coir_transition_fn *fn;
    void *user;
    coir_call_fn *cleanup; /* called once with `user`, when the request is over; not if the call that makes it fails */

    /* Your own transition, in place of both. The shader is drawn over the old scene, and `coir_sample` reads the new one. It
     * may declare `uniform float progress;` and `uniform sampler2D old_scene;`. The `sdl` back end has no shaders, and
     * shows the sprites of `fn` or else `kind`. */
    coir_shader shader;
} coir_transition_desc;

/* The root of a tree, on the game's clock. It lives until it is popped, replaced or destroyed. */
coir_node coir_scene_create(coir_director *director);

/* With a null `transition` the change is instant. These fail if `scene` is not one of this
 * director's scenes, or is on the stack or waiting to be. Replacing on an empty stack pushes. */
bool coir_director_push(coir_director *director, coir_node scene, const coir_transition_desc *transition);
bool coir_director_replace(coir_director *director, coir_node scene, const coir_transition_desc *transition);

/* Fails if the stack will be empty when the request applies. */
bool coir_director_pop(coir_director *director, const coir_transition_desc *transition);

/* Pops every scene but the first. */
bool coir_director_pop_to_root(coir_director *director, const coir_transition_desc *transition);

/* The scene on top, or null; during a transition, the new one. */
coir_node coir_director_scene(const coir_director *director);

bool coir_director_in_transition(const coir_director *director);

#ifdef __cplusplus
}
#endif
