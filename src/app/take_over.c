/* Turns a replay into a game that is played. What differs between the recorded devices and the real ones reaches the game as
 * events, so the new recording has it. */
#include "app/game.h"

#include "app/output.h"
#include "director/director.h"
#include "replay/play.h"
#include "replay/saves_copy.h"

/* A listener may destroy the director. */
static void send(coir_director *director, coir_event event)
{
    if (!director->destroyed) {
        coir_director_send(director, &event);
    }
}

/* Once the events that are waiting have been dispatched. */
static bool will_be_down(const coir_input *input, coir_key key)
{
    bool down = input->keys[key].down;
    for (uint32_t i = 0; i < input->waiting.count; i++) {
        const coir_event *event = &input->waiting.events[i];
        bool changes = (event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_KEY_UP) && event->key.code == key;
        down = changes ? event->type == COIR_EVENT_KEY_DOWN : down && event->type != COIR_EVENT_INACTIVE;
    }
    return down;
}

static void match_keys(coir_director *director, const bool *held)
{
    for (int i = 1; i <= COIR_KEY_LAST; i++) {
        if (held[i] != will_be_down(&director->input, (coir_key)i)) {
            send(director, (coir_event){held[i] ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP,
                                        .key = {(coir_key)i, director->input.layout[i], 0}});
        }
    }
}

static void cancel_pointers(coir_director *director)
{
    for (int i = 0; i < COIR_MAX_POINTERS; i++) {
        const coir_pointer *pointer = &director->input.pointers[i];
        if (pointer->down) {
            send(director, (coir_event){COIR_EVENT_POINTER_CANCEL, .pointer = {pointer->last.id, pointer->last.button,
                                                                               .position = pointer->last.position}});
        }
    }
}

/* The loop then sends what the real gamepad holds. */
static void match_gamepad(coir_director *director, int index, bool connected, coir_gamepad_make make)
{
    const coir_gamepad *pad = &director->input.gamepads[index];
    if (connected != pad->connected) {
        send(director, (coir_event){connected ? COIR_EVENT_GAMEPAD_CONNECTED : COIR_EVENT_GAMEPAD_DISCONNECTED,
                                    .gamepad = {index, .make = make}});
        return;
    }
    for (int button = 0; button < COIR_GAMEPAD_BUTTON_COUNT; button++) {
        if (pad->buttons[button].down) {
            send(director, (coir_event){COIR_EVENT_GAMEPAD_UP, .gamepad = {index, .button = (coir_gamepad_button)button}});
        }
    }
}

void coir_game_take_over(coir_game *game, const coir_take_over_order *order, const char *path)
{
    coir_director *director = game->director;
    coir_output_mute(false);
    game->live = true;
    game->records = path != NULL;
    if (path) {
        coir_replay_save(game->replay, path);
    }
    coir_replay_hand_over(game->replay);
    if (COIR_HAS_WORKERS && game->source.saves.size > 0) {
        director->unsaved = !coir_saves_copy_attach(game->source.saves, director, order->went_back);
        coir_saves_refresh(director);
    }

    /* A game that is suspended takes no input. */
    if (!order->inactive && director->inactive) {
        send(director, (coir_event){.type = COIR_EVENT_ACTIVE});
    } else if (!order->in_background && director->in_background) {
        send(director, (coir_event){.type = COIR_EVENT_FOREGROUND});
    }
    match_keys(director, order->keys);
    cancel_pointers(director);
    for (int i = 0; i < COIR_MAX_GAMEPADS; i++) {
        match_gamepad(director, i, order->gamepads[i], order->makes[i]);
    }
    if (order->inactive != director->inactive || order->in_background != director->in_background) {
        send(director, (coir_event){.type = order->in_background ? COIR_EVENT_BACKGROUND : COIR_EVENT_INACTIVE});
    }
    coir_director_set_fullscreen(director, order->fullscreen);
    coir_game_set_audible(game, true);
}
