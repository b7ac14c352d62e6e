/* Times the phases of a frame, for the overlay and the trace. These alone read a clock behind the
 * input boundary, and nothing that they learn goes back to the game. */
#pragma once

#include "director/trace.h"
#include "render/backend.h"

typedef enum coir_phase {
    COIR_PHASE_NONE,
    COIR_PHASE_INPUT,
    COIR_PHASE_GAME,
    COIR_PHASE_UI,
    COIR_PHASE_SCENES,
    COIR_PHASE_WALK,  /* from the tree to the list */
    COIR_PHASE_DRAW,  /* from the list to the back end */
    COIR_PHASE_OTHER, /* sound and saved data */
    COIR_PHASE_PRESENT,
    COIR_PHASE_OVERLAY, /* counted in no frame's work */
    COIR_PHASE_COUNT,
} coir_phase;

extern const char *const coir_phase_names[COIR_PHASE_COUNT];

enum {
    COIR_PROFILE_FRAMES = 120,
};

/* In milliseconds. */
typedef struct coir_frame_times {
    float phases[COIR_PHASE_COUNT];
    float interval; /* from its beginning to the next one's */
} coir_frame_times;

typedef struct coir_profile {
    bool timing; /* the overlay or a trace was on as this frame began */
    bool visible;
    coir_phase phase;
    uint64_t frame_began, phase_began; /* in nanoseconds */
    coir_frame_times current;
    coir_frame_times history[COIR_PROFILE_FRAMES]; /* a ring, of the frames that have finished */
    uint64_t finished;

    coir_render_stats render_stats; /* of the last frame */
    coir_trace trace;

    /* Set by debug/overlay.c. It draws the stats, if they are visible, over what `target` holds. Null is the window. */
    void (*draw_overlay)(coir_director *director, coir_texture *target, int width, int height);
} coir_profile;

void coir_profile_begin_frame(coir_director *director);
void coir_profile_end_frame(coir_director *director);

/* The counts of this run, even in a replay. */
coir_stats coir_profile_stats(const coir_director *director);
void coir_profile_change_phase(coir_profile *profile, coir_phase phase);

/* Ends the current phase, and begins another. */
static inline void coir_profile_enter(coir_profile *profile, coir_phase phase)
{
    if (profile->timing) {
        coir_profile_change_phase(profile, phase);
    }
}
