/* The geometry of objects. A rectangle, an ellipse and a capsule are all boxes with more or less round corners. */
#include "modules/tilemap/map.h"

#include "base/check.h"
#include "base/lookup.h"

enum {
    ARC_CORNERS = 8
};

static bool has_points(const coir_map_object *object)
{
    return object->shape == COIR_MAP_POLYGON || object->shape == COIR_MAP_POLYLINE;
}

static coir_transform own_space(const coir_map_object *object)
{
    return (coir_transform){object->across, object->down, object->origin};
}

static coir_vec2 radii(const coir_map_object *object)
{
    coir_vec2 half = {object->size.x / 2, object->size.y / 2};
    if (object->shape == COIR_MAP_CAPSULE) {
        return (coir_vec2){fminf(half.x, half.y), fminf(half.x, half.y)};
    }
    return object->shape == COIR_MAP_ELLIPSE ? half : (coir_vec2){0, 0};
}

/* The box whose corners are the centres of the round ones. */
static coir_rect core(const coir_map_object *object)
{
    coir_vec2 radius = radii(object);
    return (coir_rect){radius.x, radius.y, object->size.x - 2 * radius.x, object->size.y - 2 * radius.y};
}

static float length(float x, float y)
{
    return (float)sqrt((double)x * x + (double)y * y);
}

static coir_rect bounds_of(const coir_map_object *object)
{
    coir_transform space = own_space(object);
    if (has_points(object) && object->point_count > 0) {
        coir_vec2 low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
        for (int i = 0; i < object->point_count; i++) {
            coir_vec2 point = coir_transform_point(&space, object->points[i]);
            low = (coir_vec2){fminf(low.x, point.x), fminf(low.y, point.y)};
            high = (coir_vec2){fmaxf(high.x, point.x), fmaxf(high.y, point.y)};
        }
        return (coir_rect){low.x, low.y, high.x - low.x, high.y - low.y};
    }
    coir_vec2 radius = radii(object);
    coir_vec2 rim = {length(space.x.x * radius.x, space.y.x * radius.y),
                     length(space.x.y * radius.x, space.y.y * radius.y)};
    coir_rect box = coir_transform_bounds(&space, core(object));
    return (coir_rect){box.x - rim.x, box.y - rim.y, box.width + 2 * rim.x, box.height + 2 * rim.y};
}

void coir_map_object_move(coir_map_object *object, const coir_transform *transform)
{
    object->position = coir_transform_point(transform, object->position);
    object->origin = coir_transform_point(transform, object->origin);
    object->across = coir_transform_vector(transform, object->across);
    object->down = coir_transform_vector(transform, object->down);
    object->bounds = bounds_of(object);
}

/* By the even-odd rule. */
static bool polygon_contains(const coir_vec2 *points, int count, coir_vec2 point)
{
    bool inside = false;
    for (int i = 0, j = count - 1; i < count; j = i++) {
        coir_vec2 a = points[i], b = points[j];
        if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

static bool check_object(const coir_map_object *object)
{
    return object || coir_fail(COIR_ERROR_ARGUMENT, "the object is null%s", coir_lookup_cause("object"));
}

bool coir_map_object_contains(const coir_map_object *object, coir_vec2 point)
{
    COIR_API_CALL;
    if (!check_object(object) || !coir_check_vec2("the point", point)) {
        return false;
    }
    coir_transform space = own_space(object);
    if (object->shape == COIR_MAP_POINT || !coir_transform_undo(&space, point, &point)) {
        return false;
    }
    if (has_points(object)) {
        return object->shape == COIR_MAP_POLYGON && polygon_contains(object->points, object->point_count, point);
    }
    coir_rect box = core(object);
    coir_vec2 radius = radii(object);
    coir_vec2 out = {fmaxf(box.x - point.x, point.x - box.x - box.width),
                     fmaxf(box.y - point.y, point.y - box.y - box.height)};
    return coir_rect_contains((coir_rect){0, 0, object->size.x, object->size.y}, point) &&
           (out.x <= 0 || out.y <= 0 || radius.x == 0 || radius.y == 0 || length(out.x / radius.x, out.y / radius.y) <= 1);
}

/* Clockwise from the top left. */
static coir_vec2 box_corner(const coir_map_object *object, int index, int each)
{
    int quarter = index / each;
    coir_rect box = core(object);
    coir_vec2 radius = radii(object);

    /* A capsule's arcs have a corner at each end, and an ellipse's share them. */
    float step = 90.0F / (object->shape == COIR_MAP_CAPSULE ? ARC_CORNERS - 1 : ARC_CORNERS);
    float angle = (float)(180 + 90 * quarter) + step * (float)(index % each);
    return (coir_vec2){box.x + (quarter == 1 || quarter == 2 ? box.width : 0) + radius.x * coir_cos(angle),
                       box.y + (quarter >= 2 ? box.height : 0) + radius.y * coir_sin(angle)};
}

int coir_map_object_outline(const coir_map_object *object, coir_vec2 *corners, int capacity)
{
    COIR_API_CALL;
    if (!check_object(object) || !coir_check_given("`corners`", corners || capacity <= 0)) {
        return 0;
    }
    int each = object->shape == COIR_MAP_ELLIPSE || object->shape == COIR_MAP_CAPSULE ? ARC_CORNERS : 1;
    int count = object->shape == COIR_MAP_POINT ? 1 : 4 * each;
    count = has_points(object) ? object->point_count : count;

    coir_transform space = own_space(object);
    for (int i = 0; i < count && i < capacity; i++) {
        corners[i] = coir_transform_point(&space, has_points(object) ? object->points[i] : box_corner(object, i, each));
    }
    return count;
}
