/* `coir monkey`: plays a game on all cores until it finds a fault, and saves a short recording of that. */
#include "command.h"
#include "monkey/report.h"
#include "monkey/shrink.h"
#include "monkey/system.h"
#include "print.h"

#include "base/memory.h"
#include "replay/blocks.h"

#include <SDL3/SDL_cpuinfo.h>
#include <SDL3/SDL_filesystem.h>
#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_time.h>
#include <SDL3/SDL_timer.h>

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_JOBS = 256,
    NAME_SIZE = 32,
    MANY_EVENTS = 16,
    SECOND_SEARCH_SECONDS = 20,
};

typedef struct monkey {
    coir_monkey_settings settings;
    const char *program, *out;
    double seconds;
    uint64_t seed, jobs;
    bool long_runs;
    coir_search *searches[MOST_JOBS];
} monkey;

void coir_monkey_print_help(void)
{
    printf("\nThe flags of `monkey`, whose PROGRAM may be a Lua game's folder or zip:\n"
           "  --seconds N        how long to look; 60 by default\n"
           "  --out FILE         where the recording goes; by default monkey.rec, or monkey-2.rec if that exists\n"
           "  --seed N           repeat an earlier search\n"
           "  --jobs N           how many copies of the game play at once; by default one for each core\n"
           "  --long             play one run for all that time, and show how the game's memory goes\n"
           "  --hang N           the seconds of CPU time after which a frame counts as a hang; 5 by default\n"
           "  --ignore TEXT      an error that contains this text is no fault; it may be repeated\n"
           "  --renderer gl|sdl  the game's back end; sdl by default\n"
           "  -- ARGUMENTS       for the game\n"
           "It exits with 0 if it finds nothing, 1 if it finds a fault, and 2 if it cannot play the game.\n");
}

/* ---- Flags ---- */

static bool is_whole(const char *text, uint64_t least, uint64_t most, uint64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return SDL_isdigit(text[0]) && errno == 0 && *end == '\0' && *value >= least && *value <= most;
}

static bool is_seconds(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return *end == '\0' && *value >= 0.1 && *value <= 1e7;
}

static bool is_flag(const char *argument, const char *name)
{
    size_t length = strlen(name);
    return strncmp(argument, name, length) == 0 && (argument[length] == '\0' || argument[length] == '=');
}

/* Null, or what is wrong with the value. */
static const char *take_flag(monkey *own, const char *flag, const char *value)
{
    coir_monkey_settings *settings = &own->settings;
    if (is_flag(flag, "--seconds")) {
        return is_seconds(value, &own->seconds) ? NULL : "--seconds takes a number from 0.1 to 1e7, not";
    }
    if (is_flag(flag, "--hang")) {
        return is_seconds(value, &settings->hang_seconds) ? NULL : "--hang takes a number from 0.1 to 1e7, not";
    }
    if (is_flag(flag, "--seed")) {
        return is_whole(value, 0, UINT64_MAX, &own->seed) ? NULL : "--seed takes a whole number below 2^64, not";
    }
    if (is_flag(flag, "--jobs")) {
        return is_whole(value, 1, MOST_JOBS, &own->jobs) ? NULL : "--jobs takes a whole number from 1 to 256, not";
    }
    if (is_flag(flag, "--renderer")) {
        settings->renderer = value;
        return strcmp(value, "gl") == 0 || strcmp(value, "sdl") == 0 ? NULL : "--renderer takes gl or sdl, not";
    }
    if (is_flag(flag, "--out")) {
        own->out = value;
        return value[0] != '\0' ? NULL : "--out takes the name of a file, not";
    }
    if (value[0] == '\0' || settings->ignored_count == COIR_MAX_IGNORED) {
        return "--ignore takes some text, up to 32 times, and cannot take";
    }
    settings->ignored[settings->ignored_count++] = value;
    return NULL;
}

static bool takes_value(const char *argument)
{
    static const char *const names[] = {"--seconds", "--seed", "--jobs", "--renderer", "--out", "--hang", "--ignore"};
    bool known = false;
    for (size_t i = 0; i < SDL_arraysize(names); i++) {
        known |= is_flag(argument, names[i]);
    }
    return known;
}

/* Returns 0, or the status of a wrong call. */
static int parse(monkey *own, int count, char **arguments)
{
    for (int i = 0; i < count; i++) {
        const char *argument = arguments[i];
        if (strcmp(argument, "--") == 0) {
            own->settings.arguments = arguments + i + 1;
            own->settings.argument_count = count - i - 1;
            break;
        }
        if (strcmp(argument, "--long") == 0) {
            own->long_runs = true;
        } else if (takes_value(argument)) {
            const char *equals = strchr(argument, '=');
            if (!equals && (i + 1 == count || strncmp(arguments[i + 1], "--", 2) == 0)) {
                return coir_wrong_call("a value is needed after", argument);
            }
            const char *value = equals ? equals + 1 : arguments[++i], *fault = take_flag(own, argument, value);
            if (fault) {
                return coir_wrong_call(fault, value);
            }
        } else if (argument[0] == '-') {
            return coir_wrong_call("monkey has no flag", argument);
        } else if (own->program) {
            return coir_wrong_call("monkey takes one program, and the game's arguments go after --. It was also given",
                                   argument);
        } else {
            own->program = argument;
        }
    }
    return own->program ? 0 : coir_wrong_call("monkey needs a program", NULL);
}

