/* The values of a node that steps change, each read and written as one to three floats. */
#pragma once

#include <coir/node.h>

#include <math.h>

typedef enum property {
    PROPERTY_POSITION,
    PROPERTY_ROTATION,
    PROPERTY_SCALE,
    PROPERTY_SKEW,
    PROPERTY_OPACITY,
    PROPERTY_COLOR,
    PROPERTY_VISIBLE,
    PROPERTY_NONE, /* the value goes to a callback */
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
        [PROPERTY_OPACITY] = 1,  [PROPERTY_COLOR] = 3,    [PROPERTY_VISIBLE] = 1,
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
    if (which != PROPERTY_OPACITY && which != PROPERTY_COLOR) {
        return part;
    }
    double most = which == PROPERTY_COLOR ? 255 : 1;
    double within = part < most ? part : most;
    if (within <= 0) {
        return 0;
    }
    return which == PROPERTY_COLOR ? floor(within + 0.5) : within;
}

static inline triple property_read(coir_node node, property which)
{
    switch (which) {
    case PROPERTY_POSITION:
        return triple_from_vec2(coir_node_position(node));
    case PROPERTY_ROTATION:
        return (triple){{coir_node_rotation(node)}};
    case PROPERTY_SCALE:
        return triple_from_vec2(coir_node_scale(node));
    case PROPERTY_SKEW:
        return triple_from_vec2(coir_node_skew(node));
    case PROPERTY_OPACITY:
        return (triple){{coir_node_opacity(node)}};
    case PROPERTY_COLOR:
        return triple_from_color(coir_node_color(node));
    case PROPERTY_VISIBLE:
        return (triple){{coir_node_visible(node)}};
    default:
        return (triple){{0}};
    }
}

/* The parts have been through property_limit. Returns whether the node took them. */
static inline bool property_write(coir_node node, property which, triple to)
{
    switch (which) {
    case PROPERTY_POSITION:
        return coir_node_set_position(node, triple_to_vec2(to));
    case PROPERTY_ROTATION:
        return coir_node_set_rotation(node, to.parts[0]);
    case PROPERTY_SCALE:
        return coir_node_set_scale(node, triple_to_vec2(to));
    case PROPERTY_SKEW:
        /* A frame may happen to fall on a right angle, and that is not an error. */
        return skew_is_possible(triple_to_vec2(to)) && coir_node_set_skew(node, triple_to_vec2(to));
    case PROPERTY_OPACITY:
        return coir_node_set_opacity(node, to.parts[0]);
    case PROPERTY_COLOR:
        return coir_node_set_color(
            node, (coir_color){(uint8_t)to.parts[0], (uint8_t)to.parts[1], (uint8_t)to.parts[2], coir_node_color(node).a});
    case PROPERTY_VISIBLE:
        return coir_node_set_visible(node, to.parts[0] != 0);
    default:
        return false;
    }
}
