/* A node's placement and appearance. */
#include "base/check.h"
#include "base/rotation.h"
#include "render/shaders.h"
#include "scene/space.h"

/* The position, the rotation and the colour are set so often that each setter has a fast path with no calls. This is whether
 * it applies: the node is alive, no action has to catch up, and no module watches it. */
static inline bool is_plain(coir_found found)
{
    return found.stage && !found.stage->mid_frame &&
           !(found.stage->props[found.index].flags & (COIR_NODE_WATCHED | COIR_NODE_TRACKED));
}

static inline coir_node_props *edit_plain(coir_found found)
{
    coir_node_props *props = &found.stage->props[found.index];
    coir_stage_mark_dirty(found.stage, found.index);
    found.stage->graphics->changed = true;
    return props;
}

static COIR_NEVER_INLINE bool set_position(coir_node node, coir_vec2 position)
{
    COIR_NAME_CALLS("coir_node_set_position");
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_vec2("the position", position)) {
        return false;
    }
    coir_stage_edit(coir_stage_catch_up(found))->local.origin = position;
    return true;
}

bool coir_node_set_position(coir_node node, coir_vec2 position)
{
    coir_found found = coir_stage_find_silently(node);
    if (!is_plain(found) || !isfinite(position.x + position.y)) {
        return set_position(node, position);
    }
    edit_plain(found)->local.origin = position;
    return true;
}

static COIR_NEVER_INLINE coir_vec2 read_position(coir_node node)
{
    COIR_NAME_CALLS("coir_node_position");
    coir_space_arrange_local(coir_stage_catch_up(coir_stage_find_silently(node)));
    return coir_stage_read(node)->local.origin;
}

coir_vec2 coir_node_position(coir_node node)
{
    coir_found found = coir_stage_find_silently(node);
    if (!found.stage || found.stage->mid_frame || coir_space_is_arranged(found)) {
        return read_position(node);
    }
    return found.stage->props[found.index].local.origin;
}

static const coir_node_props *props_of(coir_node node)
{
    coir_stage_catch_up(coir_stage_find_silently(node));
    return coir_stage_read(node);
}

static coir_node_pose pose_of(coir_node node)
{
    coir_found found = coir_stage_catch_up(coir_stage_find(node));
    return found.stage ? found.stage->poses[found.index] : (coir_node_pose){0};
}

static void apply_rare_pose(coir_transform *local, const coir_node_pose *pose)
{
    coir_transform rotated = {0};
    coir_rotate_and_scale(&rotated, fmodf(pose->rotation, 360), &pose->scale);
    local->x = coir_transform_vector(&rotated, (coir_vec2){1, coir_sin(pose->skew.y) / coir_cos(pose->skew.y)});
    local->y = coir_transform_vector(&rotated, (coir_vec2){coir_sin(pose->skew.x) / coir_cos(pose->skew.x), 1});
}

static inline void apply_pose(coir_found found)
{
    const coir_node_pose *pose = &found.stage->poses[found.index];
    coir_transform *local = &coir_stage_edit(found)->local;
    if (fabsf(pose->skew.x) + fabsf(pose->skew.y) > 0 || fabsf(pose->rotation) > COIR_ROTATION_MAX) {
        apply_rare_pose(local, pose);
    } else {
        coir_rotate_and_scale(local, pose->rotation, &pose->scale);
    }
}

void coir_stage_apply_pose(coir_found found)
{
    apply_pose(found);
}

static COIR_NEVER_INLINE bool set_rotation(coir_node node, float degrees)
{
    COIR_NAME_CALLS("coir_node_set_rotation");
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_number("the rotation", degrees)) {
        return false;
    }
    coir_stage_catch_up(found);
    found.stage->poses[found.index].rotation = degrees;
    apply_pose(found);
    return true;
}

bool coir_node_set_rotation(coir_node node, float degrees)
{
    coir_found found = coir_stage_find_silently(node);
    coir_node_pose *pose = is_plain(found) ? &found.stage->poses[found.index] : NULL;
    if (!pose || !(fabsf(degrees) <= COIR_ROTATION_MAX) || fabsf(pose->skew.x) + fabsf(pose->skew.y) > 0) {
        return set_rotation(node, degrees);
    }
    pose->rotation = degrees;
    coir_rotate_and_scale(&edit_plain(found)->local, degrees, &pose->scale);
    return true;
}

float coir_node_rotation(coir_node node)
{
    COIR_API_CALL;
    return pose_of(node).rotation;
}

