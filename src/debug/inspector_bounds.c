/* Where nodes are on the screen: picking one, and drawing their outlines. */
#include "base/memory.h"
#include "debug/inspector.h"
#include "debug/tree_walk.h"
#include "scene/appearance.h"
#include "scene/layer.h"
#include "scene/space.h"

enum {
    MOST_OUTLINES = 20000 /* more would only fill the window */
};

/* A walk that knows where each node is. It leaves out what is hidden, other than the node that it begins at. */
typedef struct placed_walk {
    coir_tree_walk walk;
    coir_transform space; /* from that of the node's rectangle to pixels */
} placed_walk;

static placed_walk begin_at(const coir_inspector *inspector, coir_found found)
{
    placed_walk placed = {.walk = coir_tree_walk_under(found.stage, found.stage ? found.index : 0)};
    if (found.stage) {
        coir_transform world = coir_space_of_rect(found.stage, found.index, 0);
        placed.space = coir_transform_combine(&inspector->to_pixels, &world);
    }
    return placed;
}

static void walk_on(coir_inspector *inspector, placed_walk *placed, bool descend)
{
    coir_tree_walk *walk = &placed->walk;
    const coir_stage *stage = walk->stage;
    descend = descend && COIR_RESERVE(inspector->spaces, inspector->space_capacity, walk->depth + 1);
    if (descend) {
        coir_transform view = coir_camera_of(stage, walk->index) ? coir_camera_transform(stage, walk->index)
                                                                 : (coir_transform){.x = {1, 0}, .y = {0, 1}};
        inspector->spaces[walk->depth] = coir_transform_combine(&placed->space, &view);
    }
    coir_tree_walk_next(walk, descend);
    while (walk->index && coir_props_invisible(&stage->props[walk->index])) {
        coir_tree_walk_next(walk, false);
    }
    if (walk->index) {
        coir_transform local = stage->props[walk->index].local;
        if (stage->props[walk->index].kind == COIR_NODE_LAYER) {
            local.origin =
                coir_layer_position(stage, walk->index, coir_camera_shift(stage, stage->links[walk->index].parent));
        }
        placed->space = coir_transform_combine(&inspector->spaces[walk->depth - 1], &local);
    }
}

/* Its rectangle or, if it has no size, what it draws in. False if that is empty or has no limit. */
static bool box_of(const coir_stage *stage, uint32_t index, coir_rect *box)
{
    *box = coir_props_rect(&stage->props[index]);
    bool known = box->width > 0 || box->height > 0 || coir_stage_bounds(stage, index, box);
    return known && box->width > 0 && box->height > 0 && box->width + box->height < 1e9F;
}

/* ---- Picking ---- */

coir_node coir_inspector_pick(coir_inspector *inspector, coir_vec2 point, bool behind)
{
    coir_director *director = coir_inspector_director(inspector);
    const coir_stage *stage = &director->stage;
    coir_found selected = coir_stage_find_silently(behind ? inspector->selected : (coir_node){0});
    uint32_t front = 0, next = 0;
    bool hits_selected = false;
    for (placed_walk placed = begin_at(inspector, coir_stage_find_silently(director->scenes.shown)); placed.walk.index;) {
        uint32_t index = placed.walk.index;
        const coir_node_props *props = &stage->props[index];
        coir_rect box;
        coir_vec2 own;
        bool inside =
            box_of(stage, index, &box) && coir_transform_undo(&placed.space, point, &own) && coir_rect_contains(box, own);
        if (inside && props->kind != COIR_NODE_SCENE && props->kind != COIR_NODE_LAYER) {
            front = !front || coir_space_behind(stage, front, index) ? index : front;
            hits_selected |= selected.stage && index == selected.index;
            if (selected.stage && index != selected.index && coir_space_behind(stage, index, selected.index)) {
                next = !next || coir_space_behind(stage, next, index) ? index : next;
            }
        }
        walk_on(inspector, &placed, inside || !(props->kind == COIR_NODE_CANVAS || (props->flags & COIR_NODE_CLIPS)));
    }
    uint32_t picked = hits_selected && next ? next : front;
    return picked ? coir_stage_handle(stage, picked) : (coir_node){0};
}

