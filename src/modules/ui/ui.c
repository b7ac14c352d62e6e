/* The lifetime of the shared state, and its part in a frame. */
#include "base/error.h"
#include "base/memory.h"
#include "modules/anchor/anchor.h"
#include "modules/ui/control.h"
#include "modules/ui/records.h"

#include <limits.h>

/* Ahead of every node, so that a game gets only the keys that controls do not use. */
#define INPUT_PRIORITY (-1000)

static coir_control *next_scheduled(const coir_control *control)
{
    return control->lists[COIR_CONTROLS_SCHEDULED].next;
}

void coir_ui_place_deferred(coir_ui *ui)
{
    ui->changes.watcher.defers = false;
    for (coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED]; control; control = next_scheduled(control)) {
        if (control->deferred && coir_node_alive(control->node)) {
            coir_control_arrange_around(control);
        }
    }
}

/* What this schedules goes to the front of the list, and has already been arranged. */
void coir_ui_arrange(coir_ui *ui)
{
    coir_changes_collect(ui);
    coir_ui_place_deferred(ui);
    for (coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED]; control; control = next_scheduled(control)) {
        if (control->needs_place && coir_control_running(control)) {
            coir_control_arrange_around(control);
        }
    }
}

/* Whether its look can change with no edit to its node. */
static bool is_active(const coir_control *control)
{
    const coir_visual_state *visual = &control->visual;
    return control->dirty || control->capture.held || visual->hovered || visual->pressed || visual->focused;
}

static void draw_scheduled(coir_ui *ui)
{
    for (coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED], *next; control; control = next) {
        bool running = coir_control_running(control);
        if (running) {
            coir_pointer_capture_update(control);
            coir_control_draw(control);
        }
        next = next_scheduled(control);
        if (!control->animating && !(running && is_active(control))) {
            coir_control_leave(control, COIR_CONTROLS_SCHEDULED);
        }
    }
}

/* The game's callbacks may create and destroy controls, so those to update wait in a list of their own. */
static void update_scheduled(coir_ui *ui)
{
    for (coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED]; control; control = next_scheduled(control)) {
        if (control->kind->update) {
            coir_control_join(control, COIR_CONTROLS_TO_UPDATE);
        }
    }

    /* Two lists whose callbacks refresh each other would never finish, so the rest then waits for the next frame. */
    for (uint32_t done = 0; ui->lists[COIR_CONTROLS_TO_UPDATE]; done++) {
        if (done > 64 + 2 * ui->count) {
            ui->dirty = true;
            return;
        }
        coir_control *control = ui->lists[COIR_CONTROLS_TO_UPDATE];
        coir_lifetime_pin(&control->lifetime);
        coir_control_leave(control, COIR_CONTROLS_TO_UPDATE);
        if (coir_control_running(control)) {
            control->kind->update(control);
            coir_anchor_place_all(ui->stage);
            coir_ui_arrange(ui);
        }
        coir_lifetime_unpin(&control->lifetime);
    }
}

static bool before_draw(void *user, const coir_event *event)
{
    coir_ui *ui = user;
    coir_stage *stage = ui->stage;
    coir_typing_catch_up(ui);
    coir_focus_announce(ui);

    /* Cameras move after this listener, and drawing then forgets that they did. */
    if (!ui->dirty && !stage->graphics->changed && stage->cameras.count == 0 && ui->was_paused == stage->paused &&
        !coir_hover_follow_mouse(ui)) {
        return false;
    }
    ui->was_paused = stage->paused;
    ui->dirty = false;

    coir_control_schedule(ui->focus.control);
    for (coir_control *control = ui->lists[COIR_CONTROLS_SCHEDULED]; control; control = next_scheduled(control)) {
        control->animating = control->kind->animate && control->kind->animate(control, event->dt);
        ui->dirty |= control->animating;
    }
    coir_modal_restore_blocker(ui);
    coir_ui_arrange(ui);
    coir_lifetime_pin(&ui->lifetime);
    update_scheduled(ui);
    if (!stage->closing) {
        coir_focus_update(ui);
        coir_focus_ring_update(ui);
        coir_hover_update(ui);
        draw_scheduled(ui);
    }
    coir_lifetime_unpin(&ui->lifetime);
    return false;
}

