#include "monkey/game.h"

#include "monkey/system.h"

#include "base/hash.h"
#include "base/memory.h"
#include "replay/play.h"

#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_timer.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    POLL_MS = 25,
    GREETING_SECONDS = 5,
    START_FACTOR = 4,    /* `start` and the game's end may take that many times as long as a frame */
    MOST_JUNK = 1 << 20, /* that a program may print before it greets */
};

/* ---- Waiting. A busy machine slows a game, but changes neither its CPU time nor whether it sleeps. ---- */

typedef struct watch {
    double most; /* CPU seconds; twice as long for a process that sleeps */
    double first_cpu, last_cpu, asleep;
    bool begun;
} watch;

/* Call it after each POLL_MS of silence. Returns false, with a fault, to give up. */
static bool keep_waiting(coir_monkey_game *game, watch *own)
{
    coir_usage usage = coir_usage_of(game->process);
    own->first_cpu = own->begun ? own->first_cpu : usage.cpu_seconds;
    bool works = !own->begun || usage.cpu_seconds - own->last_cpu >= POLL_MS / 1e4;
    own->asleep = works ? 0 : own->asleep + (usage.runnable ? 0 : POLL_MS / 1e3);
    own->last_cpu = usage.cpu_seconds;
    own->begun = true;
    if (coir_monkey_interrupted()) {
        coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "interrupted");
    } else if (own->last_cpu - own->first_cpu > own->most) {
        coir_fault_set(&game->fault, COIR_FAULT_HANG, 0, "it has not returned after %g s of CPU time", own->most);
    } else if (own->asleep > 2 * own->most) {
        coir_fault_set(&game->fault, COIR_FAULT_HANG, 1, "it has been blocked for %g s", 2 * own->most);
    } else {
        return true;
    }
    return false;
}

static void close_link(coir_game_link *link)
{
    coir_process_end(link->process);
    link->process = NULL;
}

static void abandon(coir_monkey_game *game)
{
    coir_game_link *link = game->link;
    coir_kill(game->process);

    /* The kept process reaps its copy, and then says so. Otherwise the copy would be left to the system. */
    if (link != &game->fresh && game->process != link->ready.process) {
        coir_pipe_read(SDL_GetProcessOutput(link->process), link->bytes, sizeof link->bytes, 1000);
    }
    close_link(link);
    game->link = NULL;
}

/* The run's process has ended with `status`. A game may quit with any, but exit() with a failure is a crash. */
static void judge_ending(coir_monkey_game *game, int status, bool has_quit)
{
    const char *crash = coir_crash_name(status);
    coir_fault_read_output(&game->fault, game->link->output);
    if (crash) {
        coir_fault_set(&game->fault, COIR_FAULT_CRASH, coir_hash_add(game->crash_place, (uint64_t)status), "%s", crash);
    } else if (status != 0 && !has_quit) {
        coir_fault_set(&game->fault, COIR_FAULT_CRASH, (uint64_t)status, "the process exited with status %d", status);
    }
    game->link = NULL;
}

/* Its output is closed, so it is ending. */
static bool await_exit(coir_monkey_game *game, watch *own, int *status)
{
    coir_game_link *link = game->link;
    for (int waited = 1; !SDL_WaitProcess(link->process, false, status); waited++) {
        SDL_Delay(1);
        if (waited % POLL_MS == 0 && !keep_waiting(game, own)) {
            abandon(game);
            return false;
        }
    }
    close_link(link);
    return true;
}

typedef enum arrival {
    ARRIVED,
    EXITED,
    ABANDONED,
} arrival;

