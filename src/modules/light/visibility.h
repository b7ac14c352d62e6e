/* What a light can see: its visibility polygon, as sectors that can be drawn with no stencil and no shader.
 *
 * All of this is in the light's unit space, where the light is at the origin, its radius is 1, and a cone points up. */
#pragma once

#include <coir/math.h>

/* No sector reaches further than this from the light. */
#define COIR_LIGHT_REACH 1.2F

#define COIR_NO_BLOCKER UINT32_MAX

/* An edge that stops light. It runs anticlockwise around the light. */
typedef struct coir_blocker {
    coir_vec2 from, to;
} coir_blocker;

/* A lit triangle, from `apex` to its two `ends`. Where the sector beside it is shorter, `joints` has that one's end, and the
 * triangle is cut there. Otherwise rounding would open cracks between them. */
typedef struct coir_sector {
    coir_vec2 apex, ends[2], joints[2];
    float brightness[2];
    uint32_t blocker; /* the one that it ends on */
} coir_sector;

/* Whether the sector beside this end is shorter. */
static inline bool coir_sector_is_cut(const coir_sector *sector, int end)
{
    return sector->joints[end].x != sector->ends[end].x || sector->joints[end].y != sector->ends[end].y;
}

/* A range of slopes in which one blocker is the nearest. At slope t, the reciprocal of its depth is `base + change * t`. */
typedef struct coir_depth_span {
    double end, base, change;
    uint32_t blocker;
} coir_depth_span;

/* Zero is empty. It keeps its memory from one light to the next. */
typedef struct coir_visibility {
    coir_blocker *blockers;
    coir_sector *sectors;
    coir_depth_span *spans, *new_spans;
    uint32_t blocker_count, sector_count, span_count;
    uint32_t blocker_capacity, sector_capacity, span_capacity, new_span_capacity;
    float depth;        /* how far to look, up to 1 */
    bool out_of_memory; /* so the result is not complete */
} coir_visibility;

void coir_visibility_free(coir_visibility *visibility);

/* In degrees. */
typedef struct coir_beam {
    float cone, cone_softness, shadow_softness;
} coir_beam;

/* Finds the sectors from the blockers and the depth. `radius` is in pixels, and decides how finely a soft edge is cut. */
void coir_visibility_find(coir_visibility *visibility, const coir_beam *beam, float radius);

/* ---- wedge.c ---- */

/* The rays from `apex` along `axis + t * side`, for slopes t from `first` to `last`, as far as `depth` along the axis. */
typedef struct coir_wedge {
    coir_vec2 apex, axis, side; /* the last two are unit vectors at a right angle */
    double first, last, depth;

    /* Its brightness is `brightness` times a smooth step of `fade`, which goes from one value to the other across it. */
    float brightness, fade[2];
    int slices;
} coir_wedge;

/* Adds the sectors of a wedge, in order of slope. */
void coir_wedge_cast(coir_visibility *visibility, const coir_wedge *wedge);
