/* The calls of <coir/mask.h>, and what a mask lets pointers hit. compositing.c draws it. */
#include "base/check.h"
#include "scene/appearance.h"
#include "scene/space.h"

uint32_t coir_mask_of(const coir_stage *stage, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(stage, index);
    coir_found mask = coir_stage_find_silently(own ? own->mask : (coir_node){0});
    return mask.stage && stage->links[mask.index].parent == index ? mask.index : 0;
}

static bool check_mask(coir_found node, coir_node mask, const coir_mask_desc *desc)
{
    coir_found found = coir_stage_find(mask);
    if (found.stage && (found.stage != node.stage || found.stage->links[found.index].parent != node.index)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the mask is not a child of the node that it is to clip");
    }
    return found.stage && coir_check_enum("kind of mask", (int)desc->kind, COIR_MASK_SHAPE) &&
           coir_check_range("the mask's threshold", desc->threshold, 0, 1);
}

bool coir_node_set_mask(coir_node node, coir_node mask, const coir_mask_desc *desc)
{
    COIR_API_CALL;
    coir_mask_desc chosen = desc ? *desc : (coir_mask_desc){0};
    coir_found found = coir_stage_find(node);
    coir_appearance *own =
        found.stage && (!mask.id || check_mask(found, mask, &chosen)) ? coir_appearance_edit(found) : NULL;
    if (!own) {
        return false;
    }

    /* One that has left the node may be another's mask by now. */
    if (coir_mask_of(found.stage, found.index)) {
        coir_stage_set_flag(coir_stage_find_silently(own->mask), COIR_NODE_MAY_MASK, false);
    }
    coir_stage_set_flag(coir_stage_find_silently(mask), COIR_NODE_MAY_MASK, true);
    own->mask = mask;
    own->mask_desc = chosen;
    return coir_appearance_end_edit(found);
}

coir_node coir_node_mask(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_handle(found.stage, coir_mask_of(found.stage, found.index)) : (coir_node){0};
}

/* ---- Pointers. This follows the tree and not the pixels, so that it is the same in a replay, and on any back end. ---- */

/* The node after `index` among those under `root`, in any order, or 0. */
static uint32_t next_under(const coir_stage *stage, uint32_t root, uint32_t index, bool descend)
{
    for (uint32_t parent = index, slot = 0;; descend = true) {
        const coir_child_list *child_list = &stage->child_lists[stage->props[parent].child_list];
        for (; descend && slot < child_list->end; slot++) {
            if (child_list->children[slot].node) {
                return child_list->children[slot].node;
            }
        }
        if (parent == root) {
            return 0;
        }
        slot = stage->child_indices[parent] + 1;
        parent = stage->links[parent].parent;
    }
}

static float own_alpha(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    const coir_node_type *type = coir_stage_type(stage, index);
    coir_transform space = coir_space_of_rect(stage, index, 0);
    coir_vec2 own;
    if (!type->draw || !coir_transform_undo(&space, point, &own)) {
        return 0;
    }
    coir_rect bounds;
    if (!coir_stage_bounds(stage, index, &bounds)) {
        bounds = coir_props_rect(&stage->props[index]);
    }
    float alpha = type->alpha_at ? type->alpha_at(stage, index, own) : (float)coir_rect_contains(bounds, own);
    return alpha * (float)stage->props[index].color.a / 255;
}

/* How much of the node its mask shows. It calls itself only for a mask within the mask. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static float shown_share(const coir_stage *stage, uint32_t index, coir_vec2 point, int nesting)
{
    uint32_t mask = coir_mask_of(stage, index);
    if (!mask || nesting == COIR_MAX_NESTING) {
        return mask ? 0 : 1;
    }

    float alpha = 0;
    for (uint32_t i = mask; i && alpha < 1;) {
        bool drawn = !coir_props_invisible(&stage->props[i]) &&
                     (i == mask || (!coir_is_mask(stage, i) && !coir_on_top_rank(stage, i))) &&
                     !coir_space_clips(stage, i, point);
        float more = drawn ? own_alpha(stage, i, point) : 0;
        for (uint32_t above = i; more > 0 && above != index; above = stage->links[above].parent) {
            more *= stage->props[above].opacity * shown_share(stage, above, point, nesting + 1);
        }
        alpha += more * (1 - alpha);
        i = next_under(stage, mask, i, drawn);
    }

    const coir_mask_desc *desc = &coir_appearance_of(stage, index)->mask_desc;
    alpha = desc->kind == COIR_MASK_SHAPE ? (float)(alpha * 255 > coir_mask_level(desc) + 0.5F) : alpha;
    return desc->inverted ? 1 - alpha : alpha;
}

bool coir_mask_shows(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    return !coir_appearance_of(stage, index) || shown_share(stage, index, point, 0) >= 0.1F;
}
