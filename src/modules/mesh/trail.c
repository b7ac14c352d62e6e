/* A trail: a strip along the path that its node took.
 *
 * An alarm samples the path at fixed times, so its shape does not depend on the frames. Actions give an exact position at
 * each. A move that the game makes before a frame's timers, as in an update, is spread evenly over that frame's samples.
 * The trail's time stops while its node is paused, and is read from the same alarm. */
#include "base/hash.h"
#include "base/memory.h"
#include "modules/mesh/state.h"
#include "modules/mesh/strip.h"
#include "render/images.h"
#include "scene/life.h"
#include "scene/scroll.h"
#include "scene/space.h"

enum {
    SAMPLE_TICKS = COIR_TICKS_PER_SECOND / 120,
    MAX_SECONDS = 60,
};

static void close_trails(coir_module *module)
{
    coir_free(((coir_trails *)module)->list.nodes);
}

static const coir_module_type trails_module = {.size = sizeof(coir_trails), .close = close_trails};

static coir_trail *trail_of(const coir_stage *stage, uint32_t index)
{
    return (coir_trail *)coir_stage_state(stage, index);
}

static float distance(coir_vec2 a, coir_vec2 b)
{
    return coir_vec2_length(coir_vec2_subtract(a, b));
}

/* Samples that are closer than this would fold a wide strip over itself. */
static float spacing_of(const coir_trail *trail)
{
    return coir_clamp(trail->width / 8, 0.001F, 4);
}

/* ---- Sampling ---- */

static int64_t now_of(const coir_trail *trail)
{
    return trail->alarm_due - coir_alarm_remaining(trail->alarm);
}

static void set_alarm(coir_trail *trail, int64_t now, int64_t due)
{
    trail->alarm_due = due;
    coir_alarm_set(trail->alarm, due - now);
}

/* The path begins on the next tick, so the game may still place the node, and an action may take its first steps. */
static void restart(coir_found found)
{
    coir_trail *trail = trail_of(found.stage, found.index);
    int64_t now = now_of(trail);
    trail->home = trail->settled = trail->count = 0;
    trail->awaits_jump = false;
    set_alarm(trail, now, now + 1);
    coir_stage_edit(found);
}

static uint32_t find_home(const coir_stage *stage, uint32_t index)
{
    for (uint32_t i = stage->links[index].parent; i; i = stage->links[i].parent) {
        uint8_t kind = stage->props[i].kind;
        if (kind == COIR_NODE_LAYER || kind == COIR_NODE_SCENE || kind == COIR_NODE_CANVAS) {
            return i;
        }
    }
    return 0;
}

/* In the middle of a frame, a body's node is where its last step left it. The path goes where it is drawn. No node below
 * `home` is a layer, so none has a camera. */
static coir_vec2 position_in(const coir_stage *stage, uint32_t index, uint32_t home)
{
    coir_vec2 point = {0, 0};
    for (uint32_t i = index; i != home; i = stage->links[i].parent) {
        point = stage->props[i].flags & COIR_NODE_TRACKED ? stage->tracker->drawn_point(stage->tracker, i, point)
                                                          : coir_transform_point(&stage->props[i].local, point);
    }
    return point;
}

static void drop_oldest(coir_trail *trail, uint32_t count)
{
    trail->count -= count;
    trail->settled -= count < trail->settled ? count : trail->settled;
    memmove(trail->samples, trail->samples + count, trail->count * sizeof *trail->samples);
}

static void on_alarm(coir_alarm_listener *listener, uint32_t index)
{
    coir_stage *stage = COIR_CONTAINER(listener, coir_trails, listener)->module.context->stage;
    coir_trail *trail = trail_of(stage, index);
    uint32_t home = find_home(stage, index);
    for (uint32_t i = index; i != home; i = stage->links[i].parent) {
        coir_stage_apply_actions(stage, i);
    }

    coir_trail_sample here = {position_in(stage, index, home), trail->alarm_due};
    if (home != trail->home) {
        trail->home = home;
        trail->head = trail->samples[0] = here;
        trail->settled = trail->count = 1;
        trail->jump = (coir_vec2){0, 0};
        coir_stage_edit((coir_found){stage, index});
    } else if (trail->awaits_jump) {
        trail->jump = coir_vec2_subtract(here.position, trail->head.position);
    } else {
        if (trail->count == trail->capacity) {
            drop_oldest(trail, 1);
        }
        trail->samples[trail->count++] = here;
    }
    trail->awaits_jump = false;
    set_alarm(trail, here.time, (here.time / SAMPLE_TICKS + 1) * SAMPLE_TICKS);
}

