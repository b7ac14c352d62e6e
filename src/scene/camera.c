#include "base/check.h"
#include "scene/canvas.h"
#include "scene/hold.h"
#include "scene/layer.h"
#include "scene/space.h"
#include "scheduler/engine.h"

/* A camera's viewport: the layer's rectangle, or the view if that has no size. */
static coir_rect viewport_of(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    return props->size.x > 0 && props->size.y > 0 ? coir_props_rect(props) : stage->visible;
}

static coir_vec2 middle_of(const coir_stage *stage, uint32_t index)
{
    coir_rect viewport = viewport_of(stage, index);
    return (coir_vec2){viewport.x + viewport.width / 2, viewport.y + viewport.height / 2};
}

static int64_t ticks_of(const coir_stage *stage, uint32_t index)
{
    return coir_scheduler_ticks(stage->clocks[stage->links[index].clock].scheduler);
}

coir_transform coir_camera_transform(const coir_stage *stage, uint32_t index)
{
    const coir_camera *camera = coir_camera_of(stage, index);
    coir_vec2 middle = middle_of(stage, index);
    coir_vec2 center = coir_camera_center(camera);
    float zoom = camera->zoom;
    if (camera->rotation == 0) {
        return coir_transform_scaling((coir_vec2){zoom, zoom},
                                      (coir_vec2){middle.x - zoom * center.x, middle.y - zoom * center.y});
    }
    float cosine = zoom * coir_cos(camera->rotation), sine = zoom * coir_sin(camera->rotation);
    coir_transform view = {.x = {cosine, sine}, .y = {-sine, cosine}};
    view.origin = coir_vec2_subtract(middle, coir_transform_vector(&view, center));
    return view;
}

coir_vec2 coir_camera_shift(const coir_stage *stage, uint32_t index)
{
    const coir_camera *camera = coir_camera_of(stage, index);
    if (!camera) {
        return (coir_vec2){0};
    }
    return coir_vec2_subtract(coir_camera_center(camera), middle_of(stage, index));
}

/* ---- Moving ---- */

enum {
    FOLLOW_TICKS = COIR_TICKS_PER_SECOND / 720,
    MAX_FOLLOW_STEPS = 256,
};

/* Keeps a view that extends `half_size` each way inside the bounds, or centres it if it is larger than they are. */
static float clamp_to_bounds(float position, float half_size, float low, float length, coir_snap *snap)
{
    float clamped = position;
    if (length > 0) {
        clamped =
            length <= 2 * half_size ? low + length / 2 : fminf(fmaxf(position, low + half_size), low + length - half_size);
    }
    snap->at_bound = length > 0 && (clamped <= low + half_size || clamped >= low + length - half_size);
    return clamped;
}

/* Half the size of the box around what the camera shows, in the layer's space. */
static coir_vec2 half_size_of(const coir_stage *stage, uint32_t index, const coir_camera *camera)
{
    coir_rect viewport = viewport_of(stage, index);
    coir_vec2 half = {viewport.width / 2 / camera->zoom, viewport.height / 2 / camera->zoom};
    if (camera->rotation == 0) {
        return half;
    }
    float cosine = fabsf(coir_cos(camera->rotation)), sine = fabsf(coir_sin(camera->rotation));
    return (coir_vec2){half.x * cosine + half.y * sine, half.x * sine + half.y * cosine};
}

/* One axis of a shake. What would pass a bound is mirrored in it, so a camera that rests there still shakes as often. */
static float shake_in_bounds(float position, float offset, float half_size, float low, float length)
{
    coir_snap unused;
    float wanted = position + offset, clamped = clamp_to_bounds(wanted, half_size, low, length, &unused);
    return clamp_to_bounds(clamped + (clamped - wanted), half_size, low, length, &unused) - position;
}

static bool find_target(const coir_stage *stage, uint32_t index, coir_camera *camera)
{
    coir_found found = coir_stage_find_silently(camera->desc.follow);
    coir_transform space;
    if (found.stage != stage || !coir_space_to(stage, found.index, index, &space) ||
        !isfinite(space.origin.x + space.origin.y)) {
        return false;
    }
    camera->target = space.origin;
    return true;
}

/* One axis of a camera's move in a frame. */
typedef struct follow_axis {
    float target; /* where the node is at the end of the frame */
    float travel; /* how far it moved, at a constant speed, during the frame */
    float slack;
    float half_size, low, length; /* as for clamp_to_bounds */
} follow_axis;

/* The target's position is read only once a frame. A move that is much like its last one counts as smooth travel during
 * the frame. Any other counts as a jump at the start of the frame. */
