/* Checks and copies the triangles that a game submits. */
#include "base/memory.h"
#include "modules/drawable/triangles.h"
#include "render/images.h"

static bool check_desc(coir_graphics *graphics, const coir_triangles_desc *desc)
{
    if (!coir_check_given("the triangles' desc", desc) ||
        !coir_check_range("`vertex_count`", desc->vertex_count, 0, INT32_MAX) ||
        !coir_check_range("`index_count`", desc->index_count, 0, INT32_MAX)) {
        return false;
    }
    if (desc->index_count % 3 != 0) {
        return coir_fail(COIR_ERROR_ARGUMENT, "`index_count` is %d, not a multiple of 3", desc->index_count);
    }
    return (desc->index_count == 0 ||
            (coir_check_given("`vertices`", desc->vertices) && coir_check_given("`indices`", desc->indices))) &&
           coir_check_blend(desc->blend) && (!desc->clip || coir_check_rect("the clip", *desc->clip)) &&
           (!desc->image.id || coir_images_check(graphics, desc->image));
}

/* Finds the range of vertices that the indices use. */
static bool check_indices(const coir_triangles_desc *desc, uint32_t *first, uint32_t *count)
{
    uint16_t low = UINT16_MAX, high = 0;
    for (int i = 0; i < desc->index_count; i++) {
        uint16_t index = desc->indices[i];
        if (index >= desc->vertex_count) {
            return coir_fail(COIR_ERROR_ARGUMENT, "indices[%d] is %d, but there are only %d vertices", i, index,
                             desc->vertex_count);
        }
        low = index < low ? index : low;
        high = index > high ? index : high;
    }
    *first = low;
    *count = (uint32_t)(high - low) + 1;
    return true;
}

/* NaN fails every comparison, so it is refused too. */
static bool check_point(uint32_t vertex, const char *field, coir_vec2 point)
{
    return (fabsf(point.x) <= COIR_MAX_COORDINATE && fabsf(point.y) <= COIR_MAX_COORDINATE) ||
           coir_fail(COIR_ERROR_ARGUMENT, "vertices[%u].%s is (%g, %g), not two finite numbers within 1e9",
                     (unsigned)vertex, field, (double)point.x, (double)point.y);
}

/* Also finds the submission's extents. */
static bool check_vertices(const coir_vertex *vertices, uint32_t first, coir_submission *part)
{
    part->positions = (coir_extent){vertices[first].position, vertices[first].position};
    part->uvs = (coir_extent){vertices[first].uv, vertices[first].uv};
    for (uint32_t i = first; i < first + part->vertex_count; i++) {
        if (!check_point(i, "position", vertices[i].position) || !check_point(i, "uv", vertices[i].uv)) {
            return false;
        }
        part->positions = coir_extent_grow(part->positions, vertices[i].position);
        part->uvs = coir_extent_grow(part->uvs, vertices[i].uv);
    }
    return true;
}

static coir_extent clip_extent(const coir_rect *clip)
{
    return clip ? (coir_extent){{clip->x, clip->y}, {clip->x + clip->width, clip->y + clip->height}}
                : (coir_extent){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

/* Checks the triangles, and makes room for them where `part` says. `*first` is the first of the caller's vertices in use. */
static bool prepare(coir_triangles *triangles, const coir_triangles_desc *desc, coir_submission *part, uint32_t *first)
{
    part->index_count = (uint32_t)desc->index_count;
    part->clip = clip_extent(desc->clip);
    part->material = (coir_material){desc->image, desc->blend, desc->premultiplied};
    return check_indices(desc, first, &part->vertex_count) && check_vertices(desc->vertices, *first, part) &&
           COIR_RESERVE(triangles->vertices, triangles->vertex_capacity, (size_t)part->first_vertex + part->vertex_count) &&
           COIR_RESERVE(triangles->indices, triangles->index_capacity, (size_t)part->first_index + part->index_count) &&
           COIR_RESERVE(triangles->submissions, triangles->submission_capacity, triangles->submission_count + 1);
}

static void append(coir_triangles *triangles, const coir_triangles_desc *desc, const coir_submission *part, uint32_t first)
{
    memcpy(&triangles->vertices[part->first_vertex], &desc->vertices[first], part->vertex_count * sizeof *desc->vertices);
    for (uint32_t i = 0; i < part->index_count; i++) {
        triangles->indices[part->first_index + i] = (uint16_t)(desc->indices[i] - first);
    }
    coir_extent all = triangles->submission_count == 0 ? part->positions : triangles->positions;
    triangles->positions = coir_extent_grow(coir_extent_grow(all, part->positions.low), part->positions.high);
    triangles->vertex_count += part->vertex_count;
    triangles->index_count += part->index_count;
    triangles->submissions[triangles->submission_count++] = *part;
    triangles->hashed = false;
}

static bool submit(coir_found found, const coir_triangles_desc *desc, bool replaces)
{
    coir_triangles *triangles = coir_triangles_of(found.stage, found.index);
    coir_submission part = {.first_vertex = replaces ? 0 : triangles->vertex_count,
                            .first_index = replaces ? 0 : triangles->index_count};
    uint32_t first = 0;
    if (!check_desc(found.stage->graphics, desc) || (desc->index_count > 0 && !prepare(triangles, desc, &part, &first))) {
        return false;
    }
    if (replaces) {
        coir_triangles_clear(found);
    }
    if (desc->index_count > 0) {
        append(triangles, desc, &part, first);
    }
    coir_stage_edit(found);
    return true;
}

bool coir_triangles_add(coir_found found, const coir_triangles_desc *desc)
{
    return submit(found, desc, false);
}

bool coir_triangles_replace(coir_found found, const coir_triangles_desc *desc)
{
    return submit(found, desc, true);
}

void coir_triangles_clear(coir_found found)
{
    coir_triangles *triangles = coir_triangles_of(found.stage, found.index);
    if (triangles->submission_count > 0) {
        coir_stage_edit(found);
    }
    triangles->vertex_count = triangles->index_count = triangles->submission_count = 0;
    triangles->positions = (coir_extent){0};
    triangles->hashed = false;
}
