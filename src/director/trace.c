/* The file is a JSON array of events, whose closing bracket the viewers do not need. Events gather
 * in a buffer of fixed size and are written whole, so the file can be read wherever it stops. */
#include "director/trace.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/spin.h"
#include "io/disk.h"

#include <SDL3/SDL_thread.h>
#include <SDL3/SDL_timer.h>

#include <errno.h>
#include <string.h>

enum {
    NAME_BYTES = 1024,                  /* a longer name is cut */
    EVENT_BYTES = 6 * NAME_BYTES + 256, /* an escape takes six bytes for one */
    BUFFER_BYTES = 1 << 18,
    TRACKS = 8,
    LEVELS = 128, /* schedulers nest 64 deep, and nothing else goes far */
    COUNTERS = 5,
};

/* One thread's row. The first is the director's, and the others go to whichever threads need one. */
typedef struct track {
    SDL_ThreadID thread;
    bool named;
    uint32_t depth;       /* the engine's spans that are open */
    uint32_t own[LEVELS]; /* the game's, at each of those depths */
} track;

typedef struct coir_trace_file {
    FILE *stream;
    char *path;
    uint64_t began;
    bool failed;
    int cause; /* errno, as it was then */
    track tracks[TRACKS];
    int64_t counters[COUNTERS];
    size_t size;
    char buffer[BUFFER_BYTES];
} trace_file;

/* ---- Text ---- */

static void check(trace_file *file, bool done)
{
    if (!done && !file->failed) {
        file->failed = true;
        file->cause = errno;
    }
}

static void report_failure(const trace_file *file)
{
    coir_fail(COIR_ERROR_FILE, "%s: the trace cannot be written (%s)", file->path, strerror(file->cause));
}

static void write_out(trace_file *file)
{
    check(file, file->failed || fwrite(file->buffer, 1, file->size, file->stream) == file->size);
    file->size = 0;
}

static void put(trace_file *file, const char *text)
{
    size_t length = strlen(text);
    memcpy(file->buffer + file->size, text, length);
    file->size += length;
}

/* By hand, since printf would cost more than all the rest of an event. */
static void put_number(trace_file *file, uint64_t number, int least_digits)
{
    char digits[21] = "";
    char *first = &digits[20];
    for (; number > 0 || least_digits > 0; number /= 10, least_digits--) {
        *--first = (char)('0' + number % 10);
    }
    put(file, first);
}

/* What is not UTF-8 becomes U+FFFD. */
static void put_name(trace_file *file, const char *name)
{
    char *out = file->buffer + file->size;
    for (const char *at = name; *at != '\0' && at - name < NAME_BYTES;) {
        Uint32 code = SDL_StepUTF8(&at, NULL);
        if (code < ' ' || code == '"' || code == '\\') {
            out += snprintf(out, 7, "\\u%04x", (unsigned)code);
        } else {
            out = SDL_UCS4ToUTF8(code, out);
        }
    }
    file->size = (size_t)(out - file->buffer);
}

/* ---- Events ---- */

static void open_event(trace_file *file, const char *type, const track *row)
{
    if (file->size > BUFFER_BYTES - EVENT_BYTES) {
        write_out(file);
    }
    put(file, ",\n{\"ph\":\"");
    put(file, type);
    put(file, "\",\"pid\":1,\"tid\":");
    put_number(file, (uint64_t)(row - file->tracks) + 1, 1);
}

static void close_event(trace_file *file, uint64_t time)
{
    put(file, ",\"ts\":");
    put_number(file, (time - file->began) / 1000, 1);
    put(file, ".");
    put_number(file, (time - file->began) % 1000, 3);
    put(file, "}");
}

/* Leaves the event open. Its time is read last, so that writing it is not counted in the span. */
static void open_span(trace_file *file, track *row, const char *category, const char *name)
{
    if (!row->named) {
        row->named = true;
        open_event(file, "M", row);
        put(file, ",\"name\":\"thread_name\",\"args\":{\"name\":");
        put(file, row == file->tracks ? "\"game\"}}" : "\"background\"}}");
    }
    open_event(file, "B", row);
    put(file, ",\"cat\":\"");
    put(file, category);
    put(file, "\",\"name\":\"");
    put_name(file, name);
    put(file, "\"");
}

static void end_spans(trace_file *file, const track *row, uint64_t count)
{
    for (uint64_t time = SDL_GetTicksNS(); count > 0; count--) {
        open_event(file, "E", row);
        close_event(file, time);
    }
}

static uint32_t *own_spans(track *row)
{
    return &row->own[SDL_min(row->depth, LEVELS - 1)];
}

/* Ends the game's spans at this depth, and the engine's one around them if there is one. */
static void end_level(trace_file *file, track *row)
{
    end_spans(file, row, (uint64_t)*own_spans(row) + (row->depth > 0));
    *own_spans(row) = 0;
    row->depth -= row->depth > 0;
}

/* This thread's track, or null if all are in use. */
static track *find_track(trace_file *file)
{
    SDL_ThreadID thread = SDL_GetCurrentThreadID();
    track *idle = NULL;
    for (track *row = file->tracks; row < file->tracks + TRACKS; row++) {
        if (row->thread == thread) {
            return row;
        }
        idle = !idle && row > file->tracks && row->depth == 0 ? row : idle;
    }
    if (idle) {
        idle->thread = thread;
    }
    return idle;
}