static bool is_travel(coir_vec2 moved, coir_vec2 velocity, float seconds)
{
    float deviation = fabsf(moved.x - velocity.x * seconds) + fabsf(moved.y - velocity.y * seconds);
    return deviation < (fabsf(moved.x) + fabsf(moved.y)) / 2;
}

/* If the camera followed only the target's final position, it would lag less at a lower frame rate. So it follows the
 * whole path, in short steps that divide exactly into the frames of the usual rates. */
static float follow(float position, const follow_axis *axis, float lag, int64_t ticks, coir_snap *snap)
{
    int64_t steps = lag > 0 && axis->travel != 0 ? (ticks + FOLLOW_TICKS - 1) / FOLLOW_TICKS : 1;
    steps = steps < MAX_FOLLOW_STEPS ? steps : MAX_FOLLOW_STEPS;
    float fraction = lag > 0 ? 1 - coir_pow(0.5F, (float)ticks / COIR_TICKS_PER_SECOND / (float)steps / lag) : 1;
    float travel = lag > 0 ? axis->travel / (float)steps : 0;

    /* Counted from where it starts, so that far from the origin the small steps are not rounded away. */
    float moved = 0, ahead = axis->target - position;
    for (int64_t left = steps; left > 0; left--) {
        float target = ahead - travel * ((float)left - 0.5F);
        moved += (fminf(fmaxf(moved, target - axis->slack), target + axis->slack) - moved) * fraction;
        moved = clamp_to_bounds(moved, axis->half_size, axis->low - position, axis->length, snap);
    }
    float goal = fminf(fmaxf(position, axis->target - axis->slack), axis->target + axis->slack);
    return fraction == 1 ? goal : position + moved;
}

static void move(coir_stage *stage, uint32_t index, coir_camera *camera)
{
    const coir_camera_desc *desc = &camera->desc;
    int64_t now = ticks_of(stage, index);
    int64_t ticks = camera->elapsed + (coir_hold_applies(stage, index) ? 0 : now - camera->ticks);
    camera->ticks = now;
    camera->elapsed = 0;

    coir_rect bounds = desc->bounds;
    coir_vec2 half_size = half_size_of(stage, index, camera);
    coir_vec2 position = camera->position, before = camera->target;
    bool was_following = camera->following && camera->caught_up;
    camera->following = find_target(stage, index, camera);
    if (camera->following) {
        coir_vec2 target = camera->target, moved = {0};
        if (was_following) {
            moved = (coir_vec2){target.x - before.x, target.y - before.y};
        }
        float seconds = (float)ticks / COIR_TICKS_PER_SECOND;
        coir_vec2 travel = is_travel(moved, camera->velocity, seconds) ? moved : (coir_vec2){0};
        follow_axis x = {target.x, travel.x, desc->slack.x, half_size.x, bounds.x, bounds.width};
        follow_axis y = {target.y, travel.y, desc->slack.y, half_size.y, bounds.y, bounds.height};
        position = camera->caught_up ? position : target;
        position.x = follow(position.x, &x, desc->lag, ticks, &camera->snap_x);
        position.y = follow(position.y, &y, desc->lag, ticks, &camera->snap_y);
        camera->caught_up = true;
        if (ticks > 0) {
            camera->velocity = (coir_vec2){moved.x / seconds, moved.y / seconds};
        }
    }
    position.x = clamp_to_bounds(position.x, half_size.x, bounds.x, bounds.width, &camera->snap_x);
    position.y = clamp_to_bounds(position.y, half_size.y, bounds.y, bounds.height, &camera->snap_y);

    coir_vec2 shake_offset = coir_shake_advance(&camera->shake, ticks);
    if (shake_offset.x != 0 || shake_offset.y != 0) {
        shake_offset = (coir_vec2){shake_in_bounds(position.x, shake_offset.x, half_size.x, bounds.x, bounds.width),
                                   shake_in_bounds(position.y, shake_offset.y, half_size.y, bounds.y, bounds.height)};

        /* Snapping then rounds the camera alone, which cannot take it past a bound. */
        camera->snap_x.at_bound = camera->snap_y.at_bound = true;
    }

    stage->graphics->changed |= position.x != camera->position.x || position.y != camera->position.y ||
                                shake_offset.x != camera->shake_offset.x || shake_offset.y != camera->shake_offset.y;
    camera->position = position;
    camera->shake_offset = shake_offset;
}

/* ---- Snapping ----
 *
 * If the camera and its target are rounded separately, the target jitters by a pixel, because the two round at
 * different times. So the target's position on the screen is rounded, and the camera absorbs the difference. That alone
 * would make the background jitter whenever the target is faster than the camera, so the camera is never drawn moving
 * against its true direction. */

