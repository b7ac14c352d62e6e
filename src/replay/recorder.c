#include "replay/recorder.h"

#include "base/bits.h"

#include <SDL3/SDL_stdinc.h>

static void add(coir_recorder *recorder, coir_record record)
{
    coir_writer_add(&recorder->writer, &record);
    if (recorder->taped) {
        coir_tape_add(&recorder->tape, &record);
    }
}

/* What differs from how the game left it was changed by the host, as when a window is closed or made fullscreen. */
static void note_loop_control(coir_recorder *recorder)
{
    coir_loop_control now = coir_loop_control_of(recorder->director), was = recorder->loop_control;
    if (now.status != was.status || now.paused != was.paused || now.stopped != was.stopped ||
        now.fullscreen != was.fullscreen || now.time_scale != was.time_scale || now.fps != was.fps) {
        add(recorder, (coir_record){COIR_RECORD_LOOP_CONTROL, .loop_control = now});
    }
}

static void note_slot(coir_recorder *recorder, const char *slot)
{
    if (strcmp(slot, recorder->slot) != 0) {
        SDL_strlcpy(recorder->slot, slot, sizeof recorder->slot);
        add(recorder, (coir_record){COIR_RECORD_SAVED_SLOT, .text = recorder->slot});
    }
}

static void note_frame(coir_recorder *recorder, const coir_host_call *host_call)
{
    if (coir_double_bits(host_call->dt) != coir_double_bits(recorder->dt)) {
        recorder->dt = host_call->dt;
        add(recorder, (coir_record){COIR_RECORD_STEP, .dt = host_call->dt});
    }
    if (host_call->loads > 0) {
        add(recorder, (coir_record){COIR_RECORD_LOADS, .loads = host_call->loads});
    }
    add(recorder, (coir_record){.kind = COIR_RECORD_FRAME});
}

/* Whatever may run the game's code is in the file before it does, since that code may crash. */
void coir_recorder_before(coir_recorder *recorder, const coir_host_call *host_call)
{
    if (!coir_recorder_is_open(recorder)) {
        return;
    }
    note_loop_control(recorder);
    switch (host_call->kind) {
    case COIR_HOST_CALL_START:
    case COIR_HOST_CALL_END:
        break;
    case COIR_HOST_CALL_EVENT:
        if (coir_is_save_event(host_call->event.type)) {
            note_slot(recorder, host_call->event.save.slot ? host_call->event.save.slot : "");
        }
        add(recorder, (coir_record){COIR_RECORD_EVENT, .event = host_call->event});
        if (coir_event_kind_of(host_call->event.type) != COIR_KIND_SYSTEM) {
            return; /* input waits for a frame */
        }
        break;
    case COIR_HOST_CALL_FRAME:
        note_frame(recorder, host_call);
        break;
    case COIR_HOST_CALL_IDLE:
        add(recorder, (coir_record){.kind = COIR_RECORD_IDLE});
        break;
    }
    coir_writer_flush(&recorder->writer);
}

void coir_recorder_after(coir_recorder *recorder, const coir_host_call *host_call, const coir_check *check)
{
    if (host_call->kind == COIR_HOST_CALL_START && !host_call->failed) {
        coir_writer_begin(&recorder->writer);
    }
    if (recorder->director->destroyed || host_call->failed) {
        coir_writer_finish(&recorder->writer);
        return;
    }
    recorder->loop_control = coir_loop_control_of(recorder->director);
    if (check) {
        add(recorder, (coir_record){COIR_RECORD_CHECK, .check = *check});
    }
}

/* These two are in the file before the game acts on them, since it may then crash. */
void coir_recorder_add_saved(coir_recorder *recorder, const char *slot, coir_table_key key, coir_saved_value value)
{
    coir_record_kind kind = value.type == COIR_SAVED_REMOVED ? COIR_RECORD_SAVED_OUTDATED : COIR_RECORD_SAVED_VALUE;
    note_slot(recorder, slot);
    add(recorder, (coir_record){kind, .entry = {key, value}});
    coir_writer_flush(&recorder->writer);
}

