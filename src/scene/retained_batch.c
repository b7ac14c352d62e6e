#include "scene/retained_batch.h"

#include "base/memory.h"
#include "render/images.h"
#include "scene/culling_grid.h"
#include "scene/quad.h"

enum {
    MAX_RUNS = 16,
    MIN_RUN = 128, /* a kept run may cost a draw call of its own */
};

typedef struct kept_run {
    uint64_t serial; /* of the last list that it was in; zero once it is invalid */
    uint32_t from;   /* the place of its first child */
    uint32_t blanks;
    coir_batch batch;
} kept_run;

struct coir_retained_batch {
    /* How it was last drawn. */
    coir_transform space;
    coir_render_state render_state; /* of a plain child with normal blending */
    float opacity;
    uint64_t full_invalidations, image_changes;
    uint32_t shown; /* quads */
    bool settled;   /* no child has changed places since */

    coir_culling_grid grid;
    kept_run runs[MAX_RUNS];
};

void coir_retained_batch_free(coir_retained_batch *retained)
{
    if (retained) {
        coir_culling_grid_free(&retained->grid);
        coir_free(retained);
    }
}

static void invalidate_runs(coir_retained_batch *retained)
{
    for (int i = 0; i < MAX_RUNS; i++) {
        retained->runs[i].serial = 0;
    }
}

void coir_retained_batch_invalidate(coir_retained_batch *retained)
{
    if (retained) {
        retained->settled = false;
        retained->grid.known = 0;
        invalidate_runs(retained);
    }
}

/* The first run of that list that ends after `place`, or null. */
static kept_run *run_after(coir_retained_batch *retained, uint64_t serial, uint32_t place)
{
    kept_run *first = NULL;
    for (kept_run *run = retained->runs; run < retained->runs + MAX_RUNS; run++) {
        if (run->serial == serial && serial != 0 && run->from + run->batch.count > place &&
            (!first || run->from < first->from)) {
            first = run;
        }
    }
    return first;
}

/* ---- Changes ---- */

static bool same_vec2(coir_vec2 a, coir_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* A sprite may have no size too, but it would then be culled in the very corner. */
static bool is_blank(const coir_quad *quad)
{
    const coir_vec2 zero = {0, 0};
    return same_vec2(quad->corner, zero) && same_vec2(quad->across, zero) && same_vec2(quad->down, zero);
}

/* False if the run cannot show the node as it now is. */
static bool rewrite_quad(const coir_stage *stage, const coir_retained_batch *retained, const coir_batch *batch,
                         uint32_t index, coir_quad *quad)
{
    const coir_node_props *props = &stage->props[index];
    *quad = (coir_quad){0};
    if (coir_props_invisible(props)) {
        return true;
    }
    const coir_image_record *image = coir_images_find(stage->graphics, props->image);
    coir_render_state state = retained->render_state;
    state.blend = (coir_blend)props->blend;
    if (!image || !coir_props_plain(props) || !coir_render_states_match(&state, &batch->render_state)) {
        return false;
    }

    coir_transform4 space =
        coir_transform4_combine(coir_transform4_load(&retained->space), coir_transform4_load(&props->local));
    coir_transform4 place = coir_place_sprite_frame(space, props, &image->sprite_frame);
    if (!coir_transform4_in_view(place, coir_float4_of_box(state.clip))) {
        return true;
    }
    for (uint32_t slot = 0; slot < batch->texture_count; slot++) {
        if (batch->textures[slot] == stage->graphics->images[image->sheet].texture) {
            coir_write_quad(quad, place, &image->sprite_frame, props, retained->opacity * props->opacity, slot);
            if (props->flags & COIR_NODE_CROPPED) {
                coir_crop_quad(quad, image, stage->sources[index]);
            }
            return true;
        }
    }
    return false;
}

/* The child at `place` is now the node at `index`, as that now is. */
static void apply_change(coir_stage *stage, coir_retained_batch *retained, uint32_t place, uint32_t index)
{
    coir_draw_list *list = &stage->graphics->list;
    coir_culling_grid_update(&retained->grid, place, stage, index);
    if (retained->image_changes != stage->graphics->invalidations) {
        return;
    }

    kept_run *run = run_after(retained, list->serial, place);
    if (run && run->from <= place) {
        coir_quad *quad = &list->quads[run->batch.first + place - run->from];
        run->blanks -= is_blank(quad);
        run->serial = rewrite_quad(stage, retained, &run->batch, index, quad) ? run->serial : 0;
        run->blanks += is_blank(quad);
    }
}

void coir_retained_batch_lose(coir_stage *stage, coir_retained_batch *retained, uint32_t place)
{
    if (retained) {
        apply_change(stage, retained, place, 0);
    }
}

void coir_retained_batches_catch_up(coir_stage *stage)
{
    bool overflowed = stage->dirty_count == stage->dirty_capacity;
    stage->full_invalidations += overflowed;
    for (uint32_t i = 0; i < stage->dirty_count && !overflowed; i++) {
        uint32_t index = stage->dirty[i];
        coir_retained_batch *retained = stage->child_lists[stage->props[stage->links[index].parent].child_list].retained;
        if (retained && coir_pool_alive(&stage->pool, index)) {
            apply_change(stage, retained, stage->child_indices[index], index);
        }
    }
    stage->dirty_count = 0;

    /* Applying one change costs about as much as drawing sixteen sprites from scratch. With no memory, it overflows sooner. */
    if (stage->node_count >= COIR_RETAINED_BATCH_SIZE) {
        (void)COIR_RESERVE(stage->dirty, stage->dirty_capacity, stage->node_count / 16);
    }
}

/* ---- Drawing ---- */

static coir_child_list *child_list_of(const coir_stage *stage, const coir_walk_level *level)
{
    return &stage->child_lists[stage->props[level->node].child_list];
}

static uint32_t quads_shown(const coir_draw_list *list)
{
    return list->quad_count - list->idle_count;
}

static bool drawn_as_before(const coir_retained_batch *retained, const coir_walk_level *level)
{
    coir_render_state state = coir_level_render_state(level, COIR_BLEND_NORMAL);
    return same_vec2(retained->space.x, level->space.x) && same_vec2(retained->space.y, level->space.y) &&
           same_vec2(retained->space.origin, level->space.origin) && retained->opacity == level->opacity &&
           coir_render_states_match(&state, &retained->render_state);
}

void coir_retained_batch_enter(coir_render_walk *walk, coir_walk_level *level)
{
    const coir_stage *stage = walk->stage;
    coir_child_list *child_list = child_list_of(stage, level);
    child_list->retained = child_list->retained ? child_list->retained : coir_alloc(sizeof *child_list->retained);
    coir_retained_batch *retained = level->retained = child_list->retained;
    if (!retained) {
        return;
    }
    if (retained->full_invalidations != stage->full_invalidations) {
        coir_retained_batch_invalidate(retained);
    }

    /* Either takes a frame to set up, which pays only if the next changes as little as the last. */
    bool sparse = retained->shown < child_list->count / 2;
    level->keeping = retained->settled && !sparse && !level->snap && drawn_as_before(retained, level) &&
                     retained->image_changes == walk->graphics->invalidations;
    if (!level->keeping) {
        invalidate_runs(retained);
    }
    if (retained->settled && sparse &&
        coir_culling_grid_query(&retained->grid, stage, child_list, &level->space, level->clip)) {
        level->next = retained->grid.near;
        level->end = retained->grid.near + retained->grid.near_count;
    }

    retained->space = level->space;
    retained->render_state = coir_level_render_state(level, COIR_BLEND_NORMAL);
    retained->opacity = level->opacity;
    retained->full_invalidations = stage->full_invalidations;
    retained->image_changes = walk->graphics->invalidations;
    retained->settled = true;
    retained->shown = quads_shown(&walk->graphics->list);
}

void coir_retained_batch_leave(const coir_render_walk *walk, const coir_walk_level *level)
{
    level->retained->shown = quads_shown(&walk->graphics->list) - level->retained->shown;
}

static bool reads_target(const coir_render_walk *walk, const coir_batch *batch)
{
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        if (batch->textures[i] == walk->target) {
            return true;
        }
    }
    return false;
}