/* ---- Outlines ---- */

/* Returns whether any of it is in view. */
static bool outline(coir_inspector *inspector, const coir_transform *space, coir_rect box, float width, coir_color color)
{
    coir_rect around = coir_transform_bounds(space, box);
    if (!(around.width + around.height < 1e7F) || !coir_rect_overlaps(around, inspector->area)) {
        return false;
    }
    const coir_vec2 corners[] = {
        {box.x, box.y}, {box.x + box.width, box.y}, {box.x + box.width, box.y + box.height}, {box.x, box.y + box.height}};
    for (int i = 0; i < 4; i++) {
        coir_debug_draw_line(&inspector->debug, coir_transform_point(space, corners[i]),
                             coir_transform_point(space, corners[(i + 1) % 4]), width, color);
    }
    return true;
}

/* The box in pixels around all that is shown under a node. */
static bool box_of_subtree(coir_inspector *inspector, coir_found found, coir_rect *all)
{
    coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (placed_walk placed = begin_at(inspector, found); placed.walk.index; walk_on(inspector, &placed, true)) {
        coir_rect box;
        if (box_of(found.stage, placed.walk.index, &box)) {
            box = coir_transform_bounds(&placed.space, box);
            low = (coir_vec2){fminf(low.x, box.x), fminf(low.y, box.y)};
            high = (coir_vec2){fmaxf(high.x, box.x + box.width), fmaxf(high.y, box.y + box.height)};
        }
    }
    *all = (coir_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    return low.x <= high.x;
}

/* Its outline and a cross at its position, each over a dark edge so that they show on any background. */
static void mark(coir_inspector *inspector, coir_node node, coir_color color)
{
    coir_found found = coir_stage_find_silently(node);
    if (!found.stage || !coir_link_has(found.stage, found.index, COIR_LINK_RUNNING)) {
        return;
    }
    coir_transform space = begin_at(inspector, found).space;
    coir_vec2 origin = coir_round(space.origin);
    coir_rect box;
    bool boxed = box_of(found.stage, found.index, &box);
    if (!boxed) {
        boxed = box_of_subtree(inspector, found, &box);
        space = (coir_transform){.x = {1, 0}, .y = {0, 1}};
    }
    float line = 2 * ceilf(inspector->em / 16), arm = roundf(0.45F * inspector->em);
    for (int edge = 1; edge >= 0; edge--) {
        coir_color paint = edge ? (coir_color){0, 0, 0, 170} : color;
        float width = line + 2 * (float)edge, reach = arm + (float)edge;
        if (boxed) {
            outline(inspector, &space, box, width, paint);
        }
        if (coir_rect_contains(inspector->area, origin)) {
            coir_debug_draw_fill(&inspector->debug, (coir_rect){origin.x - reach, origin.y - width / 2, 2 * reach, width},
                                 paint);
            coir_debug_draw_fill(&inspector->debug, (coir_rect){origin.x - width / 2, origin.y - reach, width, 2 * reach},
                                 paint);
        }
    }
}

void coir_inspector_draw_bounds(coir_inspector *inspector)
{
    coir_found scene = coir_stage_find_silently(coir_inspector_director(inspector)->scenes.shown);
    placed_walk placed = begin_at(inspector, inspector->outlines_all ? scene : (coir_found){0});
    for (int count = 0; placed.walk.index && count < MOST_OUTLINES; walk_on(inspector, &placed, true)) {
        coir_rect box;
        count += box_of(scene.stage, placed.walk.index, &box) &&
                 outline(inspector, &placed.space, box, ceilf(inspector->em / 16), (coir_color){120, 255, 150, 170});
    }
    const coir_tree_row *hovered = coir_inspector_row_at(inspector, inspector->pointer);
    if (hovered && hovered->node.id != inspector->selected.id) {
        mark(inspector, hovered->node, (coir_color){255, 212, 90, 255});
    }
    mark(inspector, inspector->selected, COIR_INSPECTOR_ACCENT);
}