/* Spreads the jump over this frame's samples, and keeps those that add to the path. */
static void settle(coir_trail *trail, int64_t now)
{
    uint32_t kept = trail->settled;
    for (uint32_t i = trail->settled; i < trail->count; i++) {
        coir_trail_sample next = trail->samples[i];
        float to_come = (float)(now - next.time) / (float)(now - trail->head.time);
        next.position = coir_vec2_subtract(next.position, coir_vec2_scale(trail->jump, to_come));
        if (kept == 0 || distance(next.position, trail->samples[kept - 1].position) >= spacing_of(trail)) {
            trail->samples[kept++] = next;
            trail->moved = next.time;
        } else if (trail->samples[kept - 1].time < next.time - trail->life) {
            /* It has rested here for so long that nothing leads up to it. A new move starts from this moment. */
            trail->samples[0] = next;
            kept = 1;
        }
    }
    trail->settled = trail->count = kept;

    uint32_t expired = 0;
    while (expired + 1 < trail->count && trail->samples[expired + 1].time <= now - trail->life) {
        expired++;
    }
    drop_oldest(trail, expired);
}

static void end_frame(coir_stage *stage, uint32_t index)
{
    coir_trail *trail = trail_of(stage, index);
    int64_t now = now_of(trail);
    if (trail->home && trail->home != find_home(stage, index)) {
        restart((coir_found){stage, index});
    }
    if (!trail->home || now == trail->head.time) {
        return;
    }

    settle(trail, now);
    coir_trail_sample head = {position_in(stage, index, trail->home), now};
    if (distance(head.position, trail->head.position) != 0) {
        trail->moved = now;
    }
    if (trail->head.time <= trail->moved + trail->life) {
        coir_stage_edit((coir_found){stage, index});
    }
    trail->head = head;
    trail->jump = (coir_vec2){0, 0};
    trail->awaits_jump = true;
    set_alarm(trail, now, now);
}

static void update(coir_stage *stage)
{
    const coir_trails *all = (coir_trails *)coir_module_find(stage->context, &trails_module);
    for (uint32_t i = 0; i < all->list.count; i++) {
        end_frame(stage, all->list.nodes[i]);
    }
}

/* ---- Drawing ---- */

static coir_strip_point point_of(const coir_trail *trail, coir_trail_sample at)
{
    float age = (float)(trail->head.time - at.time) / (float)trail->life;
    return (coir_strip_point){at.position, trail->width * (1 - trail->desc.taper * age),
                              coir_color_mix(trail->desc.color, trail->desc.end_color, age), 1 - age};
}

/* Fills in `strip` from the tail to the head, and returns its number of points. */
static uint32_t build_strip(coir_trail *trail)
{
    uint32_t samples = trail->settled, count = 0;
    float spacing = spacing_of(trail);
    int64_t oldest = trail->head.time - trail->life;
    if (samples == 0 || trail->width == 0 || trail->moved <= oldest || trail->moved < trail->samples[samples - 1].time) {
        return 0;
    }

    coir_trail_sample head = {trail->head.position, trail->moved};
    for (uint32_t i = 0; i <= samples; i++) {
        coir_trail_sample at = i < samples ? trail->samples[i] : head;
        if (at.time < oldest) {
            coir_trail_sample next = i + 1 < samples ? trail->samples[i + 1] : head;
            float share = (float)(oldest - at.time) / (float)(next.time - at.time);
            at = (coir_trail_sample){coir_vec2_mix(at.position, next.position, share), oldest};
        }

        /* A segment at either end may be too short to have a steady direction. */
        while (count > 0 && distance(at.position, trail->strip[count - 1].position) < spacing / 8) {
            count--;
        }
        trail->strip[count++] = point_of(trail, at);
    }
    return count;
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    (void)space;
    coir_trail *trail = trail_of(walk->stage, index);
    uint32_t depth = walk->depth;
    while (depth > 0 && walk->levels[depth - 1].node != trail->home) {
        depth--;
    }
    uint32_t count = depth > 0 ? build_strip(trail) : 0;
    if (count >= 2) {
        /* Its home may move while it stays where it is. */
        coir_stage_mark_dirty(walk->stage, index);
        coir_transform home = coir_scroll_space(walk, &walk->levels[depth - 1], level);
        coir_draw_strip(walk, index, &home, level, opacity, &(coir_strip){trail->strip, count, false, trail->desc.image});
    }
}

static float alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point)
{
    coir_trail *trail = trail_of(stage, index);
    coir_transform to_home;
    if (!coir_space_to(stage, index, trail->home, &to_home)) {
        return 0;
    }
    coir_alpha_probe probe = coir_alpha_probe_at(stage, coir_transform_point(&to_home, point));
    coir_strip strip = {trail->strip, build_strip(trail), false, trail->desc.image};
    coir_draw_strip(&probe.walk, index, &probe.space, &probe.level, 1, &strip);
    return probe.alpha;
}

