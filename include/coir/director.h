/* The director: one running game.
 *
 * A game that defines coir_main gets one in `start`. A host that has a loop of its own creates one, sends
 * it events and advances it. A frame is five steps:
 *
 *   1. Background loads arrive. The input since the last frame is dispatched.
 *   2. Unless paused: COIR_EVENT_BEFORE_UPDATE, the game's scheduler, COIR_EVENT_AFTER_UPDATE.
 *   3. The UI scheduler, which ignores the pause and the time scale. Its timers that are due before the
 *      end of the frame have fired already, in time order with the game's.
 *   4. The scene changes that are still waiting apply.
 *   5. COIR_EVENT_BEFORE_DRAW; cameras move; drawing; COIR_EVENT_AFTER_DRAW.
 *
 * A director belongs to one thread at a time, and a process may have many. */
#pragma once

#include <coir/files.h>
#include <coir/image.h>
#include <coir/random.h>
#include <coir/scheduler.h>
#include <coir/sound.h>
#include <coir/store.h>
#include <coir/view.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct coir_director coir_director;

typedef void coir_gl_fn(void);
typedef coir_gl_fn *coir_gl_loader_fn(const char *name);

typedef struct coir_director_desc {
    int width, height;             /* the design size, in points; 0 means 960 x 540 */
    coir_fit fit;                  /* how that is fitted to the framebuffer */
    int frame_width, frame_height; /* the framebuffer's size; 0 means the design size */
    coir_color background;         /* behind the scene; its alpha is ignored, so zero is black */
    coir_filter filter;            /* the default for new images */
    int samples;                   /* multisampling for captures on OpenGL, to match a window's */
    uint64_t seed;
    const char *id;             /* names the folder for saved data; null keeps it in memory */
    bool suspend_when_inactive; /* losing focus stops frames, as the background does */

    /* Finds the functions of an OpenGL 3.3 core or OpenGL ES 3 context, which must be current in
     * every call. Frames are drawn into the framebuffer that is bound, and the host presents them.
     * With no loader, only captures are drawn, by the `sdl` back end, and no display is needed. */
    coir_gl_loader_fn *gl_loader;

    coir_read_fn *read; /* null means the disk */
    void *user;         /* for `read` */

    coir_speaker speaker; /* where sound goes; by default to the device if there is a `gl_loader` */
    int mix_rate;         /* for COIR_SPEAKER_HOST: the sample rate, from 8,000 to 96,000; 0 means 48,000 */

    bool watch; /* hot reload: assets are loaded again when their files on the disk change */

    const char *preferred_languages; /* the player's, best first, as in "pt-BR,en"; null means none */
} coir_director_desc;

/* ---- For a host ---- */

coir_director *coir_director_create(const coir_director_desc *desc);

/* Dispatches COIR_EVENT_TERMINATE if that has not happened, then destroys every node, listener, task,
 * image and voice, and writes saved data. It may be called from any callback. */
void coir_director_destroy(coir_director *director);

/* Runs one frame of `dt` seconds, or none while the game is suspended. Returns false once the game has
 * quit or a callback has destroyed the director. It also returns false, with an error, for a `dt` that is
 * negative or not a number and for a call from inside a frame. */
bool coir_director_advance(coir_director *director, double dt);

/* Whether the game is in the background, or is inactive and has `suspend_when_inactive`. */
bool coir_director_suspended(const coir_director *director);

/* What was passed to coir_director_quit, or -1 before that. */
int coir_director_status(const coir_director *director);

/* ---- The loop ---- */

/* Ends the game when this frame has finished. `status`, from 0 to 255, is the program's exit status; only
 * the first call sets it. */
bool coir_director_quit(coir_director *director, int status);

/* The player's pause. From this call on it pauses every node that is not on the UI clock. The game's
 * scheduler stops or resumes at the deadline of the timer or action that calls this, or else at its next
 * advance. Drawing continues. */
