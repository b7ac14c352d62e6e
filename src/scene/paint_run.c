/* Runs of plain sprites, in a loop that makes no calls. This is the hottest code in a frame. */
#include "render/images.h"
#include "scene/crowd.h"
#include "scene/quad.h"

enum {
    LOOK_AHEAD = 24, /* children; with changes of z their bodies are in no order, and each is a miss of the cache */
};

/* Copies of what the loop reads, so that the compiler need not fear that writing a quad has changed them. */
typedef struct run {
    const coir_stage *stage;
    const coir_body *bodies;
    const coir_image_record *images;
    const uint32_t *image_generations;
    coir_quad *next, *limit;
    uint64_t stamp; /* of the textures that it can draw */
    coir_blend blend;
    coir_four clip;
} run;

typedef enum outcome {
    DRAWN,
    CULLED,
    REFUSED,
} outcome;

/* It leaves cropping to the caller. */
static inline outcome paint_whole(run *to, const coir_body *body, coir_wide space, float opacity)
{
    uint32_t which = coir_handle_index(body->image.id);
    if (to->image_generations[which] != coir_handle_generation(body->image.id)) {
        return CULLED;
    }
    const coir_image_record *image = &to->images[which];
    coir_wide place = coir_place_patch(space, body, &image->patch);
    if (!coir_wide_in_sight(place, to->clip)) {
        return CULLED;
    }

    const coir_texture *texture = to->images[image->sheet].texture;
    if (!texture || texture->stamp != to->stamp || body->blend != to->blend || to->next == to->limit) {
        return REFUSED;
    }
    coir_write_quad(to->next++, place, &image->patch, body, opacity, texture->slot);
    return DRAWN;
}

static inline outcome paint_sprite(run *to, uint32_t index, coir_wide space, float opacity)
{
    const coir_body *body = &to->bodies[index];
    outcome result = paint_whole(to, body, space, opacity);
    if (result == DRAWN && (body->flags & COIR_NODE_CROPPED)) {
        coir_crop_quad(to->next - 1, &to->images[coir_handle_index(body->image.id)], to->stage->sources[index]);
    }
    return result;
}

/* Paints childless sprites with nothing special about them, and returns the first child that is not one.
 * Most nodes are, and a single test for all that makes them so saves a fifth of the time. */
static inline const coir_child *paint_leaves(run *to, const coir_child *child, const coir_child *end, coir_wide above,
                                             float opacity)
{
    const uint64_t wanted = coir_body_traits(&(coir_body){.kind = COIR_NODE_SPRITE});
    const uint64_t telling = coir_body_traits(&(coir_body){
        .family = UINT32_MAX, .flags = COIR_NODE_HIDDEN | COIR_NODE_CROPPED | COIR_NODE_SPECIAL, .kind = UINT8_MAX});
    for (; child != end; child++) {
        if (end - child > LOOK_AHEAD) {
            coir_prefetch(&to->bodies[child[LOOK_AHEAD].node]);
        }
        const coir_body *body = &to->bodies[child->node];
        if ((coir_body_traits(body) & telling) != wanted || !(body->opacity > 0) ||
            paint_whole(to, body, coir_wide_combine(above, coir_widen(&body->local)), opacity * body->opacity) == REFUSED) {
            break;
        }
    }
    return child;
}

/* Whether the children can simply follow their parent. */
static inline bool follows_plainly(const coir_family *family)
{
    return family->sorted == family->end && family->end < COIR_CROWD_SIZE &&
           (family->first == family->end || family->children[family->first].z >= 0);
}

static run begin_run(const coir_painter *painter, coir_box clip)
{
    const coir_graphics *graphics = painter->graphics;
    const coir_draw_list *list = &graphics->list;
    run to = {.stage = painter->stage,
              .bodies = painter->stage->bodies,
              .images = graphics->images,
              .image_generations = graphics->image_pool.generations,
              .next = list->quads,
              .limit = list->quads,
              .stamp = coir_list_quad_stamp(list),
              .blend = list->pen.blend,
              .clip = coir_four_of_box(clip)};

    /* With another pen it has no room, and can still pass over what is out of sight. */
    if (coir_list_takes_quads(list) && !list->pen.program && memcmp(&clip, &list->pen.clip, sizeof clip) == 0) {
        to.next += list->quad_count;
        to.limit += list->quad_capacity;
    }
    return to;
}

static void end_run(coir_draw_list *list, const run *to)
{
    if (to->limit != list->quads) {
        list->quad_count = (uint32_t)(to->next - list->quads);
    }
}

void coir_paint_run(coir_painter *painter, const coir_child *last)
{
    coir_paint_level *const base = &painter->levels[painter->depth - 1];
    const coir_paint_level *const deepest = &painter->levels[painter->capacity - 1];
    coir_paint_level *level = base;
    coir_wide above = coir_widen(&level->space);
    const coir_child *child = level->next, *end = last;
    run to = begin_run(painter, level->clip);

    for (;;) {
        child = paint_leaves(&to, child, end, above, level->opacity);
        if (child == end && level == base) {
            break;
        }
        if (child == end) {
            level--;
            above = coir_widen(&level->space);
            child = level->next;
            end = level == base ? last : level->end;
            continue;
        }
        const coir_body *body = &to.bodies[child->node];
        if (coir_body_unseen(body)) {
            child++;
            continue;
        }

        const coir_family *family = &to.stage->families[body->family];
        if ((body->kind != COIR_NODE_SPRITE && body->kind != COIR_NODE_GROUP) || (body->flags & COIR_NODE_SPECIAL) ||
            (body->family && (level == deepest || !follows_plainly(family)))) {
            break;
        }
        coir_wide space = coir_wide_combine(above, coir_widen(&body->local));
        float opacity = level->opacity * body->opacity;
        if (body->kind == COIR_NODE_SPRITE && paint_sprite(&to, child->node, space, opacity) == REFUSED) {
            break;
        }

        if (body->family) {
            level->next = child + 1;
            *++level = (coir_paint_level){.space = coir_narrow(space),
                                          .clip = base->clip,
                                          .opacity = opacity,
                                          .node = child->node,
                                          .end = family->children + family->end,
                                          .painted = true};
            above = space;
            child = family->children + family->first;
            end = level->end;
        } else {
            child++;
        }
    }

    level->next = child;
    painter->depth += (uint32_t)(level - base);
    end_run(&painter->graphics->list, &to);
}

void coir_paint_run_to_keep(coir_painter *painter, const coir_child *end)
{
    coir_paint_level *level = &painter->levels[painter->depth - 1];
    coir_draw_list *list = &painter->graphics->list;
    coir_wide above = coir_widen(&level->space);
    run to = begin_run(painter, level->clip);

    for (; level->next != end && to.next != to.limit; level->next++) {
        uint32_t index = level->next->node;
        const coir_body *body = &to.bodies[index];
        outcome result = CULLED;
        if (!coir_body_unseen(body)) {
            coir_wide space = coir_wide_combine(above, coir_widen(&body->local));
            result = coir_body_plain(body) ? paint_sprite(&to, index, space, level->opacity * body->opacity) : REFUSED;
        }
        if (result == REFUSED) {
            break;
        }
        if (result == CULLED) {
            *to.next++ = (coir_quad){0};
            list->idle_count++;
        }
    }
    end_run(list, &to);
}
