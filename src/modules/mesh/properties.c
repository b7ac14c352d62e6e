#include "scene/properties.h"

#include "modules/mesh/state.h"

static void put_fill(coir_property_sink *sink, const coir_fill *fill)
{
    coir_put_float(sink, "fraction", fill->fraction);
    coir_put_choice(sink, "direction", (int)fill->desc.direction, "right left up down clockwise anticlockwise");
    coir_put_float(sink, "start", fill->desc.start);
    coir_put_float(sink, "start_angle", fill->desc.start_angle);
    coir_put_float(sink, "gap", fill->desc.gap);
    coir_put_vec2(sink, "center", fill->desc.center);
}

static void put_pattern(coir_property_sink *sink, const coir_pattern *pattern)
{
    coir_put_image(sink, "image", pattern->image);
    coir_put_vec2(sink, "offset", pattern->offset);
    coir_put_vec2(sink, "pattern_scale", pattern->scale);
}

static void put_rope(coir_property_sink *sink, const coir_rope *rope)
{
    coir_put_image(sink, "image", rope->desc.image);
    coir_put_hash(sink, "points", rope->points_hash);
    coir_put_float(sink, "width", rope->width);
    coir_put_float(sink, "offset", rope->offset);
    coir_put_bool(sink, "stretch", rope->desc.stretch);
    coir_put_bool(sink, "smooth", rope->desc.smooth);
    coir_put_bool(sink, "closed", rope->desc.closed);
}

static void put_trail(coir_property_sink *sink, const coir_trail *trail)
{
    coir_put_image(sink, "image", trail->desc.image);
    coir_put_float(sink, "width", trail->width);
    coir_put_ticks(sink, "seconds", trail->life);
    coir_put_ticks(sink, "cleared_at", trail->cleared);
    coir_put_color(sink, "start_color", trail->desc.color);
    coir_put_color(sink, "end_color", trail->desc.end_color);
    coir_put_float(sink, "taper", trail->desc.taper);
}

static void put_node(coir_property_sink *sink, uint32_t index)
{
    const coir_node_state *state = coir_stage_state(sink->stage, index);
    if (coir_node_is(sink->stage, index, "fill")) {
        put_fill(sink, (const coir_fill *)state);
    } else if (coir_node_is(sink->stage, index, "pattern")) {
        put_pattern(sink, (const coir_pattern *)state);
    } else if (coir_node_is(sink->stage, index, "rope")) {
        put_rope(sink, (const coir_rope *)state);
    } else if (coir_node_is(sink->stage, index, "trail")) {
        put_trail(sink, (const coir_trail *)state);
    }
}

const coir_describer coir_mesh_describer = {.node = put_node};
