/* Where the focus goes next, by the positions of controls on the screen. */
#include "modules/ui/draw.h"
#include "modules/ui/scroll.h"

/* ---- Reading order ---- */

/* Down the screen and then across it. A scroll view's content sorts by the view's own position, so that rows which are
 * out of view don't mix with whatever lies over them. */
typedef struct reading_position {
    double keys[5];
} reading_position;

static reading_position reading_position_of(const coir_control *control)
{
    const coir_control *outermost = control;
    while (coir_scroll_around(outermost)) {
        outermost = coir_scroll_around(outermost);
    }
    coir_rect outer = coir_node_world_bounds(outermost->node), own = coir_node_world_bounds(control->node);

    /* The odd fraction keeps whole and half points, where rows lie, away from the rounding boundary. */
    return (reading_position){{floorf(0.3F - outer.y - outer.height / 2), outer.x, floorf(0.3F - own.y - own.height / 2),
                               own.x, (double)control->created_at}};
}

static bool comes_before(const reading_position *a, const reading_position *b, bool backward)
{
    for (size_t i = 0; i < sizeof a->keys / sizeof *a->keys; i++) {
        if (a->keys[i] != b->keys[i]) {
            return (a->keys[i] < b->keys[i]) != backward;
        }
    }
    return false;
}

static bool is_tab_stop(const coir_control *control, const coir_control *from)
{
    for (const coir_control *view = coir_scroll_around(control); view; view = coir_scroll_around(view)) {
        if (view->kind->scroll->is_tab_stop && !view->kind->scroll->is_tab_stop(view, control, from)) {
            return false;
        }
    }
    return true;
}

coir_control *coir_navigate_onward(const coir_ui *ui, const coir_control *from, bool backward)
{
    reading_position start = from ? reading_position_of(from) : (reading_position){0}, least = {0};
    coir_control *best = NULL;
    for (coir_control *control = ui->first; control; control = control->next) {
        if (coir_focus_accepts(control) && is_tab_stop(control, from)) {
            reading_position place = reading_position_of(control);
            if ((!from || comes_before(&start, &place, backward)) && (!best || comes_before(&place, &least, backward))) {
                best = control;
                least = place;
            }
        }
    }
    return best;
}

coir_control *coir_navigate_in_order(coir_ui *ui, const coir_control *from, bool backward)
{
    coir_control *next = from ? coir_navigate_onward(ui, from, backward) : NULL;
    return next ? next : coir_navigate_onward(ui, NULL, backward);
}

/* ---- Directions ---- */

/* Turns the world so that `direction` is along x. */
static coir_rect facing(coir_rect rect, coir_direction direction)
{
    if (direction == COIR_DIRECTION_UP || direction == COIR_DIRECTION_DOWN) {
        rect = (coir_rect){rect.y, rect.x, rect.height, rect.width};
    }
    if (direction == COIR_DIRECTION_DOWN || direction == COIR_DIRECTION_LEFT) {
        rect.x = -rect.x - rect.width;
    }
    return rect;
}

/* The control's bounds as seen from another: moved into each view that the two don't share, so
 * that it is beside what that view is beside. `hidden` grows by how far it had to move. */
static coir_rect bounds_seen_from(const coir_control *control, const coir_control *other, float *hidden)
{
    coir_rect rect = coir_node_world_bounds(control->node);
    for (const coir_control *view = coir_scroll_around(control); view && !coir_scroll_contains(view, other);
         view = coir_scroll_around(view)) {
        coir_rect window = coir_node_world_bounds(view->node);
        float width = fminf(rect.width, window.width), height = fminf(rect.height, window.height);
        float x = coir_clamp(rect.x, window.x, window.x + window.width - width);
        float y = coir_clamp(rect.y, window.y, window.y + window.height - height);
        *hidden += fabsf(x - rect.x) + fabsf(y - rect.y);
        rect = (coir_rect){x, y, width, height};
    }
    return rect;
}

/* Infinite if `to` is not that way. */
static float cost_of(const coir_control *from, const coir_control *to, coir_direction direction)
{
    float hidden = 0, ignored = 0;
    coir_rect a = facing(bounds_seen_from(from, to, &ignored), direction);
    coir_rect b = facing(bounds_seen_from(to, from, &hidden), direction);
    if (b.x < a.x + a.width / 2 || b.x + b.width <= a.x + a.width) {
        return INFINITY;
    }
    float ahead = fmaxf(b.x - a.x - a.width, 0);
    float aside = fmaxf(fmaxf(b.y - a.y - a.height, a.y - b.y - b.height), 0);
    float off_center = fabsf(b.y + b.height / 2 - a.y - a.height / 2);

    /* Sideways it keeps to its row. Up and down it must not skip a row for being a little aside. */
    bool sideways = direction == COIR_DIRECTION_LEFT || direction == COIR_DIRECTION_RIGHT;
    return ahead + aside * (sideways ? 8 : 0.5F) + off_center / 50 + 2 * hidden;
}

static bool is_under(const coir_control *control, const coir_control *group)
{
    while (control && control != group) {
        control = coir_control_above(control);
    }
    return control != NULL;
}

/* With a `group`, among the controls under it. */
static coir_control *cheapest(const coir_control *from, coir_direction direction, const coir_control *group)
{
    coir_control *best = NULL;
    float least = INFINITY;
    for (coir_control *control = from->ui->first; control; control = control->next) {
        if (control != from && coir_focus_accepts(control) && (!group || is_under(control, group))) {
            float cost = cost_of(from, control, direction);
            if (cost < least) {
                best = control;
                least = cost;
            }
        }
    }
    return best;
}

coir_control *coir_navigate_toward(const coir_control *from, coir_direction direction)
{
    /* The focus leaves a scroll view, or a row or column that runs this way, only from its end. */
    bool vertical = direction == COIR_DIRECTION_UP || direction == COIR_DIRECTION_DOWN;
    for (const coir_control *group = coir_control_above(from); group; group = coir_control_above(group)) {
        coir_control *next =
            coir_scroll_is(group) || coir_layout_runs(group, vertical) ? cheapest(from, direction, group) : NULL;
        if (next) {
            return next;
        }
    }
    return cheapest(from, direction, NULL);
}

bool coir_navigate_prepare(coir_ui *ui, coir_direction direction)
{
    bool moved = false;
    for (coir_control *view = ui->focus.control ? coir_scroll_around(ui->focus.control) : NULL; view && !moved;) {
        coir_node node = view->node;
        if (view->kind->scroll->before_move && ui->focus.control) {
            coir_lifetime_pin(&view->lifetime);
            moved = view->kind->scroll->before_move(view, direction);
            coir_lifetime_unpin(&view->lifetime);
        }
        view = coir_control_of(node);
        view = view ? coir_scroll_around(view) : NULL;
    }
    return moved;
}
