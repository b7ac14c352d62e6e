/* Anchored nodes. A HUD has few, so each frame in which anything has changed looks at them all, parents first. */
#include "modules/anchor/anchor.h"
#include "modules/anchor/state.h"

#include "base/hash.h"
#include "base/memory.h"
#include "event/input.h"
#include "scene/space.h"

#include <coir/anchor.h>
#include <coir/view.h>

#include <limits.h>

#define MAX_MARGIN 1e6
#define MIN_SIDE 0.01F /* since a size of 0 would make a control choose its own */

/* ---- Placing ---- */

static coir_rect rect_of(coir_stage *stage, uint32_t index)
{
    return coir_props_rect(&stage->props[coir_space_arrange((coir_found){stage, index}).index]);
}

/* The view is taken to be in the scene's space, so that a HUD moves with its scene. False if the parent is flat. */
static bool find_area(coir_stage *stage, uint32_t parent, coir_anchor_area to, coir_rect *area)
{
    *area = rect_of(stage, parent);
    uint8_t kind = stage->props[parent].kind;
    bool endless = (kind == COIR_NODE_SCENE || kind == COIR_NODE_LAYER) && area->width == 0 && area->height == 0;
    if (to == COIR_ANCHOR_PARENT && !endless) {
        return true;
    }

    uint32_t root = parent;
    while (stage->links[root].parent) {
        root = stage->links[root].parent;
    }
    coir_transform space;
    coir_space_to(stage, parent, root, &space);
    coir_view view = coir_director_view((const coir_director *)stage->context);
    coir_rect world = to == COIR_ANCHOR_SAFE_AREA ? view.safe : view.visible;
    coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 4; i++) {
        coir_vec2 corner = {i & 1 ? world.x + world.width : world.x, i & 2 ? world.y + world.height : world.y};
        if (!coir_transform_undo(&space, corner, &corner)) {
            return false;
        }
        low = (coir_vec2){fminf(low.x, corner.x), fminf(low.y, corner.y)};
        high = (coir_vec2){fmaxf(high.x, corner.x), fmaxf(high.y, corner.y)};
    }
    *area = (coir_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return true;
}

static bool has(const coir_anchor_desc *desc, uint32_t edges)
{
    return (desc->edges & edges) == edges;
}

/* How much of the room to spare goes on the side of `low`. */
static float fraction_below(const coir_anchor_desc *desc, uint32_t low, uint32_t high)
{
    return has(desc, low) == has(desc, high) ? 0.5F : (float)has(desc, high);
}

static void stretch(coir_found found, const coir_anchor_desc *desc, coir_rect area)
{
    const coir_node_props *props = &found.stage->props[found.index];
    coir_vec2 scale = found.stage->poses[found.index].scale, size = props->size;
    if (has(desc, COIR_EDGE_LEFT | COIR_EDGE_RIGHT) && scale.x != 0) {
        size.x = fmaxf(area.width, MIN_SIDE) / fabsf(scale.x);
    }
    if (has(desc, COIR_EDGE_BOTTOM | COIR_EDGE_TOP) && scale.y != 0) {
        size.y = fmaxf(area.height, MIN_SIDE) / fabsf(scale.y);
    }
    if ((size.x != props->size.x || size.y != props->size.y) && isfinite(size.x + size.y)) {
        coir_node_set_size(coir_stage_handle(found.stage, found.index), size);
    }
}

static void place(const coir_anchor_record *record)
{
    const coir_anchor_desc *desc = &record->desc;
    coir_found found = coir_stage_find_silently(record->node);
    uint32_t parent = found.stage ? found.stage->links[found.index].parent : 0;
    coir_rect area;
    if (!parent || !find_area(found.stage, parent, desc->to, &area)) {
        return;
    }
    area = (coir_rect){area.x + desc->left + desc->margin, area.y + desc->bottom + desc->margin,
                       area.width - desc->left - desc->right - 2 * desc->margin,
                       area.height - desc->bottom - desc->top - 2 * desc->margin};
    stretch(coir_space_arrange(found), desc, area);

    /* The bounds leave out the old position, so that rounding cannot make the new one creep. */
    coir_rect rect = rect_of(found.stage, found.index);
    coir_transform pose = found.stage->props[found.index].local;
    coir_vec2 old = pose.origin;
    pose.origin = (coir_vec2){0};
    coir_rect own = coir_transform_bounds(&pose, rect);
    coir_vec2 position = {area.x - own.x + (area.width - own.width) * fraction_below(desc, COIR_EDGE_LEFT, COIR_EDGE_RIGHT),
                          area.y - own.y +
                              (area.height - own.height) * fraction_below(desc, COIR_EDGE_BOTTOM, COIR_EDGE_TOP)};
    if ((position.x != old.x || position.y != old.y) && isfinite(position.x + position.y)) {
        coir_node_set_position(record->node, position);
    }
}

/* Drops those of destroyed nodes. The rest are nearly always in order already, which suits an insertion sort. */
static void sort_by_depth(coir_anchor_module *module)
{
    const coir_link *links = module->module.context->stage->links;
    uint32_t count = 0;
    for (uint32_t i = 0; i < module->count; i++) {
        coir_anchor_record record = module->anchors[i];
        if (!coir_node_alive(record.node)) {
            continue;
        }
        record.depth = 0;
        for (uint32_t node = coir_handle_index(record.node.id); node; node = links[node].parent) {
            record.depth++;
        }
        uint32_t slot = count++;
        for (; slot > 0 && module->anchors[slot - 1].depth > record.depth; slot--) {
            module->anchors[slot] = module->anchors[slot - 1];
        }
        module->anchors[slot] = record;
    }
    module->count = count;
}

