/* The game that `coir view` runs: it pans, zooms and plays an exhibit, under a bar that describes it. */
#pragma once

#include "exhibit.h"

typedef struct coir_easel {
    const coir_show *show;
    coir_exhibit exhibit;
    uint32_t edits; /* a sum that changes when a file is loaded again */

    coir_vec2 frame;  /* its size, in pixels and in points alike */
    coir_vec2 centre; /* the point of the exhibit that is in its middle */
    float zoom;
    bool steered; /* so that neither a new frame size nor an edit moves the view */
    int backdrop;

    coir_node bar, caption, help;
    bool greeted; /* the bar has been shown */
} coir_easel;

/* For --help. */
extern const char coir_easel_controls[];

/* A coir_start_fn, for an easel with only its `show` and its exhibit's `path` set. */
bool coir_easel_start(coir_director *director, void *easel);
