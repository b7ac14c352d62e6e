#include "replay/monkey/agent.h"

#ifndef __EMSCRIPTEN__

#include "replay/monkey/look.h"
#include "replay/monkey/process.h"
#include "replay/records.h"
#include "resource/loader.h"

#include <SDL3/SDL_stdinc.h>
#include <SDL3/SDL_timer.h>

#include <stdlib.h>

enum {
    BUSY_PERIOD_MS = 50
};

typedef struct agent {
    coir_director *director;
    double time; /* for events */
    coir_monkey_header header;
    uint8_t request[COIR_MONKEY_MAX_MESSAGE];
    coir_monkey_view view;
} agent;

static bool attached;

static void send_error(coir_log_level level, const char *message)
{
    if (level == COIR_LOG_ERROR) {
        coir_monkey_send(COIR_MONKEY_ERROR, message, strlen(message));
    }
}

void coir_monkey_attach(void)
{
    const char *role = getenv(COIR_MONKEY_VARIABLE);
    if (role) {
        attached = coir_monkey_connect(strcmp(role, "play") == 0);
        coir_log_observer = attached ? send_error : NULL;
        coir_director_drops_files = true;
        coir_loads_use_no_threads = attached; /* or the process could not fork */
    }
}

static void play(agent *own)
{
    coir_director *director = own->director;
    coir_blob left = {own->request, own->header.size};
    coir_record_memory memory = {0};
    coir_record record;
    double dt = 0;
    Uint64 told = SDL_GetTicks();
    while (left.size > 0 && director->status < 0 && coir_record_decode(&memory, &left, &record) == COIR_DECODED) {
        if (record.kind == COIR_RECORD_STEP) {
            dt = record.dt;
        } else if (record.kind == COIR_RECORD_EVENT) {
            record.event.time = own->time;
            coir_director_send(director, &record.event);
        } else {
            own->time += dt;
            coir_director_advance(director, dt);
        }
        if (SDL_GetTicks() - told >= BUSY_PERIOD_MS) {
            told = SDL_GetTicks();
            coir_monkey_send(COIR_MONKEY_BUSY, NULL, 0);
        }
    }
}

static void send_ready(const coir_director *director, bool is_copy)
{
    coir_monkey_ready ready = {.frame_width = director->screen.frame.width, .frame_height = director->screen.frame.height};
    ready.director = (uintptr_t)director;
    coir_monkey_describe_process(&ready, !is_copy && !director->hook);
    coir_monkey_send(COIR_MONKEY_READY, &ready, sizeof ready);
}

static void answer(agent *own)
{
    coir_monkey_view *view = &own->view;
    if (own->header.kind == COIR_MONKEY_FIND_TARGETS) {
        uint32_t count = coir_monkey_find_targets(view, own->director);
        coir_monkey_send(COIR_MONKEY_TARGETS, view->targets, count * sizeof *view->targets);
        return;
    }
    play(own);
    coir_monkey_look(view, own->director, own->header.kind == COIR_MONKEY_PLAY_AND_LOOK);
    coir_monkey_send(COIR_MONKEY_STATE, &view->state,
                     offsetof(coir_monkey_state, features) + view->state.feature_count * sizeof *view->state.features);
}

bool coir_monkey_serve(coir_director *director)
{
    /* Not from coir_alloc, whose blocks the game may count. */
    agent *own = attached ? SDL_calloc(1, sizeof *own) : NULL;
    if (!own) {
        return false;
    }
    own->director = director;
    own->time = 1;
    send_ready(director, false);

    bool has_forked = false, is_copy = false;
    while (coir_monkey_receive(&own->header, own->request)) {
        if (own->header.kind == COIR_MONKEY_FORK) {
            has_forked = true;
            is_copy = coir_monkey_fork();
            if (is_copy) {
                send_ready(director, true);
            }
        } else if (has_forked && !is_copy) {
            continue; /* it was for a copy that has crashed */
        } else if (own->header.kind == COIR_MONKEY_END) {
            break;
        } else if (own->header.kind == COIR_MONKEY_DESCRIBE) {
            send_ready(director, is_copy);
        } else {
            answer(own);
        }
    }
    SDL_free(own);
    if (director->status < 0) {
        coir_director_quit(director, 0);
    }

    /* A leak check at exit takes longer than most runs. The runs that are recorded have one. */
    if (is_copy) {
        coir_director_destroy(director);
        _Exit(0);
    }
    return true;
}

#endif
