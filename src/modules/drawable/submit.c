/* Checks and copies the triangles that a game submits. */
#include "base/memory.h"
#include "modules/drawable/drawable.h"
#include "render/images.h"

/* Far beyond any world, and small enough that sums of such coordinates stay finite. */
#define MAX_COORDINATE 1e9F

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
           coir_check_enum("blend mode", (int)desc->blend, COIR_BLEND_MULTIPLY) &&
           (!desc->clip || coir_check_rect("the clip", *desc->clip)) &&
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

static coir_extent grow(coir_extent extent, coir_vec2 point)
{
    coir_vec2 low = extent.low, high = extent.high;
    return (coir_extent){{point.x < low.x ? point.x : low.x, point.y < low.y ? point.y : low.y},
                         {point.x > high.x ? point.x : high.x, point.y > high.y ? point.y : high.y}};
}

/* NaN fails every comparison, so it is refused too. */
static bool check_point(uint32_t vertex, const char *field, coir_vec2 point)
{
    return (fabsf(point.x) <= MAX_COORDINATE && fabsf(point.y) <= MAX_COORDINATE) ||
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
        part->positions = grow(part->positions, vertices[i].position);
        part->uvs = grow(part->uvs, vertices[i].uv);
    }
    return true;
}

static coir_extent clip_extent(const coir_rect *clip)
{
    return clip ? (coir_extent){{clip->x, clip->y}, {clip->x + clip->width, clip->y + clip->height}}
                : (coir_extent){{-INFINITY, -INFINITY}, {INFINITY, INFINITY}};
}

static bool add_submission(coir_drawable *drawable, const coir_triangles_desc *desc)
{
    coir_submission part = {.first_vertex = drawable->vertex_count,
                            .first_index = drawable->index_count,
                            .index_count = (uint32_t)desc->index_count,
                            .clip = clip_extent(desc->clip),
                            .image = desc->image,
                            .blend = desc->blend,
                            .premultiplied = desc->premultiplied};
    uint32_t first = 0;
    if (!check_indices(desc, &first, &part.vertex_count) || !check_vertices(desc->vertices, first, &part) ||
        !COIR_RESERVE(drawable->vertices, drawable->vertex_capacity, (size_t)part.first_vertex + part.vertex_count) ||
        !COIR_RESERVE(drawable->indices, drawable->index_capacity, (size_t)part.first_index + part.index_count) ||
        !COIR_RESERVE(drawable->submissions, drawable->submission_capacity, drawable->submission_count + 1)) {
        return false;
    }

    memcpy(&drawable->vertices[part.first_vertex], &desc->vertices[first], part.vertex_count * sizeof *desc->vertices);
    for (uint32_t i = 0; i < part.index_count; i++) {
        drawable->indices[part.first_index + i] = (uint16_t)(desc->indices[i] - first);
    }
    drawable->positions = drawable->submission_count == 0
                              ? part.positions
                              : grow(grow(drawable->positions, part.positions.low), part.positions.high);
    drawable->vertex_count += part.vertex_count;
    drawable->index_count += part.index_count;
    drawable->submissions[drawable->submission_count++] = part;
    drawable->hashed = false;
    return true;
}

bool coir_drawable_submit(coir_node drawable, const coir_triangles_desc *desc)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(drawable, &coir_drawable_type);
    if (!found.stage) {
        return false;
    }
    coir_drawable *own = coir_drawable_of(found.stage, found.index);
    if (!own->in_callback) {
        return coir_fail(COIR_ERROR_STATE, "triangles can be submitted only in that node's draw callback");
    }
    if (!check_desc(found.stage->graphics, desc) || (desc->index_count > 0 && !add_submission(own, desc))) {
        return false;
    }
    coir_stage_edit(found);
    return true;
}