static bool place_all(void *user, const coir_event *event)
{
    (void)event;
    coir_anchor_module *module = user;
    const coir_stage *stage = module->module.context->stage;
    if (stage->graphics->changed || stage->cameras.count > 0) {
        sort_by_depth(module);
        for (uint32_t i = 0; i < module->count; i++) {
            place(&module->anchors[i]);
        }
    }
    return false;
}

/* ---- The module ---- */

static void close_module(coir_module *module)
{
    coir_free(((coir_anchor_module *)module)->anchors);
    coir_free(((coir_anchor_module *)module)->by_node);
}

static uint64_t hash_module(const coir_module *base)
{
    const coir_anchor_module *module = (const coir_anchor_module *)base;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < module->count; i++) {
        const coir_anchor_desc *desc = &module->anchors[i].desc;
        if (coir_node_alive(module->anchors[i].node)) {
            sum += COIR_HASH(0, desc->to, desc->edges, desc->margin, desc->left, desc->top, desc->right, desc->bottom);
        }
    }
    return sum;
}

static void follow_cameras(coir_module *module)
{
    place_all(module, NULL);
}

static const coir_module_type module_type = {.name = "anchor",
                                             .size = sizeof(coir_anchor_module),
                                             .close = close_module,
                                             .cameras_moved = follow_cameras,
                                             .hash = hash_module};

bool coir_anchor_applies(const coir_stage *stage, uint32_t index)
{
    const coir_anchor_module *module = (coir_anchor_module *)coir_module_find(stage->context, &module_type);
    return module && index < module->node_span && module->by_node[index].id == coir_stage_handle(stage, index).id;
}

void coir_anchor_place_all(const coir_stage *stage)
{
    coir_module *module = coir_module_find(stage->context, &module_type);
    if (module) {
        place_all(module, NULL);
    }
}

static bool start_listening(coir_anchor_module *module, coir_listener *listener, coir_event_type type, int priority)
{
    if (!listener->id) {
        coir_listener_desc desc = {type, place_all, module, .priority = priority};
        *listener = coir_listeners_add(&module->module.context->input->listeners, (coir_node){0}, &desc);
    }
    return listener->id != 0;
}

/* A frame places them after the game's listeners, and before controls are arranged and drawn. A resize does it first. */
static bool make_room(coir_anchor_module *module, uint32_t index)
{
    if (module->count == module->capacity) {
        sort_by_depth(module);
    }
    if (!start_listening(module, &module->before_draw, COIR_EVENT_BEFORE_DRAW, INT_MAX - 1) ||
        !start_listening(module, &module->resize, COIR_EVENT_RESIZE, INT_MIN) ||
        !COIR_RESERVE(module->anchors, module->capacity, module->count + 1) ||
        !COIR_RESERVE(module->by_node, module->node_capacity, index + 1)) {
        return false;
    }
    while (module->node_span <= index) {
        module->by_node[module->node_span++] = (coir_node){0};
    }
    return true;
}

static void forget(coir_found found)
{
    coir_anchor_module *module = (coir_anchor_module *)coir_module_find(found.stage->context, &module_type);
    if (coir_anchor_applies(found.stage, found.index)) {
        for (uint32_t i = 0; i < module->count; i++) {
            if (module->anchors[i].node.id == module->by_node[found.index].id) {
                module->anchors[i] = module->anchors[--module->count];
            }
        }
        module->by_node[found.index] = (coir_node){0};
    }
}

static bool check_desc(const coir_anchor_desc *desc)
{
    const float margins[] = {desc->margin, desc->left, desc->top, desc->right, desc->bottom};
    for (size_t i = 0; i < sizeof margins / sizeof *margins; i++) {
        if (!coir_check_range("a margin", margins[i], -MAX_MARGIN, MAX_MARGIN)) {
            return false;
        }
    }
    return coir_check_enum("area to anchor to", (int)desc->to, COIR_ANCHOR_SAFE_AREA) &&
           coir_check_enum("set of edges", (int)desc->edges, COIR_EDGE_ALL);
}

bool coir_node_set_edge_anchor(coir_node node, const coir_anchor_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || (desc && !check_desc(desc))) {
        return false;
    }
    if (found.stage->props[found.index].kind == COIR_NODE_SCENE) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a scene has no parent, so it cannot be anchored");
    }
    coir_anchor_module *module = desc ? (coir_anchor_module *)coir_module_attach(found.stage->context, &module_type) : NULL;
    if (desc && !(module && make_room(module, found.index))) {
        return false;
    }

    forget(found);
    coir_stage_child_changed(found.stage, found.index); /* a layout around it gains or loses a member */
    found.stage->graphics->changed = true;
    if (module) {
        module->by_node[found.index] = node;
        module->anchors[module->count] = (coir_anchor_record){.node = node, .desc = *desc};
        place(&module->anchors[module->count++]);
    }
    return true;
}
