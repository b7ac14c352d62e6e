/* Finds the nearest blocker for every ray of a wedge.
 *
 * The reciprocal of a straight edge's depth is linear in a ray's slope, as in a depth buffer. So the nearest blockers are the
 * upper envelope of some line segments. That needs no angles and no sorting, and is right where blockers cross. */
#include "base/memory.h"
#include "modules/light/visibility.h"

#include <string.h>

/* The sine of the angle below which a blocker is seen from its end, times the distances to its two ends. */
#define EDGE_ON 1e-12

/* In a wedge's frame. */
typedef struct point {
    double along, across;
} point;

static point in_frame(const coir_wedge *wedge, coir_vec2 position)
{
    double x = (double)position.x - wedge->apex.x, y = (double)position.y - wedge->apex.y;
    return (point){x * wedge->axis.x + y * wedge->axis.y, x * wedge->side.x + y * wedge->side.y};
}

/* A bit for each side of the wedge that the point is outside of. */
static unsigned outcode(const coir_wedge *wedge, point at)
{
    return (unsigned)(at.across < wedge->first * at.along) | (unsigned)(at.across > wedge->last * at.along) << 1 |
           (unsigned)(at.along < 0) << 2 | (unsigned)(at.along > wedge->depth) << 3;
}

/* The blocker's span, which begins at `*start`. False if it is outside the wedge. */
static bool project(const coir_wedge *wedge, const coir_blocker *blocker, coir_depth_span *span, double *start)
{
    point a = in_frame(wedge, blocker->from), b = in_frame(wedge, blocker->to);

    /* Most blockers end here, at one branch that is easy to predict. */
    if (outcode(wedge, a) & outcode(wedge, b)) {
        return false;
    }
    double area = a.along * b.across - a.across * b.along;
    if (area < 0) {
        point first = b;
        b = a;
        a = first;
        area = -area;
    }
    bool starts_within = a.across >= wedge->first * a.along;
    if (starts_within ? a.across >= wedge->last * a.along : b.across <= wedge->first * b.along) {
        return false;
    }
    *start = starts_within ? a.across / a.along : wedge->first;
    span->end = b.across < wedge->last * b.along ? b.across / b.along : wedge->last;
    span->base = (b.across - a.across) / area;
    span->change = (a.along - b.along) / area;
    return area > EDGE_ON && span->end > *start;
}

/* Extends the new envelope up to `end` with this span's blocker. */
static void extend(coir_depth_span *spans, uint32_t *count, double *reached, const coir_depth_span *span, double end)
{
    if (end <= *reached) {
        return;
    }
    if (*count == 0 || spans[*count - 1].blocker != span->blocker) {
        spans[(*count)++] = *span;
    }
    spans[*count - 1].end = *reached = end;
}

/* Positive where `span` is nearer than `old`. */
static double lead_at(const coir_depth_span *span, const coir_depth_span *old, double slope)
{
    return span->base - old->base + (span->change - old->change) * slope;
}

static void insert(coir_visibility *visibility, double first, const coir_depth_span *span, double start)
{
    /* Each old span may be crossed once, and the two at the ends are cut as well. */
    size_t most = 2 * (size_t)visibility->span_count + 2;
    if (!COIR_RESERVE(visibility->new_spans, visibility->new_span_capacity, most) ||
        !COIR_RESERVE(visibility->spans, visibility->span_capacity, most)) {
        visibility->out_of_memory = true;
        return;
    }

    coir_depth_span *made = visibility->new_spans;
    uint32_t count = 0;
    double reached = first;
    for (const coir_depth_span *old = visibility->spans; old < visibility->spans + visibility->span_count; old++) {
        double from = start > reached ? start : reached, to = span->end < old->end ? span->end : old->end;
        double lead_from = from < to ? lead_at(span, old, from) : 0, lead_to = from < to ? lead_at(span, old, to) : 0;
        if (lead_from > 0 || lead_to > 0) {
            double crossing = lead_from > 0 && lead_to > 0 ? to : from + (to - from) * lead_from / (lead_from - lead_to);
            crossing = crossing < to ? crossing : to;
            extend(made, &count, &reached, old, lead_from > 0 ? from : crossing);
            extend(made, &count, &reached, span, lead_to > 0 ? to : crossing);
        }
        extend(made, &count, &reached, old, old->end);
    }
    memcpy(visibility->spans, made, count * sizeof *made);
    visibility->span_count = count;
}

/* ---- Sectors ---- */

static void set_end(coir_sector *sector, int end, const coir_wedge *wedge, const coir_depth_span *span, double slope)
{
    double nearness = span->base + span->change * slope, depth = nearness * wedge->depth > 1 ? 1 / nearness : wedge->depth;
    sector->ends[end] = sector->joints[end] =
        (coir_vec2){(float)(wedge->apex.x + (wedge->axis.x + wedge->side.x * slope) * depth),
                    (float)(wedge->apex.y + (wedge->axis.y + wedge->side.y * slope) * depth)};

    float share = (float)((slope - wedge->first) / (wedge->last - wedge->first));
    float fade = wedge->fade[0] + (wedge->fade[1] - wedge->fade[0]) * share;
    sector->brightness[end] = wedge->brightness * fade * fade * (3 - 2 * fade);
}

static void add_sectors(coir_visibility *visibility, const coir_wedge *wedge)
{
    double from = wedge->first, width = (wedge->last - wedge->first) / wedge->slices;
    int slice = 1;
    for (const coir_depth_span *span = visibility->spans; span < visibility->spans + visibility->span_count;) {
        double cut = slice < wedge->slices ? wedge->first + width * slice : wedge->last;
        double to = cut < span->end ? cut : span->end;
        coir_sector *sector = &visibility->sectors[visibility->sector_count++];
        *sector = (coir_sector){.apex = wedge->apex, .blocker = span->blocker};
        set_end(sector, 0, wedge, span, from);
        set_end(sector, 1, wedge, span, to);
        slice += to == cut;
        span += to == span->end;
        from = to;
    }
}

void coir_wedge_cast(coir_visibility *visibility, const coir_wedge *wedge)
{
    if (!COIR_RESERVE(visibility->spans, visibility->span_capacity, 1)) {
        visibility->out_of_memory = true;
        return;
    }
    visibility->spans[0] = (coir_depth_span){wedge->last, 1 / wedge->depth, 0, COIR_NO_BLOCKER};
    visibility->span_count = 1;
    for (uint32_t i = 0; i < visibility->blocker_count; i++) {
        coir_depth_span span = {.blocker = i};
        double start = 0;
        if (project(wedge, &visibility->blockers[i], &span, &start)) {
            insert(visibility, wedge->first, &span, start);
        }
    }

    size_t most = (size_t)visibility->sector_count + visibility->span_count + (size_t)wedge->slices;
    if (COIR_RESERVE(visibility->sectors, visibility->sector_capacity, most)) {
        add_sectors(visibility, wedge);
    } else {
        visibility->out_of_memory = true;
    }
}
