#include "scene/crowd.h"

#include "base/memory.h"
#include "render/images.h"
#include "scene/quad.h"
#include "scene/sieve.h"

enum {
    MOST_RUNS = 16,
    SHORTEST_RUN = 128, /* a kept run may cost a draw call of its own */
};

typedef struct kept_run {
    uint64_t serial; /* of the last list that it was in; zero once it is spoiled */
    uint32_t from;   /* the place of its first child */
    uint32_t blanks;
    coir_batch batch;
} kept_run;

struct coir_crowd {
    /* How it was last painted. */
    coir_transform space;
    coir_box clip;
    float opacity;
    uint64_t upheavals, image_changes;
    uint32_t shown; /* quads */
    bool settled;   /* no child has changed places since */

    coir_sieve sieve;
    kept_run runs[MOST_RUNS];
};

void coir_crowd_free(coir_crowd *crowd)
{
    if (crowd) {
        coir_sieve_free(&crowd->sieve);
        coir_free(crowd);
    }
}

static void spoil_runs(coir_crowd *crowd)
{
    for (int i = 0; i < MOST_RUNS; i++) {
        crowd->runs[i].serial = 0;
    }
}

void coir_crowd_upset(coir_crowd *crowd)
{
    if (crowd) {
        crowd->settled = false;
        crowd->sieve.known = 0;
        spoil_runs(crowd);
    }
}

