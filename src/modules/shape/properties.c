#include "scene/properties.h"

#include "modules/shape/gradient.h"
#include "modules/shape/shape.h"

static void put_node(coir_property_sink *sink, uint32_t index)
{
    if (coir_node_is(sink->stage, index, "shape")) {
        coir_put_hash(sink, "figures", coir_shape_of(sink->stage, index)->hash);
    } else if (coir_node_is(sink->stage, index, "gradient")) {
        const coir_gradient_state *gradient = (const coir_gradient_state *)coir_stage_state(sink->stage, index);
        coir_put_list(sink, "corners");
        for (size_t i = 0; i < sizeof gradient->corners / sizeof *gradient->corners; i++) {
            coir_put_color(sink, NULL, gradient->corners[i]);
        }
        coir_put_end(sink);
    }
}

const coir_describer coir_shape_describer = {.node = put_node};