/* Reads until the link has `size` bytes. */
static arrival fill(coir_monkey_game *game, size_t size, watch *own, int *status)
{
    coir_game_link *link = game->link;
    if (link->start == link->end || link->start + size > sizeof link->bytes) {
        memmove(link->bytes, link->bytes + link->start, link->end - link->start);
        link->end -= link->start;
        link->start = 0;
    }
    for (bool exited = false; link->end - link->start < size;) {
        long count = coir_pipe_read(SDL_GetProcessOutput(link->process), link->bytes + link->end,
                                    sizeof link->bytes - link->end, exited ? 0 : POLL_MS);
        if (count < 0 || (count == 0 && exited)) {
            return await_exit(game, own, status) ? EXITED : ABANDONED;
        }
        exited = count == 0 && SDL_WaitProcess(link->process, false, NULL); /* a child of its own may hold the pipe */
        if (count == 0 && !exited && !keep_waiting(game, own)) {
            abandon(game);
            return ABANDONED;
        }
        link->end += (size_t)count;
    }
    return ARRIVED;
}

/* ---- Messages ---- */

static void note_error(coir_monkey_game *game, const uint8_t *bytes, size_t size)
{
    char message[COIR_MESSAGE_SIZE];
    SDL_snprintf(message, sizeof message, "%.*s", (int)size, (const char *)bytes);
    for (int i = 0; i < game->settings->ignored_count; i++) {
        if (strstr(message, game->settings->ignored[i])) {
            return;
        }
    }
    coir_fault_set_error(&game->fault, message);
}

/* Waits for an answer, which it copies to `into`. Returns its size, or -1 if the run has ended instead. */
static long receive(coir_monkey_game *game, coir_monkey_kind wanted, void *into, size_t room, double most_seconds)
{
    coir_game_link *link = game->link;
    watch own = {.most = most_seconds};
    for (unsigned errors = 0;;) {
        coir_monkey_header header = {0};
        int status = 0;
        arrival result = fill(game, sizeof header, &own, &status);
        if (result == ARRIVED) {
            memcpy(&header, link->bytes + link->start, sizeof header);
            header.size = SDL_min(header.size, COIR_MONKEY_MAX_MESSAGE);
            result = fill(game, sizeof header + header.size, &own, &status);
        }
        if (result != ARRIVED) {
            if (result == EXITED) {
                judge_ending(game, status, game->state.over);
            }
            return -1;
        }

        const uint8_t *content = link->bytes + link->start + sizeof header;
        link->start += sizeof header + header.size;
        if (header.kind == COIR_MONKEY_ERROR) {
            note_error(game, content, header.size);
            if (++errors % 256 != 0 || keep_waiting(game, &own)) {
                continue;
            }
            abandon(game); /* it logs errors for ever */
            return -1;
        }
        game->longest_silence = SDL_max(game->longest_silence, own.last_cpu - own.first_cpu);
        own = (watch){.most = most_seconds};
        if (header.kind == COIR_MONKEY_CRASHED) {
            memcpy(&game->crash_place, content, sizeof game->crash_place);
        } else if (header.kind == COIR_MONKEY_EXITED) {
            memcpy(&status, content, sizeof status);
            judge_ending(game, status, false);
            return -1;
        } else if (header.kind == (uint32_t)wanted && header.size <= room) {
            memcpy(into, content, header.size);
            return (long)header.size;
        } else if (header.kind != COIR_MONKEY_BUSY) {
            coir_fault_set(&game->fault, COIR_FAULT_CRASH, 0, "the game has written over its link to the monkey");
            abandon(game);
            return -1;
        }
    }
}

/* The content is in place after the room for a header. A failure shows when the answer is awaited. */
static void send(coir_monkey_game *game, coir_monkey_kind kind, size_t size)
{
    coir_monkey_header header = {(uint32_t)kind, (uint32_t)size};
    memcpy(game->request, &header, sizeof header);
    SDL_WriteIO(SDL_GetProcessInput(game->link->process), game->request, sizeof header + size);
}

/* ---- Starting ---- */

static bool add_option(SDL_Environment *environment, const char *name, const char *option)
{
    const char *given = SDL_GetEnvironmentVariable(environment, name);
    char *options = NULL;
    bool added = SDL_asprintf(&options, "%s:%s", given ? given : "", option) > 0 &&
                 SDL_SetEnvironmentVariable(environment, name, options, true);
    SDL_free(options);
    return added;
}

