#include "monkey/player.h"

#include "event/input.h"

#include <string.h>

/* ---- Steps ---- */

static void note_event(coir_monkey_player *player, const coir_event *event)
{
    int button = coir_button_of(event);
    if (button >= 0) {
        player->held[button] = event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_GAMEPAD_DOWN;
    } else if (event->type >= COIR_EVENT_POINTER_DOWN && event->type <= COIR_EVENT_POINTER_CANCEL &&
               event->pointer.button == COIR_BUTTON_LEFT) {
        player->pointers[event->pointer.id] = event->type <= COIR_EVENT_POINTER_MOVE;
        player->places[event->pointer.id] = event->pointer.position;
    } else if (event->type == COIR_EVENT_INACTIVE || event->type == COIR_EVENT_BACKGROUND) {
        memset(player->held, 0, sizeof player->held);
        memset(player->pointers, 0, sizeof player->pointers);
    }
}

void coir_player_resume(coir_monkey_player *player)
{
    note_event(player, &(coir_event){.type = COIR_EVENT_INACTIVE});
    for (uint32_t i = 0; i < player->plan.count; i++) {
        note_event(player, &player->plan.steps[i].event);
    }
}

void coir_player_send(coir_monkey_player *player, coir_event event)
{
    note_event(player, &event);
    coir_plan_add(&player->plan, player->first, (coir_step){event, COIR_USUAL_DT, 0, false});
}

/* The longest is the most that the app gives a frame. */
static double uneven_dt(coir_monkey_player *player)
{
    static const double stalls[] = {0, 0.0001, 0.05, 0.1, 0.25};
    return coir_one_in(player, 6) ? stalls[coir_pick(player, SDL_arraysize(stalls))] : (4 + coir_pick(player, 37)) / 1000.0;
}

void coir_player_wait(coir_monkey_player *player, int frames)
{
    while (frames > 0) {
        bool even = player->style.dt > 0;
        int alike = even ? frames : 1 + coir_pick(player, (frames + 1) / 2);
        coir_step step = {.dt = even ? player->style.dt : uneven_dt(player), .frames = (uint32_t)alike};
        coir_plan_add(&player->plan, player->first, step);
        frames -= alike;
    }
}

