#include "scene/properties.h"

#include "modules/anchor/state.h"

static void put_node(coir_property_sink *sink, uint32_t index)
{
    const coir_anchor_module *module = (const coir_anchor_module *)coir_module_named(sink->stage, "anchor");
    uint64_t id = coir_stage_handle(sink->stage, index).id;
    if (!module || index >= module->node_span || module->by_node[index].id != id) {
        return;
    }
    for (uint32_t i = 0; i < module->count; i++) {
        const coir_anchor_desc *desc = &module->anchors[i].desc;
        if (module->anchors[i].node.id == id) {
            coir_put_group(sink, "edge_anchor");
            coir_put_choice(sink, "to", (int)desc->to, "parent view safe_area");
            coir_put_number(sink, "edges", desc->edges);
            coir_put_float(sink, "margin", desc->margin);
            coir_put_float(sink, "left", desc->left);
            coir_put_float(sink, "top", desc->top);
            coir_put_float(sink, "right", desc->right);
            coir_put_float(sink, "bottom", desc->bottom);
            coir_put_end(sink);
            return;
        }
    }
}

const coir_describer coir_anchor_describer = {.node = put_node};