void coir_recorder_add_result(coir_recorder *recorder, const coir_result *result)
{
    if (result->size > 0 && !(recorder->tape_only && result->kind == COIR_RESULT_PIXELS)) {
        add(recorder, (coir_record){COIR_RECORD_RESULT, .result = *result});
        coir_writer_flush(&recorder->writer);
    }
}

bool coir_recorder_open(coir_recorder *recorder, coir_director *director, const coir_record_desc *desc,
                        bool separate_clocks)
{
    recorder->director = director;
    recorder->loop_control = coir_loop_control_of(director);
    if (desc->path && !coir_writer_open(&recorder->writer, desc->path)) {
        return false;
    }
    add(recorder, (coir_record){COIR_RECORD_GAME, .text = desc->id});
    for (int i = 1; i < desc->argc; i++) {
        add(recorder, (coir_record){COIR_RECORD_ARGUMENT, .text = desc->argv[i]});
    }
    add(recorder, (coir_record){COIR_RECORD_SEED, .seed = director->random.state});
    if (director->suspend_when_inactive) {
        add(recorder, (coir_record){.kind = COIR_RECORD_SUSPENDS});
    }
    if (separate_clocks) {
        add(recorder, (coir_record){.kind = COIR_RECORD_SEPARATE_CLOCKS});
    }
    const coir_screen *screen = &director->screen;
    add(recorder, (coir_record){COIR_RECORD_DESIGN, .design = {screen->width, screen->height, screen->fit,
                                                               director->graphics.filter, screen->background}});
    add(recorder, (coir_record){COIR_RECORD_EVENT, .event = {COIR_EVENT_RESIZE, .resize = director->screen.frame}});
    add(recorder, (coir_record){COIR_RECORD_EVENT, .event = {COIR_EVENT_DATE, .date = director->date}});
    for (int key = 0; key <= COIR_KEY_LAST; key++) {
        coir_key_event known = {.code = (coir_key)key, .character = director->input.layout[key]};
        if (known.character != 0) {
            add(recorder, (coir_record){COIR_RECORD_EVENT, .event = {COIR_EVENT_KEY_LAYOUT, .key = known}});
        }
    }
    add(recorder, (coir_record){COIR_RECORD_LOOP_CONTROL, .loop_control = recorder->loop_control});
    add(recorder, (coir_record){.kind = COIR_RECORD_START});

    /* An earlier recording stays until the game has started. With none to lose, a crash in `start` is recorded too. */
    if (!recorder->writer.replaces) {
        coir_writer_begin(&recorder->writer);
    }
    return !recorder->writer.failed;
}

bool coir_recorder_save(coir_recorder *recorder, const char *path)
{
    coir_writer *writer = &recorder->writer;
    if (recorder->tape.full) {
        writer->failed = true;
        return coir_fail(COIR_ERROR_LIMIT, "%s: the recording cannot be written (it did not fit in memory)", path);
    }
    if (!coir_writer_open(writer, path)) {
        writer->failed = true;
        return false;
    }
    coir_record_memory memory = {0};
    coir_record record;
    for (coir_blob left = coir_tape_blob(&recorder->tape);
         left.size > 0 && coir_record_decode(&memory, &left, &record) == COIR_DECODED;) {
        coir_writer_add(writer, &record);
        if (record.kind == COIR_RECORD_START) {
            coir_writer_begin(writer);
        }
    }
    coir_writer_flush(writer);
    return !writer->failed;
}

bool coir_recorder_finish(coir_recorder *recorder)
{
    if (recorder->writer.file && recorder->director->host_calls == 0) {
        note_loop_control(recorder);
    }
    coir_writer_begin(&recorder->writer);
    coir_writer_finish(&recorder->writer);
    return !recorder->writer.failed;
}