static float snap_axis(coir_snap *snap, float exact, float with_target)
{
    float shown = snap->at_bound ? floorf(exact + 0.5F) : with_target;
    bool backwards = (shown - snap->shown) * (exact - snap->exact) <= 0;
    if (snap->at_bound || !backwards || !(fabsf(snap->shown - exact) <= 1)) {
        snap->shown = shown;
    }
    snap->exact = exact;
    return snap->shown;
}

/* Takes `rect`, from the layer's rectangle to pixels, to the snapped space of its children. */
static coir_transform snap_space(const coir_stage *stage, uint32_t index, const coir_transform *rect, coir_snap *x,
                                 coir_snap *y)
{
    const coir_camera *camera = coir_camera_of(stage, index);
    coir_transform view = coir_camera_transform(stage, index), space = coir_transform_combine(rect, &view);
    coir_vec2 middle = coir_transform_point(rect, middle_of(stage, index));
    coir_vec2 target = camera->following ? camera->target : (coir_vec2){0};
    coir_vec2 off_middle = coir_transform_vector(&space, coir_vec2_subtract(target, coir_camera_center(camera)));
    coir_vec2 on_screen = coir_round((coir_vec2){middle.x + off_middle.x, middle.y + off_middle.y});
    coir_vec2 from_origin = coir_round(coir_transform_vector(&space, target));
    space.origin = (coir_vec2){snap_axis(x, space.origin.x, on_screen.x - from_origin.x),
                               snap_axis(y, space.origin.y, on_screen.y - from_origin.y)};
    return space;
}

/* From the space of a node's rectangle to the pixels of the nearest canvas, or else of the framebuffer. */
static coir_transform rect_to_pixels(const coir_stage *stage, uint32_t index)
{
    uint32_t canvas = index;
    while (canvas && stage->props[canvas].kind != COIR_NODE_CANVAS) {
        canvas = stage->links[canvas].parent;
    }
    coir_vec2 scale = {stage->to_pixels.x.x, -stage->to_pixels.y.y};
    coir_transform to_surface =
        canvas ? coir_canvas_space(&stage->props[canvas], coir_canvas_pixels(stage, canvas, scale)) : stage->to_pixels;
    coir_transform placement = coir_space_of_rect(stage, index, canvas);
    return coir_transform_combine(&to_surface, &placement);
}

bool coir_children_snap(const coir_stage *stage, uint32_t index, coir_transform *to_pixels)
{
    bool snaps = stage->pixel_art;
    for (uint32_t i = index; i && !snaps; i = stage->links[i].parent) {
        snaps = coir_camera_of(stage, i) && coir_camera_of(stage, i)->desc.snap;
    }
    if (snaps) {
        *to_pixels = rect_to_pixels(stage, index);
    }
    if (snaps && coir_camera_of(stage, index)) {
        coir_transform view = coir_camera_transform(stage, index);
        *to_pixels = coir_transform_combine(to_pixels, &view);
    }
    return snaps;
}

/* Snapping depends on earlier frames, and a headless replay must end on the same image as the recorded game. So this
 * updates it in every frame, drawn or not. */
static void update_headless_snap(const coir_stage *stage, uint32_t index)
{
    coir_transform rect = rect_to_pixels(stage, index);
    coir_camera *camera = coir_camera_of(stage, index);
    camera->headless_x.at_bound = camera->snap_x.at_bound;
    camera->headless_y.at_bound = camera->snap_y.at_bound;
    snap_space(stage, index, &rect, &camera->headless_x, &camera->headless_y);
}

void coir_cameras_move(coir_stage *stage)
{
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        uint32_t index = stage->cameras.nodes[i];
        move(stage, index, coir_camera_of(stage, index));
    }
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        if (coir_camera_snaps(stage, coir_camera_of(stage, stage->cameras.nodes[i]))) {
            update_headless_snap(stage, stage->cameras.nodes[i]);
        }
    }
}

coir_vec2 coir_camera_apply(const coir_stage *stage, uint32_t index, coir_transform *space, bool advancing)
{
    coir_camera *camera = coir_camera_of(stage, index);
    coir_transform rect = *space, view = coir_camera_transform(stage, index);
    *space = coir_transform_combine(&rect, &view);
    if (!coir_camera_snaps(stage, camera)) {
        return coir_camera_shift(stage, index);
    }
    if (!advancing) {
        camera->snap_x = (coir_snap){space->origin.x, camera->headless_x.shown, camera->snap_x.at_bound};
        camera->snap_y = (coir_snap){space->origin.y, camera->headless_y.shown, camera->snap_y.at_bound};
    }
    *space = snap_space(stage, index, &rect, &camera->snap_x, &camera->snap_y);

    coir_vec2 middle = middle_of(stage, index), shown = coir_camera_center(camera);
    coir_transform_undo(space, coir_transform_point(&rect, middle), &shown);
    return (coir_vec2){shown.x - middle.x, shown.y - middle.y};
}

