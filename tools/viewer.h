/* The game that `coir view` runs: it pans, zooms and plays a preview, under a bar that describes it. */
#pragma once

#include "preview.h"

typedef struct coir_viewer {
    const coir_show *show;
    coir_preview preview;

    coir_vec2 frame;  /* the framebuffer's size, in pixels and in points alike */
    coir_vec2 centre; /* the point of the preview that is in its middle */
    float zoom;
    bool view_moved; /* so that neither a new window size nor an edit moves the view */
    int background;

    coir_node bar, caption, help;
    bool bar_shown; /* the bar has been shown */
} coir_viewer;

/* For --help. */
extern const char coir_viewer_controls[];

/* A coir_start_fn, for a viewer with only its `show` and its preview's `path` set. */
bool coir_viewer_start(coir_director *director, void *viewer);
