/* Recording: a tap that writes down what passes the door. */
#include "base/bits.h"
#include "base/memory.h"
#include "replay/state.h"
#include "replay/writer.h"
#include "store/store.h"

#include <coir/replay.h>

typedef struct recorder {
    coir_tap tap;
    coir_director *director;
    coir_writer writer;
    coir_checker checker;
    coir_steering steering; /* as the game left it */
    double dt;              /* of the last frame */
} recorder;

static void add(recorder *own, coir_record record)
{
    coir_writer_add(&own->writer, &record);
}

/* What differs from how the game left it was the host's doing, as when a window is closed or made fullscreen. */
static void note_steering(recorder *own)
{
    coir_steering now = coir_steering_of(own->director), was = own->steering;
    if (now.status != was.status || now.paused != was.paused || now.stopped != was.stopped ||
        now.fullscreen != was.fullscreen || now.time_scale != was.time_scale || now.fps != was.fps) {
        add(own, (coir_record){COIR_RECORD_STEERING, .steering = now});
    }
}

static void note_frame(recorder *own, const coir_passage *passage)
{
    if (coir_double_bits(passage->dt) != coir_double_bits(own->dt)) {
        own->dt = passage->dt;
        add(own, (coir_record){COIR_RECORD_STEP, .dt = passage->dt});
    }
    if (passage->loads > 0) {
        add(own, (coir_record){COIR_RECORD_LOADS, .loads = passage->loads});
    }
    add(own, (coir_record){.kind = COIR_RECORD_FRAME});
}

/* Whatever may run the game's code is in the file before it does, since that code may crash. */
static void before(coir_tap *tap, coir_passage *passage)
{
    recorder *own = COIR_CONTAINER(tap, recorder, tap);
    if (!own->writer.file) {
        return;
    }
    note_steering(own);
    switch (passage->kind) {
    case COIR_PASSAGE_START:
        break;
    case COIR_PASSAGE_EVENT:
        add(own, (coir_record){COIR_RECORD_EVENT, .event = passage->event});
        if (coir_event_kind_of(passage->event.type) != COIR_KIND_SYSTEM) {
            return; /* input waits for a frame */
        }
        break;
    case COIR_PASSAGE_FRAME:
        note_frame(own, passage);
        break;
    case COIR_PASSAGE_STAND_BY:
        add(own, (coir_record){.kind = COIR_RECORD_STAND_BY});
        break;
    case COIR_PASSAGE_END:
        coir_writer_finish(&own->writer);
        break;
    }
    coir_writer_flush(&own->writer);
}

static void after(coir_tap *tap, const coir_passage *passage)
{
    recorder *own = COIR_CONTAINER(tap, recorder, tap);
    if (!own->writer.file) {
        return;
    }
    if (own->director->destroyed) {
        coir_writer_finish(&own->writer);
        return;
    }
    own->steering = coir_steering_of(own->director);
    if (passage->kind == COIR_PASSAGE_FRAME || passage->kind == COIR_PASSAGE_STAND_BY) {
        add(own, (coir_record){COIR_RECORD_CHECK, .check = coir_checker_next(&own->checker, own->director)});
    }
}

static void release(coir_tap *tap)
{
    recorder *own = COIR_CONTAINER(tap, recorder, tap);
    coir_writer_free(&own->writer);
    coir_free(own);
}

static void note_settings(recorder *own, const coir_record_desc *desc, coir_blob saved)
{
    const coir_director *director = own->director;
    add(own, (coir_record){COIR_RECORD_GAME, .text = desc->id});
    for (int i = 1; i < desc->argc; i++) {
        add(own, (coir_record){COIR_RECORD_ARGUMENT, .text = desc->argv[i]});
    }
    add(own, (coir_record){COIR_RECORD_SEED, .seed = director->random.state});
    add(own, (coir_record){COIR_RECORD_SAVED_DATA, .saved = saved});
    if (director->suspend_when_inactive) {
        add(own, (coir_record){.kind = COIR_RECORD_SUSPENDS});
    }
    add(own, (coir_record){COIR_RECORD_EVENT, .event = {COIR_EVENT_RESIZE, .resize = director->screen.frame}});
    add(own, (coir_record){COIR_RECORD_EVENT, .event = {COIR_EVENT_DATE, .date = director->date}});
    add(own, (coir_record){COIR_RECORD_STEERING, .steering = own->steering});
    add(own, (coir_record){.kind = COIR_RECORD_START});
    coir_writer_seal(&own->writer);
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
    recorder *own = coir_director_check_new(director) && check_desc(desc) ? coir_alloc(sizeof *own) : NULL;
    if (!own) {
        return false;
    }
    own->tap = (coir_tap){.before = before, .after = after, .release = release};
    own->director = director;
    own->checker.random = director->random.state;
    own->steering = coir_steering_of(director);

    size_t size = 0;
    uint8_t *saved = coir_store_export(director->store, &size);
    if (saved && coir_writer_open(&own->writer, desc->path)) {
        note_settings(own, desc, (coir_blob){saved, size});
    }
    coir_free(saved);
    if (!own->writer.file) {
        release(&own->tap);
        return false;
    }
    director->tap = &own->tap;
    return coir_door_start(director, desc->id, desc->start, desc->user);
}

bool coir_record_stop(coir_director *director)
{
    if (!coir_director_given(director)) {
        return false;
    }
    if (!director->tap || director->tap->replaying) {
        return coir_fail(COIR_ERROR_STATE, "the game is not being recorded");
    }
    recorder *own = COIR_CONTAINER(director->tap, recorder, tap);
    if (own->writer.file && director->passages == 0) {
        note_steering(own);
    }
    coir_writer_finish(&own->writer);
    return !own->writer.failed;
}
