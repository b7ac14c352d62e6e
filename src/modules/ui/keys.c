/* How keyboards and gamepads operate controls. Input that no control uses goes on to the game. */
#include "base/memory.h"
#include "modules/ui/control.h"

#include <math.h>

#define REPEAT_DELAY (COIR_TICKS_PER_SECOND * 2 / 5)
#define REPEAT_INTERVAL (COIR_TICKS_PER_SECOND / 10)

/* Hysteresis: the release threshold is lower than the press threshold, so a stick that trembles counts as one push. */
#define STICK_PRESS_THRESHOLD 0.5F
#define STICK_RELEASE_THRESHOLD 0.3F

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
    return (focus->kind->step && focus->kind->step(focus, direction)) || move_focus(coir_navigate_toward(focus, direction));
}

static bool activate(coir_ui *ui)
{
    coir_typing_commit(ui->focus.control);
    coir_typing_catch_up(ui);
    coir_control *focus = coir_focus_resolve(ui);
    if (!focus || !focus->kind->activate) {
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

/* ---- The keyboard ---- */

static coir_direction direction_of_key(coir_key key)
{
    switch (key) {
    case COIR_KEY_UP:
        return COIR_DIRECTION_UP;
    case COIR_KEY_DOWN:
        return COIR_DIRECTION_DOWN;
    case COIR_KEY_LEFT:
        return COIR_DIRECTION_LEFT;
    case COIR_KEY_RIGHT:
        return COIR_DIRECTION_RIGHT;
    default:
        return COIR_DIRECTION_NONE;
    }
}

static bool use_key(coir_ui *ui, const coir_event *event)
{
    const coir_key_event *key = &event->key;
    coir_control *focus = coir_focus_resolve(ui);
    if (focus && focus->kind->key && focus->kind->key(focus, event)) {
        return true;
    }
    if (key->code < COIR_KEY_LEFT_CONTROL || key->code > COIR_KEY_RIGHT_COMMAND) {
        show_ring(ui);
    }

    /* Alt with Enter or Tab, and the like, are the game's or the system's. */
    if (key->modifiers & ~(uint32_t)COIR_MODIFIER_SHIFT) {
        return false;
    }
    if (key->code == COIR_KEY_TAB) {
        coir_ui_arrange(ui);
        bool backward = key->modifiers & COIR_MODIFIER_SHIFT;
        coir_context *context = ui->stage->context;
        context->tab_uses += coir_navigate_onward(ui, focus, backward) != NULL;
        coir_control *next = coir_navigate_in_order(ui, focus, backward);
        context->tab_moved_focus = next && next != focus;
        return move_focus(next) && next != focus;
    }
    if (key->code == COIR_KEY_ENTER || key->code == COIR_KEY_KEYPAD_ENTER || key->code == COIR_KEY_SPACE) {
        return event->type == COIR_EVENT_KEY_DOWN && activate(ui);
    }
    return direction_of_key(key->code) && go(ui, direction_of_key(key->code));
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

static coir_direction direction_of_button(coir_gamepad_button button)
{
    return button >= COIR_GAMEPAD_UP ? (coir_direction)(button - COIR_GAMEPAD_UP + COIR_DIRECTION_UP) : COIR_DIRECTION_NONE;
}

/* This reads the pad's state, since an earlier listener may have consumed the release. */
static bool is_still_held(const coir_ui *ui)
{
    const coir_keys *keys = &ui->keys;
    const coir_gamepad *pad = &ui->input->gamepads[keys->held_pad];
    bool tilted = pad->axes[COIR_AXIS_LEFT_X] != 0 || pad->axes[COIR_AXIS_LEFT_Y] != 0;
    return (tilted && keys->sticks[keys->held_pad] == keys->held) ||
           pad->buttons[keys->held - COIR_DIRECTION_UP + COIR_GAMEPAD_UP].down;
}

static void repeat(coir_alarm_listener *repeater, uint32_t key)
{
    (void)key;
    coir_ui *ui = COIR_CONTAINER(repeater, coir_ui, keys.repeater);
    if (is_still_held(ui) && !ui->input->blocked && coir_focus_resolve(ui)) {
        coir_alarm_set(ui->keys.repeat, REPEAT_INTERVAL);
        go(ui, ui->keys.held);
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

/* The caller has pinned the shared state. */
static bool push(coir_ui *ui, int pad, coir_direction direction)
{
    if (!go(ui, direction)) {
        return false;
    }
    ui->keys.held = direction;
    ui->keys.held_pad = pad;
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
    coir_direction direction = direction_of_button(pad->button);
    coir_lifetime_pin(&ui->lifetime);
    bool used = *taken = direction ? push(ui, pad->index, direction) : pad->button == COIR_GAMEPAD_SOUTH && activate(ui);
    coir_lifetime_unpin(&ui->lifetime);
    return used;
}

static coir_direction direction_of_stick(const coir_gamepad *pad, coir_direction before)
{
    float x = pad->axes[COIR_AXIS_LEFT_X], y = pad->axes[COIR_AXIS_LEFT_Y];
    const float tilts[] = {
        [COIR_DIRECTION_UP] = y, [COIR_DIRECTION_DOWN] = -y, [COIR_DIRECTION_LEFT] = -x, [COIR_DIRECTION_RIGHT] = x};
    if (tilts[before] > STICK_RELEASE_THRESHOLD) {
        return before;
    }
    coir_direction most = fabsf(x) > fabsf(y) ? (x > 0 ? COIR_DIRECTION_RIGHT : COIR_DIRECTION_LEFT)
                                              : (y > 0 ? COIR_DIRECTION_UP : COIR_DIRECTION_DOWN);
    return tilts[most] >= STICK_PRESS_THRESHOLD ? most : COIR_DIRECTION_NONE;
}

/* An axis is a state and not a press, so the game receives every change to it. */
bool coir_keys_on_axis(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    int pad = event->gamepad.index;
    coir_direction before = ui->keys.sticks[pad], direction = direction_of_stick(&ui->input->gamepads[pad], before);
    ui->keys.sticks[pad] = direction;
    if (direction && direction != before && !ui->input->blocked) {
        show_ring(ui);
        coir_lifetime_pin(&ui->lifetime);
        push(ui, pad, direction);
        coir_lifetime_unpin(&ui->lifetime);
    }
    return false;
}