bool coir_node_set_scale(coir_node node, coir_vec2 scale)
{
    coir_found found = coir_stage_find_silently(node);
    if (!found.stage || !isfinite(scale.x) || !isfinite(scale.y)) {
        COIR_API_CALL;
        return coir_stage_find(node).stage && coir_check_vec2("the scale", scale);
    }
    coir_stage_catch_up(found);
    found.stage->poses[found.index].scale = scale;
    apply_pose(found);
    return true;
}

coir_vec2 coir_node_scale(coir_node node)
{
    COIR_API_CALL;
    return pose_of(node).scale;
}

bool coir_node_set_skew(coir_node node, coir_vec2 degrees)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_vec2("the skew", degrees)) {
        return false;
    }
    if (coir_cos(degrees.x) == 0 || coir_cos(degrees.y) == 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the skew is a right angle, which would stretch the node infinitely");
    }
    coir_stage_catch_up(found);
    found.stage->poses[found.index].skew = degrees;
    apply_pose(found);
    return true;
}

coir_vec2 coir_node_skew(coir_node node)
{
    COIR_API_CALL;
    return pose_of(node).skew;
}

bool coir_node_set_anchor(coir_node node, coir_vec2 anchor)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_vec2("the anchor", anchor)) {
        return false;
    }
    coir_stage_edit(found)->anchor = anchor;
    coir_link_set(found.stage, found.index, COIR_LINK_ANCHORED, true);
    return true;
}

coir_vec2 coir_node_anchor(coir_node node)
{
    COIR_API_CALL;
    return coir_stage_read(node)->anchor;
}

bool coir_node_set_size(coir_node node, coir_vec2 size)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_size("the size", size)) {
        return false;
    }
    coir_stage_edit(found)->size = size;
    coir_link_set(found.stage, found.index, COIR_LINK_STRETCHED, true);
    return true;
}

coir_vec2 coir_node_size(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_silently(node);
    if (found.stage && coir_link_has(found.stage, found.index, COIR_LINK_ATTACHED)) {
        coir_space_arrange(found); /* a layout resizes only controls */
    }
    return coir_stage_read(node)->size;
}

static COIR_NEVER_INLINE bool set_color(coir_node node, coir_color color)
{
    COIR_NAME_CALLS("coir_node_set_color");
    coir_found found = coir_stage_find(node);
    if (found.stage) {
        coir_stage_edit(coir_stage_catch_up(found))->color = color;
    }
    return found.stage != NULL;
}

bool coir_node_set_color(coir_node node, coir_color color)
{
    coir_found found = coir_stage_find_silently(node);
    if (!is_plain(found)) {
        return set_color(node, color);
    }
    edit_plain(found)->color = color;
    return true;
}

coir_color coir_node_color(coir_node node)
{
    COIR_API_CALL;
    return props_of(node)->color;
}

bool coir_node_set_opacity(coir_node node, float opacity)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_number("the opacity", opacity)) {
        return false;
    }
    coir_stage_edit(coir_stage_catch_up(found))->opacity = fminf(fmaxf(opacity, 0), 1);
    return true;
}

float coir_node_opacity(coir_node node)
{
    COIR_API_CALL;
    return props_of(node)->opacity;
}

bool coir_node_set_visible(coir_node node, bool visible)
{
    COIR_API_CALL;
    return coir_stage_set_flag(coir_stage_catch_up(coir_stage_find(node)), COIR_NODE_HIDDEN, !visible);
}

bool coir_node_visible(coir_node node)
{
    COIR_API_CALL;
    return !(props_of(node)->flags & COIR_NODE_HIDDEN);
}

bool coir_node_set_clipping(coir_node node, bool clipping)
{
    COIR_API_CALL;
    return coir_stage_set_flag(coir_stage_find(node), COIR_NODE_CLIPS, clipping);
}

bool coir_node_clipping(coir_node node)
{
    COIR_API_CALL;
    return coir_stage_read(node)->flags & COIR_NODE_CLIPS;
}

bool coir_node_set_blend(coir_node node, coir_blend blend)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || !coir_check_blend(blend)) {
        return false;
    }
    coir_stage_edit(found)->blend = (uint8_t)blend;
    return true;
}

coir_blend coir_node_blend(coir_node node)
{
    COIR_API_CALL;
    return (coir_blend)coir_stage_read(node)->blend;
}

bool coir_node_set_shader(coir_node node, coir_shader shader)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage || (shader.id && !coir_shaders_check(found.stage->graphics, shader))) {
        return false;
    }
    coir_extra *extra = coir_stage_need_extra(found.stage, found.index);
    if (extra) {
        extra->shader = shader;
    }
    return extra && coir_stage_set_flag(found, COIR_NODE_SHADED, shader.id != 0);
}

coir_shader coir_node_shader(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    return found.stage ? coir_stage_extra(found.stage, found.index)->shader : (coir_shader){0};
}
