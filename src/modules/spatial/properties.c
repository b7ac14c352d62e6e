#include "scene/properties.h"

#include "modules/spatial/state.h"

static void put_director(coir_property_sink *sink)
{
    const coir_spatial *spatial = (const coir_spatial *)coir_module_named(sink->stage, "spatial");
    if (!spatial) {
        return;
    }
    coir_put_list(sink, "voices_at_nodes");
    for (int i = 0; i < COIR_VOICE_INDEX_COUNT; i++) {
        if (spatial->followers[i].voice.id) {
            coir_put_group(sink, NULL);
            coir_put_vec2(sink, "position", spatial->followers[i].point);
            coir_put_float(sink, "range", spatial->followers[i].range);
            coir_put_end(sink);
        }
    }
    coir_put_end(sink);
}

const coir_describer coir_spatial_describer = {.director = put_director};
