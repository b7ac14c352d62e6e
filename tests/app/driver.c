/* The driver, under a stand-in for SDL's loop that calls back from inside a callback, as macOS and Android do.
 * The build renames the two functions of SDL that are defined here. */
#include "support/support.h"

#include "app/driver.h"

#define SDL_MAIN_NOIMPL
#define SDL_MAIN_HANDLED
#include <SDL3/SDL.h>
#include <SDL3/SDL_main.h>

static struct {
    SDL_AppIterate_func iterate;
    SDL_AppEvent_func handle;
} sdl;

/* The log has a letter for each callback and then a full stop for its return. */
static struct {
    void (*on_initialise)(void), (*on_iterate)(void), (*on_low_memory)(void);
    SDL_AppResult initialised;
    char log[512];
} game;

static void note(const char *text)
{
    SDL_strlcat(game.log, text, sizeof game.log);
}

static void send(SDL_EventType type)
{
    assert_int_equal(sdl.handle(NULL, &(SDL_Event){.type = type}), SDL_APP_CONTINUE);
}

/* ---- SDL, for one turn ---- */

int SDL_EnterAppMainCallbacks(int argc, char *argv[], SDL_AppInit_func appinit, SDL_AppIterate_func appiter,
                              SDL_AppEvent_func appevent, SDL_AppQuit_func appquit)
{
    sdl.iterate = appiter;
    sdl.handle = appevent;
    void *state = NULL;
    SDL_AppResult result = appinit(&state, argc, argv);
    appquit(state, result == SDL_APP_CONTINUE ? appiter(state) : result);
    return 0;
}

bool SDL_WaitEventTimeout(SDL_Event *event, Sint32 timeout)
{
    (void)event, (void)timeout;
    send(SDL_EVENT_WILL_ENTER_BACKGROUND);
    note("blocked");
    return true;
}

/* ---- The game ---- */

static void run_callback(const char *name, void (*body)(void))
{
    note(name);
    if (body) {
        body();
    }
    note(".");
}

static SDL_AppResult SDLCALL initialise(void **state, int argc, char **argv)
{
    (void)state, (void)argc, (void)argv;
    run_callback("S", game.on_initialise);
    return game.initialised;
}

static SDL_AppResult SDLCALL iterate(void *state)
{
    (void)state;
    run_callback("T", game.on_iterate);
    return SDL_APP_CONTINUE;
}

static SDL_AppResult SDLCALL handle(void *state, SDL_Event *event)
{
    (void)state;
    if (event->type == SDL_EVENT_TEXT_INPUT) {
        run_callback(event->text.text, NULL);
    } else if (event->type == SDL_EVENT_LOW_MEMORY) {
        run_callback("M", game.on_low_memory);
    } else {
        run_callback("E", NULL);
    }
    return event->type == SDL_EVENT_QUIT ? SDL_APP_SUCCESS : SDL_APP_CONTINUE;
}

static void SDLCALL finish(void *state, SDL_AppResult result)
{
    (void)state;
    note(result == SDL_APP_CONTINUE ? "" : result == SDL_APP_SUCCESS ? "success" : "failure");
}

static const char *run(void)
{
    coir_driver_run(0, NULL, (coir_driver_calls){initialise, iterate, handle, finish, &(int){0}});
    return game.log;
}

static int reset(void **state)
{
    (void)state;
    SDL_zero(game);
    return 0;
}

/* ---- The tests ---- */

static void type(const char *text)
{
    char *temporary = SDL_strdup(text);
    sdl.handle(NULL, &(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = temporary}});
    SDL_memset(temporary, '?', SDL_strlen(text));
    SDL_free(temporary);
}

static void switch_to_fullscreen(void)
{
    send(SDL_EVENT_WINDOW_ENTER_FULLSCREEN);
    assert_int_equal(sdl.iterate(NULL), SDL_APP_CONTINUE);
    type("abc");
    assert_int_equal(sdl.iterate(NULL), SDL_APP_CONTINUE);
}

static void nothing_runs_inside_the_start_or_a_turn_and_no_event_is_lost(void **state)
{
    (void)state;
    game.on_initialise = game.on_iterate = switch_to_fullscreen;
    assert_string_equal(run(), "S.E.abc.T.E.abc.");
}

static void events_are_dropped_if_the_start_fails(void **state)
{
    (void)state;
    game.on_initialise = switch_to_fullscreen;
    game.initialised = SDL_APP_FAILURE;
    assert_string_equal(run(), "S.failure");
}

static void warn_and_type(void)
{
    send(SDL_EVENT_LOW_MEMORY);
    type("first");
}

static void type_the_alphabet(void)
{
    for (int letter = 'a'; letter <= 'z'; letter++) {
        type((char[]){(char)letter, '\0'});
    }
}

static void events_from_inside_a_deferred_one_keep_their_order(void **state)
{
    (void)state;
    game.on_iterate = warn_and_type;
    game.on_low_memory = type_the_alphabet;
    assert_string_equal(run(), "S.T.M.first.a.b.c.d.e.f.g.h.i.j.k.l.m.n.o.p.q.r.s.t.u.v.w.x.y.z.");
}

static void quit_and_type(void)
{
    send(SDL_EVENT_QUIT);
    type("late");
}

static void deferred_event_may_end_the_game(void **state)
{
    (void)state;
    game.on_iterate = quit_and_type;
    assert_string_equal(run(), "S.T.E.success");
}

static void await(void)
{
    coir_driver_await_event(1);
}

static void background_is_heard_before_a_wait_blocks(void **state)
{
    (void)state;
    game.on_iterate = await;
    assert_string_equal(run(), "S.TE.blocked.");
}

static void type_and_await(void)
{
    type("abc");
    await();
}

static void deferred_event_ends_a_wait(void **state)
{
    (void)state;
    game.on_iterate = type_and_await;
    assert_string_equal(run(), "S.T.abc.");
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(nothing_runs_inside_the_start_or_a_turn_and_no_event_is_lost, reset),
        cmocka_unit_test_setup(events_are_dropped_if_the_start_fails, reset),
        cmocka_unit_test_setup(events_from_inside_a_deferred_one_keep_their_order, reset),
        cmocka_unit_test_setup(deferred_event_may_end_the_game, reset),
        cmocka_unit_test_setup(background_is_heard_before_a_wait_blocks, reset),
        cmocka_unit_test_setup(deferred_event_ends_a_wait, reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
