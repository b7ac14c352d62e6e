/* A worker: it runs a game as it is told, with no window and none of SDL's loop. */
#include "app/remote/remote.h"

#if COIR_HAS_WORKERS

#include "app/interrupt.h"
#include "app/output.h"
#include "app/program.h"
#include "app/remote/files.h"
#include "app/remote/log.h"
#include "app/remote/process.h"
#include "app/remote/worker_graphics.h"
#include "director/director.h"
#include "replay/record.h"
#include "resource/loader.h"
#include "store/system.h"

#include <stdlib.h>

static struct {
    coir_process parent;
    coir_game game;
    coir_worker_answer answer;
    uint8_t *source; /* what followed the first order */
    uint32_t tape_sent;
    bool failure_sent;
} worker;

/* ---- The channel. A worker that is no longer wanted ends at once, and runs no more of its game. ---- */

static void tell(coir_note_kind kind, const void *bytes, size_t size)
{
    coir_note note = {kind, (uint32_t)size};
    if (!coir_process_write(&worker.parent, &note, sizeof note) || !coir_process_write(&worker.parent, bytes, size)) {
        _Exit(COIR_STATUS_FAILURE);
    }
}

static void tell_text(coir_note_kind kind, const char *text)
{
    tell(kind, text, strlen(text) + 1);
}

/* Returns what follows the order, to be freed with SDL_free. The game may yet replace Coir's allocator. */
static uint8_t *receive(coir_order *order)
{
    uint8_t *bytes = NULL;
    if (!coir_process_read(&worker.parent, order, sizeof *order) ||
        (order->size > 0 &&
         !((bytes = SDL_malloc(order->size)) && coir_process_read(&worker.parent, bytes, order->size)))) {
        _Exit(COIR_STATUS_FAILURE);
    }
    return bytes;
}

/* ---- What only the process with the window can do ---- */

static bool tell_file(const char *path)
{
    coir_watched_file file;
    if (coir_flags_follow_edits(&worker.game.flags) && coir_program_files_describe(&file, path)) {
        tell(COIR_NOTE_FILE, &file, sizeof file);
    }
    return true;
}

static bool is_interrupted(void)
{
    const coir_shared_memory *shared = coir_process_shared();
    return shared && shared->interrupted == coir_system_process();
}

static void copy(const char *text)
{
    tell_text(COIR_NOTE_COPY, text);
}

static void paste(coir_clipboard *clipboard)
{
    coir_order order;
    tell(COIR_NOTE_PASTE, NULL, 0);
    char *text = (char *)receive(&order);
    if (text) {
        coir_clipboard_store(clipboard, text, order.size - 1);
    }
    SDL_free(text);
}

/* ---- Answers ---- */

static coir_wishes wishes_of(const coir_director *director)
{
    const coir_input *input = &director->input;
    coir_wishes wishes = {.width = director->screen.width,
                          .height = director->screen.height,
                          .fit = director->screen.fit,
                          .fps = director->fps,
                          .fullscreen = director->fullscreen,
                          .stopped = director->stopped,
                          .cursor_hidden = director->cursor_hidden,
                          .suspend_when_inactive = director->suspend_when_inactive,
                          .wants_text = input->wants_text,
                          .wants_password = !director->destroyed && coir_passwords_have_focus(input),
                          .text_requests = input->text_requests,
                          .compositions_ended = input->compositions_ended,
                          .text_area = input->text_area};
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        wishes.gamepads[i].rumble = input->gamepads[i].rumble;
        wishes.gamepads[i].dead_zone = input->gamepads[i].dead_zone;
        wishes.gamepads[i].has_dead_zone = input->gamepads[i].has_dead_zone;
        wishes.gamepads[i].dead_zone_changed = input->gamepads[i].dead_zone_changed;
    }
    return wishes;
}