/* Makes a run of the last list part of this one, if nothing has been written over it.
 * The gap before a run is uploaded with it, and pushes later runs along, so it is kept to a share of the run. */
static bool resume(coir_render_walk *walk, kept_run *run)
{
    coir_draw_list *list = &walk->graphics->list;
    if (reads_target(walk, &run->batch)) {
        return false;
    }
    if (list->quad_count > run->batch.first) {
        /* What is behind it has grown. It is drawn again further on, which leaves that room to grow more. */
        coir_batch moved = run->batch;
        moved.first = list->quad_count + run->batch.count / 8;
        moved.count = 0;
        coir_list_resume(list, &moved);
        return false;
    }
    if (run->batch.first - list->quad_count > run->batch.count / 2 || !coir_list_resume(list, &run->batch)) {
        return false;
    }
    list->idle_count += run->blanks;
    run->serial = list->serial;
    return true;
}

static void keep(coir_retained_batch *retained, kept_run made)
{
    for (int i = 0; i < MAX_RUNS; i++) {
        if (retained->runs[i].serial == 0 || retained->runs[i].serial + 1 < made.serial) {
            retained->runs[i] = made;
            return;
        }
    }
}

void coir_retained_batch_draw_run(coir_render_walk *walk)
{
    coir_walk_level *level = &walk->levels[walk->depth - 1];
    coir_draw_list *list = &walk->graphics->list;
    const coir_child *children = child_list_of(walk->stage, level)->children;
    uint32_t place = (uint32_t)(level->next - children);

    kept_run *run = run_after(level->retained, list->serial - 1, place);
    if (run && run->from <= place) {
        if (run->from == place && resume(walk, run)) {
            level->next += run->batch.count;
            return;
        }
        run->serial = 0;
        run = run_after(level->retained, list->serial - 1, place);
    }

    uint32_t first = list->quad_count, idle = list->idle_count;
    coir_draw_run_to_keep(walk, run ? children + run->from : level->end);
    if (list->quad_count - first >= MIN_RUN) {
        kept_run made = {list->serial, place, list->idle_count - idle, list->batches[list->batch_count - 1]};
        made.batch.first = first;
        made.batch.count = list->quad_count - first;
        keep(level->retained, made);
    }
}