/* ---- The recording ---- */

/* Before the search, so that what it finds is not lost. Only a recording is ever replaced. */
static bool check_out(const char *path)
{
    SDL_PathInfo info;
    bool exists = SDL_GetPathInfo(path, &info);
    if (exists && info.type == SDL_PATHTYPE_OTHER) {
        return true; /* such as /dev/null */
    }
    char start[sizeof COIR_RECORDING_MAGIC] = {0};
    SDL_IOStream *file = SDL_IOFromFile(path, exists ? "r+b" : "ab");
    if (!file) {
        return coir_fail(COIR_ERROR_FILE, "%s: the recording cannot be written there (%s)", path, SDL_GetError());
    }
    size_t size = exists ? SDL_ReadIO(file, start, sizeof start - 1) : 0;
    SDL_CloseIO(file);
    if (!exists) {
        SDL_RemovePath(path);
    }
    return size == 0 || strcmp(start, COIR_RECORDING_MAGIC) == 0 ||
           coir_fail(COIR_ERROR_FILE, "%s: the file exists and is not a recording, so --out will not replace it", path);
}

static const char *name_out(const monkey *own, char name[NAME_SIZE])
{
    SDL_strlcpy(name, "monkey.rec", NAME_SIZE);
    for (int number = 2; SDL_GetPathInfo(name, NULL); number++) {
        SDL_snprintf(name, NAME_SIZE, "monkey-%d.rec", number);
    }
    return own->out ? own->out : name;
}

static bool save(const char *from, const char *to)
{
    size_t size = 0;
    uint8_t *bytes = SDL_LoadFile(from, &size);
    bool saved = bytes && SDL_SaveFile(to, bytes, size);
    SDL_free(bytes);
    return saved || coir_fail(COIR_ERROR_FILE, "%s: the recording cannot be written (%s)", to, SDL_GetError());
}

/* ---- What was found ---- */

static void print_events(const coir_plan *plan)
{
    uint32_t events = coir_plan_events(plan);
    uint64_t frames = coir_plan_frames(plan);
    printf("It takes %" PRIu32 " event%s and %" PRIu64 " frame%s%s\n", events, events == 1 ? "" : "s", frames,
           frames == 1 ? "" : "s", events > 0 ? ":" : ".");
    coir_plan_print(plan);
}

/* Shrinking only removes, so it cannot find that a scroll and a click do what forty keys did. A search with no keys can.
 * Returns that search, if it found the same fault with fewer events. */
static coir_search *search_by_pointing(const monkey *own, const coir_search *first, const coir_fault *found,
                                       coir_fault *shrunk)
{
    coir_hunt *hunt = first->hunt;
    coir_search *second = coir_search_create(hunt, (int)own->jobs, own->seed);
    if (!second) {
        return NULL;
    }
    hunt->deadline = SDL_GetTicks() + (uint64_t)(SDL_min(own->seconds, SECOND_SEARCH_SECONDS) * 1000);
    hunt->found_after = UINT64_MAX;
    hunt->long_runs = false;
    second->player.only_points = true;
    coir_search_run(second);
    coir_fault fault = second->game->fault;
    if (coir_fault_same(&fault, found) && coir_shrink(second->game, &second->player.plan, &fault) &&
        coir_plan_events(&second->player.plan) < coir_plan_events(&first->player.plan)) {
        *shrunk = fault;
        return second;
    }
    coir_search_destroy(second);
    return NULL;
}

static bool has_many_keys(const coir_plan *plan)
{
    uint32_t keys = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        keys += coir_button_of(&plan->steps[i].event) >= 0;
    }
    return coir_plan_events(plan) > MANY_EVENTS && keys > MANY_EVENTS / 2;
}

/* `shown` is whether the recording shows the fault. */
static void report_recording(const monkey *own, const coir_search *search, const coir_fault *fault, bool shown)
{
    const coir_monkey_game *game = search->game;
    const coir_plan *plan = &search->player.plan;
    coir_report_fault(fault);
    if (coir_monkey_interrupted() && !shown) {
        printf("The monkey was interrupted before it had recorded this. The same --seed finds it again.\n");
        return;
    }
    if (search->lost) {
        printf("The run is too long to shrink, so all of it is recorded.\n");
    } else {
        print_events(plan);
    }
    if (!shown) {
        printf("It does not happen every time. The recording has the input that led to it.\n");
    }

    char name[NAME_SIZE];
    const char *out = name_out(own, name);
    if (!SDL_GetPathInfo(game->recording, NULL)) {
        printf("There is no recording, because the game had not yet started.\n");
    } else if (save(game->recording, out)) {
        printf("Watch it with:\n");
        coir_report_replay_command(&own->settings, out);
    } else {
        (void)fflush(stdout);
        coir_print_message(coir_error_message());
    }
}

