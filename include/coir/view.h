/* The view: how a game's design size is fitted to the framebuffer's pixels. */
#pragma once

#include <coir/math.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef enum coir_fit {
    COIR_FIT_SHOW_ALL,     /* letterbox: all of the design, with black bars if needed */
    COIR_FIT_NO_BORDER,    /* fills the framebuffer, and crops two sides equally */
    COIR_FIT_FIXED_WIDTH,  /* the design's width, and as much height as there is room for */
    COIR_FIT_FIXED_HEIGHT, /* the design's height, and as much width */
    COIR_FIT_STRETCH,      /* fills the framebuffer, and distorts */
    COIR_FIT_INTEGER,      /* as SHOW_ALL, but by a whole number if the framebuffer is large enough */
} coir_fit;

typedef struct coir_view {
    coir_rect visible;             /* the part of the world that is on the screen */
    coir_rect safe;                /* the part of that which no notch or system bar covers */
    coir_vec2 scale;               /* pixels for each point */
    int frame_width, frame_height; /* in pixels */
} coir_view;

coir_view coir_director_view(const coir_director *director);

/* Changes the design size or its fit. Listeners get COIR_EVENT_RESIZE. */
bool coir_director_set_design(coir_director *director, int width, int height, coir_fit fit);

/* Sets the game up for pixel art. The fit becomes COIR_FIT_INTEGER, and every image, now and later, gets the nearest filter.
 * All nodes and cameras are drawn at whole pixels. Text has no antialiasing, and its pixels are as large as points.
 * Turning it off again gives COIR_FIT_SHOW_ALL and the linear filter. */
bool coir_director_set_pixel_art(coir_director *director, bool pixel_art);
bool coir_director_pixel_art(const coir_director *director);

/* For a host: the point of the world at a pixel of the framebuffer, counted from its top left; and the reverse. */
coir_vec2 coir_director_point_at(const coir_director *director, coir_vec2 pixel);
coir_vec2 coir_director_pixel_at(const coir_director *director, coir_vec2 point);

#ifdef __cplusplus
}
#endif
