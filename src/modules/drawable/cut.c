#include "modules/drawable/cut.h"

#include <string.h>

/* Negative outside the edge. */
static double distance(const coir_cut_edge *edge, const coir_vertex *vertex)
{
    coir_vec2 point = edge->of_uv ? vertex->uv : vertex->position;
    return (double)point.x * edge->normal.x + (double)point.y * edge->normal.y - edge->limit;
}

uint32_t coir_cut_outcode(const coir_cut_region *region, const coir_vertex *vertex)
{
    uint32_t code = 0;
    for (uint32_t i = 0; i < region->count; i++) {
        code |= (uint32_t)(distance(&region->edges[i], vertex) < 0) << i;
    }
    return code;
}

static coir_vec2 mix(coir_vec2 a, coir_vec2 b, double t)
{
    return (coir_vec2){(float)(a.x + ((double)b.x - a.x) * t), (float)(a.y + ((double)b.y - a.y) * t)};
}

static uint8_t mix_channel(uint8_t a, uint8_t b, double t)
{
    return (uint8_t)(a + (b - a) * t + 0.5);
}

/* It always measures from the inside, so two triangles that share a side get the same point, and no crack opens. */
static coir_vertex crossing(const coir_cut_edge *edge, const coir_vertex *inside, const coir_vertex *outside)
{
    double t = distance(edge, inside) / (distance(edge, inside) - distance(edge, outside));
    coir_color a = inside->color, b = outside->color;
    return (coir_vertex){
        mix(inside->position, outside->position, t),
        mix(inside->uv, outside->uv, t),
        {mix_channel(a.r, b.r, t), mix_channel(a.g, b.g, t), mix_channel(a.b, b.b, t), mix_channel(a.a, b.a, t)}};
}

static uint32_t cut_at_edge(const coir_cut_edge *edge, coir_vertex *corners, uint32_t count)
{
    /* Rounding can make a sliver a little concave, which could then gain more corners than there is room for. */
    coir_vertex kept[2 * COIR_MAX_CUT_CORNERS];
    uint32_t kept_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const coir_vertex *a = &corners[i], *b = &corners[(i + 1) % count];
        bool a_inside = distance(edge, a) >= 0, b_inside = distance(edge, b) >= 0;
        if (a_inside) {
            kept[kept_count++] = *a;
        }
        if (a_inside != b_inside) {
            kept[kept_count++] = a_inside ? crossing(edge, a, b) : crossing(edge, b, a);
        }
    }
    kept_count = kept_count < COIR_MAX_CUT_CORNERS ? kept_count : COIR_MAX_CUT_CORNERS;
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

uint32_t coir_cut_triangle(const coir_cut_region *region, coir_vertex corners[COIR_MAX_CUT_CORNERS])
{
    uint32_t count = 3;
    for (uint32_t i = 0; i < region->count; i++) {
        count = cut_at_edge(&region->edges[i], corners, count);
    }
    return count;
}