static uint64_t hash_module(const coir_module *module)
{
    const coir_ui *ui = ((const coir_ui_module *)module)->ui;
    return ui ? coir_theme_hash(ui->stage->graphics, &ui->theme) : 0;
}

static const coir_module_type ui_module_type = {.name = "ui", .size = sizeof(coir_ui_module), .hash = hash_module};

coir_ui *coir_ui_of(const coir_stage *stage)
{
    const coir_ui_module *module = (coir_ui_module *)coir_module_find(stage->context, &ui_module_type);
    return module ? module->ui : NULL;
}

static void release(coir_lifetime *lifetime)
{
    coir_ui *ui = COIR_CONTAINER(lifetime, coir_ui, lifetime);
    ((coir_ui_module *)coir_module_find(ui->stage->context, &ui_module_type))->ui = NULL;
    coir_changes_close(ui);
    coir_free(ui->by_node);
    coir_free(ui->queue);
    coir_free(ui);
}

static void unpin(void *user)
{
    coir_lifetime_unpin(&((coir_ui *)user)->lifetime);
}

static bool start_listening(coir_ui *ui)
{
    static const struct {
        coir_event_type type;
        int priority;
        coir_event_fn *fn;
    } wanted[] = {
        {COIR_EVENT_BEFORE_DRAW, INT_MAX, before_draw},
        {COIR_EVENT_POINTER_DOWN, INT_MIN, coir_pointer_capture_on_any},
        {COIR_EVENT_POINTER_HOVER, INT_MIN, coir_pointer_capture_on_any},
        {COIR_EVENT_POINTER_WHEEL, INT_MIN, coir_pointer_capture_on_any},
        {COIR_EVENT_KEY_DOWN, INPUT_PRIORITY, coir_keys_on_key},
        {COIR_EVENT_KEY_REPEAT, INPUT_PRIORITY, coir_keys_on_key},
        {COIR_EVENT_KEY_UP, INPUT_PRIORITY, coir_keys_on_key},
        {COIR_EVENT_TEXT, INPUT_PRIORITY, coir_typing_on_text},
        {COIR_EVENT_TEXT_COMPOSITION, INPUT_PRIORITY, coir_typing_on_text},
        {COIR_EVENT_GAMEPAD_DOWN, INPUT_PRIORITY, coir_keys_on_button},
        {COIR_EVENT_GAMEPAD_UP, INPUT_PRIORITY, coir_keys_on_button},
        {COIR_EVENT_GAMEPAD_AXIS, INPUT_PRIORITY, coir_keys_on_axis},
    };
    coir_listener made[sizeof wanted / sizeof *wanted];

    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        coir_listener_desc desc = {wanted[i].type, wanted[i].fn, ui, wanted[i].priority, .cleanup = unpin};
        made[i] = coir_listeners_add(&ui->input->listeners, (coir_node){0}, &desc);
        if (!made[i].id) {
            while (i > 0) {
                coir_listener_cancel(made[--i]);
            }
            return false;
        }
        coir_lifetime_pin(&ui->lifetime);
    }
    return true;
}

coir_ui *coir_ui_need(coir_stage *stage)
{
    if (stage->closing) {
        coir_fail(COIR_ERROR_STATE, "controls cannot be set up, because the director is being destroyed");
        return NULL;
    }
    coir_ui_module *module = (coir_ui_module *)coir_module_attach(stage->context, &ui_module_type);
    if (!module || module->ui) {
        return module ? module->ui : NULL;
    }

    coir_ui *ui = coir_alloc(sizeof *ui);
    if (!ui) {
        return NULL;
    }
    ui->lifetime = (coir_lifetime){.pins = 1, .release = release};
    ui->stage = stage;
    ui->input = stage->context->input;
    module->ui = ui;
    coir_changes_open(ui);
    stage->hash_attachment = coir_control_hash;
    if (coir_keys_open(ui) && !start_listening(ui)) {
        coir_task_cancel(ui->keys.repeat);
    }
    coir_lifetime_unpin(&ui->lifetime);
    return module->ui;
}