/* The first process keeps the tape, so that a crash here does not lose the session. */
static void tell_news(const coir_game *game)
{
    const coir_tape *tape = game->live && coir_flags_follow_edits(&game->flags) ? coir_record_tape(game->director) : NULL;
    if (tape && tape->size > worker.tape_sent) {
        tell(COIR_NOTE_TAPE, tape->bytes + worker.tape_sent, tape->size - worker.tape_sent);
        worker.tape_sent = tape->size;
    }
    if (!worker.failure_sent && coir_program_failure()[0] != '\0') {
        tell_text(COIR_NOTE_FAILURE, coir_program_failure());
        worker.failure_sent = true;
    }
}

static void answer(void)
{
    const coir_game *game = &worker.game;
    coir_worker_answer *answer = &worker.answer;
    if (game->director) {
        tell_news(game);
        answer->state = coir_game_describe(game);
        answer->wishes = wishes_of(game->director);
        answer->inspects = coir_inspection_is_open();
    }
    answer->process = coir_system_process();
    answer->forks = coir_worker_graphics_are_cold() && coir_process_is_alone();
    (void)fflush(stdout);
    tell(COIR_NOTE_ANSWER, answer, sizeof *answer);
}

/* ---- Orders ---- */

static void fit_picture(const coir_order *order)
{
    coir_screen *screen = &worker.game.director->screen;
    if (screen->output_width != order->width || screen->output_height != order->height) {
        screen->output_width = order->width;
        screen->output_height = order->height;
        screen->outdated = true;
        worker.game.composed = false;
    }
}

static void draw(const coir_order *order)
{
    coir_game *game = &worker.game;
    if (game->live && order->draw.paused) {
        coir_game_set_audible(game, false);
    }
    coir_game_draw(game, order->draw.paused, order->draw.bottom);
    coir_shared_memory *shared = coir_process_shared();
    worker.answer.done = shared && coir_worker_graphics_read(order->width, order->height, shared->picture);
}

/* A driver may put the work off until the pixels are read, and the next frame would then wait for this one. */
static void prime(const coir_order *order)
{
    coir_game_draw(&worker.game, true, 0);
    coir_color *pixels = SDL_malloc((size_t)order->width * (size_t)order->height * sizeof *pixels);
    if (pixels) {
        coir_worker_graphics_read(order->width, order->height, pixels);
    }
    SDL_free(pixels);
}

static void take_over(const coir_order *order, const char *path)
{
    coir_clipboard *clipboard = &worker.game.director->input.clipboard;
    clipboard->read_system = paste;
    clipboard->write_system = copy;
    worker.game.director->screen.draws = true;
    coir_game_take_over(&worker.game, &order->take_over, path);
}

static void pass_to_game(coir_order *order, const char *text)
{
    coir_game *game = &worker.game;
    coir_director *director = game->director;
    int64_t frames = director->frame_count;
    if (director->destroyed) {
        return;
    }
    coir_director_set_fullscreen(director, order->fullscreen);
    if (order->kind == COIR_ORDER_ADVANCE) {
        coir_game_set_audible(game, true);
        coir_director_advance(director, order->dt);
        game->composed = director->frame_count > frames;
        return;
    }
    if (text) {
        order->event.text.utf8 = text;
    }
    coir_director_send(director, &order->event);
}

static void end(const coir_order *order)
{
    coir_game *game = &worker.game;
    coir_output_mute(false);
    coir_worker_graphics_close();
    worker.answer.status = coir_game_end(game, order->end.status, order->end.whole);
    coir_window_close(&game->loop.window);
    coir_game_clean_up(game);
}

