/* A rope: a strip along the game's points. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/mesh/state.h"
#include "modules/mesh/strip.h"
#include "render/images.h"
#include "scene/life.h"

enum {
    MAX_POINTS = 65536,
    CURVE_STEPS = 8, /* segments between two points of a smooth rope */
};

static coir_rope *rope_of(const coir_stage *stage, uint32_t index)
{
    return (coir_rope *)coir_stage_state(stage, index);
}

/* ---- The node type ---- */

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_free(rope_of(stage, index)->path);
}

/* `image` may be null. */
static void lay_image(coir_rope *rope, const coir_image_record *image)
{
    double length = 0;
    for (uint32_t i = 0; i < rope->count; i++) {
        coir_vec2 position = rope->path[i].position;
        length += i > 0 ? coir_vec2_length(coir_vec2_subtract(position, rope->path[i - 1].position)) : 0;
        rope->path[i] = (coir_strip_point){position, rope->width, COIR_NO_TINT, length};
    }

    double repeats = image && !rope->desc.stretch ? length * image->size.y / ((double)rope->width * image->size.x) : 1;
    repeats = rope->desc.closed ? fmax(floor(repeats + 0.5), 1) : repeats;
    double offset = image ? rope->offset : 0;
    for (uint32_t i = 0; i < rope->count; i++) {
        rope->path[i].along = (rope->path[i].along - offset) / length * repeats;
    }
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    coir_rope *rope = rope_of(walk->stage, index);
    coir_image image = rope->desc.image;
    if (rope->count >= 2 && rope->width > 0) {
        lay_image(rope, image.id ? coir_images_find(walk->stage->graphics, image) : NULL);
        coir_draw_strip(walk, index, space, level, opacity,
                        &(coir_strip){rope->path, rope->count, rope->desc.closed, image});
    }
}

static coir_rect box_around(const coir_rope *rope, float margin)
{
    coir_rect box = coir_extent_rect(rope->extent);
    return rope->count < 2 ? (coir_rect){0}
                           : (coir_rect){box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

static bool drawn_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    const coir_rope *rope = rope_of(stage, index);
    *bounds = box_around(rope, rope->width / 2 * COIR_STRIP_REACH);
    return true;
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    const coir_rope *rope = rope_of(stage, index);
    return COIR_HASH(coir_hash_add(rope->points_hash, coir_images_hash(stage->graphics, rope->desc.image)), rope->width,
                     rope->offset, rope->desc.stretch, rope->desc.smooth, rope->desc.closed);
}

static const coir_node_type rope_type = {
    .name = "rope",
    .state_size = sizeof(coir_rope),
    .destroy = destroy,
    .draw = draw,
    .alpha_at = coir_probe_alpha_at,
    .bounds = drawn_bounds,
    .hash = hash,
};

/* ---- The path ---- */

/* A segment with no length has no direction, so it is left out. */
static void add_to_path(coir_rope *rope, coir_vec2 position)
{
    if (rope->count == 0) {
        rope->extent = (coir_extent){position, position};
    } else if (coir_vec2_length(coir_vec2_subtract(position, rope->path[rope->count - 1].position)) == 0) {
        return;
    }
    rope->extent = coir_extent_grow(rope->extent, position);
    rope->path[rope->count++].position = position;
}

static float catmull_rom(float before, float from, float to, float after, float t)
{
    float start = (to - before) / 2, end = (after - from) / 2, change = to - from;
    return from + t * (start + t * (3 * change - 2 * start - end + t * (start + end - 2 * change)));
}

/* The points between the one with this number and the next. */
static void add_curve(coir_rope *rope, const coir_vec2 *points, int count, int number)
{
    coir_vec2 around[4];
    for (int i = 0; i < 4; i++) {
        int which = number - 1 + i;
        around[i] = points[rope->desc.closed ? (which + count) % count : which < 0 ? 0 : which < count ? which : count - 1];
    }
    bool repeated = around[1].x == around[2].x && around[1].y == around[2].y;
    for (int step = 1; step < CURVE_STEPS && !repeated; step++) {
        float t = (float)step / CURVE_STEPS;
        add_to_path(rope, (coir_vec2){catmull_rom(around[0].x, around[1].x, around[2].x, around[3].x, t),
                                      catmull_rom(around[0].y, around[1].y, around[2].y, around[3].y, t)});
    }
}

static void build_path(coir_rope *rope, const coir_vec2 *points, int count)
{
    rope->count = 0;
    rope->points_hash = 0;
    for (int i = 0; i < count; i++) {
        rope->points_hash = COIR_HASH(rope->points_hash, points[i].x, points[i].y);
        add_to_path(rope, points[i]);
        if (rope->desc.smooth && (rope->desc.closed || i + 1 < count)) {
            add_curve(rope, points, count, i);
        }
    }
    if (rope->desc.closed && count > 0) {
        add_to_path(rope, points[0]);
    }
}

/* ---- Public calls ---- */

coir_node coir_rope_create(coir_node parent, float width, const coir_rope_desc *desc)
{
    COIR_API_CALL;
    coir_rope_desc chosen = desc ? *desc : (coir_rope_desc){0};
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_length("the width", width) ||
        (chosen.image.id && !coir_images_check(above.stage->graphics, chosen.image))) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &rope_type);
    if (found.stage) {
        *rope_of(found.stage, found.index) = (coir_rope){.desc = chosen, .width = width};
    }
    return coir_found_handle(found);
}

bool coir_rope_set_points(coir_node rope, const coir_vec2 *points, int count)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(rope, &rope_type);
    if (!found.stage || !coir_check_points(points, count, 0, MAX_POINTS)) {
        return false;
    }
    coir_rope *own = rope_of(found.stage, found.index);
    if (!COIR_RESERVE(own->path, own->capacity, (size_t)count * (own->desc.smooth ? CURVE_STEPS : 1) + 1)) {
        return false;
    }
    build_path(own, points, count);
    coir_triangles_set_rect(found, box_around(own, own->width / 2));
    return true;
}

bool coir_rope_set_width(coir_node rope, float width)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(rope, &rope_type);
    if (!found.stage || !coir_check_length("the width", width)) {
        return false;
    }
    coir_rope *own = rope_of(found.stage, found.index);
    own->width = width;
    coir_triangles_set_rect(found, box_around(own, width / 2));
    return true;
}

float coir_rope_width(coir_node rope)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(rope, &rope_type);
    return found.stage ? rope_of(found.stage, found.index)->width : 0;
}

bool coir_rope_set_offset(coir_node rope, float offset)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(rope, &rope_type);
    if (!found.stage || !coir_check_coordinate("the offset", offset)) {
        return false;
    }
    rope_of(found.stage, found.index)->offset = offset;
    coir_stage_edit(found);
    return true;
}

float coir_rope_offset(coir_node rope)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(rope, &rope_type);
    return found.stage ? rope_of(found.stage, found.index)->offset : 0;
}
