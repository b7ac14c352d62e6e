#include "app/session.h"

#include "app/driver.h"
#include "app/page.h"
#include "app/program.h"
#include "app/remote/edits.h"
#include "app/remote/remote.h"
#include "debug/notice.h"
#include "director/director.h"

#define NOTICE_SECONDS 3.0

static struct {
    coir_game *game;
    char path[512]; /* of the recording that began with a take over; empty before that */

    char notice[512];
    void (*draw_notice)(coir_director *director, const char *text, bool fault); /* a game that says nothing links none */
    bool fault, shown;
    double notice_until;
} session;

void coir_session_start(coir_game *game)
{
    session.game = game;
}

coir_game_state coir_session_state(void)
{
    return coir_remote_active() ? coir_remote_state() : coir_game_describe(session.game);
}

const char *coir_session_failure(void)
{
    const char *own = coir_remote_active() ? coir_remote_failure() : coir_program_failure();
    return own[0] != '\0' && coir_edits_failure() ? coir_edits_failure() : own;
}

void coir_session_play(coir_play_order order)
{
    if (coir_remote_active()) {
        coir_remote_play(order);
    } else {
        coir_game_play(session.game, order);
    }
}

void coir_session_silence(void)
{
    if (coir_remote_active()) {
        coir_remote_silence();
    } else {
        coir_game_set_audible(session.game, false);
    }
}

/* ---- Drawing ---- */

static bool has_notice(void)
{
    return session.notice[0] != '\0' && (session.fault || coir_driver_now() < session.notice_until);
}

void coir_session_say(bool fault, const char *message)
{
    SDL_utf8strlcpy(session.notice, message ? message : "", sizeof session.notice);
    session.draw_notice = coir_notice_draw;
    session.fault = fault;
    session.notice_until = coir_driver_now() + NOTICE_SECONDS;
    session.shown = !has_notice();
}

bool coir_session_needs_drawing(void)
{
    return session.shown != has_notice();
}

static const char *advice(void)
{
    if (coir_flags_follow_edits(&session.game->flags)) {
        return "Fix it, and the game continues from this moment. Escape closes.";
    }
    return coir_session_state().live ? "The game has stopped. Escape closes." : "Left steps back. Escape closes.";
}

void coir_session_draw(bool paused, int bottom)
{
    if (coir_remote_active()) {
        coir_remote_draw(paused, bottom);
    } else {
        coir_game_draw(session.game, paused, bottom);
    }
    coir_director *director = session.game->loop.director;
    if (coir_session_failure()[0] != '\0') {
        (COIR_HAS_WORKERS ? coir_notice_draw_failure : coir_program_draw_failure)(director, coir_session_failure(),
                                                                                  advice(), bottom);
    }
    session.shown = has_notice();
    if (session.shown) {
        session.draw_notice(director, session.notice, session.fault);
    }
}

/* ---- Taking over ---- */

/* For bug.rec it is bug-2.rec in the current folder, or the first after that which is free. */
static void choose_path(const char *replayed)
{
    const char *name = replayed;
    for (const char *at = replayed; *at != '\0'; at++) {
        name = *at == '/' || *at == '\\' ? at + 1 : name;
    }
    const char *dot = SDL_strrchr(name, '.');
    int length = SDL_min((int)(dot && dot != name ? (size_t)(dot - name) : SDL_strlen(name)), 200), number = 2;
    do {
        SDL_snprintf(session.path, sizeof session.path, "%.*s-%d.rec", length, name, number++);
    } while (SDL_GetPathInfo(session.path, NULL));
}

static void announce(const char *path)
{
    char message[sizeof session.notice];
    SDL_snprintf(message, sizeof message, "You are playing, and the game is recorded to %s", path);
    coir_session_say(false, message);
#ifdef __EMSCRIPTEN__
    coir_page_offer_recording(path);
#else
    coir_warn("took over at frame %lld; the new recording is %s", (long long)coir_session_state().frame, path);
#endif
}

static coir_take_over_order describe_devices(const coir_loop *loop)
{
    /* A person who takes over from a replay has just pressed a key. */
    coir_take_over_order order = {.inactive = loop->has_game && loop->director->inactive,
                                  .in_background = loop->has_game && loop->director->in_background,
                                  .fullscreen = (SDL_GetWindowFlags(loop->window.sdl) & SDL_WINDOW_FULLSCREEN) != 0};
    int count = 0;
    const bool *keys = SDL_GetKeyboardState(&count);
    for (int i = 0; i < count && i <= COIR_KEY_LAST && !order.inactive; i++) {
        order.keys[i] = keys[i] && (loop->has_game || i != SDL_SCANCODE_T);
    }
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        order.gamepads[i] = loop->devices.gamepads[i].sdl != NULL;
        order.makes[i] = order.gamepads[i] ? coir_pad_device_make(&loop->devices.gamepads[i]) : COIR_MAKE_UNKNOWN;
    }
    return order;
}

void coir_session_take_over(bool went_back)
{
    coir_game *game = session.game;
    const char *path = game->flags.record;
    if (game->flags.replay && session.path[0] == '\0') {
        choose_path(game->flags.replay);
        announce(path ? path : session.path);
    }
    path = path || !game->flags.replay ? path : session.path;

    coir_remote_drop_workers();
    coir_take_over_order order = describe_devices(&game->loop);
    order.went_back = went_back;
    if (coir_remote_active()) {
        coir_remote_take_over(&order, path);
    } else {
        coir_game_take_over(game, &order, path);
    }
    coir_window_set_resizable(&game->loop.window, game->desc.resizable);
    coir_loop_resume(&game->loop);
}

/* ---- The end ---- */

void coir_session_quit(void)
{
    if (coir_remote_active()) {
        coir_remote_quit();
    } else {
        coir_director_quit(session.game->director, 0);
    }
}

int coir_session_end(int status, bool whole)
{
    status = coir_remote_active() ? coir_remote_end(status, whole) : coir_game_end(session.game, status, whole);
    coir_remote_close();
    return status;
}
