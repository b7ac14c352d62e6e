/* How keyboards and gamepads operate controls. Input that no control uses goes on to the game. */
#include "base/memory.h"
#include "modules/ui/control.h"

#include <math.h>

#define REPEAT_DELAY (COIR_TICKS_PER_SECOND * 2 / 5)
#define REPEAT_INTERVAL (COIR_TICKS_PER_SECOND / 10)

_Static_assert((int)COIR_MENU_UP == (int)COIR_DIRECTION_UP && (int)COIR_MENU_RIGHT == (int)COIR_DIRECTION_RIGHT,
               "a role that moves the focus has the number of its direction");

/* ---- What both do. Each returns whether it used the input, and may call back. ---- */

static bool move_focus(coir_control *next)
{
    if (next) {
        coir_focus_give(next);
    }
    return next != NULL;
}

static bool go(coir_ui *ui, coir_direction direction)
{
    coir_ui_arrange(ui);
    coir_control *focus = coir_focus_resolve(ui);
    if (!focus) {
        return move_focus(coir_navigate_in_order(ui, NULL, false));
    }
    ui->focus.to_reveal = true;
    if ((focus->kind->step && focus->kind->step(focus, direction)) || coir_navigate_prepare(ui, direction)) {
        return true;
    }
    focus = ui->focus.control;
    return focus && move_focus(coir_navigate_toward(focus, direction));
}

static bool activate(coir_ui *ui)
{
    coir_typing_commit(ui->focus.control);
    coir_typing_catch_up(ui);
    coir_control *focus = coir_focus_resolve(ui);
    if (!focus || !focus->kind->activate || !coir_control_usable(focus)) {
        return false;
    }
    ui->keys.pushed = focus->node;
    ui->focus.to_reveal = true;
    focus->kind->activate(focus);
    return true;
}

static void show_ring(coir_ui *ui)
{
    ui->focus.shows_focus_ring = ui->dirty = true;
}

/* Returns whether the press was taken. */
static bool release_press(coir_ui *ui, bool *taken)
{
    bool was_taken = *taken;
    *taken = false;
    if (was_taken) {
        ui->keys.pushed = (coir_node){0};
        ui->dirty = true;
    }
    return was_taken;
}

/* The game's bindings may change what a key or a button does. */
static coir_menu_role role_of(const coir_ui *ui, const coir_event *event, coir_menu_role usual)
{
    coir_input_mapper *mapper = ui->input->mapper;
    return mapper ? mapper->menu_role(mapper, event, usual) : usual;
}

/* ---- The keyboard ---- */

static coir_menu_role usual_role_of_key(coir_key key)
{
    switch (key) {
    case COIR_KEY_UP:
        return COIR_MENU_UP;
    case COIR_KEY_DOWN:
        return COIR_MENU_DOWN;
    case COIR_KEY_LEFT:
        return COIR_MENU_LEFT;
    case COIR_KEY_RIGHT:
        return COIR_MENU_RIGHT;
    case COIR_KEY_ENTER:
    case COIR_KEY_KEYPAD_ENTER:
    case COIR_KEY_SPACE:
        return COIR_MENU_ACCEPT;
    default:
        return COIR_MENU_NONE;
    }
}

static bool use_key(coir_ui *ui, const coir_event *event)
{
    const coir_key_event *key = &event->key;
    coir_control *focus = coir_focus_resolve(ui);
    if (focus && focus->kind->key && focus->kind->key(focus, event)) {
        return true;
    }
    coir_menu_role role = role_of(ui, event, usual_role_of_key(key->code));
    bool is_modifier = key->code >= COIR_KEY_LEFT_CONTROL && key->code <= COIR_KEY_RIGHT_COMMAND;
    if (!is_modifier || role) {
        show_ring(ui);
    }

    /* Alt with Enter or Tab, and the like, are the game's or the system's. */
    if (!is_modifier && (key->modifiers & ~(uint32_t)COIR_MODIFIER_SHIFT)) {
        return false;
    }
    if (key->code == COIR_KEY_TAB && !role) {
        coir_ui_arrange(ui);
        coir_navigate_prepare(ui, COIR_DIRECTION_NONE);
        focus = ui->focus.control;
        bool backward = key->modifiers & COIR_MODIFIER_SHIFT;
        coir_context *context = ui->stage->context;
        context->tab_uses += coir_navigate_onward(ui, focus, backward) != NULL;
        coir_control *next = coir_navigate_in_order(ui, focus, backward);
        context->tab_moved_focus = next && next != focus;
        return move_focus(next) && next != focus;
    }
    if (role == COIR_MENU_ACCEPT) {
        return event->type == COIR_EVENT_KEY_DOWN && activate(ui);
    }
    return role ? go(ui, (coir_direction)role) : coir_paging_use_key(ui, key->code);
}

bool coir_keys_on_key(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    bool *taken = &ui->keys.taken[event->key.code];
    if (event->type == COIR_EVENT_KEY_UP) {
        return release_press(ui, taken);
    }

    /* A key that is held down for the game must not repeat in a menu that opens under it. */
    if (event->type == COIR_EVENT_KEY_REPEAT && !*taken) {
        return false;
    }
    coir_lifetime_pin(&ui->lifetime);
    coir_typing_catch_up(ui);
    *ui->typing.ended = 0;
    bool used = *taken = use_key(ui, event) || event->type == COIR_EVENT_KEY_REPEAT;
    coir_lifetime_unpin(&ui->lifetime);
    return used;
}

/* ---- Gamepads ---- */

static coir_menu_role usual_role_of_button(coir_gamepad_button button)
{
    if (button >= COIR_GAMEPAD_UP) {
        return (coir_menu_role)(button - COIR_GAMEPAD_UP + COIR_MENU_UP);
    }
    return button == COIR_GAMEPAD_SOUTH ? COIR_MENU_ACCEPT : COIR_MENU_NONE;
}

