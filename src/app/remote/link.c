#include "app/remote/link.h"

#if COIR_HAS_WORKERS

#include "app/driver.h"
#include "app/interrupt.h"
#include "app/remote/files.h"
#include "base/error.h"
#include "base/memory.h"

/* How long a worker runs ahead before it says how far it has got. */
#define SLICE_SECONDS 0.1

/* How long a frame may go on after an edit, or a request to quit. A script stops itself sooner. */
#define HANG_SECONDS 6.0

static const coir_window *window;
static coir_bytes incoming;

void coir_link_use_window(const coir_window *shown)
{
    window = shown;
}

SDL_Point coir_link_picture_size(void)
{
    SDL_Point size = {1, 1};
    SDL_GetWindowSizeInPixels(window->sdl, &size.x, &size.y);
    while ((int64_t)size.x * size.y > COIR_MOST_PICTURE_PIXELS) {
        size = (SDL_Point){(size.x + 1) / 2, (size.y + 1) / 2};
    }
    return (SDL_Point){SDL_max(size.x, 1), SDL_max(size.y, 1)};
}

bool coir_bytes_add(coir_bytes *to, const void *bytes, size_t size)
{
    if (!COIR_RESERVE(to->bytes, to->capacity, to->size + size)) {
        return false;
    }
    if (size > 0) {
        memcpy(to->bytes + to->size, bytes, size);
    }
    to->size += (uint32_t)size;
    return true;
}

/* ---- Its life ---- */

static coir_worker_link *create(void)
{
    coir_worker_link *link = coir_alloc(sizeof *link);
    if (link) {
        *link = (coir_worker_link){.busy = true, .heard = coir_driver_now(), .answer.state.status = -1};
    } else {
        SDL_OutOfMemory();
    }
    return link;
}

coir_worker_link *coir_link_spawn(const coir_process *like)
{
    coir_worker_link *link = create();
    if (link && !coir_process_spawn(&link->process, like)) {
        coir_free(link);
        return NULL;
    }
    return link;
}

coir_worker_link *coir_link_fork(coir_worker_link *original)
{
    coir_worker_link *copy = create();
    if (!copy) {
        return NULL;
    }
    coir_link_send(original, (coir_order){.kind = COIR_ORDER_FORK}, NULL, 0);
    if (original->dead || !coir_process_offer_channel(&original->process, &copy->process)) {
        coir_free(copy);
        return NULL;
    }
    original->busy = false;
    while (!coir_link_poll(copy, 1)) {
    }
    if (copy->dead || !coir_bytes_add(&copy->failure, original->failure.bytes, original->failure.size)) {
        coir_link_drop(&copy);
        return NULL;
    }
    copy->process.id = (intptr_t)copy->answer.process;
    copy->greeted = copy->started = copy->forked = true;
    return copy;
}

void coir_link_drop(coir_worker_link **link)
{
    coir_worker_link *own = *link;
    if (!own) {
        return;
    }
    if (!own->dead) {
        coir_process_kill(&own->process);
    }
    coir_free(own->failure.bytes);
    coir_free(own->title.bytes);
    coir_free(own->tape.bytes);
    coir_free(own->saves.bytes);
    coir_free(own);
    *link = NULL;
}

/* A worker ends when its channel closes, so this does not wait long. */
static void bury(coir_worker_link *link)
{
    link->exit_status = coir_process_join(&link->process);
    link->dead = true;
    link->busy = false;
}

void coir_link_describe_death(const coir_worker_link *link, char *text, size_t size)
{
    if (link->hung) {
        SDL_strlcpy(text, "hung", size);
    } else if (link->exit_status > 128) {
        SDL_snprintf(text, size, "crashed (signal %d)", link->exit_status - 128);
    } else {
        SDL_snprintf(text, size, "ended with status %d", link->exit_status);
    }
}

/* ---- Orders ---- */

/* `order.size` may promise more bytes, which the caller then writes. */
void coir_link_send(coir_worker_link *link, coir_order order, const void *bytes, size_t size)
{
    if (link->dead) {
        return;
    }
    SDL_Point picture = coir_link_picture_size();
    order.width = picture.x;
    order.height = picture.y;
    order.size += (uint32_t)size;
    link->busy = true;
    link->heard = coir_driver_now();
    if (!coir_process_write(&link->process, &order, sizeof order) || !coir_process_write(&link->process, bytes, size)) {
        bury(link);
    }
}

