/* The app's calls into the inspector, --dump and --checks. They go through a table, so that a shipped game links none of that
 * code. Without the table each does nothing, and returns zero. */
#pragma once

#include <coir/replay.h>

#include <SDL3/SDL.h>

/* What the person has asked of the loop or of the replay viewer. */
typedef enum coir_inspection_request {
    COIR_INSPECTION_NONE,
    COIR_INSPECTION_PAUSE, /* or play, if it is paused */
    COIR_INSPECTION_STEP,  /* pause, and run one frame */
} coir_inspection_request;

typedef struct coir_inspection_calls {
    void (*start)(coir_director *director, SDL_Window *window, bool open);
    bool (*handle)(const SDL_Event *event);
    coir_inspection_request (*take_request)(void);
    void (*draw)(bool paused, int bottom);
    bool (*is_open)(void);
    uint64_t (*state)(void);
    void (*restore)(uint64_t state);
    bool (*dump)(coir_director *director, const char *path);
    bool (*write_check)(const coir_replay *replay, const coir_director *director, const char *request);
} coir_inspection_calls;

/* Links all of it into the program, with the timeline of a replay. coir_app_run calls this, and coir_app_run_shipped does not. */
void coir_inspection_add(void);

void coir_inspection_use(const coir_inspection_calls *calls);
bool coir_inspection_present(void);

/* In a window, once there is a director. Call it again for another director. */
void coir_inspection_start(coir_director *director, SDL_Window *window, bool open);

/* Every event comes here first. True means that the inspector took it: it must go no further, and the window needs to be
 * redrawn. */
bool coir_inspection_handle(const SDL_Event *event);

/* After each event that it took. */
coir_inspection_request coir_inspection_take_request(void);

/* Over the finished frame, just before the window is presented. It keeps clear of the `bottom` rows of pixels. */
void coir_inspection_draw(bool paused, int bottom);

bool coir_inspection_is_open(void);

/* Whether it is open, and what is selected, for a process that takes this one's place. It is 0 while it is closed. */
uint64_t coir_inspection_state(void);
void coir_inspection_restore(uint64_t state);

/* For --dump. Fails with an error. */
bool coir_inspection_dump(coir_director *director, const char *path);

/* For --checks, after each step of a headless replay. `request` is the flag's value. Returns whether to go on. */
bool coir_inspection_write_check(const coir_replay *replay, const coir_director *director, const char *request);
