/* The bar along the bottom of a replay. It is drawn over a finished frame, and is in no screenshot. Positions are pixels of
 * the window. */
#pragma once

#include <coir/director.h>

typedef struct coir_timeline {
    int64_t frames;
    int64_t handle;    /* where the person is, or wants to be */
    int64_t reached;   /* how far the game has got, which is less while it runs ahead */
    int64_t loop_from; /* where the loop begins; 0 if there is none */
    int64_t fault;     /* a frame to mark in red, or 0 */
    bool paused;
    const char *text; /* parts with two spaces between them; those that do not fit are left out */
} coir_timeline;

typedef enum coir_timeline_part {
    COIR_TIMELINE_NOTHING,
    COIR_TIMELINE_TRACK,
    COIR_TIMELINE_BACK,
    COIR_TIMELINE_PLAY,
    COIR_TIMELINE_FORWARD,
    COIR_TIMELINE_TAKE_OVER,
} coir_timeline_part;

/* The rows that it covers. */
int coir_timeline_height(const coir_director *director);

void coir_timeline_draw(coir_director *director, const coir_timeline *timeline, coir_timeline_part hovered);

coir_timeline_part coir_timeline_part_at(const coir_director *director, coir_vec2 point);

/* How far along the track `x` is, from 0 to 1. */
float coir_timeline_share_at(const coir_director *director, float x);
