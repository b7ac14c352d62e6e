/* Recording a game that is played: the public calls, and the tap that feeds the recorder. */
#include "base/memory.h"
#include "replay/recorder.h"

typedef struct recording {
    coir_tap tap;
    coir_recorder recorder;
    coir_checker checker;
} recording;

static recording *recording_of(coir_tap *tap)
{
    return COIR_CONTAINER(tap, recording, tap);
}

static void before(coir_tap *tap, coir_passage *passage)
{
    coir_recorder_before(&recording_of(tap)->recorder, passage);
}

static void after(coir_tap *tap, const coir_passage *passage)
{
    recording *own = recording_of(tap);
    coir_check check;
    bool checked = own->recorder.writer.file && coir_checker_run(&own->checker, own->recorder.director, passage, &check);
    coir_recorder_after(&own->recorder, passage, checked ? &check : NULL);
}

static void read_saved(coir_tap *tap, coir_table_key key, coir_value value)
{
    coir_recorder_add_saved(&recording_of(tap)->recorder, key, value);
}

static void take_result(coir_tap *tap, coir_result *result)
{
    coir_recorder_add_result(&recording_of(tap)->recorder, result);
}

static void release(coir_tap *tap)
{
    recording *own = recording_of(tap);
    coir_writer_free(&own->recorder.writer);
    coir_free(own);
}

static bool check_desc(const coir_record_desc *desc)
{
    if (!coir_check_given("the recording's desc", desc) || !coir_check_given("the recording's path", desc->path) ||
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

bool coir_record_start(coir_director *director, const coir_record_desc *desc)
{
    COIR_API_CALL;
    recording *own = coir_director_check_new(director) && check_desc(desc) ? coir_alloc(sizeof *own) : NULL;
    if (!own) {
        return false;
    }
    own->tap =
        (coir_tap){.before = before, .after = after, .release = release, .read_saved = read_saved, .result = take_result};
    own->checker.random = director->random.state;
    if (!coir_recorder_open(&own->recorder, director, desc, false)) {
        release(&own->tap);
        return false;
    }
    director->tap = &own->tap;
    coir_saves_observe(director);
    return coir_door_start(director, desc->id, desc->start, desc->user);
}

bool coir_record_stop(coir_director *director)
{
    COIR_API_CALL;
    if (!coir_director_given(director)) {
        return false;
    }
    if (!director->tap || director->tap->replaying) {
        return coir_fail(COIR_ERROR_STATE, "the game is not being recorded");
    }
    return coir_recorder_finish(&recording_of(director->tap)->recorder);
}