static void report_finding(const monkey *own, coir_search *search)
{
    coir_plan *plan = &search->player.plan;
    coir_fault found = search->game->fault, fault = found;
    bool shown = true;
    coir_search *second = NULL;
    if (!search->lost) {
        printf("Found a fault after %" PRIu32 " events. Shrinking...\n", coir_plan_events(plan));
        (void)fflush(stdout);
        shown = coir_shrink(search->game, plan, &fault);
        second = shown && has_many_keys(plan) ? search_by_pointing(own, search, &found, &fault) : NULL;
    }
    report_recording(own, second ? second : search, &fault, shown);
    coir_search_destroy(second);
}

/* That of the search which needed the least work. Null if there is none. */
static coir_search *first_finding(const monkey *own)
{
    coir_search *first = NULL;
    for (uint64_t i = 0; i < own->jobs; i++) {
        coir_search *search = own->searches[i];
        coir_fault_kind kind = search->game->fault.kind;
        if (kind != COIR_FAULT_NONE && kind != COIR_FAULT_TROUBLE &&
            (!first || coir_search_work(search) < coir_search_work(first))) {
            first = search;
        }
    }
    return first;
}

static int report(const monkey *own, double seconds)
{
    coir_search *found = first_finding(own);
    for (uint64_t i = 0; i < own->jobs && !found && !coir_monkey_interrupted(); i++) {
        const coir_fault *fault = &own->searches[i]->game->fault;
        if (fault->kind == COIR_FAULT_TROUBLE) {
            coir_print_message(fault->text);
            coir_report_fault(fault);
            return COIR_STATUS_WRONG_CALL;
        }
    }
    coir_report_play(own->searches, (int)own->jobs, seconds);
    if (found && (!coir_monkey_interrupted() || found->lost)) {
        report_finding(own, found);
        return COIR_STATUS_FAILURE;
    }
    printf(coir_monkey_interrupted() ? "The monkey was interrupted.\n" : "Nothing was found.\n");
    return coir_monkey_interrupted() ? 130 : 0;
}

/* ---- Searching ---- */

/* On Linux a game ends with the thread that started it, so the thread closes its game first. */
static int SDLCALL run_search(void *user)
{
    COIR_UNNAMED_CALLS;
    coir_search *search = user;
    coir_search_run(search);
    coir_monkey_game_close(search->game);
    return 0;
}

static int hunt(monkey *own, const coir_dictionary *dictionary)
{
    uint64_t began = SDL_GetTicks();
    coir_hunt shared = {&own->settings, dictionary, began + (uint64_t)(own->seconds * 1000), own->long_runs, UINT64_MAX};
    bool created = true;
    for (uint64_t i = 0; i < own->jobs && created; i++) {
        created = (own->searches[i] = coir_search_create(&shared, (int)i, own->seed + (i << 32))) != NULL;
    }
    int status = COIR_STATUS_WRONG_CALL;
    if (created) {
        printf("Playing %s for %g s, with --seed %" PRIu64 " --jobs %" PRIu64 ".\n", own->program, own->seconds, own->seed,
               own->jobs);
        (void)fflush(stdout);
        SDL_Thread *threads[MOST_JOBS] = {0};
        for (uint64_t i = 1; i < own->jobs; i++) {
            threads[i] = SDL_CreateThread(run_search, "coir monkey", own->searches[i]);
        }
        run_search(own->searches[0]);
        for (uint64_t i = 1; i < own->jobs; i++) {
            SDL_WaitThread(threads[i], NULL);
        }
        status = report(own, (double)(SDL_GetTicks() - began) / 1000);
    } else {
        coir_print_message(coir_error_message());
    }
    for (uint64_t i = 0; i < own->jobs; i++) {
        coir_search_destroy(own->searches[i]);
    }
    return status;
}

int coir_monkey(int count, char **arguments)
{
    SDL_Time now = 0;
    SDL_GetCurrentTime(&now);
    monkey own = {
        .settings = {.renderer = "sdl", .hang_seconds = 5}, .seconds = 60, .seed = (uint64_t)now / 1000 % 1000000000};
    int status = parse(&own, count, arguments);
    if (status != 0) {
        return status;
    }
    if (own.jobs == 0) {
        own.jobs = own.long_runs ? 1 : (uint64_t)SDL_clamp(SDL_GetNumLogicalCPUCores(), 1, MOST_JOBS);
    }

    coir_monkey_guard();
    char *folder = NULL, name[NAME_SIZE];
    coir_dictionary *dictionary = NULL;
    if (coir_program_find(&own.settings.program, own.program) && check_out(name_out(&own, name)) &&
        (dictionary = coir_alloc(sizeof *dictionary)) && (folder = coir_temporary_create())) {
        own.settings.folder = folder;
        coir_dictionary_read(dictionary, &own.settings.program);
        status = hunt(&own, dictionary);
    } else {
        coir_print_message(coir_error_message());
        status = COIR_STATUS_WRONG_CALL;
    }
    coir_temporary_remove(folder);
    coir_free(dictionary);
    coir_program_free(&own.settings.program);
    return status;
}
