/* Recording a game that is played: the public calls, and the replay hook that feeds the recorder. */
#include "replay/record.h"

#include "base/memory.h"

#include <SDL3/SDL_filesystem.h>

static coir_recording *recording_of(coir_replay_hook *hook)
{
    return COIR_CONTAINER(hook, coir_recording, hook);
}

static void before(coir_replay_hook *hook, coir_host_call *host_call)
{
    coir_recorder_before(&recording_of(hook)->recorder, host_call);
}

/* A crash recording that is closed is of use only if it is whole, and the game has failed. */
static void settle(coir_recording *own, bool start_failed)
{
    own->for_crash = false;
    if (own->recorder.writer.failed || (!start_failed && own->recorder.director->status <= 0)) {
        SDL_RemovePath(own->recorder.writer.path);
    }
}

static void after(coir_replay_hook *hook, const coir_host_call *host_call)
{
    coir_recording *own = recording_of(hook);
    coir_check check;
    bool checked =
        coir_recorder_is_open(&own->recorder) && coir_checker_run(&own->checker, own->recorder.director, host_call, &check);
    coir_recorder_after(&own->recorder, host_call, checked ? &check : NULL);
    if (own->for_crash && !own->recorder.writer.file) {
        settle(own, host_call->failed);
    }
}

static void read_saved(coir_replay_hook *hook, const char *slot, coir_table_key key, coir_saved_value value)
{
    coir_recorder_add_saved(&recording_of(hook)->recorder, slot, key, value);
}

static void take_result(coir_replay_hook *hook, coir_result *result)
{
    coir_recorder_add_result(&recording_of(hook)->recorder, result);
}

static void release(coir_replay_hook *hook)
{
    coir_recording_free(recording_of(hook));
}

coir_recording *coir_recording_create(void)
{
    coir_recording *own = coir_alloc(sizeof *own);
    if (own) {
        own->hook = (coir_replay_hook){
            .before = before, .after = after, .release = release, .read_saved = read_saved, .result = take_result};
    }
    return own;
}

void coir_recording_free(coir_recording *recording)
{
    coir_writer_free(&recording->recorder.writer);
    coir_tape_free(&recording->recorder.tape);
    coir_free(recording);
}

static bool check_desc(const coir_record_desc *desc, bool taped)
{
    if (!coir_check_given("the recording's desc", desc) || !coir_check_given("the recording's path", desc->path || taped) ||
        !coir_check_given("the game's id", desc->id) || !coir_check_given("the game's `start`", desc->start) ||
        !coir_check_range("the number of arguments", desc->argc, 0, COIR_MAX_ARGUMENTS)) {
        return false;
    }
    bool given = true;
    for (int i = 1; given && i < desc->argc; i++) {
        given = coir_check_given("an argument", desc->argv && desc->argv[i]);
    }
    return given;
}

static bool attach(coir_director *director, const coir_record_desc *desc, bool for_crash, bool taped)
{
    coir_recording *own = coir_director_check_new(director) && check_desc(desc, taped) ? coir_recording_create() : NULL;
    if (!own) {
        return false;
    }
    own->recorder.taped = taped;
    own->recorder.tape_only = !desc->path;
    own->for_crash = own->recorder.writer.optional = for_crash;
    own->checker.random = director->random.state;
    if (!coir_recorder_open(&own->recorder, director, desc, false)) {
        release(&own->hook);
        return false;
    }
    director->hook = &own->hook;
    coir_saves_observe(director);
    return true;
}

bool coir_record_attach(coir_director *director, const coir_record_desc *desc, bool for_crash)
{
    return attach(director, desc, for_crash, false);
}

bool coir_record_attach_tape(coir_director *director, const coir_record_desc *desc)
{
    return attach(director, desc, false, true);
}

const coir_tape *coir_record_tape(const coir_director *director)
{
    return &recording_of(director->hook)->recorder.tape;
}

bool coir_record_start(coir_director *director, const coir_record_desc *desc)
{
    COIR_API_CALL;
    return coir_record_attach(director, desc, false) && coir_boundary_start(director, desc->id, desc->start, desc->user);
}

bool coir_record_stop(coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    if (!director->hook || director->hook->replaying) {
        return coir_fail(COIR_ERROR_STATE, "the game is not being recorded");
    }
    coir_recording *own = recording_of(director->hook);
    bool whole = coir_recorder_finish(&own->recorder);
    if (own->for_crash) {
        settle(own, false);
    }
    return whole || own->recorder.writer.optional;
}
