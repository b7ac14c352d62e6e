/* The entry point, for a game that leaves the window and the loop to Coir.
 *
 * Link with coir::main (or coir-main), and define coir_main in place of main. Every such game
 * takes the same flags; run it with --help. */
#pragma once

#include <coir/director.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum coir_renderer {
    COIR_RENDERER_DEFAULT, /* `gl` where there is OpenGL, or else `sdl` */
    COIR_RENDERER_GL,
    COIR_RENDERER_SDL,
} coir_renderer;

/* Builds the first scene and pushes it. Returning false ends the program with status 1. */
typedef bool coir_start_fn(coir_director *director, void *user);

/* The strings must stay valid until the program ends. A flag overrides the field of the same meaning.
 *
 * The window is the design size times the display's scale, and smaller if that would not fit the display. */
typedef struct coir_app_desc {
    const char *title;
    const char *id;    /* such as "org.example.game", for saved data; null means the title, or else the program's name */
    int width, height; /* the design size in points; 0 means 960 x 540 */
    coir_start_fn *start;
    void *user;
    coir_call_fn *cleanup; /* called last, after the director is destroyed */

    coir_fit fit;
    coir_color background; /* behind the scene; its alpha is ignored, so zero is black */
    coir_filter filter;    /* the default for new images */
    double fps;            /* 0 means the display's rate */
    coir_renderer renderer;

    int frame_width, frame_height; /* the framebuffer's size; 0 follows the display's scale */
    float zoom;                    /* scales the window and not the framebuffer, to preview a large screen */
    int samples;                   /* multisampling on `gl`, such as 4 */
    bool fullscreen;
    bool resizable;
    bool high_density;          /* has no effect: a window always uses every pixel of a dense screen */
    bool suspend_when_inactive; /* no frames run without the focus; always true on phones */

    /* As in "pt-BR,en", in place of the player's. Null means the system's in a window, and none in a headless run. */
    const char *preferred_languages;

    /* Records every run in a window, and keeps the recording if the run crashes. See coir_crash_recording. */
    bool record_crashes;
} coir_app_desc;

/* The game defines this. It gets the arguments that are not Coir's own flags. */
coir_app_desc coir_main(int argc, char **argv);

/* As coir_main, but it fills in the zeroed `desc`, since a callback in another language may not be able to return a struct. */
typedef void coir_main_fn(int argc, char **argv, coir_app_desc *desc);

/* All that the `main` of coir::main does, with a `describe` that calls coir_main. Call it yourself from a `main` of your own, or from
 * another language. It reads Coir's flags, runs the game to its end and returns the exit status. A process may call it once. */
int coir_app_run(int argc, char **argv, coir_main_fn *describe);

/* The same without the inspector, --dump, the timeline of a replay, and edit and continue. The `main` of coir::main-shipped calls it. */
int coir_app_run_shipped(int argc, char **argv, coir_main_fn *describe);

/* ---- For a game with scripts ---- */

/* Makes a file count as part of the program. Under --watch the game then starts again when the file changes, appears or is
 * removed, as it does after a rebuild. Otherwise this does nothing. `path` is a path on the disk, and not an asset's name.
 * Call it before you read the file, from the main thread. */
bool coir_app_watch_file(const char *path);

/* For an error that the game cannot go on from, such as one in a script. It logs `message`, and quits with status 1. A
 * window stays, and shows the first 8 KB of the message until it is closed. Under --watch the next edit continues from this
 * moment. `start` may call it too. */
bool coir_app_fail(coir_director *director, const char *message);

typedef enum coir_script_state {
    COIR_SCRIPT_RUNNING,
    COIR_SCRIPT_SLOW,        /* it has run for 3 s in one frame, so log where it is. This comes once */
    COIR_SCRIPT_INTERRUPTED, /* stop it with coir_app_fail: 2 s ago the player asked to quit, or --watch saw an edit */
} coir_script_state;

/* Finds an endless loop. Call it now and then from a script's loops, on the main thread; it costs one reading of the clock.
 * The result depends on real time, so keep it from the script. Outside an app it is always COIR_SCRIPT_RUNNING. */
coir_script_state coir_app_check_script(const coir_director *director);

/* These keep a failure from being logged twice, by Coir and then as a script's error. While errors are held, the main thread's
 * latest one is logged only at the next report, or when holding ends. The log hook then gets no code with it.
 * coir_app_drop_error forgets it. Outside an app they do nothing. */
void coir_app_hold_errors(bool holds);
void coir_app_drop_error(void);

#ifdef __cplusplus
}
#endif