void coir_link_start(coir_worker_link *link, const coir_playback *source, bool quiet, bool cold)
{
    coir_order order = {.kind = COIR_ORDER_START,
                        .size = (uint32_t)source->saves.size,
                        .start = {.recording_size = (uint32_t)source->recording.size,
                                  .renderer = window->context ? COIR_RENDERER_GL : COIR_RENDERER_SDL,
                                  .is_tape = source->is_tape,
                                  .edited = source->edited,
                                  .quiet = quiet,
                                  .cold = cold}};
    link->started = true;
    link->forked = cold;
    coir_link_send(link, order, source->recording.bytes, source->recording.size);
    if (!link->dead && !coir_process_write(&link->process, source->saves.bytes, source->saves.size)) {
        bury(link);
    }
}

/* ---- Notes ---- */

static void paste(coir_worker_link *link)
{
    char *text = SDL_GetClipboardText();
    coir_link_send(link, (coir_order){.kind = COIR_ORDER_PASTE}, text, text ? strlen(text) + 1 : 0);
    SDL_free(text);
}

static bool take_hello(coir_worker_link *link, size_t size)
{
    link->busy = false;
    link->greeted = size == sizeof(uint64_t) && memcmp(incoming.bytes, &(uint64_t){COIR_PROTOCOL}, size) == 0;
    return link->greeted ||
           coir_fail(COIR_ERROR_UNSUPPORTED, "the program now has another version of Coir, so start it again");
}

static bool take_note(coir_worker_link *link, coir_note note)
{
    switch (note.kind) {
    case COIR_NOTE_HELLO:
        return take_hello(link, note.size);
    case COIR_NOTE_ANSWER:
        memcpy(&link->answer, incoming.bytes, SDL_min(note.size, sizeof link->answer));
        link->busy = false;
        return true;
    case COIR_NOTE_FILE:
        return note.size == sizeof(coir_watched_file) &&
               coir_program_files_watch((const coir_watched_file *)(void *)incoming.bytes);
    case COIR_NOTE_FAILURE:
        return coir_bytes_add(&link->failure, incoming.bytes, note.size);
    case COIR_NOTE_TITLE:
        return coir_bytes_add(&link->title, incoming.bytes, note.size);
    case COIR_NOTE_TAPE:
        return coir_bytes_add(&link->tape, incoming.bytes, note.size);
    case COIR_NOTE_SAVES:
        return coir_bytes_add(&link->saves, incoming.bytes, note.size);
    case COIR_NOTE_COPY:
        SDL_SetClipboardText((const char *)incoming.bytes);
        return true;
    case COIR_NOTE_PASTE:
        paste(link);
        return true;
    }
    return false;
}

static void receive(coir_worker_link *link)
{
    coir_note note;
    bool taken = coir_process_read(&link->process, &note, sizeof note) &&
                 COIR_RESERVE(incoming.bytes, incoming.capacity, (size_t)note.size + 1) &&
                 coir_process_read(&link->process, incoming.bytes, note.size) && take_note(link, note);
    link->heard = coir_driver_now();
    if (!taken && !link->dead) {
        bury(link);
    }
}

bool coir_link_poll(coir_worker_link *link, double seconds)
{
    while (link->busy && coir_process_wait(&link->process, seconds)) {
        receive(link);
    }
    return !link->busy;
}

static void kill_hung(coir_worker_link *link)
{
    coir_process_kill(&link->process);
    link->exit_status = COIR_STATUS_FAILURE;
    link->dead = link->hung = true;
    link->busy = false;
}

/* A frame may never return. Only this process sees a request to quit, or an edit. */
static void await_frame(coir_worker_link *link)
{
    coir_shared_memory *shared = coir_process_shared();
    double unwanted_at = coir_driver_now();
    while (shared && !coir_link_poll(link, 0.25)) {
        shared->interrupted = coir_interrupt_is_wanted() ? link->answer.process : 0;
        if (shared->interrupted == 0) {
            unwanted_at = coir_driver_now();
        } else if (coir_driver_now() - unwanted_at > HANG_SECONDS) {
            kill_hung(link);
        }
    }
    if (shared) {
        shared->interrupted = 0;
    }
}

void coir_link_call(coir_worker_link *link, coir_order order, const void *bytes, size_t size)
{
    coir_link_send(link, order, bytes, size);
    if (order.kind == COIR_ORDER_ADVANCE) {
        await_frame(link);
    }
    while (link->busy) {
        receive(link);
    }
}

coir_remote_result coir_link_run(coir_worker_link *link, int64_t goal, int64_t quiet_until)
{
    const coir_game_state *state = &link->answer.state;
    if (link->dead || (!link->busy && !state->started)) {
        return COIR_REMOTE_FAILED;
    }
    if (!link->busy && (state->frame >= goal || state->status >= 0)) {
        return COIR_REMOTE_ARRIVED;
    }
    if (!link->busy) {
        coir_link_send(link, (coir_order){COIR_ORDER_PLAY, .play = {goal, quiet_until, .seconds = SLICE_SECONDS}}, NULL, 0);
    }
    return COIR_REMOTE_ON_ITS_WAY;
}

#endif
