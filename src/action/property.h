/* The values of a node that steps change, each read and written as one to three floats. */
#pragma once

#include "action/fraction.h"
#include "base/check.h"
#include "scene/space.h"

#include <math.h>

typedef enum property {
    PROPERTY_POSITION,
    PROPERTY_ROTATION,
    PROPERTY_SCALE,
    PROPERTY_SKEW,
    PROPERTY_OPACITY,
    PROPERTY_COLOR,
    PROPERTY_VISIBLE,
    PROPERTY_FRACTION, /* see fraction.h */
    PROPERTY_NONE,     /* the value goes to a callback */
} property;

/* The parts that a property lacks are zero. */
typedef struct triple {
    float parts[3];
} triple;

/* How many parts it has. */
static inline int property_width(property which)
{
    static const uint8_t widths[PROPERTY_NONE + 1] = {
        [PROPERTY_POSITION] = 2, [PROPERTY_ROTATION] = 1, [PROPERTY_SCALE] = 2,   [PROPERTY_SKEW] = 2,
        [PROPERTY_OPACITY] = 1,  [PROPERTY_COLOR] = 3,    [PROPERTY_VISIBLE] = 1, [PROPERTY_FRACTION] = 1,
    };
    return widths[which];
}

static inline triple triple_from_vec2(coir_vec2 vector)
{
    return (triple){{vector.x, vector.y}};
}

static inline triple triple_from_color(coir_color color)
{
    return (triple){{color.r, color.g, color.b}};
}

static inline coir_vec2 triple_to_vec2(triple from)
{
    return (coir_vec2){from.parts[0], from.parts[1]};
}

/* In doubles, so that the distance between two floats cannot overflow. */
static inline float lerp_part(float from, float to, float eased)
{
    return (float)((double)from + ((double)to - (double)from) * (double)eased);
}

static inline bool skew_is_possible(coir_vec2 degrees)
{
    return coir_cos(degrees.x) != 0 && coir_cos(degrees.y) != 0;
}

/* The nearest number that a part of the property can hold. */
static inline double property_limit(property which, double part)
{
    if (which != PROPERTY_OPACITY && which != PROPERTY_COLOR && which != PROPERTY_FRACTION) {
        return part;
    }
    double most = which == PROPERTY_COLOR ? 255 : 1;
    double within = part < most ? part : most;
    if (within <= 0) {
        return 0;
    }
    return which == PROPERTY_COLOR ? floor(within + 0.5) : within;
}

/* These two do not use the node's getters and setters, which would apply its actions first. */
static inline triple property_read(coir_node node, property which)
{
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return (triple){{0}};
    }
    const coir_node_props *props = &found.stage->props[found.index];
    const coir_node_pose *pose = &found.stage->poses[found.index];
    switch (which) {
    case PROPERTY_POSITION:
        coir_space_arrange_local(found);
        return triple_from_vec2(found.stage->props[found.index].local.origin);
    case PROPERTY_ROTATION:
        return (triple){{pose->rotation}};
    case PROPERTY_SCALE:
        return triple_from_vec2(pose->scale);
    case PROPERTY_SKEW:
        return triple_from_vec2(pose->skew);
    case PROPERTY_OPACITY:
        return (triple){{props->opacity}};
    case PROPERTY_COLOR:
        return triple_from_color(props->color);
    case PROPERTY_VISIBLE:
        return (triple){{!(props->flags & COIR_NODE_HIDDEN)}};
    case PROPERTY_FRACTION:
        return (triple){{*coir_fraction_of(found)}};
    default:
        return (triple){{0}};
    }
}

/* The parts have been through property_limit. Returns whether the node took them. */
static inline bool property_write(coir_node node, property which, triple to)
{
    coir_found found = coir_stage_find(node);
    coir_vec2 pair = triple_to_vec2(to);
    if (!found.stage || !coir_check_vec2("the step's value", pair)) {
        return false;
    }
    coir_node_pose *pose = &found.stage->poses[found.index];
    switch (which) {
    case PROPERTY_POSITION:
        coir_stage_edit(found)->local.origin = pair;
        return true;
    case PROPERTY_ROTATION:
        pose->rotation = pair.x;
        break;
    case PROPERTY_SCALE:
        pose->scale = pair;
        break;
    case PROPERTY_SKEW:
        /* A frame may happen to fall on a right angle, and that is not an error. */
        if (!skew_is_possible(pair)) {
            return false;
        }
        pose->skew = pair;
        break;
    case PROPERTY_OPACITY:
        coir_stage_edit(found)->opacity = pair.x;
        return true;
    case PROPERTY_COLOR: {
        coir_color *color = &coir_stage_edit(found)->color;
        *color = (coir_color){(uint8_t)to.parts[0], (uint8_t)to.parts[1], (uint8_t)to.parts[2], color->a};
        return true;
    }
    case PROPERTY_VISIBLE:
        return coir_stage_set_flag(found, COIR_NODE_HIDDEN, pair.x == 0);
    case PROPERTY_FRACTION:
        coir_stage_edit(found);
        *coir_fraction_of(found) = pair.x;
        return true;
    default:
        return false;
    }
    coir_stage_apply_pose(found);
    return true;
}