/* ---- The node type ---- */

static void destroy(coir_stage *stage, uint32_t index)
{
    coir_trail *trail = trail_of(stage, index);
    coir_node_list *list = &trail->all->list;
    uint32_t last = list->nodes[--list->count];
    list->nodes[trail->list_index] = last;
    trail_of(stage, last)->list_index = trail->list_index;
    coir_free(trail->samples);
    coir_free(trail->strip);
}

/* The path is in an ancestor's space. */
static bool draws_anywhere(const coir_stage *stage, uint32_t index, coir_rect *bounds)
{
    (void)stage, (void)index, (void)bounds;
    return false;
}

/* The path follows from this, and from the positions of nodes. */
static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    const coir_trail *trail = trail_of(stage, index);
    return COIR_HASH(coir_images_hash(stage->graphics, trail->desc.image), trail->width, (double)trail->life,
                     (double)trail->cleared, coir_color_bits(trail->desc.color), coir_color_bits(trail->desc.end_color),
                     trail->desc.taper);
}

static const coir_node_type trail_type = {
    .name = "trail",
    .state_size = sizeof(coir_trail),
    .destroy = destroy,
    .update = update,
    .updates_last = true,
    .draw = draw,
    .alpha_at = alpha_at,
    .bounds = draws_anywhere,
    .hash = hash,
};

/* ---- Public calls ---- */

static bool complete_desc(coir_graphics *graphics, coir_trail_desc *desc)
{
    desc->color = coir_color_bits(desc->color) ? desc->color : COIR_NO_TINT;
    if (!coir_color_bits(desc->end_color)) {
        desc->end_color = (coir_color){desc->color.r, desc->color.g, desc->color.b, 0};
    }
    return (!desc->image.id || coir_images_check(graphics, desc->image)) && coir_check_blend(desc->blend) &&
           coir_check_range("the trail's taper", desc->taper, -1000, 1);
}

/* It gets room for the longest path, so that no frame has to allocate. */
static bool begin(coir_found found, coir_trail *trail)
{
    trail->capacity = (uint32_t)(trail->life / SAMPLE_TICKS) + 4;
    trail->samples = coir_alloc(trail->capacity * sizeof *trail->samples);
    trail->strip = trail->samples ? coir_alloc((trail->capacity + 1) * sizeof *trail->strip) : NULL;
    coir_scope scope = trail->strip ? coir_node_scope(coir_found_handle(found)) : (coir_scope){0};
    trail->all->listener = (coir_alarm_listener){.ring = on_alarm, .ended = coir_alarm_ignore};
    trail->alarm = scope.id ? coir_alarm_start(scope, &trail->all->listener, found.index) : (coir_task){0};
    if (trail->alarm.id) {
        found.stage->props[found.index].blend = (uint8_t)trail->desc.blend;
        restart(found);
    }
    return trail->alarm.id != 0;
}

coir_node coir_trail_create(coir_node parent, float width, double seconds, const coir_trail_desc *desc)
{
    COIR_API_CALL;
    static const coir_trail_desc defaults;
    coir_trail made = {.desc = desc ? *desc : defaults, .width = width};
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_length("the width", width) || !coir_check_range("`seconds`", seconds, 0, MAX_SECONDS) ||
        !coir_ticks_from_seconds("`seconds`", seconds, &made.life) || !complete_desc(above.stage->graphics, &made.desc)) {
        return (coir_node){0};
    }
    made.all = (coir_trails *)coir_module_attach(above.stage->context, &trails_module);
    if (!made.all || !coir_node_list_reserve(&made.all->list)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &trail_type);
    if (!found.stage) {
        return (coir_node){0};
    }

    made.list_index = made.all->list.count++;
    made.all->list.nodes[made.list_index] = found.index;
    coir_trail *trail = trail_of(found.stage, found.index);
    *trail = made;
    if (!begin(found, trail)) {
        coir_node_destroy(coir_found_handle(found));
        return (coir_node){0};
    }
    return coir_found_handle(found);
}

bool coir_trail_set_width(coir_node trail, float width)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(trail, &trail_type);
    if (!found.stage || !coir_check_length("the width", width)) {
        return false;
    }
    trail_of(found.stage, found.index)->width = width;
    coir_stage_edit(found);
    return true;
}

float coir_trail_width(coir_node trail)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(trail, &trail_type);
    return found.stage ? trail_of(found.stage, found.index)->width : 0;
}

bool coir_trail_clear(coir_node trail)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(trail, &trail_type);
    if (found.stage) {
        coir_trail *own = trail_of(found.stage, found.index);
        own->cleared = now_of(own) + 1;
        restart(found);
    }
    return found.stage != NULL;
}
