/* Which player has which gamepad, and the device that each used last. */
#include "modules/bindings/bindings.h"

/* In points. A desk that is knocked must not change the prompts of a player with a gamepad. */
#define MOUSE_TRAVEL 8

int coir_players_pad_owner(const coir_bindings *bindings, int pad)
{
    if (bindings->owners[pad].set) {
        return bindings->owners[pad].player;
    }
    return bindings->players[pad].has_bindings ? pad : 0;
}

uint32_t coir_players_of_event(const coir_bindings *bindings, const coir_event *event)
{
    if (coir_event_kind_of(event->type) == COIR_KIND_GAMEPAD) {
        int owner = coir_players_pad_owner(bindings, event->gamepad.index);
        return owner < 0 ? 0 : 1U << owner;
    }
    coir_input_source source = coir_source_of_event(event);
    uint32_t players = 0;
    for (uint32_t i = 0; source && i < bindings->count; i++) {
        players |= coir_binding_has(&bindings->items[i], source) ? 1U << bindings->items[i].player : 0;
    }
    return players ? players : 1;
}

static coir_input_device device_of(coir_bindings *bindings, const coir_event *event)
{
    if (event->type == COIR_EVENT_POINTER_HOVER) {
        bindings->mouse_travel += coir_vec2_length(event->pointer.delta);
        return bindings->mouse_travel > MOUSE_TRAVEL ? COIR_DEVICE_MOUSE : COIR_DEVICE_NONE;
    }
    if (event->type == COIR_EVENT_GAMEPAD_AXIS && fabsf(event->gamepad.value) < COIR_AXIS_RELEASE_THRESHOLD) {
        return COIR_DEVICE_NONE;
    }
    return coir_source_device(coir_source_of_event(event));
}

void coir_players_note_device(coir_bindings *bindings, const coir_event *event)
{
    /* Whose a finger is depends on where it lands. */
    coir_input_device device = device_of(bindings, event);
    uint32_t players = device && device != COIR_DEVICE_TOUCH ? coir_players_of_event(bindings, event) : 0;
    for (int i = 0; players >> i; i++) {
        coir_player *player = &bindings->players[i];
        if (players >> i & 1) {
            player->device = device;
            player->gamepad = device == COIR_DEVICE_GAMEPAD ? event->gamepad.index : player->gamepad;
        }
    }
    bindings->mouse_travel = (players & 1) || device == COIR_DEVICE_TOUCH ? 0 : bindings->mouse_travel;
}

static bool has_pad(const coir_bindings *bindings, int player, int pad)
{
    return bindings->input->gamepads[pad].connected && coir_players_pad_owner(bindings, pad) == player;
}

int coir_players_gamepad(const coir_bindings *bindings, int player)
{
    int last = bindings->players[player].gamepad;
    for (int pad = 0; pad < COIR_MAX_GAMEPADS && !has_pad(bindings, player, last); pad++) {
        last = has_pad(bindings, player, pad) ? pad : last;
    }
    return last;
}

coir_input_device coir_player_device(const coir_director *director, int player)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    return bindings && coir_check_player(player) ? bindings->players[player].device : COIR_DEVICE_NONE;
}

int coir_player_gamepad(const coir_director *director, int player)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    if (!bindings || !coir_check_player(player)) {
        return -1;
    }
    int pad = coir_players_gamepad(bindings, player);
    return has_pad(bindings, player, pad) ? pad : -1;
}

static bool check_index(int index)
{
    return coir_check_range("the gamepad's index", index, 0, COIR_MAX_GAMEPADS - 1);
}

bool coir_gamepad_set_player(coir_director *director, int index, int player)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_bindings_need(director);
    if (!bindings || !check_index(index) || (player != -1 && !coir_check_player(player))) {
        return false;
    }
    bindings->owners[index] = (coir_pad_owner){true, player};
    for (uint32_t i = 0; i < bindings->count; i++) {
        coir_bindings_note_change(bindings, &bindings->items[i]);
    }
    return true;
}

int coir_gamepad_player(const coir_director *director, int index)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    return bindings && check_index(index) ? coir_players_pad_owner(bindings, index) : -1;
}
