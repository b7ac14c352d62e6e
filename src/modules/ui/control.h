/* A control: the record behind a node that is a button, a row, or merely has a theme.
 *
 * The record is tied to its node's scope by an alarm that never fires, so it is freed with the node. What it draws is
 * ordinary nodes under `parts`, whose origin is the middle of the control whatever its anchor is. A control
 * that may have changed is scheduled (see changes.c). The next frame compares what it shows with what it should, and
 * draws it again only if they differ. */
#pragma once

#include "base/hash.h"
#include "modules/ui/ui.h"

#include <coir/controls.h>

typedef struct coir_slices coir_slices;

/* All that a control's appearance depends on, besides its own values. */
typedef struct coir_visual_state {
    coir_vec2 size, anchor;
    coir_color tint;
    bool enabled, hovered, pressed, focused, shows_focus_ring;
    bool crowded; /* its ring must keep within it */
} coir_visual_state;

/* Any function may be null. The input functions may run callbacks, as the last thing that they do. */
typedef struct coir_control_kind {
    const char *noun;
    const char *name; /* for coir_node_kind, if that is not the noun */
    size_t size;      /* of its record, which begins with a coir_control */

    coir_vec2 (*measure)(coir_control *control);
    void (*place)(coir_control *control); /* its children; having this makes it a container */
    void (*draw)(coir_control *control);
    bool (*animate)(coir_control *control, float dt); /* returns whether it needs the next frame too */
    void (*release)(coir_control *control);           /* frees what it owns */
    uint64_t (*hash)(const coir_control *control);    /* of its own values, for a replay's check */

    coir_slices *(*art)(coir_control *control, coir_part part); /* null if it has no such part */

    /* In each frame that it is scheduled and running, after layout. It is pinned, and may run callbacks at any point. */
    void (*update)(coir_control *control);

    /* Having this makes it a scroll view, whose record begins with a coir_scroll_view. */
    const struct coir_scroll_calls *scroll;

    bool shrinks; /* a layout that stretches it may also make it smaller than it measures */
    bool interactive;
    void (*activate)(coir_control *control);
    bool (*step)(coir_control *control, coir_direction direction); /* false lets the focus move */

    /* Points are from the control's middle. One that has `drag` does not pass sideways drags to scroll views. */
    void (*press)(coir_control *control, coir_vec2 point);
    void (*drag)(coir_control *control, coir_vec2 point);
    bool clicks; /* lifting a pointer on it activates it */

    /* Having `type` asks for text input while it has the focus. */
    bool (*key)(coir_control *control, const coir_event *event);
    void (*type)(coir_control *control, const coir_event *event);
    void (*blur)(coir_control *control);

    /* The first keeps what an input method has so far, calls nothing, and returns whether the text changed.
     * The second is then called when it is safe to. */
    bool (*commit)(coir_control *control);
    void (*notify_change)(coir_control *control);
} coir_control_kind;

/* The pointer that is down on a control. */
typedef struct coir_pointer_capture {
    bool held;
    bool pressing; /* it may still operate the control */
    bool begun;    /* it does; in a scroll view, that waits until it is known not to be a scroll */
    bool kept;     /* the control has dragged, so no scroll view may take over */
    bool inside;
    int id;
    coir_vec2 start, position; /* in the world */
    coir_vec2 last;            /* up to which a scroll view has followed it */
    coir_node view;            /* the scroll view that has taken over */
    double start_time, time;   /* of the down's event, and of the latest */
} coir_pointer_capture;

struct coir_control {
    coir_lifetime lifetime;
    coir_alarm_listener ending;
    const coir_control_kind *kind;
    coir_ui *ui;
    coir_control *previous, *next, *next_modal;
    struct {
        coir_control *next, **link; /* `link` is what points to it, or null if it is not in the list */
    } lists[COIR_CONTROL_LISTS];
    uint64_t created_at, focused_at;

    coir_node node;
    coir_node parts;   /* null if it draws nothing */
    coir_node shape;   /* the first of the parts */
    coir_node label;   /* kept in the theme's font, if it has one */
    coir_node ring;    /* a shape in front of its children, once its focus ring has had to keep within it */
    coir_node blocker; /* an invisible layer that blocks pointers, while it is modal */
    void *user;
    coir_call_fn *cleanup;

    bool disabled, unfocusable;
    coir_theme own_theme;
    uint64_t theme_stamp; /* 0 if it has none of its own */
    coir_theme theme;     /* resolved */
    uint64_t theme_signature;

    coir_vec2 fixed;   /* what the game asked for; 0 on an axis that is free */
    coir_vec2 natural; /* that, or else what it measures */
    coir_vec2 stretch; /* the least that its layout lets it be */
    coir_vec2 written; /* to its node last, so any other size there was set by the game */

    uint32_t last_measured; /* a child: the measure of those up to it still holds. 0 means start again */
    bool needs_measure, needs_place;
    bool deferred; /* coir_control_arrange_except has left its children to be placed */
    bool animating;
    bool affects_hover; /* it takes input, or has been above a control that does */

    coir_visual_state visual; /* as drawn */
    bool dirty;               /* it must be drawn again even if its visual state is the same */
    coir_pointer_capture capture;
};

/* ---- control.c ---- */

/* Creation is in two steps, between which a kind adds its own parts. The first gives null if it
 * fails. The second destroys a control that is not `complete` or cannot be drawn, and gives null. */
void *coir_control_begin(coir_node parent, const coir_control_kind *kind, coir_vec2 size);
coir_node coir_control_finish(coir_control *control, bool complete, void *user, coir_call_fn *cleanup);

/* Makes `parts` too. */
bool coir_control_add_shape(coir_control *control);