bool coir_director_set_paused(coir_director *director, bool paused);
bool coir_director_paused(const coir_director *director);

/* Stops the loop after this frame, or after the first frame if none has run. Use it for a still screen, to
 * save power. No time passes and nothing is updated, but events are still dispatched, so a listener can
 * restart it. */
bool coir_director_set_stopped(coir_director *director, bool stopped);
bool coir_director_stopped(const coir_director *director);

/* The speed of the game's scheduler, for slow motion. If a timer or an action sets it, it applies
 * from that deadline. Otherwise it applies from the next frame. */
bool coir_director_set_time_scale(coir_director *director, double scale);
double coir_director_time_scale(const coir_director *director);

/* The frame rate to aim for, from 1 to 10,000, or 0 for the display's. A host reads it. */
bool coir_director_set_fps(coir_director *director, double fps);
double coir_director_fps(const coir_director *director);

/* Whether the window should fill the screen. A host reads it. */
bool coir_director_set_fullscreen(coir_director *director, bool fullscreen);
bool coir_director_fullscreen(const coir_director *director);

/* Whether the mouse's cursor shows over the window, as it does at first. A host reads it. */
bool coir_director_set_cursor_visible(coir_director *director, bool visible);
bool coir_director_cursor_visible(const coir_director *director);

/* The number of frames that have finished, and the total delta time of all frames, paused or not. */
int64_t coir_director_frame_count(const coir_director *director);
double coir_director_time(const coir_director *director);

/* ---- What it owns. These are destroyed with it, and cannot be advanced or destroyed by hand. ---- */

coir_scheduler *coir_director_scheduler(coir_director *director);
coir_scheduler *coir_director_ui_scheduler(coir_director *director);
coir_random *coir_director_random(coir_director *director);
coir_store coir_director_store(coir_director *director);

typedef struct coir_date {
    int64_t seconds;          /* since 1970 began, in UTC */
    int utc_offset;           /* seconds that local time is ahead of that */
    int year, month, day;     /* local; months and days count from 1 */
    int hour, minute, second; /* local */
    int weekday;              /* 0 is Sunday */
} coir_date;

/* The last COIR_EVENT_DATE, plus the time since. A window keeps it within a second or so of the
 * system's. Headless, or for a host that sends none, it starts as the year 2000 begins in UTC. */
coir_date coir_director_date(const coir_director *director);

/* The languages that the player prefers, as tags such as "pt-BR" or "en". Index 0 is the best, and past the last the result
 * is null. There may be none, and are at most 16. They stay the same for the whole run, and last as long as the director.
 * A window gets them from the system, a page from the browser, and a replay from its recording. */
const char *coir_director_preferred_language(const coir_director *director, int index);

/* ---- Background, captures and stats ---- */

/* Its alpha is ignored. */
bool coir_director_set_background(coir_director *director, coir_color color);
coir_color coir_director_background(const coir_director *director);

/* Draws the game's current state into `pixels`, at the framebuffer's size, in rows from the top. `count`
 * is the length of `pixels`, and must be at least the framebuffer's width times its height. */
bool coir_director_capture(coir_director *director, coir_color *pixels, size_t count);

/* The same, into a PNG file. */
bool coir_director_screenshot(coir_director *director, const char *path);

typedef struct coir_stats {
    int nodes;              /* alive now */
    int quads, triangles;   /* in the last frame drawn, after culling */
    int batches;            /* groups of those that can be drawn together */
    int tasks;              /* updates and timers alive now, on all of its clocks */
    int draw_calls;         /* made by the last frame */
    int64_t uploaded_bytes; /* of geometry and pixels, from the end of the frame before to the end of that one */
    int64_t texture_bytes;  /* in use now, at four for a pixel */
} coir_stats;

coir_stats coir_director_stats(const coir_director *director);

#ifdef __cplusplus
}
#endif