static bool start_process(coir_monkey_game *game, coir_game_link *link, const char *role, const char *const *flags)
{
    const coir_monkey_settings *settings = game->settings;
    const char **words = coir_alloc(((size_t)settings->argument_count + 16) * sizeof *words);
    SDL_Environment *environment = SDL_CreateEnvironment(true);
    if (words && environment && SDL_SetEnvironmentVariable(environment, COIR_MONKEY_VARIABLE, role, true) &&
        SDL_SetEnvironmentVariable(environment, "XDG_DATA_HOME", game->data, true) &&
        (game->symbolize || add_option(environment, "ASAN_OPTIONS", "symbolize=0"))) {
        int count = 0;
        words[count++] = "--headless";
        words[count++] = "--renderer";
        words[count++] = settings->renderer;
        while (*flags) {
            words[count++] = *flags++;
        }
        for (int i = 0; i < settings->argument_count; i++) {
            words[count++] = settings->arguments[i];
        }
        link->process = coir_program_start(&settings->program, &(coir_start_desc){words, link->output, true, environment});
    } else {
        coir_fail(COIR_ERROR_MEMORY, "out of memory to start the game");
    }
    SDL_DestroyEnvironment(environment);
    coir_free((void *)words);
    if (!link->process) {
        coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "%s", coir_error_message());
        return false;
    }
    link->start = link->end = 0;
    game->link = link;
    game->process = SDL_GetNumberProperty(SDL_GetProcessProperties(link->process), SDL_PROP_PROCESS_PID_NUMBER, 0);
    return true;
}

static bool await_greeting(coir_monkey_game *game)
{
    coir_game_link *link = game->link;
    const size_t size = strlen(COIR_MONKEY_GREETING);
    watch own = {.most = SDL_max(game->hang_seconds, GREETING_SECONDS)};
    int status = 0, version = 0;
    for (int junk = 0; !version && junk < MOST_JUNK && fill(game, size + 1, &own, &status) == ARRIVED; junk++) {
        version = memcmp(link->bytes + link->start, COIR_MONKEY_GREETING, size) == 0 ? link->bytes[link->start + size] : 0;
        link->start += version ? size + 1 : 1;
    }
    if (version == COIR_MONKEY_VERSION) {
        return true;
    }
    close_link(link);
    game->link = NULL;
    coir_fault_read_output(&game->fault, link->output);
    game->fault.kind = COIR_FAULT_NONE;
    coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "%s: %s", game->settings->program.path,
                   version ? "the game was built with another version of Coir than this command"
                           : "it did not answer as a Coir game does. The monkey plays a game that has coir_main or calls "
                             "coir_app_run, and was built with this version of Coir");
    return false;
}

static bool await_ready(coir_monkey_game *game, coir_monkey_ready *ready)
{
    bool came = receive(game, COIR_MONKEY_READY, ready, sizeof *ready, START_FACTOR * game->hang_seconds) >= 0;
    game->process = came ? ready->process : game->process;
    return came;
}

static bool start_game(coir_monkey_game *game, coir_game_link *link, uint64_t seed)
{
    bool recorded = link == &game->fresh;
    char number[32];
    SDL_ulltoa(seed, number, 10);
    const char *flags[] = {"--seed", number, recorded ? "--record" : NULL, game->recording, NULL};
    close_link(link);
    if (recorded) {
        SDL_RemovePath(game->recording); /* or a crash in `start` would leave the last one */
    }
    if (!start_process(game, link, "play", flags) || !await_greeting(game)) {
        return false;
    }
    coir_pipe_make_blocking(SDL_GetProcessInput(link->process));
    link->seed = seed;
    if (!await_ready(game, &link->ready)) {
        coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "%s: the game ended before its first frame",
                       game->settings->program.path);
        return false;
    }

    /* An error in `start` is to be found again by the next run. */
    link->ready.can_fork = link->ready.can_fork && game->fault.kind == COIR_FAULT_NONE;
    return true;
}

static void clear_fault(coir_monkey_game *game)
{
    game->fault.kind = COIR_FAULT_NONE;
    game->fault.frame = game->crash_place = 0;
    game->fault.output[0] = '\0';
    memset(&game->state, 0, offsetof(coir_monkey_state, features));
}