int coir_player_choose(coir_monkey_player *player, const float *weights, int count)
{
    float sum = 0;
    for (int i = 0; i < count; i++) {
        sum += weights[i];
    }
    float left = coir_random_float(&player->random, 0, sum);
    int chosen = 0;
    for (int i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

float coir_experience_caution(const coir_experience *experience)
{
    return experience->endings >= 2 && experience->endings > experience->tries / 16 ? 0.002F : 1;
}

/* ---- The actions that are neither keys nor pointers ---- */

static void move_wait(coir_monkey_player *player)
{
    coir_player_wait(player, coir_pick_scale(player, 5));
}

static void move_axis(coir_monkey_player *player)
{
    static const float ends[] = {0, 0, 1, -1};
    uint32_t polled = player->game->state.polled.axes;
    int axis = coir_pick(player, COIR_AXIS_COUNT);
    for (int tries = 0; tries < 8 && !(polled >> axis & 1); tries++) {
        axis = coir_pick(player, COIR_AXIS_COUNT);
    }
    float value = coir_one_in(player, 3) ? (float)(coir_pick(player, 201) - 100) / 100 : ends[coir_pick(player, 4)];
    value = coir_axis_is_stick(axis) ? value : SDL_fabsf(value);
    coir_player_send(player, (coir_event){COIR_EVENT_GAMEPAD_AXIS,
                                          .gamepad = {player->style.pad, .axis = (coir_axis)axis, .value = value}});
}

static void move_plug(coir_monkey_player *player)
{
    bool in = coir_one_in(player, 2);
    int pad = coir_one_in(player, 2) ? player->style.pad : coir_pick(player, COIR_MAX_GAMEPADS);
    coir_gamepad_make make = in ? (coir_gamepad_make)coir_pick(player, COIR_MAKE_NINTENDO + 1) : COIR_MAKE_UNKNOWN;
    coir_player_send(player, (coir_event){in ? COIR_EVENT_GAMEPAD_CONNECTED : COIR_EVENT_GAMEPAD_DISCONNECTED,
                                          .gamepad = {pad, .make = make}});
}

static void move_interrupt(coir_monkey_player *player)
{
    bool hidden = coir_one_in(player, 2);
    coir_player_send(player, (coir_event){.type = hidden ? COIR_EVENT_BACKGROUND : COIR_EVENT_INACTIVE});
    if (hidden && coir_one_in(player, 4)) {
        coir_player_send(player, (coir_event){.type = COIR_EVENT_FOREGROUND});
        hidden = false;
    }
    if (!hidden && coir_one_in(player, 2)) {
        coir_player_wait(player, coir_pick_scale(player, 6));
    }
    coir_player_send(player, (coir_event){.type = COIR_EVENT_ACTIVE});
}

static void move_resize(coir_monkey_player *player)
{
    static const coir_resize_event usual[] = {
        {1, 1, 0, 0, 0, 0},      {320, 240, 0, 0, 0, 0},       {1920, 1080, 0, 0, 0, 0},      {3440, 1440, 0, 0, 0, 0},
        {768, 1024, 0, 0, 0, 0}, {1170, 2532, 0, 141, 0, 102}, {2532, 1170, 141, 0, 141, 63}, {2000, 40, 0, 0, 0, 0},
    };
    coir_resize_event size = usual[coir_pick(player, SDL_arraysize(usual))];
    if (coir_one_in(player, 4) && player->game->link) {
        size = (coir_resize_event){.width = player->game->link->ready.frame_width,
                                   .height = player->game->link->ready.frame_height};
    } else if (coir_one_in(player, 2)) {
        size = (coir_resize_event){.width = 1 + coir_pick(player, 2560)};
        size.height = 1 + coir_pick(player, 1600);
    }
    coir_player_send(player, (coir_event){COIR_EVENT_RESIZE, .resize = size});
}

static void move_system(coir_monkey_player *player)
{
    static const coir_event_type types[] = {COIR_EVENT_LOW_MEMORY, COIR_EVENT_GRAPHICS_RESET, COIR_EVENT_DATE,
                                            COIR_EVENT_SAVE_FAILED, COIR_EVENT_SAVE_CHANGED};
    coir_event event = {.type = types[coir_pick(player, SDL_arraysize(types))]};
    if (event.type == COIR_EVENT_DATE) {
        event.date.seconds = 1700000000 + (int64_t)coir_pick(player, 1 << 30);
        event.date.utc_offset = (coir_pick(player, 25) - 12) * 3600;
    }
    coir_player_send(player, event);
}

/* ---- Choosing ---- */

typedef enum device {
    ANY,
    POINTER,
    WHEEL,
    BUTTONS,
    KEY_LISTENER,
    TEXT,
    GAMEPAD,
} device;

static const struct {
    void (*make)(coir_monkey_player *player);
    float weight;
    device device;
} moves[COIR_MOVE_COUNT] = {
    [COIR_MOVE_WAIT] = {move_wait, 3, ANY},
    [COIR_MOVE_TAP] = {coir_move_tap, 12, POINTER},
    [COIR_MOVE_MULTIPLE_TAP] = {coir_move_multiple_tap, 2, POINTER},
    [COIR_MOVE_DRAG] = {coir_move_drag, 4, POINTER},
    [COIR_MOVE_HOLD_POINTER] = {coir_move_hold_pointer, 2, POINTER},
    [COIR_MOVE_FINGERS] = {coir_move_fingers, 1.5F, POINTER},
    [COIR_MOVE_WHEEL] = {coir_move_wheel, 2, WHEEL},
    [COIR_MOVE_HOVER] = {coir_move_hover, 1, ANY},
    [COIR_MOVE_PRESS] = {coir_move_press, 12, BUTTONS},
    [COIR_MOVE_HOLD] = {coir_move_hold, 5, BUTTONS},
    [COIR_MOVE_CHORD] = {coir_move_chord, 1.5F, BUTTONS},
    [COIR_MOVE_BURST] = {coir_move_burst, 1, BUTTONS},
    [COIR_MOVE_SPELL] = {coir_move_spell, 2, KEY_LISTENER},
    [COIR_MOVE_TEXT] = {coir_move_text, 16, TEXT},
    [COIR_MOVE_AXIS] = {move_axis, 3, GAMEPAD},
    [COIR_MOVE_PLUG] = {move_plug, 0.5F, GAMEPAD},
    [COIR_MOVE_INTERRUPT] = {move_interrupt, 2, ANY},
    [COIR_MOVE_RESIZE] = {move_resize, 1, ANY},
    [COIR_MOVE_SYSTEM] = {move_system, 0.3F, ANY},
};

static bool is_wanted(const coir_monkey_player *player, device kind)
{
    const coir_monkey_state *state = &player->game->state;
    if (player->only_points && (kind == BUTTONS || kind == KEY_LISTENER || kind == GAMEPAD)) {
        return false;
    }
    uint32_t keys = 0;
    for (size_t i = 0; i < SDL_arraysize(state->polled.keys); i++) {
        keys |= state->polled.keys[i];
    }
    switch (kind) {
    case POINTER:
        return coir_player_is_heard(player, COIR_EVENT_POINTER_DOWN, COIR_EVENT_POINTER_CANCEL) ||
               state->polled.pointer_buttons != 0;
    case WHEEL:
        return coir_player_is_heard(player, COIR_EVENT_POINTER_WHEEL, COIR_EVENT_POINTER_WHEEL) ||
               state->polled.pointer_buttons >> COIR_BUTTON_COUNT != 0;
    case BUTTONS:
        return coir_player_is_heard(player, COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP) || keys != 0 ||
               coir_player_is_heard(player, COIR_EVENT_GAMEPAD_DOWN, COIR_EVENT_GAMEPAD_UP) ||
               state->polled.pad_buttons != 0;
    case KEY_LISTENER:
        return coir_player_is_heard(player, COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP) || keys != 0;
    case TEXT:
        return state->wants_text;
    case GAMEPAD:
        return coir_player_is_heard(player, COIR_EVENT_GAMEPAD_DOWN, COIR_EVENT_GAMEPAD_DISCONNECTED) ||
               state->polled.pads != 0;
    case ANY:
        break;
    }
    return true;
}

static int choose_move(coir_monkey_player *player, const float *liking)
{
    float weights[COIR_MOVE_COUNT];
    for (int i = 0; i < COIR_MOVE_COUNT; i++) {
        weights[i] = moves[i].weight * (liking ? liking[i] : 1) *
                     (is_wanted(player, moves[i].device) ? 1
                      : player->only_points              ? 0
                                                         : 0.001F);
    }
    return coir_player_choose(player, weights, COIR_MOVE_COUNT);
}

void coir_player_choose_style(coir_monkey_player *player)
{
    static const int paces[] = {0, 1, 1, 2, 4, 4, 10, 10, 30, 90};
    static const double steps[] = {COIR_USUAL_DT, COIR_USUAL_DT, COIR_USUAL_DT, COIR_USUAL_DT, 1.0 / 30, 1.0 / 144, 0, 0};
    coir_play_style *style = &player->style;
    *style = (coir_play_style){.pace = paces[coir_pick(player, SDL_arraysize(paces))]};
    style->dt = steps[coir_pick(player, SDL_arraysize(steps))];
    style->salt = coir_one_in(player, 2) ? (uint32_t)coir_random_bits(&player->random) : 0;
    style->touch = coir_one_in(player, 3);
    style->pad = coir_one_in(player, 4) ? coir_pick(player, 4) : 0;

    /* Either about half of the kinds of action, or only up to three. Text is for a field that one of those may open. */
    bool narrow = coir_one_in(player, 2);
    for (int i = 0; i < COIR_MOVE_COUNT; i++) {
        style->weights[i] = !narrow && coir_one_in(player, 2) ? 1 : 0.0001F;
    }
    for (int count = 1 + coir_pick(player, 3); count > 0; count--) {
        int move = choose_move(player, NULL);
        style->weights[move] = narrow ? 8 / moves[move].weight : 1;
    }
    style->weights[COIR_MOVE_TEXT] += (float)coir_pick(player, 2);
    coir_player_choose_buttons(player);
}

void coir_player_begin_action(coir_monkey_player *player)
{
    player->first = player->plan.count;
    player->tried = NULL;
    if (player->game->state.inactive) {
        coir_player_send(player, (coir_event){.type = COIR_EVENT_ACTIVE});
    }
}

void coir_player_make(coir_monkey_player *player, coir_move move)
{
    moves[move].make(player);
}

void coir_player_act(coir_monkey_player *player)
{
    coir_player_begin_action(player);
    coir_player_make(player, (coir_move)choose_move(player, player->style.weights));

    /* With a pace of 0, several actions often share a frame. */
    int pace = player->style.pace;
    coir_player_wait(player, pace > 0 ? 1 + coir_pick(player, pace) : coir_pick(player, 2));
}
