#include "modules/tilemap/tilemap_sort.h"

#include "base/hash.h"
#include "base/memory.h"
#include "scene/appearance.h"
#include "scene/children.h"
#include "scene/draw_node.h"
#include "scene/layer.h"
#include "scene/life.h"
#include "scene/space.h"

/* ---- Spaces ---- */

/* The lowest node that has both under it or is one of them, or 0. */
static uint32_t common_ancestor(const coir_stage *stage, uint32_t a, uint32_t b)
{
    /* Each goes up its own path and then the other's, so they meet. */
    uint32_t first = a, second = b;
    while (first != second) {
        first = first ? stage->links[first].parent : b;
        second = second ? stage->links[second].parent : a;
    }
    return first;
}

bool coir_space_between(const coir_stage *stage, uint32_t from, uint32_t to, coir_transform *transform)
{
    uint32_t ancestor = common_ancestor(stage, from, to);
    coir_transform up, down;
    coir_space_to(stage, from, ancestor, &up);
    coir_space_to(stage, to, ancestor, &down);
    const coir_transform axes = {.x = down.x, .y = down.y};
    return ancestor && coir_transform_undo(&down, up.origin, &transform->origin) &&
           coir_transform_undo(&axes, up.x, &transform->x) && coir_transform_undo(&axes, up.y, &transform->y);
}

/* ---- The members ---- */

static void destroy_members(coir_sorted_member *members, uint32_t count, coir_node parent)
{
    for (uint32_t i = 0; i < count; i++) {
        /* An object that the game has moved on is the game's. */
        if (coir_node_alive(members[i].node) && (!parent.id || coir_node_parent(members[i].node).id == parent.id)) {
            coir_node_destroy(members[i].node);
        }
    }
    coir_free(members);
}

static void end_sorted_layer(coir_alarm_listener *listener, uint32_t key)
{
    (void)key;
    coir_sorted_layer *sorted = COIR_CONTAINER(listener, coir_sorted_layer, listener);
    destroy_members(sorted->members, sorted->count, sorted->parent);
    coir_free(sorted);
}

static coir_sorted_layer *need_sorted_layer(coir_found layer)
{
    coir_map_part *part = coir_map_part_at(layer.stage, layer.index);
    if (part->layer.sorted) {
        return part->layer.sorted;
    }
    coir_scope scope = coir_node_scope(coir_found_handle(layer));
    coir_sorted_layer *sorted = scope.id ? coir_alloc(sizeof *sorted) : NULL;
    if (!sorted) {
        return NULL;
    }
    sorted->listener = (coir_alarm_listener){.ring = coir_alarm_ignore, .ended = end_sorted_layer};
    if (!coir_alarm_start(scope, &sorted->listener, 0).id) {
        coir_free(sorted);
        return NULL;
    }
    return part->layer.sorted = sorted;
}

bool coir_sorted_layer_add_object(coir_sorted_layer *sorted, coir_node object)
{
    if (!COIR_RESERVE(sorted->members, sorted->capacity, sorted->count + 1)) {
        return false;
    }
    sorted->members[sorted->count++] = (coir_sorted_member){.node = object};
    return true;
}

/* ---- Rows ---- */

static bool row_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    *bounds = coir_map_row_at(stage, index)->bounds;
    return true;
}

static float row_y(const coir_stage *stage, uint32_t index)
{
    return coir_transform_point(&stage->props[index].local, (coir_vec2){0, coir_map_row_at(stage, index)->y}).y;
}

/* The game may destroy the children of the parent, and the layer then gets new rows. */
static void destroy_row(coir_stage *stage, uint32_t index)
{
    coir_found layer = coir_stage_find_silently(coir_map_row_at(stage, index)->layer);
    if (layer.stage) {
        coir_map_part_at(stage, layer.index)->layer.sorted->stale = true;
    }
}

static const coir_node_type row_type = {
    .name = "row of tiles",
    .state_size = sizeof(coir_map_row),
    .destroy = destroy_row,
    .draw = coir_draw_map_row,
    .bounds = row_bounds,
    .sort_y = row_y,
};

