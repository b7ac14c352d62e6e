#include "scene/properties.h"

#include "modules/particles/emitter.h"
#include "resource/cache.h"

static void put_spread(coir_property_sink *sink, const char *name, coir_spread spread)
{
    coir_put_vec2(sink, name, (coir_vec2){spread.value, spread.variance});
}

static void put_desc(coir_property_sink *sink, const coir_emitter_desc *desc)
{
    coir_put_group(sink, "desc");
    coir_put_image(sink, "image", desc->image);
    coir_put_float(sink, "rate", desc->rate);
    coir_put_number(sink, "duration", desc->duration);
    coir_put_number(sink, "burst", desc->burst);
    coir_put_number(sink, "max_particles", desc->max_particles);
    put_spread(sink, "life", desc->life);
    put_spread(sink, "size", desc->size);
    put_spread(sink, "end_size", desc->end_size);
    coir_put_float(sink, "aspect", desc->aspect);
    coir_put_color(sink, "color", desc->color);
    coir_put_color(sink, "color_variance", desc->color_variance);
    coir_put_color(sink, "end_color", desc->end_color);
    coir_put_color(sink, "end_color_variance", desc->end_color_variance);
    put_spread(sink, "rotation", desc->rotation);
    put_spread(sink, "end_rotation", desc->end_rotation);
    coir_put_bool(sink, "aligned", desc->aligned);
    coir_put_choice(sink, "mode", (int)desc->mode, "gravity radius");
    put_spread(sink, "direction", desc->direction);
    coir_put_vec2(sink, "position_variance", desc->position_variance);
    put_spread(sink, "speed", desc->speed);
    coir_put_vec2(sink, "gravity", desc->gravity);
    put_spread(sink, "radial_acceleration", desc->radial_acceleration);
    put_spread(sink, "tangential_acceleration", desc->tangential_acceleration);
    put_spread(sink, "radius", desc->radius);
    put_spread(sink, "end_radius", desc->end_radius);
    put_spread(sink, "orbit", desc->orbit);
    coir_put_end(sink);
}

static void put_node(coir_property_sink *sink, uint32_t index)
{
    if (!coir_node_is(sink->stage, index, "particle emitter")) {
        return;
    }
    const coir_emitter *emitter = coir_emitter_of(sink->stage, index);
    coir_put_number(sink, "count", emitter->buffer.count);
    coir_put_bool(sink, "stopped", emitter->stopped);
    coir_put_ticks(sink, "started_at", emitter->started);
    coir_put_number(sink, "burst_total", (double)emitter->burst_total);
    coir_put_choice(sink, "space", (int)emitter->space, "free relative attached");
    const coir_resource *file = coir_cache_find_any(emitter->file);
    if (file) {
        coir_put_text(sink, "file", file->name);
    } else {
        put_desc(sink, &emitter->given);
    }
}

const coir_describer coir_particles_describer = {.node = put_node};
