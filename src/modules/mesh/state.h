/* The state of each node of this module. */
#pragma once

#include "modules/mesh/shared.h"
#include "modules/mesh/strip.h"

typedef struct coir_fill {
    float fraction; /* first, for actions */
    coir_fill_desc desc;
} coir_fill;

typedef struct coir_pattern {
    coir_image image;
    coir_vec2 offset, scale;
} coir_pattern;

typedef struct coir_rope {
    coir_rope_desc desc;
    float width, offset;
    uint64_t points_hash;

    /* Setting the points fills in their positions. Drawing does the rest, since a reload may resize the image. */
    coir_strip_point *path;
    uint32_t count, capacity;
    coir_extent extent;
} coir_rope;

typedef struct coir_trail_sample {
    coir_vec2 position; /* in the space of the trail's home */
    int64_t time;
} coir_trail_sample;

typedef struct coir_trails {
    coir_module module;
    coir_node_list list; /* in no order */
    coir_alarm_listener listener;
} coir_trails;

typedef struct coir_trail {
    coir_trails *all;
    uint32_t list_index;
    coir_trail_desc desc; /* with its defaults filled in */
    float width;
    int64_t life;

    coir_task alarm;
    int64_t alarm_due;
    int64_t cleared; /* when the game last began the path again */
    uint32_t home;   /* the node that the path is in; 0 until the path begins */

    /* Oldest first. Those from `settled` on are this frame's. The first may be older than `life`, and holds the tail. */
    coir_trail_sample *samples;
    uint32_t settled, count, capacity;
    coir_trail_sample head; /* at the end of the last frame */
    int64_t moved;          /* when the head last did; it fades too while it rests */
    bool awaits_jump;       /* the alarm is set for the start of the next frame */
    coir_vec2 jump;         /* how far the game had moved it by then */

    coir_strip_point *strip; /* room for drawing: one more than `capacity` */
} coir_trail;
