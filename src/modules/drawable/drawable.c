/* The node type, and when its callback runs. */
#include "modules/drawable/drawable.h"

#include "base/hash.h"
#include "base/memory.h"
#include "event/input.h"
#include "render/images.h"
#include "scene/life.h"

#include <limits.h>

/* After the game's listeners, and before that of the controls, which the callback may change. */
#define PRIORITY (INT_MAX - 1)

/* ---- The node type ---- */

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_drawable *drawable = coir_drawable_of(stage, index);
    coir_free(drawable->vertices);
    coir_free(drawable->indices);
    coir_free(drawable->submissions);
}

static bool drawn_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    *bounds = coir_extent_rect(coir_drawable_of(stage, index)->positions);
    return true;
}

/* Adding zero makes a negative zero positive. */
static uint64_t hash_vec2(uint64_t hash, coir_vec2 v)
{
    return coir_hash_stir(hash + (coir_float_bits(v.x + 0.0F) | (uint64_t)coir_float_bits(v.y + 0.0F) << 32));
}

static uint64_t hash_triangles(const coir_drawable *drawable)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < drawable->submission_count; i++) {
        const coir_submission *part = &drawable->submissions[i];
        hash = COIR_HASH(hash, part->vertex_count, part->index_count, part->blend, part->premultiplied, part->clip.low.x,
                         part->clip.low.y, part->clip.high.x, part->clip.high.y);
    }
    for (uint32_t i = 0; i < drawable->vertex_count; i++) {
        const coir_vertex *vertex = &drawable->vertices[i];
        hash = coir_hash_stir(hash_vec2(hash_vec2(hash, vertex->position), vertex->uv) + coir_color_bits(vertex->color));
    }
    for (uint32_t i = 0; i < drawable->index_count; i++) {
        hash = coir_hash_stir(hash + drawable->indices[i]);
    }
    return hash;
}

/* The images are not in the cached part, since one may be unloaded at any time. */
static uint64_t hash_drawable(const coir_stage *stage, uint32_t index)
{
    coir_drawable *drawable = coir_drawable_of(stage, index);
    if (!drawable->hashed) {
        drawable->hash = hash_triangles(drawable);
        drawable->hashed = true;
    }
    uint64_t hash = drawable->hash;
    for (uint32_t i = 0; i < drawable->submission_count; i++) {
        hash = coir_hash_add(hash, coir_images_hash(stage->graphics, drawable->submissions[i].image));
    }
    return hash;
}

const coir_node_type coir_drawable_type = {
    .name = "drawable",
    .state_size = sizeof(coir_drawable),
    .destroy = destroy,
    .draw = coir_draw_drawable,
    .bounds = drawn_bounds,
    .hash = hash_drawable,
};

/* ---- The callback ---- */

/* The listener is the director's, since a node's own are not called while it is paused. An alarm on the node's scope
 * cancels it. This record lasts until then, or until the callback returns, so it may outlive the node. */
typedef struct callback {
    coir_alarm_listener alarm;
    coir_listener listener;
    coir_node node;
    coir_drawable_desc desc;
} callback;

static bool is_showing(coir_found found)
{
    for (uint32_t i = found.index; i; i = found.stage->links[i].parent) {
        if (found.stage->props[i].flags & COIR_NODE_HIDDEN) {
            return false;
        }
    }
    return coir_link_has(found.stage, found.index, COIR_LINK_RUNNING);
}

static bool before_draw(void *user, const coir_event *event)
{
    (void)event;
    const callback *own = user;
    coir_found found = coir_stage_find_silently(own->node);
    coir_drawable *drawable = found.stage ? coir_drawable_of(found.stage, found.index) : NULL;
    if (!drawable || !drawable->dirty || !is_showing(found)) {
        return false;
    }

    if (drawable->submission_count > 0) {
        coir_stage_edit(found);
    }
    drawable->vertex_count = drawable->index_count = drawable->submission_count = 0;
    drawable->hashed = false;
    drawable->dirty = !own->desc.on_demand;
    drawable->in_callback = true;
    COIR_CALLBACK(own->desc.draw(own->desc.user, own->node));
    if (coir_node_alive(own->node)) {
        drawable->in_callback = false;
    }
    return false;
}

static void node_destroyed(coir_alarm_listener *alarm, uint32_t key)
{
    (void)key;
    coir_listener_cancel(COIR_CONTAINER(alarm, callback, alarm)->listener);
}

static void release(void *user)
{
    coir_drawable_desc desc = ((callback *)user)->desc;
    coir_free(user);
    if (desc.cleanup) {
        COIR_CALLBACK(desc.cleanup(desc.user));
    }
}

static bool start_callback(coir_stage *stage, coir_node node, const coir_drawable_desc *desc)
{
    coir_scope scope = coir_node_scope(node);
    callback *own = scope.id ? coir_alloc(sizeof *own) : NULL;
    if (!own) {
        return false;
    }
    *own = (callback){.alarm = {.ended = node_destroyed}, .node = node};
    coir_listener_desc listening = {COIR_EVENT_BEFORE_DRAW, before_draw, own, PRIORITY, .cleanup = release};
    own->listener = coir_listeners_add(&stage->context->input->listeners, (coir_node){0}, &listening);
    if (!own->listener.id) {
        coir_free(own);
        return false;
    }
    if (!coir_alarm_start(scope, &own->alarm, 0).id) {
        coir_listener_cancel(own->listener);
        return false;
    }
    own->desc = *desc;
    return true;
}

/* ---- Public calls ---- */

/* A side that is too short to divide by has no anchor. */
static float anchor_for(float start, float length)
{
    return length > 0 && isfinite(start / length) ? -start / length : 0;
}

static void set_bounds(coir_found found, coir_rect bounds)
{
    coir_node_props *props = coir_stage_edit(found);
    props->size = (coir_vec2){bounds.width, bounds.height};
    props->anchor = (coir_vec2){anchor_for(bounds.x, bounds.width), anchor_for(bounds.y, bounds.height)};
}

coir_node coir_drawable_create(coir_node parent, const coir_drawable_desc *desc)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_given("the drawable's desc", desc) ||
        !coir_check_given("the drawable's `draw`", desc->draw) || !coir_check_rect("the bounds", desc->bounds)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &coir_drawable_type);
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_node node = coir_found_handle(found);
    if (!start_callback(found.stage, node, desc)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    coir_drawable_of(found.stage, found.index)->dirty = true;
    set_bounds(found, desc->bounds);
    return node;
}

bool coir_drawable_set_bounds(coir_node drawable, coir_rect bounds)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &coir_drawable_type);
    if (!found.stage || !coir_check_rect("the bounds", bounds)) {
        return false;
    }
    set_bounds(found, bounds);
    return true;
}

bool coir_drawable_redraw(coir_node drawable)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &coir_drawable_type);
    if (found.stage) {
        coir_drawable_of(found.stage, found.index)->dirty = true;
    }
    return found.stage != NULL;
}
