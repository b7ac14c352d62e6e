/* A body that is the outline of a tilemap's layer. Each region of the outline is one part. */
#include "base/memory.h"
#include "modules/physics/tile_solids.h"
#include "modules/tilemap/outline.h"

typedef struct tile_body {
    coir_tile_solid solid;
    coir_tile_solids *all;
    coir_outline outline;
    coir_pieces pieces; /* room to work in */
} tile_body;

static tile_body *tile_body_of(const coir_body *body)
{
    return (tile_body *)body->driver_state;
}

/* A wall that a one-way platform meets is a little shorter, so that a body sliding off the platform does not catch on it. */
static coir_vec2 shortened(coir_vec2 end, coir_vec2 other_end)
{
    coir_vec2 way = coir_vec2_subtract(other_end, end);
    return coir_vec2_add(end, coir_vec2_scale(way, fminf(0.75F / coir_vec2_length(way), 0.25F)));
}

static bool set_part(coir_outline *outline, uint32_t index)
{
    tile_body *tiles = COIR_CONTAINER(outline, tile_body, outline);
    const coir_outline_region *region = &outline->regions[index];
    if (!COIR_RESERVE(tiles->pieces.items, tiles->pieces.capacity, region->edge_count)) {
        return false;
    }
    for (uint32_t i = 0; i < region->edge_count; i++) {
        const coir_outline_edge *edge = &region->edges[i];
        bool from_is_top = edge->from.y > edge->to.y;
        tiles->pieces.items[i] =
            (coir_piece){.points = {edge->platform_at_from && from_is_top ? shortened(edge->from, edge->to) : edge->from,
                                    edge->platform_at_to && !from_is_top ? shortened(edge->to, edge->from) : edge->to},
                         .before = edge->before,
                         .after = edge->after,
                         .count = 2,
                         .one_way = edge->one_way};
    }
    tiles->all->revision++;
    return coir_body_set_part(tiles->solid.body, index, tiles->pieces.items, region->edge_count);
}

static bool contains(const coir_tile_solid *solid, coir_vec2 point)
{
    return coir_outline_contains(&((const tile_body *)solid)->outline, point);
}

static void request_refresh(coir_outline *outline)
{
    coir_body_request_refresh(COIR_CONTAINER(outline, tile_body, outline)->solid.body);
}

static bool refresh(coir_body *body)
{
    return coir_outline_update(&tile_body_of(body)->outline);
}

/* Nothing tells of a hot reload, or of a tile object that has moved. */
static void after_step(coir_body *body)
{
    refresh(body);
}

static void destroy(coir_body *body)
{
    tile_body *tiles = tile_body_of(body);
    coir_tile_solid **link = &tiles->all->first;
    while (*link != &tiles->solid) {
        link = &(*link)->next;
    }
    *link = tiles->solid.next;
    coir_outline_close(&tiles->outline);
    coir_free(tiles->pieces.items);
    coir_free(tiles);
}

static const coir_body_driver driver = {
    .name = "layer of tiles", .refresh = refresh, .after_step = after_step, .destroy = destroy};

bool coir_body_add_tiles(coir_node layer, const coir_body_desc *desc)
{
    COIR_API_CALL;
    coir_stage *stage = coir_stage_find(layer).stage;
    if (!stage) {
        return false;
    }
    if (desc && desc->shapes) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the desc has shapes, but the layer gives them");
    }
    if (desc && desc->kind == COIR_BODY_DYNAMIC) {
        return coir_fail(COIR_ERROR_ARGUMENT, "a layer's outline has no mass, so its body cannot be dynamic");
    }
    coir_tile_solids *all = (coir_tile_solids *)coir_module_attach(stage->context, &coir_tile_solids_type);
    tile_body *tiles = all ? coir_alloc(sizeof *tiles) : NULL;
    if (!tiles) {
        return false;
    }
    coir_body *body = coir_outline_open(&tiles->outline, layer) ? coir_body_create(layer, desc, &driver, false) : NULL;
    if (!body) {
        coir_outline_close(&tiles->outline);
        coir_free(tiles);
        return false;
    }
    tiles->solid = (coir_tile_solid){all->first, body, contains};
    tiles->all = all;
    tiles->outline.changed = set_part;
    tiles->outline.outdated = request_refresh;
    all->first = &tiles->solid;
    body->driver_state = (coir_driver_state *)tiles;
    if (!coir_outline_update(&tiles->outline)) {
        coir_body_remove(layer);
        return false;
    }
    return true;
}
