/* Listening for the press that a slot is to be bound to. A timer of the node's ends the wait, and owns the state. */
#include "base/memory.h"
#include "modules/bindings/bindings.h"

#define DEFAULT_SECONDS 5

/* A stick that is this far along one axis is not as far along the other. */
#define REBIND_TILT 0.7F

struct coir_rebind {
    coir_bindings *bindings;
    coir_rebind_desc desc; /* without its name */
    uint32_t button;
    coir_task timer;
    bool answered;
    coir_input_source answer; /* none for a cancel */
    bool finishing;           /* `finish` frees it, and not its timer */
};

/* ---- Taking a press ---- */

/* Null unless the player's rebind is waiting for a press. */
static coir_rebind *waiting(const coir_bindings *bindings, int player)
{
    coir_rebind *rebind = player >= 0 ? bindings->players[player].rebind : NULL;
    return rebind && !rebind->answered && !coir_task_held(rebind->timer) ? rebind : NULL;
}

static bool is_escape(coir_input_source source)
{
    return source == COIR_KEY_ESCAPE || source == COIR_KEY_BACK;
}

static bool wants(const coir_rebind *rebind, coir_input_source source)
{
    coir_input_device device = coir_source_device(source), wanted = rebind->desc.device;
    if (device == COIR_DEVICE_TOUCH ||
        (is_escape(source) && rebind->bindings->items[rebind->button].defaults[rebind->desc.slot] != source)) {
        return false;
    }
    return wanted == COIR_DEVICE_NONE || (wanted == COIR_DEVICE_GAMEPAD) == (device == COIR_DEVICE_GAMEPAD);
}

/* The axis is kept from bindings and menus from the moment that it could work them. Returns whether it is far enough. */
static bool follow_axis(coir_bindings *bindings, const coir_gamepad_event *event)
{
    int axis = (int)event->axis;
    if (!waiting(bindings, coir_players_pad_owner(bindings, event->index))) {
        return false;
    }
    bindings->muted[event->index][axis] = true;
    bindings->muted[event->index][coir_axis_is_stick(axis) ? axis ^ 1 : axis] = true;
    float before = bindings->input->gamepads[event->index].axes[axis];
    return fabsf(event->value) >= REBIND_TILT && (event->value > 0 ? before : -before) < REBIND_TILT;
}

static bool answer(coir_rebind *rebind, coir_input_source source)
{
    rebind->answered = true;
    rebind->answer = source;
    return true;
}

bool coir_rebinds_take(coir_bindings *bindings, const coir_event *event)
{
    coir_input_source source = coir_source_of_event(event);
    if (!source || (event->type == COIR_EVENT_GAMEPAD_AXIS && !follow_axis(bindings, &event->gamepad))) {
        return false;
    }

    /* Any player may want a key. But one that nobody wants is left to its own player, who may be playing on. */
    uint32_t owners = coir_players_of_event(bindings, event);
    coir_input_device device = coir_source_device(source);
    coir_rebind *cancelled = NULL;
    for (int player = 0; player < COIR_MAX_PLAYERS; player++) {
        coir_rebind *rebind = waiting(bindings, player);
        bool own = owners >> player & 1;
        if (!rebind || (device == COIR_DEVICE_GAMEPAD && !own)) {
            continue;
        }
        if (wants(rebind, source)) {
            return answer(rebind, source);
        }
        cancelled = own || is_escape(source) || device != COIR_DEVICE_KEYBOARD ? rebind : cancelled;
    }
    return cancelled && answer(cancelled, COIR_SOURCE_NONE);
}

/* ---- Ending ---- */

static void detach(coir_rebind *rebind)
{
    coir_player *player = &rebind->bindings->players[rebind->desc.player];
    player->rebind = player->rebind == rebind ? NULL : player->rebind;
}

static void report(const coir_rebind *rebind, coir_input_source source)
{
    if (rebind->desc.on_done) {
        COIR_CALLBACK(rebind->desc.on_done(rebind->desc.user, source));
    }
}

static void release(coir_rebind *rebind)
{
    coir_rebind_desc desc = rebind->desc;
    coir_free(rebind);
    if (desc.cleanup) {
        COIR_CALLBACK(desc.cleanup(desc.user));
    }
}

static void time_out(void *user, float dt)
{
    (void)dt;
    detach(user);
    report(user, COIR_SOURCE_NONE);
}

static void timer_ended(void *user)
{
    coir_rebind *rebind = user;
    detach(rebind);
    if (!rebind->finishing) {
        release(rebind);
    }
}

/* `rebind` is no longer its player's. The slot is set unless `source` is none. */
static void finish(coir_rebind *rebind, coir_input_source source)
{
    coir_bindings *bindings = rebind->bindings;
    rebind->finishing = true;
    coir_task_cancel(rebind->timer);
    bool set = source && coir_saved_set(bindings, &bindings->items[rebind->button], rebind->desc.slot, source);
    report(rebind, set ? source : COIR_SOURCE_NONE);
    release(rebind);
}

void coir_rebinds_finish(coir_bindings *bindings)
{
    for (int player = 0; player < COIR_MAX_PLAYERS; player++) {
        coir_rebind *rebind = bindings->players[player].rebind;
        if (rebind && rebind->answered) {
            bindings->players[player].rebind = NULL;
            finish(rebind, rebind->answer);
        }
    }
}

/* ---- Starting ---- */

static bool check_desc(const coir_rebind_desc *desc)
{
    if (!coir_check_slot(desc->slot) || !coir_check_enum("device", (int)desc->device, COIR_DEVICE_GAMEPAD)) {
        return false;
    }
    return desc->device != COIR_DEVICE_TOUCH ||
           coir_fail(COIR_ERROR_ARGUMENT, "a rebind cannot listen to touch, since a finger cancels it");
}

coir_task coir_rebind_start(coir_node node, const coir_rebind_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_given("the rebind's desc", desc)) {
        return (coir_task){0};
    }
    coir_bindings *bindings = coir_bindings_need((coir_director *)found.stage->context);
    const coir_binding *button = coir_bindings_require(bindings, desc->player, desc->name, COIR_BINDING_BUTTON);
    coir_rebind *rebind = button && check_desc(desc) ? coir_alloc(sizeof *rebind) : NULL;
    if (!rebind) {
        return (coir_task){0};
    }

    *rebind = (coir_rebind){.bindings = bindings, .desc = *desc, .button = (uint32_t)(button - bindings->items)};
    rebind->desc.name = NULL;
    coir_timer_desc timer = {.fn = time_out,
                             .user = rebind,
                             .interval = desc->seconds != 0 ? desc->seconds : DEFAULT_SECONDS,
                             .count = 1,
                             .cleanup = timer_ended};
    coir_scope scope = coir_node_scope(node);
    rebind->timer = scope.id ? coir_timer_start(scope, &timer) : (coir_task){0};
    if (!rebind->timer.id) {
        coir_free(rebind);
        return (coir_task){0};
    }

    /* Two fingers can press two buttons of a menu at once. The earlier one's callback may make any call, so it comes last. */
    coir_task task = rebind->timer;
    coir_rebind *earlier = bindings->players[desc->player].rebind;
    bindings->players[desc->player].rebind = rebind;
    if (earlier) {
        finish(earlier, COIR_SOURCE_NONE);
    }
    return task;
}
