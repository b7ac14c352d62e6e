/* A pattern: an image that repeats over a rectangle.
 *
 * A GPU can repeat only a whole texture. So each copy in view is two triangles, which works for a sprite frame too. */
#include "base/hash.h"
#include "modules/mesh/shared.h"
#include "modules/mesh/state.h"
#include "render/images.h"
#include "scene/life.h"

enum {
    MAX_COPIES = 1 << 18 /* in view; past that they are only a few pixels each, and are drawn larger */
};

static coir_pattern *pattern_of(const coir_stage *stage, uint32_t index)
{
    return (coir_pattern *)coir_stage_state(stage, index);
}

/* The copies along one axis. Doubles keep a pattern that has scrolled for hours as exact as a new one. */
typedef struct axis {
    double low, high; /* the sides of the rectangle */
    double origin, step;
    double first, count; /* of those in view */
} axis;

static axis find_copies(float low, float length, float offset, double step, float view_low, float view_high)
{
    axis along = {low, (double)low + length, (double)low + offset, step, 0, 0};
    double from = fmax(along.low, view_low), to = fmin(along.high, view_high);
    along.first = floor((from - along.origin) / step);
    along.count = to > from ? ceil((to - along.origin) / step) - along.first : 0;
    return along;
}

/* The part of one copy that is in the rectangle: its two sides, and the same in shares of the image. */
typedef struct slice {
    float at[2], share[2];
} slice;

static slice slice_of(const axis *along, int number)
{
    slice cut;
    double start = along->origin + (along->first + number) * along->step;
    for (int side = 0; side < 2; side++) {
        double at = fmin(fmax(along->origin + (along->first + number + side) * along->step, along->low), along->high);
        cut.at[side] = (float)at;
        cut.share[side] = (float)fmin(fmax((at - start) / along->step, 0), 1);
    }
    return cut;
}

static void add_copies(const coir_triangle_writer *writer, const axis *x, const axis *y)
{
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    for (int row = 0; row < (int)y->count; row++) {
        slice up = slice_of(y, row);
        for (int column = 0; column < (int)x->count; column++) {
            slice across = slice_of(x, column);
            coir_vertex corners[4];
            for (int i = 0; i < 4; i++) {
                corners[i] = (coir_vertex){
                    {across.at[i & 1], up.at[i >> 1]}, {across.share[i & 1], 1 - up.share[i >> 1]}, COIR_NO_TINT};
            }
            coir_triangle_writer_add(writer, corners, 4, indices, 6);
        }
    }
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    const coir_pattern *pattern = pattern_of(walk->stage, index);
    coir_rect rect = coir_props_rect(&walk->stage->props[index]);
    coir_extent view;
    coir_triangle_writer writer;
    if (!coir_view_extent(space, level->view, &view) ||
        !coir_triangle_writer_open(&writer, walk, index, space, level, opacity, (coir_material){.image = pattern->image},
                                   COIR_WHOLE_IMAGE)) {
        return;
    }

    coir_vec2 size = coir_images_find(walk->stage->graphics, pattern->image)->size;
    double width = (double)size.x * pattern->scale.x, height = (double)size.y * pattern->scale.y;
    while (width > 0 && height > 0) {
        axis x = find_copies(rect.x, rect.width, pattern->offset.x, width, view.low.x, view.high.x);
        axis y = find_copies(rect.y, rect.height, pattern->offset.y, height, view.low.y, view.high.y);
        if (!(x.count > 0 && y.count > 0)) {
            return;
        }
        if (x.count * y.count <= MAX_COPIES) {
            add_copies(&writer, &x, &y);
            return;
        }
        width *= 2;
        height *= 2;
    }
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    const coir_pattern *pattern = pattern_of(stage, index);
    return COIR_HASH(coir_images_hash(stage->graphics, pattern->image), pattern->offset.x, pattern->offset.y,
                     pattern->scale.x, pattern->scale.y);
}

static const coir_node_type pattern_type = {
    .name = "pattern",
    .state_size = sizeof(coir_pattern),
    .draw = draw,
    .alpha_at = coir_probe_alpha_at,
    .hash = hash,
};

/* ---- Public calls ---- */

coir_node coir_pattern_create(coir_node parent, coir_image image, coir_vec2 size)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_images_check(above.stage->graphics, image) || !coir_check_length("the width", size.x) ||
        !coir_check_length("the height", size.y)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &pattern_type);
    if (found.stage) {
        *pattern_of(found.stage, found.index) = (coir_pattern){.image = image, .scale = {1, 1}};
        coir_stage_edit(found)->size = size;
    }
    return coir_found_handle(found);
}

static coir_pattern *edit(coir_found found)
{
    coir_stage_edit(found);
    return pattern_of(found.stage, found.index);
}

bool coir_pattern_set_image(coir_node pattern, coir_image image)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    if (!found.stage || !coir_images_check(found.stage->graphics, image)) {
        return false;
    }
    edit(found)->image = image;
    return true;
}

coir_image coir_pattern_image(coir_node pattern)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    return found.stage ? pattern_of(found.stage, found.index)->image : (coir_image){0};
}

bool coir_pattern_set_offset(coir_node pattern, coir_vec2 offset)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    if (!found.stage || !coir_check_coordinate("the offset's x", offset.x) ||
        !coir_check_coordinate("the offset's y", offset.y)) {
        return false;
    }
    edit(found)->offset = offset;
    return true;
}

coir_vec2 coir_pattern_offset(coir_node pattern)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    return found.stage ? pattern_of(found.stage, found.index)->offset : (coir_vec2){0};
}

bool coir_pattern_set_scale(coir_node pattern, coir_vec2 scale)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    if (!found.stage || !coir_check_range("the scale's x", scale.x, 1e-6F, 1e6) ||
        !coir_check_range("the scale's y", scale.y, 1e-6F, 1e6)) {
        return false;
    }
    edit(found)->scale = scale;
    return true;
}

coir_vec2 coir_pattern_scale(coir_node pattern)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(pattern, &pattern_type);
    return found.stage ? pattern_of(found.stage, found.index)->scale : (coir_vec2){0};
}
