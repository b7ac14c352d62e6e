#include "replay/summary.h"

#include "base/error.h"
#include "base/memory.h"
#include "replay/reader.h"
#include "scheduler/engine.h"
#include "store/format.h"

#include <math.h>

static bool is_setting(coir_record_kind kind)
{
    return kind <= COIR_RECORD_START || kind == COIR_RECORD_SEPARATE_CLOCKS || kind == COIR_RECORD_DESIGN;
}

/* The first is the game's id. */
static bool add_argument(coir_summary *summary, coir_reader *reader, const coir_record *record)
{
    coir_replay_info *info = &summary->info;
    if ((record->kind == COIR_RECORD_GAME) != (info->argc == 0) || info->argc >= COIR_MAX_ARGUMENTS) {
        return coir_reader_refuse(reader, "its game or its arguments make no sense");
    }
    if (!COIR_RESERVE(info->argv, summary->argv_capacity, (size_t)info->argc + 2)) {
        return false;
    }
    char *copy = coir_string_copy(record->text);
    info->argv[info->argc] = copy;
    info->argc += copy != NULL;
    info->argv[info->argc] = NULL;
    info->id = info->argv[0];
    return copy != NULL;
}

static bool check_saved_data(coir_summary *summary, coir_reader *reader, coir_blob saved)
{
    const char *cause = NULL;
    coir_error error = coir_save_check(saved.bytes, saved.size, &cause);
    if (error != COIR_ERROR_NONE) {
        return coir_fail(error, "%s: the saved data in the recording %s", reader->name, cause);
    }
    summary->saved_values = coir_save_count(saved.bytes);
    return true;
}

static bool note_setting(coir_summary *summary, coir_reader *reader, const coir_record *record)
{
    if (record->kind == COIR_RECORD_GAME || record->kind == COIR_RECORD_ARGUMENT) {
        return add_argument(summary, reader, record);
    }
    if (record->kind == COIR_RECORD_SAVED_DATA) {
        return check_saved_data(summary, reader, record->saved);
    }
    if (record->kind == COIR_RECORD_SEED) {
        summary->seed = record->seed;
    } else if (record->kind == COIR_RECORD_EVENT && record->event.type == COIR_EVENT_RESIZE) {
        summary->info.frame_width = record->event.resize.width;
        summary->info.frame_height = record->event.resize.height;
    } else if (record->kind == COIR_RECORD_EVENT && record->event.type == COIR_EVENT_DATE) {
        summary->date = record->event.date;
    } else if (!is_setting(record->kind) && record->kind != COIR_RECORD_LOOP_CONTROL &&
               !(record->kind == COIR_RECORD_EVENT && record->event.type == COIR_EVENT_KEY_LAYOUT)) {
        return coir_reader_refuse(reader, "it has gameplay records before its start");
    }
    return true;
}

static bool read_settings(coir_summary *summary, coir_reader *reader)
{
    coir_record record;
    while (coir_reader_next(reader, &record)) {
        if (record.kind == COIR_RECORD_START) {
            return (summary->info.id && summary->info.frame_width > 0) ||
                   coir_reader_refuse(reader, "it starts with no game or no size");
        }
        if (!note_setting(summary, reader, &record)) {
            return false;
        }
    }
    return !reader->failed && coir_fail(COIR_ERROR_FORMAT, "%s: at byte %zu: the recording is cut off before play begins",
                                        reader->name, reader->file.size);
}

static bool read_play(coir_summary *summary, coir_reader *reader)
{
    double dt = 0;
    bool after_frame = false;
    coir_record record;
    while (coir_reader_next(reader, &record)) {
        if (record.kind == COIR_RECORD_SAVED_VALUE || record.kind == COIR_RECORD_SAVED_SLOT ||
            record.kind == COIR_RECORD_RESULT) {
            summary->saved_values += record.kind == COIR_RECORD_SAVED_VALUE;
            continue;
        }
        bool in_order = record.kind == COIR_RECORD_END || (record.kind == COIR_RECORD_CHECK) == after_frame;
        if (is_setting(record.kind) || !in_order) {
            return coir_reader_refuse(reader, "its records are out of order");
        }
        after_frame = record.kind == COIR_RECORD_FRAME || record.kind == COIR_RECORD_IDLE;
        summary->events += record.kind == COIR_RECORD_EVENT;
        summary->loads += record.kind == COIR_RECORD_LOADS ? record.loads : 0;
        if (record.kind == COIR_RECORD_STEP) {
            int64_t ticks = 0;
            dt = record.dt;
            if (!coir_ticks_from_seconds("a step", dt, &ticks)) {
                return coir_reader_refuse(reader, coir_error_cause());
            }
        } else if (record.kind == COIR_RECORD_FRAME) {
            summary->info.frames++;
            summary->info.seconds += dt;
        } else if (record.kind == COIR_RECORD_END) {
            return true;
        }
    }
    summary->info.cut = true;
    return !reader->failed;
}

bool coir_summary_read(coir_summary *summary, const char *name, coir_blob file)
{
    *summary = (coir_summary){0};
    coir_reader reader;
    bool valid = coir_reader_open(&reader, name, file) && read_settings(summary, &reader) && read_play(summary, &reader);
    summary->version = reader.version;
    coir_reader_free(&reader);
    return valid;
}

bool coir_summary_read_tape(coir_summary *summary, const char *name, coir_blob tape)
{
    coir_reader reader;
    coir_reader_open_tape(&reader, name, tape);
    *summary = (coir_summary){.version = reader.version};
    bool valid = read_settings(summary, &reader) && read_play(summary, &reader);
    summary->info.cut = false;
    return valid;
}

typedef struct moment {
    int64_t frame;
    double time;
} moment;

/* Returns the last moment that is not after `limit`, or, if there is no limit, the last at which the game had the focus. */
static moment find_moment(coir_blob tape, double limit)
{
    coir_reader reader;
    coir_reader_open_tape(&reader, "", tape);
    moment now = {0}, found = {0};
    double dt = 0;
    bool active = true;
    for (coir_record record; coir_reader_next(&reader, &record);) {
        coir_event_type type = record.kind == COIR_RECORD_EVENT ? record.event.type : COIR_EVENT_NONE;
        active = type == COIR_EVENT_ACTIVE || (active && type != COIR_EVENT_INACTIVE && type != COIR_EVENT_BACKGROUND);
        dt = record.kind == COIR_RECORD_STEP ? record.dt : dt;
        if (record.kind == COIR_RECORD_FRAME) {
            now = (moment){now.frame + 1, now.time + dt};
            found = (isinf(limit) ? active : now.time <= limit) ? now : found;
        }
    }
    return found;
}

coir_frame_range coir_summary_last_seconds(coir_blob tape, double seconds)
{
    moment end = find_moment(tape, (double)INFINITY);
    return (coir_frame_range){find_moment(tape, end.time - seconds + 1e-6).frame, end.frame};
}

void coir_summary_free(coir_summary *summary)
{
    for (int i = 0; i < summary->info.argc; i++) {
        coir_free(summary->info.argv[i]);
    }
    coir_free((void *)summary->info.argv);
}
