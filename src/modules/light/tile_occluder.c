/* An occluder that is the outline of a map's layer. It has a file of its own, so a game with no map links no tilemap. */
#include "modules/light/lights.h"
#include "modules/tilemap/outline.h"
#include "scene/life.h"

typedef struct tile_occluder {
    coir_occluder base;
    coir_outline outline;
} tile_occluder;

static const coir_node_type tile_occluder_type;

static void add_edge(void *gathering, const coir_outline_edge *edge)
{
    coir_gathering_add(gathering, edge->from, edge->to);

    /* A one-way platform has only its top, which must stop light from both sides. */
    if (edge->one_way) {
        coir_gathering_add(gathering, edge->to, edge->from);
    }
}

static void gather(const coir_occluder *occluder, coir_gathering *gathering, coir_rect area)
{
    coir_outline_visit(&((const tile_occluder *)occluder)->outline, area, add_edge, gathering);
}

static bool contains(const coir_occluder *occluder, coir_vec2 point)
{
    return coir_outline_contains(&((const tile_occluder *)occluder)->outline, point);
}

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_outline_close(&((tile_occluder *)coir_stage_state(stage, index))->outline);
    coir_listed_remove(stage, index);
}

static void update(coir_stage *stage)
{
    const coir_lights *all = (coir_lights *)coir_module_find(stage->context, &coir_lights_module);
    for (uint32_t i = 0; i < all->occluders.count; i++) {
        tile_occluder *own = (tile_occluder *)coir_stage_state_if(stage, all->occluders.nodes[i], &tile_occluder_type);
        if (own) {
            uint32_t revision = own->outline.revision;
            coir_outline_update(&own->outline);
            stage->graphics->changed |= own->outline.revision != revision;
        }
    }
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    (void)stage, (void)index;
    return 1;
}

static const coir_node_type tile_occluder_type = {
    .name = "tile occluder",
    .state_size = sizeof(tile_occluder),
    .destroy = destroy,
    .update = update,
    .updates_last = true,
    .hash = hash,
};

coir_node coir_occluder_create_tiles(coir_node layer)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(layer);
    coir_found found = above.stage ? coir_listed_create(above, &tile_occluder_type, true) : above;
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_node node = coir_found_handle(found);
    tile_occluder *own = (tile_occluder *)coir_stage_state(found.stage, found.index);
    own->base = (coir_occluder){own->base.listed, gather, contains, .bounded = false};
    if (!coir_outline_open(&own->outline, layer) || !coir_outline_update(&own->outline)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    own->base.shown_with = coir_map_part_at(above.stage, above.index)->root;
    return node;
}
