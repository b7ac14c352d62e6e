/* A stick and buttons on a touch screen. Each is a plain node, whose listeners own its state. They only set its values:
 * the mapper takes those up when the listeners have run. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/bindings/bindings.h"
#include "modules/text/fonts.h"
#include "render/images.h"

#include <coir/label.h>
#include <coir/shape.h>
#include <coir/sprite.h>

#define STICK_RADIUS 60
#define BUTTON_RADIUS 40
#define IDLE_OPACITY 0.6F

typedef struct touch_control {
    coir_touch_input input;
    coir_lifetime lifetime; /* each listener has a pin */
    coir_bindings *bindings;
    coir_node node, base, knob; /* a button has no knob */
    float radius;
    bool floats;
    coir_vec2 center;
    int pointers; /* that it has captured */
    int player;
} touch_control;

/* ---- Input ---- */

static void show(coir_node part, coir_vec2 position, bool held)
{
    if (coir_node_alive(part)) {
        coir_node_set_position(part, position);
        coir_node_set_opacity(part, held ? 1 : IDLE_OPACITY);
    }
}

/* `tilt` is in shares of the radius. */
static void update(touch_control *control, coir_vec2 tilt)
{
    bool held = control->pointers > 0;
    float *values = control->input.values;
    if (control->knob.id) {
        float x = coir_stick_outside_dead_zone(tilt.x, tilt.y, COIR_DEFAULT_DEAD_ZONE);
        float y = coir_stick_outside_dead_zone(tilt.y, tilt.x, COIR_DEFAULT_DEAD_ZONE);
        values[COIR_SIDE_LEFT] = fmaxf(-x, 0);
        values[COIR_SIDE_RIGHT] = fmaxf(x, 0);
        values[COIR_SIDE_DOWN] = fmaxf(-y, 0);
        values[COIR_SIDE_UP] = fmaxf(y, 0);
    } else {
        values[0] = held ? 1 : 0;
    }
    control->bindings->stale = true;
    show(control->base, control->center, held);
    show(control->knob, coir_vec2_add(control->center, coir_vec2_scale(tilt, control->radius)), held);
}

static void follow(touch_control *control, coir_vec2 position)
{
    coir_vec2 offset = coir_vec2_subtract(coir_node_from_world(control->node, position), control->center);
    offset.x = control->input.buttons[COIR_SIDE_LEFT] < 0 ? 0 : offset.x;
    offset.y = control->input.buttons[COIR_SIDE_DOWN] < 0 ? 0 : offset.y;
    float reach = fmaxf(coir_vec2_length(offset), control->radius);
    update(control, isfinite(reach) ? (coir_vec2){offset.x / reach, offset.y / reach} : (coir_vec2){0});
}

/* A button is held while any finger is on it. A stick follows its first finger, and lets later ones pass. */
static bool press(void *user, const coir_event *event)
{
    touch_control *control = user;
    coir_bindings *bindings = control->bindings;
    if (event->pointer.button != COIR_BUTTON_LEFT || (control->knob.id && control->pointers > 0)) {
        return false;
    }
    control->pointers++;
    bindings->input->pressed_control = true;
    bindings->touched_player = control->player;
    control->center = control->floats ? coir_node_from_world(control->node, event->pointer.position) : (coir_vec2){0};
    follow(control, event->pointer.position);
    return true;
}

static bool drag(void *user, const coir_event *event)
{
    touch_control *control = user;
    if (control->pointers > 0 && control->knob.id) {
        follow(control, event->pointer.position);
    }
    return false;
}

static bool lift(void *user, const coir_event *event)
{
    (void)event;
    touch_control *control = user;
    control->pointers -= control->pointers > 0;
    control->center = (coir_vec2){0};
    update(control, (coir_vec2){0});
    return false;
}

/* ---- Life ---- */

static void release(coir_lifetime *lifetime)
{
    touch_control *control = COIR_CONTAINER(lifetime, touch_control, lifetime);
    coir_touch_input **link = &control->bindings->touches;
    while (*link != &control->input) {
        link = &(*link)->next;
    }
    *link = control->input.next;
    control->bindings->stale = true;
    coir_free(control);
}

static void unpin(void *user)
{
    coir_lifetime_unpin(&((touch_control *)user)->lifetime);
}

static bool start_listening(touch_control *control)
{
    static const struct {
        coir_event_type type;
        coir_event_fn *fn;
    } wanted[] = {
        {COIR_EVENT_POINTER_DOWN, press},
        {COIR_EVENT_POINTER_MOVE, drag},
        {COIR_EVENT_POINTER_UP, lift},
        {COIR_EVENT_POINTER_CANCEL, lift},
    };
    for (size_t i = 0; i < sizeof wanted / sizeof *wanted; i++) {
        if (!coir_node_listen(control->node, &(coir_listener_desc){wanted[i].type, wanted[i].fn, control, .cleanup = unpin})
                 .id) {
            return false;
        }
        coir_lifetime_pin(&control->lifetime);
    }
    return true;
}