static void put_counters(trace_file *file, const coir_stats *stats)
{
    static const char *const names[COUNTERS] = {"nodes", "tasks", "draw calls", "texture bytes", "uploaded bytes"};
    int64_t values[COUNTERS] = {stats->nodes, stats->tasks, stats->draw_calls, stats->texture_bytes, stats->uploaded_bytes};
    for (int i = 0; i < COUNTERS; i++) {
        if (values[i] != file->counters[i]) {
            file->counters[i] = values[i];
            open_event(file, "C", file->tracks);
            put(file, ",\"name\":\"");
            put(file, names[i]);
            put(file, "\",\"args\":{\"count\":");
            put_number(file, (uint64_t)values[i], 1);
            put(file, "}");
            close_event(file, SDL_GetTicksNS());
        }
    }
}

/* ---- Under the lock ---- */

/* Returns the file with the lock held, or null without it. */
static trace_file *enter(coir_trace *trace)
{
    coir_spin_lock(&trace->lock);
    trace_file *file = trace->file;
    if (!file) {
        coir_spin_unlock(&trace->lock);
    }
    return file;
}

static void begin(coir_tracer *tracer, const char *category, const char *name)
{
    coir_trace *trace = (coir_trace *)tracer;
    trace_file *file = enter(trace);
    if (file) {
        track *row = find_track(file);
        if (row) {
            row->depth++;
            open_span(file, row, category, name ? name : "");
            close_event(file, SDL_GetTicksNS());
        }
        coir_spin_unlock(&trace->lock);
    }
}

static void end(coir_tracer *tracer)
{
    coir_trace *trace = (coir_trace *)tracer;
    trace_file *file = enter(trace);
    if (file) {
        track *row = find_track(file);
        if (row) {
            end_level(file, row);
        }
        coir_spin_unlock(&trace->lock);
    }
}

void coir_trace_begin_own(coir_trace *trace, const char *name)
{
    trace_file *file = enter(trace);
    if (file) {
        ++*own_spans(file->tracks);
        open_span(file, file->tracks, "game", name);
        close_event(file, SDL_GetTicksNS());
        coir_spin_unlock(&trace->lock);
    }
}

void coir_trace_end_own(coir_trace *trace)
{
    trace_file *file = enter(trace);
    if (file) {
        if (*own_spans(file->tracks) > 0) {
            --*own_spans(file->tracks);
            end_spans(file, file->tracks, 1);
        }
        coir_spin_unlock(&trace->lock);
    }
}

void coir_trace_begin_frame(coir_trace *trace, int64_t frame)
{
    trace_file *file = enter(trace);
    if (file) {
        /* The director may have been handed to another thread. */
        file->tracks[0].thread = SDL_GetCurrentThreadID();
        file->tracks[0].depth++;
        open_span(file, file->tracks, "frame", "frame");
        put(file, ",\"args\":{\"frame\":");
        put_number(file, (uint64_t)frame, 1);
        put(file, "}");
        close_event(file, SDL_GetTicksNS());
        coir_spin_unlock(&trace->lock);
    }
}

void coir_trace_end_frame(coir_trace *trace, const coir_stats *stats)
{
    trace_file *file = enter(trace);
    if (file) {
        end_level(file, file->tracks);
        put_counters(file, stats);
        write_out(file);
        bool failed = file->failed;
        coir_spin_unlock(&trace->lock);
        if (failed) {
            coir_trace_stop(trace);
        }
    }
}

/* ---- Starting and stopping. Errors are reported outside the lock, since the log hook is the game's code. ---- */

static void free_file(trace_file *file)
{
    coir_free(file->path);
    coir_free(file);
}

bool coir_trace_start(coir_trace *trace, const char *path)
{
    if (trace->file) {
        return coir_fail(COIR_ERROR_STATE, "a trace is already being written, to %s", trace->file->path);
    }
    trace_file *file = coir_alloc(sizeof *file);
    if (!file) {
        return false;
    }
    file->path = coir_string_copy(path);
    file->stream = file->path ? coir_disk_create(path) : NULL;
    check(file, file->stream);
    if (!file->stream) {
        if (file->path) {
            report_failure(file);
        }
        free_file(file);
        return false;
    }

    /* The C library's buffer would end in the middle of an event. */
    setvbuf(file->stream, NULL, _IONBF, 0);
    file->began = SDL_GetTicksNS();
    file->tracks[0].thread = SDL_GetCurrentThreadID();
    memset(file->counters, -1, sizeof file->counters);
    put(file, "[\n{\"ph\":\"M\",\"pid\":1,\"tid\":1,\"name\":\"process_name\",\"args\":{\"name\":\"Coir\"}}");
    write_out(file);

    /* Another thread may be reading these, from the trace before. */
    if (!trace->tracer.begin) {
        trace->tracer.begin = begin;
        trace->tracer.end = end;
    }
    coir_spin_lock(&trace->lock);
    trace->file = file;
    trace->failed = false;
    coir_spin_unlock(&trace->lock);
    atomic_store(&trace->tracer.on, true);
    return true;
}

bool coir_trace_stop(coir_trace *trace)
{
    trace_file *file = enter(trace);
    if (!file) {
        return !trace->failed;
    }
    atomic_store(&trace->tracer.on, false);
    trace->file = NULL;
    coir_spin_unlock(&trace->lock);

    for (track *row = file->tracks; row < file->tracks + TRACKS; row++) {
        while (row->depth > 0 || *own_spans(row) > 0) {
            end_level(file, row);
        }
    }
    put(file, "\n]\n");
    write_out(file);
    check(file, fclose(file->stream) == 0);
    if (file->failed) {
        report_failure(file);
    }
    trace->failed = file->failed;
    free_file(file);
    return !trace->failed;
}