/* The first run of that list that ends after `place`, or null. */
static kept_run *run_after(coir_crowd *crowd, uint64_t serial, uint32_t place)
{
    kept_run *first = NULL;
    for (kept_run *run = crowd->runs; run < crowd->runs + MOST_RUNS; run++) {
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

/* A sprite may have no size too, but it would then be out of sight in the very corner. */
static bool is_blank(const coir_quad *quad)
{
    const coir_vec2 zero = {0, 0};
    return same_vec2(quad->corner, zero) && same_vec2(quad->across, zero) && same_vec2(quad->down, zero);
}

/* False if the run cannot show the node as it now is. */
static bool repaint(const coir_stage *stage, const coir_crowd *crowd, const coir_batch *batch, uint32_t index,
                    coir_quad *quad)
{
    const coir_body *body = &stage->bodies[index];
    *quad = (coir_quad){0};
    if (coir_body_unseen(body)) {
        return true;
    }
    const coir_image_record *image = coir_images_find(stage->graphics, body->image);
    if (!image || !coir_body_plain(body) || body->blend != batch->pen.blend) {
        return false;
    }

    coir_wide space = coir_wide_combine(coir_widen(&crowd->space), coir_widen(&body->local));
    coir_wide place = coir_place_patch(space, body, &image->patch);
    if (!coir_wide_in_sight(place, coir_four_of_box(crowd->clip))) {
        return true;
    }
    for (uint32_t slot = 0; slot < batch->texture_count; slot++) {
        if (batch->textures[slot] == stage->graphics->images[image->sheet].texture) {
            coir_write_quad(quad, place, &image->patch, body, crowd->opacity * body->opacity, slot);
            if (body->flags & COIR_NODE_CROPPED) {
                coir_crop_quad(quad, image, stage->sources[index]);
            }
            return true;
        }
    }
    return false;
}

/* The child at `place` is now the node at `index`, as that now is. */
static void take_in(coir_stage *stage, coir_crowd *crowd, uint32_t place, uint32_t index)
{
    coir_draw_list *list = &stage->graphics->list;
    coir_sieve_update(&crowd->sieve, place, &stage->bodies[index]);
    if (crowd->image_changes != stage->graphics->image_changes) {
        return;
    }

    kept_run *run = run_after(crowd, list->serial, place);
    if (run && run->from <= place) {
        coir_quad *quad = &list->quads[run->batch.first + place - run->from];
        run->blanks -= is_blank(quad);
        run->serial = repaint(stage, crowd, &run->batch, index, quad) ? run->serial : 0;
        run->blanks += is_blank(quad);
    }
}

void coir_crowd_lose(coir_stage *stage, coir_crowd *crowd, uint32_t place)
{
    if (crowd) {
        take_in(stage, crowd, place, 0);
    }
}

void coir_crowds_catch_up(coir_stage *stage)
{
    bool overflowed = stage->touched_count == stage->touched_capacity;
    stage->upheavals += overflowed;
    for (uint32_t i = 0; i < stage->touched_count && !overflowed; i++) {
        uint32_t index = stage->touched[i];
        coir_crowd *crowd = stage->families[stage->bodies[stage->links[index].parent].family].crowd;
        if (crowd && coir_pool_alive(&stage->pool, index)) {
            take_in(stage, crowd, stage->places[index], index);
        }
    }
    stage->touched_count = 0;

    /* Taking in one change costs about as much as painting sixteen sprites afresh. With no memory, it overflows sooner. */
    if (stage->node_count >= COIR_CROWD_SIZE) {
        (void)COIR_RESERVE(stage->touched, stage->touched_capacity, stage->node_count / 16);
    }
}

/* ---- Painting ---- */

static coir_family *family_of(const coir_stage *stage, const coir_paint_level *level)
{
    return &stage->families[stage->bodies[level->node].family];
}

static uint32_t quads_shown(const coir_draw_list *list)
{
    return list->quad_count - list->idle_count;
}

static bool seen_as_before(const coir_crowd *crowd, const coir_paint_level *level)
{
    return same_vec2(crowd->space.x, level->space.x) && same_vec2(crowd->space.y, level->space.y) &&
           same_vec2(crowd->space.origin, level->space.origin) && crowd->opacity == level->opacity &&
           memcmp(&crowd->clip, &level->clip, sizeof level->clip) == 0;
}

void coir_crowd_enter(coir_painter *painter, coir_paint_level *level)
{
    const coir_stage *stage = painter->stage;
    coir_family *family = family_of(stage, level);
    family->crowd = family->crowd ? family->crowd : coir_alloc(sizeof *family->crowd);
    coir_crowd *crowd = level->crowd = family->crowd;
    if (!crowd) {
        return;
    }
    if (crowd->upheavals != stage->upheavals) {
        coir_crowd_upset(crowd);
    }

    /* Either takes a frame to set up, which pays only if the next is as calm as the last. */
    bool sparse = crowd->shown < family->count / 2;
    level->keeping = crowd->settled && !sparse && !level->snap && seen_as_before(crowd, level) &&
                     crowd->image_changes == painter->graphics->image_changes;
    if (!level->keeping) {
        spoil_runs(crowd);
    }
    if (crowd->settled && sparse && coir_sieve_shake(&crowd->sieve, stage->bodies, family, &level->space, level->clip)) {
        level->next = crowd->sieve.near;
        level->end = crowd->sieve.near + crowd->sieve.near_count;
    }

    crowd->space = level->space;
    crowd->clip = level->clip;
    crowd->opacity = level->opacity;
    crowd->upheavals = stage->upheavals;
    crowd->image_changes = painter->graphics->image_changes;
    crowd->settled = true;
    crowd->shown = quads_shown(&painter->graphics->list);
}

void coir_crowd_leave(const coir_painter *painter, const coir_paint_level *level)
{
    level->crowd->shown = quads_shown(&painter->graphics->list) - level->crowd->shown;
}

static bool reads_target(const coir_painter *painter, const coir_batch *batch)
{
    for (uint32_t i = 0; i < batch->texture_count; i++) {
        if (batch->textures[i] == painter->target) {
            return true;
        }
    }
    return false;
}

/* Makes a run of the last list part of this one, if nothing has been written over it.
 * The gap before a run is uploaded with it, and pushes later runs along, so it is kept to a share of the run. */
static bool resume(coir_painter *painter, kept_run *run)
{
    coir_draw_list *list = &painter->graphics->list;
    if (reads_target(painter, &run->batch)) {
        return false;
    }
    if (list->quad_count > run->batch.first) {
        /* What is behind it has grown. It is painted again further on, which leaves that room to grow more. */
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

static void keep(coir_crowd *crowd, kept_run made)
{
    for (int i = 0; i < MOST_RUNS; i++) {
        if (crowd->runs[i].serial == 0 || crowd->runs[i].serial + 1 < made.serial) {
            crowd->runs[i] = made;
            return;
        }
    }
}

void coir_crowd_paint_run(coir_painter *painter)
{
    coir_paint_level *level = &painter->levels[painter->depth - 1];
    coir_draw_list *list = &painter->graphics->list;
    const coir_child *children = family_of(painter->stage, level)->children;
    uint32_t place = (uint32_t)(level->next - children);

    kept_run *run = run_after(level->crowd, list->serial - 1, place);
    if (run && run->from <= place) {
        if (run->from == place && resume(painter, run)) {
            level->next += run->batch.count;
            return;
        }
        run->serial = 0;
        run = run_after(level->crowd, list->serial - 1, place);
    }

    uint32_t first = list->quad_count, idle = list->idle_count;
    coir_paint_run_to_keep(painter, run ? children + run->from : level->end);
    if (list->quad_count - first >= SHORTEST_RUN) {
        kept_run made = {list->serial, place, list->idle_count - idle, list->batches[list->batch_count - 1]};
        made.batch.first = first;
        made.batch.count = list->quad_count - first;
        keep(level->crowd, made);
    }
}