/* ---- The public calls ---- */

static coir_camera *need_camera(coir_found found)
{
    coir_stage *stage = found.stage;
    coir_layer *layer = coir_layer_of(stage, found.index);
    if (!layer->has_camera) {
        if (!coir_node_list_reserve(&stage->cameras)) {
            return NULL;
        }
        stage->cameras.nodes[stage->cameras.count++] = found.index;
        layer->has_camera = true;
        layer->camera =
            (coir_camera){.position = middle_of(stage, found.index), .zoom = 1, .ticks = ticks_of(stage, found.index)};
    }
    coir_stage_edit(found);
    return &layer->camera;
}

static coir_found find_layer(coir_node layer)
{
    return coir_stage_find_type(layer, &coir_layer_type);
}

static bool check_desc(coir_found layer, const coir_camera_desc *desc)
{
    if (!coir_check_given("the camera's desc", desc) || !coir_check_range("the camera's lag", desc->lag, 0, 1e6) ||
        !coir_check_size("the camera's slack", desc->slack) || !coir_check_rect("the camera's bounds", desc->bounds)) {
        return false;
    }
    if (!desc->follow.id) {
        return true;
    }
    coir_found target = coir_stage_find(desc->follow);
    coir_transform space;
    return target.stage && ((target.stage == layer.stage && target.index != layer.index &&
                             coir_space_to(layer.stage, target.index, layer.index, &space)) ||
                            coir_fail(COIR_ERROR_ARGUMENT, "the node to follow is not under the camera's layer"));
}

bool coir_camera_set(coir_node layer, const coir_camera_desc *desc)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    coir_camera *camera = found.stage && check_desc(found, desc) ? need_camera(found) : NULL;
    if (camera) {
        camera->caught_up = camera->caught_up && camera->desc.follow.id == desc->follow.id;
        camera->desc = *desc;
    }
    return camera != NULL;
}

bool coir_camera_set_position(coir_node layer, coir_vec2 position)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    coir_camera *camera = found.stage && coir_check_vec2("the camera's position", position) ? need_camera(found) : NULL;
    if (camera) {
        camera->position = position;
    }
    return camera != NULL;
}

coir_vec2 coir_camera_position(coir_node layer)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    if (!found.stage) {
        return (coir_vec2){0};
    }
    const coir_camera *camera = coir_camera_of(found.stage, found.index);
    return camera ? camera->position : middle_of(found.stage, found.index);
}

bool coir_camera_set_zoom(coir_node layer, float zoom)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    coir_camera *camera = found.stage && coir_check_range("the camera's zoom", zoom, 1e-6, 1e6) ? need_camera(found) : NULL;
    if (camera) {
        camera->zoom = zoom;
    }
    return camera != NULL;
}

float coir_camera_zoom(coir_node layer)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    if (!found.stage) {
        return 0;
    }
    const coir_camera *camera = coir_camera_of(found.stage, found.index);
    return camera ? camera->zoom : 1;
}

bool coir_camera_set_rotation(coir_node layer, float degrees)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    coir_camera *camera = found.stage && coir_check_number("the camera's rotation", degrees) ? need_camera(found) : NULL;
    if (camera) {
        camera->rotation = degrees;
    }
    return camera != NULL;
}

float coir_camera_rotation(coir_node layer)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    const coir_camera *camera = found.stage ? coir_camera_of(found.stage, found.index) : NULL;
    return camera ? camera->rotation : 0;
}

bool coir_camera_shake(coir_node layer, float distance, double seconds)
{
    COIR_API_CALL;
    coir_found found = find_layer(layer);
    int64_t ticks = 0;
    bool valid = found.stage && coir_check_range("the shake's distance", distance, 0, 1e6) &&
                 coir_ticks_from_seconds("the shake's time", seconds, &ticks);
    coir_camera *camera = valid ? need_camera(found) : NULL;
    if (camera) {
        coir_hold_count_time(found.stage, found.index, &camera->ticks, &camera->elapsed);
        coir_shake_add(&camera->shake, distance, ticks, camera->elapsed);
    }
    return camera != NULL;
}