/* The record of a node that may be stale, or null with no error. */
coir_control *coir_control_of(coir_node node);

/* The record of a caller's node, or null with an error if it is not of this kind. */
void *coir_control_find(coir_node node, const coir_control_kind *kind);

/* The record of any living node, made if need be. */
coir_control *coir_control_need(coir_node node);

/* Each does nothing if that is already so. A control joins at the front. */
void coir_control_join(coir_control *control, coir_control_list list);
void coir_control_leave(coir_control *control, coir_control_list list);

/* The next frame that does any work will animate it, and draw it if need be. It may be null. */
static inline void coir_control_schedule(coir_control *control)
{
    if (control) {
        coir_control_join(control, COIR_CONTROLS_SCHEDULED);
    }
}

/* The control may be gone when this returns, unless the caller has pinned it. */
void coir_control_notify(coir_control *control, coir_node_fn *fn);

static inline uint32_t coir_control_index(const coir_control *control)
{
    return coir_handle_index(control->node.id);
}

/* The record of the living node at `index`, or null. */
static inline coir_control *coir_control_at(const coir_ui *ui, uint32_t index)
{
    coir_control *control = index < ui->node_span ? ui->by_node[index] : NULL;
    return control && control->node.id == coir_stage_handle(ui->stage, index).id ? control : NULL;
}

/* The nearest record above a living control's node, or null. */
coir_control *coir_control_above(const coir_control *control);

/* ---- changes.c ---- */

/* It must be measured and placed again, and so must the containers around it. */
void coir_control_invalidate(coir_control *control);

/* The same for the container of a node, if it has one. */
void coir_control_invalidate_container(coir_ui *ui, uint32_t child);

/* The same for all the controls at or under a node. */
void coir_control_invalidate_under(coir_ui *ui, uint32_t root);

/* ---- hash.c: what a replay's check has of controls. It is what the game has set, and never how Coir draws that. ---- */

/* One that sets nothing is 0. */
uint64_t coir_theme_hash(const coir_graphics *graphics, const coir_theme *theme);

/* For the stage's `hash_attachment`. */
uint64_t coir_control_hash(const coir_stage *stage, uint32_t index);

/* These give `hash` with something added. A label that is null or destroyed counts as empty. */
uint64_t coir_control_hash_image(const coir_control *control, uint64_t hash, coir_image image);
uint64_t coir_control_hash_skin(const coir_control *control, uint64_t hash, const coir_skin *skin);
uint64_t coir_control_hash_text(uint64_t hash, coir_node label);

/* ---- modal.c: whether a control can take input ---- */

/* The modal node that counts, or null. */
coir_node coir_modal_current(const coir_ui *ui);
coir_node coir_modal_current_except(const coir_ui *ui, const coir_control *except);

bool coir_control_running(const coir_control *control);
bool coir_control_enabled(const coir_control *control);

/* It is running, not paused, visible and not blocked by a modal node. It may be disabled. */
bool coir_control_can_take_input(const coir_control *control);

/* That, and it is enabled, and is not in an item that its list no longer has. */
bool coir_control_usable(const coir_control *control);

/* For a modal node that the game has emptied, which destroyed its blocker too. */
void coir_modal_restore_blocker(const coir_ui *ui);

/* Whether there is a modal node, and clipping keeps its blocker from covering this point. */
bool coir_modal_outside_blocker(const coir_ui *ui, coir_vec2 point);

void coir_modal_unlink(coir_control *modal);

/* ---- visibility.c ---- */

/* False for a living control that is transparent, has no area, is outside the view or is clipped away,
 * unless scroll views can bring it in. Whether it is hidden is for coir_control_can_take_input to say. */
bool coir_control_in_view(const coir_control *control);

/* ---- layout.c ---- */

/* Whether the control is a column, or with `vertical` false a row. */
bool coir_layout_runs(const coir_control *control, bool vertical);

/* The child after `child`, or with 0 the first, among those that a container places: not its own parts, nor those that are
 * hidden or anchored. It watches every child that it passes. */
uint32_t coir_layout_next_member(const coir_control *control, uint32_t child);

/* A game empties a layout by destroying its children, and does not mean to destroy its panel. */
void coir_layout_restore_panel(coir_control *control, coir_slices *slices);

/* The size that a member asks for. */
coir_vec2 coir_layout_natural_size(const coir_ui *ui, uint32_t member);

/* Puts a member in the middle of `cell`, which is rightward and downward from the container's top left. A control is first
 * stretched to fill it, if that is asked for. */
void coir_layout_put_in_cell(const coir_control *control, uint32_t member, coir_rect cell, bool stretch);

/* ---- refresh.c. Nothing here calls back. ---- */

/* Whether its parent is a container, and so arranges it. */
bool coir_control_contained(const coir_control *control);

/* Gives the node its natural size, or `stretch` where that is more. */
void coir_control_fit(coir_control *control, coir_vec2 stretch);

/* Sizes a control, and sizes and places what it contains. */
void coir_control_arrange(coir_control *root);

/* The same, from the outermost container that it is in. */
void coir_control_arrange_around(coir_control *control);

/* The same, except that the children of `content` are placed when one is read, or in the next frame. Children that were only added at the end
 * are then all that this visits. */
void coir_control_arrange_except(coir_control *control, coir_control *content);

/* Draws it again if it is dirty or its visual state has changed. */
void coir_control_draw(coir_control *control);

/* After a change to its own values. */
void coir_control_refresh(coir_control *control);

/* After a change that all the controls at or under a node inherit. */
void coir_control_refresh_under(coir_ui *ui, uint32_t root);

/* A point of the world, from the control's middle and in its own space. */
coir_vec2 coir_control_point(const coir_control *control, coir_vec2 world);
