/* Cuts a light's beam into wedges, and adds a penumbra at each corner that casts a shadow's edge.
 *
 * A penumbra is a narrow wedge of its own, from that corner into the shadow. So it is blocked as any light is, and never
 * shines through a wall. */
#include "modules/light/visibility.h"

#include "base/memory.h"

#include <math.h>

#define WIDEST_WEDGE 45.0F
#define SAME_POINT 1e-4F

enum {
    CONE_SLICES = 24,    /* in each soft side */
    PENUMBRA_SLICES = 8, /* at most */
    MAX_CORNERS = 8,     /* that one penumbra bends around */
};

void coir_visibility_free(coir_visibility *visibility)
{
    coir_free(visibility->blockers);
    coir_free(visibility->sectors);
    coir_free(visibility->spans);
    coir_free(visibility->new_spans);
}

static float dot(coir_vec2 a, coir_vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static coir_vec2 between(coir_vec2 from, coir_vec2 to)
{
    return (coir_vec2){to.x - from.x, to.y - from.y};
}

static bool same_point(coir_vec2 a, coir_vec2 b)
{
    return fabsf(a.x - b.x) + fabsf(a.y - b.y) < SAME_POINT;
}

static void join(coir_sector *before, coir_sector *after)
{
    coir_vec2 first = between(before->apex, before->ends[1]), second = between(after->apex, after->ends[0]);
    if (same_point(first, second)) {
        after->ends[0] = after->joints[0] = before->ends[1];
    } else if (dot(first, first) < dot(second, second)) {
        after->joints[0] = before->ends[1];
    } else {
        before->joints[1] = after->ends[0];
    }
}

static void join_from(coir_visibility *visibility, uint32_t first)
{
    for (uint32_t i = first; i + 1 < visibility->sector_count; i++) {
        join(&visibility->sectors[i], &visibility->sectors[i + 1]);
    }
}

/* ---- The beam ---- */

/* The angles are anticlockwise from up. */
static void cast_range(coir_visibility *visibility, float from, float to, float fade_from, float fade_to)
{
    if (to - from < 0.001F) {
        return;
    }
    int count = (int)ceilf((to - from) / WIDEST_WEDGE);
    float step = (to - from) / (float)count, fade_step = (fade_to - fade_from) / (float)count;
    float slope = coir_sin(step / 2) / coir_cos(step / 2);
    for (int i = 0; i < count; i++) {
        float middle = from + step * ((float)i + 0.5F), fade = fade_from + fade_step * (float)i;
        coir_vec2 axis = {-coir_sin(middle), coir_cos(middle)};
        coir_wedge_cast(visibility, &(coir_wedge){.axis = axis,
                                                  .side = {-axis.y, axis.x},
                                                  .first = -slope,
                                                  .last = slope,
                                                  .depth = visibility->depth,
                                                  .brightness = 1,
                                                  .fade = {fade, fade + fade_step},
                                                  .slices = fade_step == 0 ? 1 : CONE_SLICES / count});
    }
}

static void cast_beam(coir_visibility *visibility, const coir_beam *beam)
{
    if (beam->cone == 360) {
        /* No border between wedges lies along a grid's rows or diagonals, where corners often are. */
        cast_range(visibility, WIDEST_WEDGE / 2, WIDEST_WEDGE / 2 + 360, 1, 1);
        return;
    }
    float outer = beam->cone / 2, inner = fmaxf(outer - beam->cone_softness, 0);
    cast_range(visibility, -outer, -inner, 0, 1);
    cast_range(visibility, -inner, inner, 1, 1);
    cast_range(visibility, inner, outer, 1, 0);
}

/* ---- Penumbras ---- */

/* The beam's own sectors, which come first. */
typedef struct fan {
    coir_visibility *visibility;
    uint32_t count;
    bool closed;
    float slope, radius; /* of a whole penumbra, and of the light in pixels */
} fan;

/* The index of the sector beside this end, or `count` if there is none. */
static uint32_t beside(const fan *beam, uint32_t index, int end)
{
    uint32_t next = (index + (end ? 1 : beam->count - 1)) % beam->count;
    return beam->closed || index != (end ? beam->count - 1 : 0) ? next : beam->count;
}

/* The slope, from the light, of the other edge of the shadow that begins at this end. It is at most 1. */
static float shadow_width(const fan *beam, uint32_t index, int end, const coir_wedge *wedge)
{
    const coir_sector *sectors = beam->visibility->sectors;
    float width = 0;
    for (uint32_t steps = 0; steps < beam->count; steps++) {
        index = beside(beam, index, end);
        if (index == beam->count || (steps > 0 && coir_sector_is_cut(&sectors[index], !end))) {
            break;
        }
        float along = dot(sectors[index].ends[end], wedge->axis), across = dot(sectors[index].ends[end], wedge->side);
        if (along <= fabsf(across)) {
            return 1;
        }
        width = across / along;
    }
    return width;
}

/* The blocker that goes on from a corner, towards this end. Null if there is none. */
static const coir_blocker *blocker_from(const coir_visibility *visibility, coir_vec2 corner, int end)
{
    for (const coir_blocker *blocker = visibility->blockers; blocker < visibility->blockers + visibility->blocker_count;
         blocker++) {
        coir_vec2 start = end ? blocker->from : blocker->to;
        if (start.x == corner.x && start.y == corner.y) {
            return blocker;
        }
    }
    return NULL;
}

/* Casts the slopes up to `whole`. Where the caster's own side is in the way, the rest goes on from the next corner. */
static void cast_penumbra(const fan *beam, coir_wedge wedge, const coir_blocker *side, int end, float whole)
{
    coir_visibility *visibility = beam->visibility;
    for (int corner = 0; corner < MAX_CORNERS && wedge.first < whole; corner++) {
        coir_vec2 next = !side ? wedge.apex : end ? side->to : side->from;
        float along = dot(between(wedge.apex, next), wedge.axis), across = dot(between(wedge.apex, next), wedge.side);
        bool bends = along > 0 && across < along * whole;

        /* It stops just short of the next corner, or rounding could let the edge after that block its last ray. */
        wedge.last = bends ? fmax(across / along - 1e-5, wedge.first) : whole;

        if (!bends || wedge.last > wedge.first) {
            float share = (float)(wedge.last - wedge.first) / whole;
            float pixels = (float)wedge.depth * whole * beam->radius;
            wedge.slices = 1 + (int)(share * fminf(pixels / 2, PENUMBRA_SLICES - 1));
            wedge.fade[0] = 1 - (float)wedge.first / whole;
            wedge.fade[1] = 1 - (float)wedge.last / whole;
            uint32_t first = visibility->sector_count;
            coir_wedge_cast(visibility, &wedge);
            join_from(visibility, first);

            coir_sector *last = &visibility->sectors[visibility->sector_count - 1];
            if (!bends || dot(between(next, last->ends[1]), wedge.axis) < SAME_POINT) {
                return;
            }
            last->joints[1] = next;
        }
        wedge.apex = next;
        wedge.first = wedge.last;
        wedge.depth -= along;
        if (wedge.depth < SAME_POINT) {
            return;
        }
        side = blocker_from(visibility, next, end);
    }
}

/* The sector beside this end of a lit one is shorter, so a shadow begins there. */
static void add_penumbra(const fan *beam, uint32_t index, int end)
{
    const coir_visibility *visibility = beam->visibility;
    const coir_sector *lit = &visibility->sectors[index], *shaded = &visibility->sectors[beside(beam, index, end)];
    if (shaded->blocker == COIR_NO_BLOCKER) {
        return;
    }
    const coir_blocker *caster = &visibility->blockers[shaded->blocker];
    coir_vec2 corner = end ? caster->from : caster->to, axis = coir_vec2_normalize(corner);
    float distance = dot(corner, axis), reach = fmaxf(dot(lit->ends[end], axis), visibility->depth);
    if (distance > visibility->depth - SAME_POINT || !same_point(corner, lit->joints[end])) {
        return;
    }
    coir_wedge wedge = {.apex = corner,
                        .axis = axis,
                        .side = end ? (coir_vec2){-axis.y, axis.x} : (coir_vec2){axis.y, -axis.x},
                        .depth = reach - distance,
                        .brightness = lit->brightness[end]};

    /* If it crossed a narrow shadow, it would add to the light beyond. */
    float whole = fminf(beam->slope, shadow_width(beam, index, end, &wedge) / (1 - distance));
    if (whole > 0) {
        cast_penumbra(beam, wedge, caster, end, whole);
    }
}

void coir_visibility_find(coir_visibility *visibility, const coir_beam *beam, float radius)
{
    visibility->sector_count = 0;
    cast_beam(visibility, beam);
    join_from(visibility, 0);

    fan own = {visibility, visibility->sector_count, beam->cone == 360,
               coir_sin(beam->shadow_softness) / coir_cos(beam->shadow_softness), radius};
    if (own.closed && own.count > 0) {
        join(&visibility->sectors[own.count - 1], visibility->sectors);
    }
    for (uint32_t i = 0; own.slope > 0 && i < 2 * own.count && !visibility->out_of_memory; i++) {
        if (coir_sector_is_cut(&visibility->sectors[i / 2], (int)(i % 2))) {
            add_penumbra(&own, i / 2, (int)(i % 2));
        }
    }
}
