/* The director's parts, shared by the files that make it up and by the app that drives it. */
#pragma once

#include "audio/audio.h"
#include "base/check.h"
#include "director/profile.h"
#include "director/replay_hook.h"
#include "director/saves.h"
#include "event/input.h"
#include "io/disk.h"
#include "resource/hot_reload.h"
#include "scene/render_walk.h"

#include <coir/director.h>
#include <coir/scene.h>

enum {
    COIR_DEFAULT_WIDTH = 960,
    COIR_DEFAULT_HEIGHT = 540,
};

typedef enum coir_change {
    COIR_CHANGE_PUSH,
    COIR_CHANGE_REPLACE,
    COIR_CHANGE_POP,
    COIR_CHANGE_POP_TO_ROOT,
} coir_change;

typedef struct coir_request {
    coir_change change;
    coir_node scene;
    coir_transition_desc transition;
    int64_t ticks; /* how long that takes; 0 for none */

    coir_node sprites[2]; /* for the transition's callback: those of the old scene and the new */
    coir_node root;       /* of their tree, which calls the transition's cleanup when it is destroyed */
} coir_request;

typedef struct coir_scenes {
    coir_node *stack;
    coir_request *requests;
    uint32_t depth, stack_capacity, request_count, request_capacity;
    coir_node shown;
    bool popped_last;
    bool applying;

    /* On the UI clock, for a request from a timer and for the end of a transition. */
    coir_alarm_listener listener;
    coir_task alarm;

    /* The transition under way, if `request.ticks` is not 0. */
    coir_request request;
    coir_node leaving;
    int64_t began;
    coir_image images[2]; /* what the old scene and the new are drawn into, if the transition needs that */
} coir_scenes;

typedef struct coir_screen {
    int width, height; /* the design size */
    coir_fit fit;
    coir_resize_event frame;

    coir_view view;           /* these three follow from those above */
    coir_transform to_pixels; /* from the world to the frame */
    coir_rect viewport;       /* the frame without its bars */

    coir_color background;
    int samples;
    bool draws;                      /* false if only captures are drawn */
    bool outdated;                   /* the draw list no longer shows the game, or does not fit the window */
    int output_width, output_height; /* of the window, if that is not the frame's size */
} coir_screen;

enum {
    COIR_MAX_PREFERRED_LANGUAGES = 16,
    COIR_LANGUAGE_TAG_SIZE = 36, /* with its zero; the length that BCP 47 asks every program to take */
    COIR_LANGUAGE_LIST_SIZE = COIR_MAX_PREFERRED_LANGUAGES * COIR_LANGUAGE_TAG_SIZE + 1,
};

typedef struct coir_locale {
    char languages[COIR_MAX_PREFERRED_LANGUAGES][COIR_LANGUAGE_TAG_SIZE];
    int count;
} coir_locale;

struct coir_director {
    coir_context context;
    coir_lifetime lifetime;
    coir_scheduler *frames; /* the sum of the frames' delta times, which the next two follow */
    coir_scheduler *game, *ui;
    coir_store store; /* the main one of `saves` */
    coir_saves saves;
    coir_random random;
    coir_files files;
    coir_cache cache;
    coir_graphics graphics;
    coir_audio audio;
    coir_stage stage;
    coir_render_walk walk;
    coir_input input;
    coir_scenes scenes;
    coir_screen screen;
    coir_profile profile;
    coir_watcher *watcher; /* null unless files are watched */

    int64_t frame_count;
    double fps;
    int status;
    bool fullscreen, stopped, cursor_hidden;
    bool in_frame, destroyed;
    bool unsaved; /* it was destroyed, and its last save failed */

    bool inactive, in_background, terminated;
    bool suspend_when_inactive;
    coir_event *deferred; /* lifecycle events that wait for the frame to end */
    uint32_t deferred_count, deferred_capacity;

    coir_replay_hook *hook; /* null unless the game is recorded or replayed */
    uint32_t host_calls;    /* through the input boundary, that are under way */

    coir_date_event date; /* as it was at `date_ticks` on the UI clock */
    int64_t date_ticks;
    coir_locale locale;
};

/* Under the monkey, the screenshots and traces that a game asks for succeed, and are written nowhere. */
extern bool coir_director_drops_files;

static inline bool coir_director_given(const coir_director *director)
{
    return coir_check_given("the director", director);
}

/* For a call that needs the schedulers, which end before the last cleanup has run. */
static inline bool coir_director_usable(const coir_director *director)
{
    return coir_director_given(director) &&
           (!director->destroyed || coir_fail(COIR_ERROR_STATE, "the director is being destroyed"));
}

/* As coir_director_create, on a back end that it owns from this call on, even if it fails. A null
 * one passes through as a failure. Unless it `draws`, only captures are drawn. */
coir_director *coir_director_open(const coir_director_desc *desc, coir_backend *backend, bool draws);

/* ---- scenes.c ---- */

bool coir_scenes_open(coir_director *director);

/* Step 4 of a frame, and what comes before the first. The caller has pinned the lifetime. */
void coir_scenes_apply(coir_director *director);

/* From 0 to 1, during a transition. */
float coir_scenes_progress(const coir_director *director);

/* ---- view.c ---- */

bool coir_view_check(int width, int height, coir_fit fit);
bool coir_view_check_frame(const coir_resize_event *frame);

/* After a change to the design or the frame. */
void coir_view_update(coir_director *director);

/* ---- compose.c ---- */

/* Step 5 of a frame or, outside one, draws the same frame again. */
void coir_compose_frame(coir_director *director);

/* ---- boundary.c ---- */

/* Applies the events that waited for the frame to end. The caller has pinned the lifetime. */
void coir_boundary_catch_up(coir_director *director);

/* Does so once, however often it is called. */
void coir_boundary_terminate(coir_director *director);

/* ---- locale.c ---- */

/* Adds the languages of a list such as "pt_BR.UTF-8, en", which may be null. It skips what is not a language's tag. */
void coir_locale_add(coir_locale *locale, const char *list);

/* As the game starts: records its languages or, in a replay, takes the recorded ones. */
void coir_locale_exchange(coir_director *director);

/* ---- reset.c ---- */

/* Forgets all that was in the old graphics context, and sets up the new one. */
void coir_director_reset_graphics(coir_director *director);
