/* A fill: a sprite that shows a fraction of its image, along a bar or round a dial. */
#include "action/fraction.h"
#include "base/hash.h"
#include "modules/mesh/shared.h"
#include "modules/mesh/state.h"
#include "render/images.h"
#include "render/sub_images.h"
#include "scene/draw_node.h"
#include "scene/life.h"
#include "scene/space.h"

#include <coir/sprite.h>

static coir_fill *fill_of(const coir_stage *stage, uint32_t index)
{
    return (coir_fill *)coir_stage_state(stage, index);
}

/* ---- Drawing. Points are in shares of the node's rectangle, from its bottom left. ---- */

enum {
    MAX_POINTS = 7 /* a dial's centre, its two ends, and the corners between them */
};

/* These give a polygon that is a fan from its first point, and return how many points it has. */
static uint32_t outline_bar(const coir_fill *fill, coir_vec2 points[MAX_POINTS])
{
    coir_fill_direction direction = fill->desc.direction;
    float start = direction == COIR_FILL_LEFT || direction == COIR_FILL_DOWN ? 1 - fill->desc.start : fill->desc.start;
    float low = start * (1 - fill->fraction), high = fminf(low + fill->fraction, 1);
    const coir_vec2 level[] = {{low, 0}, {high, 0}, {high, 1}, {low, 1}};
    for (int i = 0; i < 4; i++) {
        points[i] = direction >= COIR_FILL_UP ? (coir_vec2){level[i].y, level[i].x} : level[i];
    }
    return 4;
}

static float wrap_degrees(float degrees)
{
    return (float)(degrees - 360 * floor(degrees / 360.0));
}

/* Where a ray leaves the rectangle. Its angle is true in points, also if the rectangle is not square. */
static coir_vec2 point_on_edge(coir_vec2 center, coir_vec2 size, float degrees)
{
    coir_vec2 way = {coir_sin(degrees) / size.x, coir_cos(degrees) / size.y};
    float to_side = way.x == 0 ? INFINITY : ((way.x > 0 ? 1.0F : 0) - center.x) / way.x;
    float to_end = way.y == 0 ? INFINITY : ((way.y > 0 ? 1.0F : 0) - center.y) / way.y;
    float reach = fminf(to_side, to_end);
    return (coir_vec2){coir_clamp(center.x + way.x * reach, 0, 1), coir_clamp(center.y + way.y * reach, 0, 1)};
}

static uint32_t outline_dial(const coir_fill *fill, coir_vec2 size, coir_vec2 points[MAX_POINTS])
{
    const coir_fill_desc *desc = &fill->desc;
    float sweep = (360 - desc->gap) * fill->fraction;
    float from = wrap_degrees(wrap_degrees(desc->start_angle) - (desc->direction == COIR_FILL_CLOCKWISE ? 0 : sweep));
    coir_vec2 center = {0.5F + desc->center.x, 0.5F + desc->center.y};

    uint32_t count = 0;
    points[count++] = center;
    points[count++] = point_on_edge(center, size, from);

    /* Clockwise from up, each corner is in a quarter of its own, even if the centre is on an edge. */
    static const coir_vec2 corners[] = {{1, 1}, {1, 0}, {0, 0}, {0, 1}};
    for (int i = 0; i < 8 && count < MAX_POINTS - 1; i++) {
        coir_vec2 corner = corners[i % 4];
        float across = fabsf(corner.x - center.x) * size.x, up = fabsf(corner.y - center.y) * size.y;
        float angle = 90 * (float)i + (i % 2 ? coir_atan2(up, across) : coir_atan2(across, up));
        if (angle > from && angle < from + sweep) {
            points[count++] = corner;
        }
    }
    points[count++] = point_on_edge(center, size, from + sweep);
    return count;
}