/* The first member that is not above the row. */
static uint32_t search(const coir_sorted_layer *sorted, int32_t row)
{
    uint32_t low = 0;
    for (uint32_t high = sorted->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (sorted->members[middle].row < row) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static coir_found need_row(coir_sorted_layer *sorted, coir_found parent, int32_t row)
{
    uint32_t at = search(sorted, row);
    if (at == sorted->count || sorted->members[at].row != row) {
        if (!COIR_RESERVE(sorted->members, sorted->capacity, sorted->count + 1)) {
            return (coir_found){0};
        }
        memmove(&sorted->members[at + 1], &sorted->members[at], (sorted->count++ - at) * sizeof *sorted->members);
        sorted->members[at] = (coir_sorted_member){.row = row};
    }
    coir_found found = coir_stage_find_silently(sorted->members[at].node);
    if (!found.stage) {
        found = coir_stage_create_node(parent, &row_type);
        if (found.stage) {
            coir_stage_set_kind(found, "map_row");
        }
        sorted->members[at].node = coir_found_handle(found);
    }
    return found;
}

/* A row stands on the bottom of its cells if they are boxes, and on their middles if they are diamonds or hexagons. */
static void place_row(coir_map_row *made, const coir_grid *grid, coir_slot first, coir_slot last, double reach)
{
    coir_spot from = coir_grid_corner(grid, first), to = coir_grid_corner(grid, last);
    double bottom = grid->origin.y - from.y - grid->box.y;
    made->row = first.row;
    made->y = (float)(grid->orientation == COIR_MAP_ORTHOGONAL ? bottom : bottom + grid->box.y / 2);
    made->bounds = (coir_rect){(float)(from.x - grid->origin.x - reach), (float)(bottom - reach),
                               (float)(to.x - from.x + grid->box.x + 2 * reach), (float)(grid->box.y + 2 * reach)};
}

/* Gives a node to each row that has a chunk. False if there is no memory. */
static bool make_rows(coir_found layer, coir_live_part live, coir_found parent)
{
    const coir_tiles *tiles = coir_part_tiles(live);
    for (uint32_t first = 0, last = 0; first < tiles->count; first = ++last) {
        coir_slot place = tiles->chunks[first].place;
        while (last + 1 < tiles->count && tiles->chunks[last + 1].place.row == place.row) {
            last++;
        }
        int32_t left = place.column * COIR_CHUNK_SIDE, right = (tiles->chunks[last].place.column + 1) * COIR_CHUNK_SIDE - 1;
        for (int32_t row = place.row * COIR_CHUNK_SIDE; row < (place.row + 1) * COIR_CHUNK_SIDE; row++) {
            coir_found found = need_row(live.part->layer.sorted, parent, row);
            if (!found.stage) {
                return false;
            }
            coir_link_set(found.stage, found.index, COIR_LINK_PART, true);
            coir_stage_edit(found);
            coir_map_row *made = coir_map_row_at(found.stage, found.index);
            made->layer = coir_found_handle(layer);
            place_row(made, &live.data->grid, (coir_slot){left, row}, (coir_slot){right, row}, live.tilemap->reach);
        }
    }
    return true;
}

/* The rows inherit from their parent, so they take from the layer only what lies on its side of the tree. */
static coir_row_look look_of(coir_found layer, uint32_t parent)
{
    const coir_stage *stage = layer.stage;
    const coir_node_props *props = &stage->props[layer.index];
    coir_row_look look = {
        .shader = coir_stage_extra(stage, layer.index)->shader, .color = props->color, .opacity = 1, .blend = props->blend};
    look.shown = coir_space_between(stage, layer.index, parent, &look.local);
    look.complete = true;
    const coir_appearance *own = coir_appearance_of(stage, layer.index);
    if (own) {
        memcpy(look.parameters, own->parameters, sizeof look.parameters);
        look.color = own->cascades && parent == layer.index ? (coir_color){255, 255, 255, 255} : look.color;
    }

    uint32_t ancestor = common_ancestor(stage, layer.index, parent);
    for (uint32_t i = layer.index; i != ancestor; i = stage->links[i].parent) {
        look.opacity *= stage->props[i].opacity;
        look.shown &= !(stage->props[i].flags & COIR_NODE_HIDDEN);
        const coir_appearance *above = coir_appearance_of(stage, i);
        if (above && look.flash.a == 0) {
            look.flash = above->flash;
        }
        if (above && above->cascades && i != layer.index) {
            look.color = coir_tint(look.color, stage->props[i].color, 1);
        }
    }
    return look;
}

/* It sets only what differs, since any of these calls makes a record for the row. */
static bool set_appearance(coir_node row, const coir_row_look *look)
{
    if (coir_color_bits(coir_node_flash_color(row)) != coir_color_bits(look->flash) &&
        !coir_node_set_flash_color(row, look->flash)) {
        return false;
    }
    for (int i = 0; i < COIR_MAX_PARAMETERS; i++) {
        if (coir_node_parameter(row, i) != look->parameters[i] && !coir_node_set_parameter(row, i, look->parameters[i])) {
            return false;
        }
    }
    return true;
}

static void show_rows(coir_sorted_layer *sorted, const coir_row_look *look, bool remade)
{
    /* A layer with parallax comes here in every frame. */
    const size_t first = offsetof(coir_row_look, flash);
    bool restyled =
        remade || memcmp((const char *)look + first, (const char *)&sorted->look + first, sizeof *look - first) != 0;
    sorted->look = *look;
    for (uint32_t i = 0; i < sorted->count; i++) {
        coir_found row = coir_stage_find_silently(sorted->members[i].node);
        if (row.stage) {
            coir_node_props *props = coir_stage_edit(row);
            props->local = look->local;
            props->color = look->color;
            props->opacity = look->opacity;
            props->blend = (uint8_t)look->blend;
            coir_stage_need_extra(row.stage, row.index)->shader = look->shader;
            coir_props_set_flag(props, COIR_NODE_SHADED, look->shader.id != 0);
            coir_props_set_flag(props, COIR_NODE_HIDDEN, !look->shown);
            if (restyled && sorted->look.complete) {
                sorted->look.complete = set_appearance(sorted->members[i].node, look);
            }
        }
    }
}

static void update_rows(coir_found layer, coir_live_part live, coir_found parent)
{
    coir_sorted_layer *sorted = live.part->layer.sorted;
    bool remade = parent.stage && (sorted->stale || sorted->data != live.data || sorted->reach != live.tilemap->reach);
    if (remade) {
        sorted->stale = !make_rows(layer, live, parent);
        sorted->data = live.data;
        sorted->reach = live.tilemap->reach;
    }
    bool active = parent.stage && !sorted->stale;
    if (active != sorted->active) {
        sorted->active = active;
        coir_stage_edit(layer);
    }
    coir_row_look look = active ? look_of(layer, parent.index) : (coir_row_look){0};
    if (remade ||
        memcmp(&look, &sorted->look, sizeof look) != 0) { /* NOLINT(bugprone-suspicious-memory-comparison,cert-*) */
        show_rows(sorted, &look, remade);
    }
}

void coir_sorted_layer_edit_row(coir_sorted_layer *sorted, int32_t row, bool reshaped)
{
    if (!sorted) {
        return;
    }
    sorted->stale |= reshaped;
    uint32_t at = search(sorted, row);
    coir_found found = coir_stage_find_silently(at < sorted->count ? sorted->members[at].node : (coir_node){0});
    if (found.stage) {
        coir_stage_edit(found);
    }
}

void coir_sorted_layer_animate(const coir_sorted_layer *sorted)
{
    for (uint32_t i = 0; sorted && i < sorted->count; i++) {
        coir_found row = coir_stage_find_silently(sorted->members[i].node);
        if (row.stage && coir_stage_type(row.stage, row.index) == &row_type &&
            coir_map_row_at(row.stage, row.index)->animated) {
            coir_stage_edit(row);
        }
    }
}

/* ---- Objects ---- */

/* The file's order is in their z, which would come before y. One that the game has set is left alone. */
static void set_objects_sorted(coir_live_part live, bool active)
{
    const coir_layer_detail *layer = &live.data->layer_details[live.part->index];
    if (live.part->layer.sorted->active == active) {
        return;
    }
    bool complete = true;
    for (uint32_t i = layer->first_object; i < layer->first_object + layer->object_count; i++) {
        coir_node object = live.tilemap->objects[i];
        int z = live.data->object_details[i].z;
        if (coir_node_alive(object) && coir_node_z(object) == (active ? z : 0)) {
            complete &= coir_node_set_z(object, active ? 0 : z);
        }
    }
    live.part->layer.sorted->active = complete ? active : !active;
}

void coir_sorted_layer_update(coir_found layer)
{
    bool sorts_itself = coir_link_has(layer.stage, layer.index, COIR_LINK_Y_SORTED);
    if (!sorts_itself && !coir_map_part_at(layer.stage, layer.index)->layer.sorted) {
        return;
    }
    coir_live_part live = coir_tilemap_peek(layer.stage, layer.index);
    coir_map_layer_kind kind = live.data->layers[live.part->index].kind;
    coir_sorted_layer *sorted =
        kind == COIR_MAP_TILE_LAYER || kind == COIR_MAP_OBJECT_LAYER ? need_sorted_layer(layer) : NULL;
    if (!sorted) {
        return;
    }
    coir_found parent = coir_stage_find_silently(sorted->parent);
    if (!parent.stage) {
        sorted->parent = (coir_node){0};
        parent = sorts_itself ? layer : parent;
    }
    if (kind == COIR_MAP_TILE_LAYER) {
        update_rows(layer, live, parent);
    } else {
        set_objects_sorted(live, parent.stage != NULL);
    }
}

/* ---- The public call ---- */

/* `offset` becomes where the layer's origin is in the parent. */
static bool check_parent(coir_found layer, coir_found parent, coir_vec2 *offset)
{
    const coir_stage *stage = layer.stage;
    coir_transform between;
    if (parent.stage != stage || !coir_space_between(stage, layer.index, parent.index, &between)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the parent is not in the same tree as the layer, or has a scale of zero");
    }
    if (fabsf(between.x.x - 1) + fabsf(between.x.y) + fabsf(between.y.x) + fabsf(between.y.y - 1) > 1e-4F) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the parent is scaled or rotated differently from the layer");
    }
    if (parent.index != layer.index && coir_children_is_under(stage, parent.index, layer.index)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the parent is under the layer");
    }
    if (stage->links[parent.index].clock != stage->links[layer.index].clock) {
        return coir_fail(COIR_ERROR_STATE, "the parent is on another scheduler than the layer");
    }
    *offset = between.origin;
    return true;
}

/* Those that are under `from` go to `to`. Hooks may run between any two, so the layer is found again each time. */
static bool move_objects(coir_node layer, coir_node from, coir_node to, coir_vec2 step)
{
    for (uint32_t i = 0; coir_node_alive(layer) && coir_node_alive(to); i++) {
        coir_found found = coir_stage_find_silently(layer);
        coir_live_part live = coir_tilemap_peek(found.stage, found.index);
        if (!live.resource || i >= live.data->layer_details[live.part->index].object_count) {
            break;
        }
        coir_node object = live.tilemap->objects[live.data->layer_details[live.part->index].first_object + i];
        if (!coir_node_alive(object) || coir_node_parent(object).id != from.id) {
            continue;
        }
        if (!coir_sorted_layer_add_object(live.part->layer.sorted, object) || !coir_node_set_parent(object, to)) {
            return false;
        }
        if (coir_node_alive(object)) {
            coir_node_set_position(object, coir_vec2_add(coir_node_position(object), step));
        }
    }
    return true;
}

bool coir_tilemap_sort_into(coir_node layer, coir_node parent)
{
    COIR_API_CALL;
    coir_found found;
    coir_live_part live = coir_tilemap_find_layer(layer, &found, true);
    if (!live.resource) {
        return live.part && coir_fail(COIR_ERROR_STATE, "the layer's map was unloaded, or its tilemap was destroyed");
    }
    coir_found above = coir_stage_find(parent);
    coir_vec2 offset;
    coir_sorted_layer *sorted = above.stage && check_parent(found, above, &offset) ? need_sorted_layer(found) : NULL;
    if (!sorted || !coir_node_set_y_sort(parent, true)) {
        return false;
    }

    coir_sorted_layer before = *sorted;
    coir_node from = coir_node_alive(before.parent) ? before.parent : layer;
    if (from.id == parent.id) {
        coir_sorted_layer_update(found);
        return true;
    }
    sorted->parent = parent;
    sorted->offset = offset;
    sorted->members = NULL;
    sorted->count = sorted->capacity = 0;
    sorted->stale = true;
    coir_sorted_layer_update(found);
    if (live.data->layers[live.part->index].kind == COIR_MAP_TILE_LAYER) {
        destroy_members(before.members, before.count, (coir_node){0});
        return true;
    }
    coir_free(before.members);
    return move_objects(layer, from, parent, from.id == layer.id ? offset : coir_vec2_subtract(offset, before.offset));
}
