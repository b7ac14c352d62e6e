/* An occluder that is a polygon. */
#include "base/hash.h"
#include "base/memory.h"
#include "base/points.h"
#include "modules/drawable/extent.h"
#include "modules/light/lights.h"
#include "modules/light/polygon.h"
#include "scene/life.h"

enum {
    MAX_POINTS = 4096
};

static coir_polygon_occluder *polygon_of(const coir_stage *stage, uint32_t index)
{
    return (coir_polygon_occluder *)coir_stage_state(stage, index);
}

static void gather(const coir_occluder *occluder, coir_gathering *gathering, coir_rect area)
{
    (void)area;
    const coir_polygon_occluder *own = (const coir_polygon_occluder *)occluder;
    for (uint32_t i = 0, before = own->count - 1; i < own->count; before = i++) {
        coir_gathering_add(gathering, own->points[before], own->points[i]);
    }
}

static bool contains(const coir_occluder *occluder, coir_vec2 point)
{
    const coir_polygon_occluder *own = (const coir_polygon_occluder *)occluder;
    bool inside = false;
    for (uint32_t i = 0, before = own->count - 1; i < own->count; before = i++) {
        coir_vec2 a = own->points[before], b = own->points[i];
        inside ^= (a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_free(polygon_of(stage, index)->points);
    coir_listed_remove(stage, index);
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    return polygon_of(stage, index)->hash;
}

static const coir_node_type polygon_type = {
    .name = "polygon occluder", .state_size = sizeof(coir_polygon_occluder), .destroy = destroy, .hash = hash};

/* ---- Public calls ---- */

static double twice_the_area(const coir_vec2 *points, int count)
{
    double area = 0;
    for (int i = 0, before = count - 1; i < count; before = i++) {
        area += (double)points[before].x * points[i].y - (double)points[before].y * points[i].x;
    }
    return area;
}

bool coir_occluder_set_points(coir_node occluder, const coir_vec2 *points, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(occluder, &polygon_type);
    if (!found.stage || !coir_check_points(points, count, 2, MAX_POINTS)) {
        return false;
    }
    if (coir_outline_crosses_itself(points, (uint32_t)count)) {
        return coir_fail(COIR_ERROR_ARGUMENT, "the polygon crosses itself, so it has no inside");
    }
    coir_polygon_occluder *own = polygon_of(found.stage, found.index);
    if (!COIR_RESERVE(own->points, own->capacity, (size_t)count)) {
        return false;
    }

    bool clockwise = twice_the_area(points, count) < 0;
    coir_extent extent = {points[0], points[0]};
    own->count = (uint32_t)count;
    own->hash = 0;
    for (int i = 0; i < count; i++) {
        own->points[clockwise ? count - 1 - i : i] = points[i];
        own->hash = COIR_HASH(own->hash, points[i].x, points[i].y);
        extent = coir_extent_grow(extent, points[i]);
    }
    own->base.bounds = coir_extent_rect(extent);
    coir_stage_edit(found);
    return true;
}

coir_node coir_occluder_create(coir_node parent, const coir_vec2 *points, int count)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    coir_found found = above.stage ? coir_listed_create(above, &polygon_type, true) : above;
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_occluder *base = &polygon_of(found.stage, found.index)->base;
    *base = (coir_occluder){base->listed, gather, contains, .bounded = true};
    coir_node node = coir_found_handle(found);
    if (!coir_occluder_set_points(node, points, count)) {
        coir_node_destroy(node);
        return (coir_node){0};
    }
    return node;
}