/* From 0 to 1. */
static float tilt_toward(const coir_ui *ui, int pad, coir_menu_role role)
{
    coir_input_mapper *mapper = ui->input->mapper;
    if (mapper) {
        return mapper->menu_tilt(mapper, pad, role);
    }
    float x = ui->input->gamepads[pad].axes[COIR_AXIS_LEFT_X], y = ui->input->gamepads[pad].axes[COIR_AXIS_LEFT_Y];
    const float tilts[COIR_MENU_ACCEPT + 1] = {
        [COIR_MENU_UP] = y, [COIR_MENU_DOWN] = -y, [COIR_MENU_LEFT] = -x, [COIR_MENU_RIGHT] = x};
    return fmaxf(tilts[role], 0);
}

/* This reads the pad's state, since an earlier listener may have consumed the release. */
static bool is_still_held(const coir_ui *ui)
{
    const coir_keys *keys = &ui->keys;
    return (keys->sticks[keys->held_pad] == keys->held &&
            tilt_toward(ui, keys->held_pad, (coir_menu_role)keys->held) > 0) ||
           ui->input->gamepads[keys->held_pad].buttons[keys->held_button].down;
}

static void repeat(coir_alarm_listener *repeater, uint32_t key)
{
    (void)key;
    coir_ui *ui = COIR_CONTAINER(repeater, coir_ui, keys.repeater);
    if (is_still_held(ui) && !ui->input->blocked && coir_focus_resolve(ui)) {
        coir_alarm_set(ui->keys.repeat, REPEAT_INTERVAL);
        coir_lifetime_pin(&ui->lifetime);
        go(ui, ui->keys.held);
        coir_lifetime_unpin(&ui->lifetime);
    }
}

static void repeat_ended(coir_alarm_listener *repeater, uint32_t key)
{
    (void)key;
    coir_lifetime_unpin(&COIR_CONTAINER(repeater, coir_ui, keys.repeater)->lifetime);
}

bool coir_keys_open(coir_ui *ui)
{
    ui->keys.repeater = (coir_alarm_listener){.ring = repeat, .ended = repeat_ended};
    ui->keys.repeat = coir_alarm_start(ui->input->listeners.scope, &ui->keys.repeater, 0);
    if (ui->keys.repeat.id) {
        coir_lifetime_pin(&ui->lifetime);
    }
    return ui->keys.repeat.id != 0;
}

/* It repeats while a stick or `button` is held. The caller has pinned the shared state. */
static bool push(coir_ui *ui, int pad, coir_gamepad_button button, coir_direction direction)
{
    if (!go(ui, direction)) {
        return false;
    }
    ui->keys.held = direction;
    ui->keys.held_pad = pad;
    ui->keys.held_button = button;
    coir_alarm_set(ui->keys.repeat, REPEAT_DELAY);
    return true;
}

bool coir_keys_on_button(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    const coir_gamepad_event *pad = &event->gamepad;
    bool *taken = &ui->keys.taken_buttons[pad->index][pad->button];
    if (event->type == COIR_EVENT_GAMEPAD_UP) {
        return release_press(ui, taken);
    }

    show_ring(ui);
    coir_menu_role role = role_of(ui, event, usual_role_of_button(pad->button));
    coir_lifetime_pin(&ui->lifetime);
    if (role == COIR_MENU_ACCEPT) {
        *taken = activate(ui);
    } else {
        *taken = role ? push(ui, pad->index, pad->button, (coir_direction)role) : coir_paging_use_button(ui, pad->button);
    }
    bool used = *taken;
    coir_lifetime_unpin(&ui->lifetime);
    return used;
}

static coir_direction direction_of_stick(const coir_ui *ui, int pad, coir_direction before)
{
    if (before && tilt_toward(ui, pad, (coir_menu_role)before) > COIR_AXIS_RELEASE_THRESHOLD) {
        return before;
    }
    coir_menu_role most = COIR_MENU_UP;
    for (int role = COIR_MENU_DOWN; role <= COIR_MENU_RIGHT; role++) {
        most = tilt_toward(ui, pad, (coir_menu_role)role) > tilt_toward(ui, pad, most) ? (coir_menu_role)role : most;
    }
    return tilt_toward(ui, pad, most) >= COIR_AXIS_PRESS_THRESHOLD ? (coir_direction)most : COIR_DIRECTION_NONE;
}

/* Only bindings can make an axis accept, as with a trigger. */
static void follow_accept(coir_ui *ui, int pad)
{
    bool *held = &ui->keys.accepting[pad], was_held = *held;
    float tilt = tilt_toward(ui, pad, COIR_MENU_ACCEPT);
    *held = was_held ? tilt > COIR_AXIS_RELEASE_THRESHOLD : tilt >= COIR_AXIS_PRESS_THRESHOLD;
    if (was_held && !*held) {
        release_press(ui, &was_held);
    } else if (*held && !was_held && !ui->input->blocked) {
        show_ring(ui);
        activate(ui);
    }
}

/* An axis is a state and not a press, so the game receives every change to it. */
bool coir_keys_on_axis(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    int pad = event->gamepad.index;
    coir_direction before = ui->keys.sticks[pad], direction = direction_of_stick(ui, pad, before);
    ui->keys.sticks[pad] = direction;
    coir_lifetime_pin(&ui->lifetime);
    if (direction && direction != before && !ui->input->blocked) {
        show_ring(ui);
        push(ui, pad, (coir_gamepad_button)(direction - COIR_DIRECTION_UP + COIR_GAMEPAD_UP), direction);
    }
    follow_accept(ui, pad);
    coir_lifetime_unpin(&ui->lifetime);
    return false;
}