bool coir_plan_waits_for_loading(const coir_plan *plan)
{
    const coir_step *first = plan->steps;
    return plan->count > 0 && first->event.type == COIR_EVENT_NONE && first->dt == COIR_USUAL_DT &&
           first->frames >= COIR_LOADING_FRAMES;
}

static bool play_loading_frames(coir_monkey_game *game)
{
    coir_step wait = {.dt = COIR_USUAL_DT, .frames = COIR_LOADING_FRAMES};
    bool played = coir_monkey_game_play(game, &(coir_plan){.steps = &wait, .count = 1}, 0, false);
    if (played) {
        send(game, COIR_MONKEY_DESCRIBE, 0);
    }
    return played && await_ready(game, &game->loaded.ready);
}

bool coir_monkey_game_begin(coir_monkey_game *game, const coir_plan *plan, bool recorded)
{
    clear_fault(game);
    game->runs++;
    game->head_start = 0;
    coir_game_link *link = game->loads && coir_plan_waits_for_loading(plan) ? &game->loaded : &game->kept;
    link = recorded ? &game->fresh : link;
    if (link->process && link->seed == plan->seed) {
        game->link = link;
        game->process = link->ready.process;
        SDL_SaveFile(link->output, "", 0);
    } else if (!start_game(game, link, plan->seed) || (link == &game->loaded && !play_loading_frames(game))) {
        return false;
    }
    game->head_start = link == &game->loaded ? COIR_LOADING_FRAMES : 0;
    game->state.frames = game->head_start;
    if (link->ready.can_fork) {
        send(game, COIR_MONKEY_FORK, 0);
        if (!await_ready(game, &(coir_monkey_ready){0})) {
            coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "the system refused to start another process");
        }
    }
    return game->fault.kind == COIR_FAULT_NONE;
}

/* ---- Playing ---- */

static bool goes_on(const coir_monkey_game *game)
{
    return game->link && game->fault.kind == COIR_FAULT_NONE && !game->state.over;
}

typedef struct batch {
    coir_record_memory memory;
    size_t size;
    double dt;
} batch;

static bool flush(coir_monkey_game *game, batch *own, bool look)
{
    int64_t before = game->state.frames;
    send(game, look ? COIR_MONKEY_PLAY_AND_LOOK : COIR_MONKEY_PLAY, own->size);
    *own = (batch){0};
    receive(game, COIR_MONKEY_STATE, &game->state, sizeof game->state, game->hang_seconds);
    game->loads |= game->runs == 1 && game->state.loads;
    game->frames += (uint64_t)(game->state.frames - before);
    return goes_on(game);
}

static void put(coir_monkey_game *game, batch *own, const coir_record *record)
{
    own->size += coir_record_encode(&own->memory, record, game->request + sizeof(coir_monkey_header) + own->size);
}

/* A batch is short, so that a run stops soon after an error. */
static bool make_room(coir_monkey_game *game, batch *own)
{
    return own->size < 4096 || flush(game, own, false);
}

bool coir_monkey_game_play(coir_monkey_game *game, const coir_plan *plan, uint32_t first, bool look)
{
    if (plan->failed) {
        coir_fault_set(&game->fault, COIR_FAULT_TROUBLE, 0, "out of memory for the monkey's input");
    }
    batch own = {0};
    for (uint32_t i = first; i < plan->count && goes_on(game) && make_room(game, &own); i++) {
        const coir_step *step = &plan->steps[i];
        if (step->event.type != COIR_EVENT_NONE) {
            put(game, &own, &(coir_record){COIR_RECORD_EVENT, .event = step->event});
            game->events++;
        }
        uint32_t frame = game->head_start;
        for (game->head_start = 0; frame < step->frames && make_room(game, &own); frame++) {
            if (own.dt != step->dt) {
                put(game, &own, &(coir_record){COIR_RECORD_STEP, .dt = own.dt = step->dt});
            }
            put(game, &own, &(coir_record){.kind = COIR_RECORD_FRAME});
            game->seconds += step->dt;
        }
    }
    return goes_on(game) && flush(game, &own, look);
}