/* With the sprite's flips, and its part of the image. */
static coir_vec2 uv_at(const coir_stage *stage, uint32_t index, const coir_image_record *image, coir_vec2 from_top)
{
    unsigned flags = stage->props[index].flags;
    coir_rect window =
        flags & COIR_NODE_CROPPED ? coir_sub_images_window(image, stage->sources[index]) : (coir_rect){0, 0, 1, 1};
    return (coir_vec2){window.x + window.width * (flags & COIR_NODE_FLIP_X ? 1 - from_top.x : from_top.x),
                       window.y + window.height * (flags & COIR_NODE_FLIP_Y ? 1 - from_top.y : from_top.y)};
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    static const uint16_t fan[3 * (MAX_POINTS - 2)] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0, 5, 6};
    const coir_fill *fill = fill_of(walk->stage, index);
    const coir_node_props *props = &walk->stage->props[index];
    coir_quad box = coir_place_rect(coir_props_rect(props), space, level->snap);
    coir_transform from_image = {box.across, box.down, box.corner};
    coir_triangle_writer writer;
    if (fill->fraction == 0 || props->size.x == 0 || props->size.y == 0 ||
        !coir_in_view(box.corner, box.across, box.down, level->view, 0) ||
        !coir_triangle_writer_open(&writer, walk, index, &from_image, level, opacity,
                                   (coir_material){.image = props->image}, COIR_WHOLE_IMAGE)) {
        return;
    }

    coir_vec2 points[MAX_POINTS];
    uint32_t count =
        fill->desc.direction >= COIR_FILL_CLOCKWISE ? outline_dial(fill, props->size, points) : outline_bar(fill, points);
    coir_vertex vertices[MAX_POINTS];
    for (uint32_t i = 0; i < count; i++) {
        coir_vec2 from_top = {points[i].x, 1 - points[i].y};
        vertices[i] = (coir_vertex){from_top, uv_at(walk->stage, index, writer.image, from_top), COIR_NO_TINT};
    }
    coir_triangle_writer_add(&writer, vertices, count, fan, 3 * (count - 2));
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    const coir_fill *fill = fill_of(stage, index);
    const coir_fill_desc *desc = &fill->desc;
    return COIR_HASH(coir_sprite_type.hash(stage, index), fill->fraction, desc->direction, desc->start, desc->start_angle,
                     desc->gap, desc->center.x, desc->center.y);
}

static const coir_node_type fill_type = {
    .name = "fill",
    .state_size = sizeof(coir_fill),
    .draw = draw,
    .alpha_at = coir_probe_alpha_at,
    .is_sprite = true,
    .hash = hash,
};

/* ---- Public calls ---- */

static bool check_desc(const coir_fill_desc *desc)
{
    return coir_check_enum("fill direction", (int)desc->direction, COIR_FILL_ANTICLOCKWISE) &&
           coir_check_range("the fill's start", desc->start, 0, 1) &&
           coir_check_coordinate("the fill's start_angle", desc->start_angle) &&
           coir_check_range("the fill's gap", desc->gap, 0, 360) &&
           coir_check_range("the fill's center.x", desc->center.x, -0.5, 0.5) &&
           coir_check_range("the fill's center.y", desc->center.y, -0.5, 0.5);
}

coir_node coir_fill_create(coir_node parent, coir_image image, const coir_fill_desc *desc)
{
    COIR_API_CALL;
    coir_fill_desc chosen = desc ? *desc : (coir_fill_desc){0};
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_images_check(above.stage->graphics, image) || !check_desc(&chosen)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &fill_type);
    if (found.stage) {
        *fill_of(found.stage, found.index) = (coir_fill){.fraction = 1, .desc = chosen};
        coir_sprite_set_image(coir_found_handle(found), image);
    }
    return coir_found_handle(found);
}

bool coir_fill_set_fraction(coir_node fill, float fraction)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(fill, &fill_type);
    if (!found.stage || !coir_check_number("the fraction", fraction)) {
        return false;
    }
    coir_stage_edit(coir_stage_catch_up(found));
    *coir_fraction_of(found) = coir_clamp(fraction, 0, 1);
    return true;
}

float coir_fill_fraction(coir_node fill)
{
    COIR_API_CALL;
    coir_found found = coir_stage_catch_up(coir_stage_find_type(fill, &fill_type));
    return found.stage ? *coir_fraction_of(found) : 0;
}

bool coir_action_fill_to(coir_action action, double seconds, float fraction, coir_ease ease)
{
    COIR_API_CALL;
    return coir_action_append_fraction(action, &fill_type, seconds, fraction, ease);
}
