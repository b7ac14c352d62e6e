#include "scene/properties.h"

#include "modules/light/polygon.h"

static void put_node(coir_property_sink *sink, uint32_t index)
{
    if (coir_node_is(sink->stage, index, "light")) {
        const coir_light *light = (const coir_light *)coir_stage_state(sink->stage, index);
        coir_put_float(sink, "radius", light->radius);
        coir_put_float(sink, "intensity", light->intensity);
        coir_put_float(sink, "cone", light->beam.cone);
        coir_put_float(sink, "cone_softness", light->beam.cone_softness);
        coir_put_bool(sink, "shadows", light->shadows);
        coir_put_float(sink, "shadow_softness", light->beam.shadow_softness);
    } else if (coir_node_is(sink->stage, index, "polygon occluder")) {
        const coir_polygon_occluder *polygon = (const coir_polygon_occluder *)coir_stage_state(sink->stage, index);
        coir_put_list(sink, "points");
        for (uint32_t i = 0; i < polygon->count; i++) {
            coir_put_vec2(sink, NULL, polygon->points[i]);
        }
        coir_put_end(sink);
        coir_put_hash(sink, "given_points", polygon->hash);
    }
}

const coir_describer coir_light_describer = {.node = put_node};
