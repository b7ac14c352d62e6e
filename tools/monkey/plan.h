/* A plan: the events and the frames of one run of a game. */
#pragma once

#include <coir/event.h>

#define COIR_USUAL_DT (1.0 / 60)

/* An event, which may be none, and the frames after it. Its text outlasts every plan. */
typedef struct coir_step {
    coir_event event;
    double dt;
    uint32_t frames;
    bool paused; /* the game clock stood still in those frames */
} coir_step;

typedef struct coir_plan {
    coir_step *steps;
    uint32_t count, capacity;
    uint64_t seed; /* the game's */
    bool failed;   /* memory ran out, so steps are missing */
} coir_plan;

/* A step with no event joins the one before it, if that is not before `first` and their frames are alike. */
void coir_plan_add(coir_plan *plan, uint32_t first, coir_step step);

/* Replaces `plan` with the first `count` steps of `from`. */
void coir_plan_copy(coir_plan *plan, const coir_plan *from, uint32_t count);

/* Ends it after that many frames. */
void coir_plan_cut(coir_plan *plan, uint64_t frames);

uint32_t coir_plan_events(const coir_plan *plan);
uint64_t coir_plan_frames(const coir_plan *plan);
void coir_plan_free(coir_plan *plan);

/* Its events in words, one to a line. */
void coir_plan_print(const coir_plan *plan);