/* Unless it fails, the caller must pass the result to `finish`. */
static touch_control *begin(coir_node parent, int player, const char *name, unsigned kinds, float radius)
{
    coir_found found = coir_stage_find(parent);
    coir_bindings *bindings = found.stage ? coir_bindings_need((coir_director *)found.stage->context) : NULL;
    const coir_binding *binding = bindings ? coir_bindings_require(bindings, player, name, kinds) : NULL;
    touch_control *control =
        binding && coir_check_range("the radius", radius, 1, 10000) ? coir_alloc(sizeof *control) : NULL;
    if (!control) {
        return NULL;
    }
    int index = (int)(binding - bindings->items);
    control->input = (coir_touch_input){.next = bindings->touches, .hash = COIR_HASH(0, index, radius)};
    memcpy(control->input.buttons, binding->sides, sizeof binding->sides);
    control->input.buttons[0] = binding->kind == COIR_BINDING_BUTTON ? index : binding->sides[0];
    bindings->touches = &control->input;

    control->lifetime = (coir_lifetime){.pins = 1, .release = release};
    control->bindings = bindings;
    control->player = player;
    control->radius = radius;
    control->node = coir_node_create(parent);
    return control;
}

static coir_node finish(touch_control *control, const char *kind, coir_vec2 size, bool complete)
{
    coir_node node = control->node;
    if (complete && coir_stage_set_kind(coir_stage_find(node), kind) &&
        coir_node_set_anchor(node, (coir_vec2){0.5F, 0.5F}) && coir_node_set_size(node, size) && start_listening(control)) {
        update(control, (coir_vec2){0});
    } else if (node.id) {
        coir_node_destroy(node);
        node = (coir_node){0};
    }
    coir_lifetime_unpin(&control->lifetime);
    return node;
}

/* ---- Looks ---- */

/* The replay's check has the desc in place of these nodes. */
static coir_node as_part(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    if (found.stage) {
        coir_link_set(found.stage, found.index, COIR_LINK_PART, true);
    }
    return node;
}

/* The image, or else a circle. */
static coir_node add_disc(touch_control *control, coir_image image, float radius, coir_color fill)
{
    if (!control->node.id) {
        return control->node;
    }
    control->input.hash =
        coir_hash_add(control->input.hash, coir_images_hash(control->bindings->module.context->graphics, image));
    if (image.id) {
        return as_part(coir_sprite_create(control->node, image));
    }
    coir_node disc = as_part(coir_shape_create(control->node));
    coir_shape_style style = {.fill = fill, .stroke = {255, 255, 255, 200}, .width = 2};
    return disc.id && coir_shape_add_circle(disc, (coir_circle){{0, 0}, radius}, &style) ? disc : (coir_node){0};
}

static const coir_color shade = {20, 22, 34, 130};

coir_node coir_touch_stick_create(coir_node parent, const coir_touch_stick_desc *desc)
{
    COIR_API_CALL;
    if (!coir_check_given("the stick's desc", desc) || !coir_check_size("the stick's area", desc->area)) {
        return (coir_node){0};
    }
    float radius = desc->radius != 0 ? desc->radius : STICK_RADIUS;
    touch_control *control = begin(parent, desc->player, desc->name, COIR_BINDING_AXIS | COIR_BINDING_DIRECTION, radius);
    if (!control) {
        return (coir_node){0};
    }
    control->floats = desc->area.x > 0 || desc->area.y > 0;
    control->input.hash = COIR_HASH(control->input.hash, control->floats);
    control->base = add_disc(control, desc->base, radius, shade);
    control->knob = add_disc(control, desc->knob, 0.45F * radius, (coir_color){255, 255, 255, 170});

    /* A thumb often lands a little outside what it aims at. */
    coir_vec2 size = {fmaxf(desc->area.x, 2.5F * radius), fmaxf(desc->area.y, 2.5F * radius)};
    return finish(control, "touch_stick", size, control->base.id && control->knob.id);
}

coir_node coir_touch_button_create(coir_node parent, const coir_touch_button_desc *desc)
{
    COIR_API_CALL;
    if (!coir_check_given("the button's desc", desc)) {
        return (coir_node){0};
    }
    float radius = desc->radius != 0 ? desc->radius : BUTTON_RADIUS;
    touch_control *control = begin(parent, desc->player, desc->name, COIR_BINDING_BUTTON, radius);
    if (!control) {
        return (coir_node){0};
    }
    control->base = add_disc(control, desc->image, radius, shade);
    bool complete = control->base.id != 0;
    if (complete && desc->text) {
        coir_text_style style = {.font = desc->font, .size = coir_clamp(0.5F * radius, 1, 1000)};
        complete = as_part(coir_label_create(control->node, desc->text, &style)).id != 0;
        uint64_t font = coir_fonts_hash(control->bindings->module.context->graphics, desc->font);
        control->input.hash = coir_hash_text(coir_hash_add(control->input.hash, font), desc->text);
    }
    return finish(control, "touch_button", (coir_vec2){2 * radius, 2 * radius}, complete);
}