/* Returns whether to answer. */
static bool obey(coir_order *order, const char *text)
{
    coir_game *game = &worker.game;
    switch (order->kind) {
    case COIR_ORDER_PLAY:
        coir_muted_log_clear();
        coir_game_play(game, order->play);
        break;
    case COIR_ORDER_SILENCE:
        coir_game_set_audible(game, false);
        break;
    case COIR_ORDER_PRIME:
        prime(order);
        break;
    case COIR_ORDER_DRAW:
        draw(order);
        break;
    case COIR_ORDER_FORK:
        return coir_process_fork(&worker.parent);
    case COIR_ORDER_INSPECT:
        worker.answer.done = !game->director->destroyed && coir_inspection_handle(&order->inspect);
        worker.answer.request = worker.answer.done ? coir_inspection_take_request() : COIR_INSPECTION_NONE;
        break;
    case COIR_ORDER_SAVE_INSPECTOR:
        worker.answer.inspector = coir_inspection_state();
        break;
    case COIR_ORDER_RESTORE_INSPECTOR:
        coir_inspection_restore(order->inspector);
        break;
    case COIR_ORDER_TAKE_OVER:
        take_over(order, text);
        break;
    case COIR_ORDER_SEND:
    case COIR_ORDER_ADVANCE:
        pass_to_game(order, text);
        break;
    case COIR_ORDER_QUIT:
        coir_director_quit(game->director, 0);
        break;
    case COIR_ORDER_RETIRE:
        coir_game_retire(game);
        break;
    case COIR_ORDER_END:
        end(order);
        break;
    default:
        break;
    }
    return true;
}

/* ---- Its life ---- */

static int start(int argc, char **argv, coir_describe_fn *describe)
{
    coir_game *game = &worker.game;
    coir_order order;
    tell(COIR_NOTE_HELLO, &(uint64_t){COIR_PROTOCOL}, sizeof(uint64_t));
    worker.source = receive(&order);
    uint32_t size = order.start.recording_size;
    game->source = (coir_playback){
        {worker.source, size}, {worker.source + size, order.size - size}, order.start.is_tape, order.start.edited};

    coir_output_divert_errors(coir_process_log());
    coir_output_mute(order.start.quiet);
    coir_loads_use_no_threads = order.start.cold;
    coir_program_listen(tell_file);
    coir_interrupt_listen(is_interrupted);
    int status = coir_game_prepare(game, argc, argv, describe);
    if (status != 0) {
        return status;
    }
    if (order.start.edited) {
        coir_muted_log_follow();
    }

    /* The inspector is opened, or not, as it is in the game that this one takes the place of. */
    game->flags.inspect = false;
    game->desc.renderer = order.start.renderer;
    SDL_SetAppMetadata(game->desc.title, NULL, game->desc.id);
    if (!coir_game_open_replay(game) ||
        !coir_game_open_director(game, coir_worker_graphics_open(game, order.start.cold), true)) {
        return COIR_STATUS_FAILURE;
    }
    coir_worker_graphics_start();
    fit_picture(&order);
    tell_text(COIR_NOTE_TITLE, game->desc.title);
    if (game->saves.size > 0) {
        tell(COIR_NOTE_SAVES, game->saves.bytes, game->saves.size);
    }
    coir_game_start(game);
    return 0;
}

/* Windows makes other programs wait for a window that takes no messages, even a hidden one. */
static void await_order(void)
{
    while (SDL_WasInit(SDL_INIT_VIDEO) && !worker.game.audible && !coir_process_wait(&worker.parent, 0.2)) {
        SDL_PumpEvents();
        SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
    }
}

bool coir_remote_serve(int argc, char **argv, coir_describe_fn *describe, int *status)
{
    COIR_UNNAMED_CALLS;
    if (!coir_process_begin(&worker.parent)) {
        return false;
    }
    *status = start(argc, argv, describe);
    if (*status != 0) {
        return true;
    }
    answer();
    for (uint32_t count = 1; worker.game.director; count++) {
        coir_order order;
        await_order();
        char *text = (char *)receive(&order);
        coir_interrupt_reset(false);
        fit_picture(&order);
        if (obey(&order, text)) {
            answer();
        }
        SDL_free(text);
        if (count % 32 == 0 && SDL_WasInit(SDL_INIT_VIDEO)) {
            SDL_PumpEvents();
            SDL_FlushEvents(SDL_EVENT_FIRST, SDL_EVENT_LAST);
        }
    }
    SDL_Quit();
    SDL_free(worker.source);
    *status = worker.answer.status;
    return true;
}

#endif