bool coir_monkey_game_find_targets(coir_monkey_game *game)
{
    long size = -1;
    if (goes_on(game)) {
        send(game, COIR_MONKEY_FIND_TARGETS, 0);
        size = receive(game, COIR_MONKEY_TARGETS, game->targets, sizeof game->targets, game->hang_seconds);
    }
    game->target_count = size > 0 ? (uint32_t)((size_t)size / sizeof *game->targets) : 0;
    return goes_on(game);
}

void coir_monkey_game_end(coir_monkey_game *game)
{
    if (game->link) {
        send(game, COIR_MONKEY_END, 0);
        receive(game, COIR_MONKEY_END, game->request, 0, START_FACTOR * game->hang_seconds);
    }
}

void coir_monkey_game_run(coir_monkey_game *game, const coir_plan *plan, bool recorded)
{
    if (coir_monkey_game_begin(game, plan, recorded)) {
        coir_monkey_game_play(game, plan, 0, false);
    }
    coir_monkey_game_end(game);
}

/* ---- Replaying ---- */

static void find_divergence(coir_fault *fault, int status)
{
    static const char words[] = "the replay diverged at frame ";
    const char *message = strstr(fault->output, words);
    if (message) {
        coir_fault_set(fault, COIR_FAULT_DIVERGED, 0, "%.*s", (int)strcspn(message, "\r\n"), message);
        fault->frame = strtoull(message + strlen(words), NULL, 10);
    } else if (status == COIR_STATUS_DIVERGED) {
        coir_fault_set(fault, COIR_FAULT_DIVERGED, 0, "the replay diverged"); /* the game has a log hook of its own */
    }
}

void coir_monkey_game_replay(coir_monkey_game *game, const char *path, double most_cpu_seconds)
{
    bool has_quit = game->state.over;
    clear_fault(game);
    game->state.over = has_quit;
    game->replays++;
    if (!start_process(game, &game->fresh, "check", (const char *[]){"--replay", path, NULL})) {
        return;
    }
    watch own = {.most = most_cpu_seconds};
    int status = 0;
    arrival result = ARRIVED;
    while (result == ARRIVED) {
        game->fresh.start = game->fresh.end;
        result = fill(game, COIR_MONKEY_MAX_MESSAGE, &own, &status);
        if (result == ARRIVED && !keep_waiting(game, &own)) {
            abandon(game);
            result = ABANDONED;
        }
    }
    if (result == EXITED) {
        judge_ending(game, status, true);
        find_divergence(&game->fault, has_quit ? 0 : status);
    }
}

/* ---- Life ---- */

coir_monkey_game *coir_monkey_game_create(const coir_monkey_settings *settings, int number)
{
    coir_monkey_game *game = coir_alloc(sizeof *game);
    if (!game) {
        return NULL;
    }
    game->settings = settings;
    game->hang_seconds = settings->hang_seconds;
    if (SDL_asprintf(&game->recording, "%s/%d.rec", settings->folder, number) < 0 ||
        SDL_asprintf(&game->data, "%s/%d-data", settings->folder, number) < 0 ||
        SDL_asprintf(&game->kept.output, "%s/%d-kept.txt", settings->folder, number) < 0 ||
        SDL_asprintf(&game->loaded.output, "%s/%d-loaded.txt", settings->folder, number) < 0 ||
        SDL_asprintf(&game->fresh.output, "%s/%d-fresh.txt", settings->folder, number) < 0) {
        coir_fail(COIR_ERROR_MEMORY, "out of memory for a path");
        coir_monkey_game_destroy(game);
        return NULL;
    }
    return game;
}

void coir_monkey_game_close(coir_monkey_game *game)
{
    close_link(&game->kept);
    close_link(&game->loaded);
    close_link(&game->fresh);
}

void coir_monkey_game_destroy(coir_monkey_game *game)
{
    if (game) {
        coir_monkey_game_close(game);
        SDL_free(game->recording);
        SDL_free(game->data);
        SDL_free(game->kept.output);
        SDL_free(game->loaded.output);
        SDL_free(game->fresh.output);
        coir_free(game);
    }
}
