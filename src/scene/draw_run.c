/* Runs of plain sprites, in a loop that makes no calls. This is the hottest code in a frame. */
#include "render/images.h"
#include "scene/quad.h"
#include "scene/retained_batch.h"

enum {
    LOOK_AHEAD = 24, /* children; with changes of z their props are in no order, and each is a cache miss */
};

/* Copies of what the loop reads, so that the compiler knows that writing a quad has not changed them. */
typedef struct run {
    const coir_stage *stage;
    const coir_node_props *props;
    const coir_image_record *images;
    const uint32_t *image_generations;
    coir_quad *next, *limit;
    uint64_t stamp;       /* of the textures that it can draw */
    coir_blend blend;     /* the coir_batch_blend of the sprites that it can draw */
    uint64_t leaf_traits; /* of a plain sprite with that blend mode */
    coir_float4 clip;
} run;

typedef enum outcome {
    DRAWN,
    CULLED,
    REFUSED,
} outcome;

/* `blend_tested` says that the caller has found the blend mode to match. Cropping is left to the caller. */
static inline outcome draw_whole(run *to, const coir_node_props *props, coir_transform4 space, float opacity,
                                 bool blend_tested)
{
    uint32_t which = coir_handle_index(props->image.id);
    if (to->image_generations[which] != coir_handle_generation(props->image.id)) {
        return CULLED;
    }
    const coir_image_record *image = &to->images[which];
    coir_transform4 place = coir_place_sprite_frame(space, props, &image->sprite_frame);
    if (!coir_transform4_in_view(place, to->clip)) {
        return CULLED;
    }

    const coir_texture *texture = to->images[image->sheet].texture;
    if (!texture || texture->stamp != to->stamp ||
        (!blend_tested && coir_batch_blend((coir_blend)props->blend) != to->blend) || to->next == to->limit) {
        return REFUSED;
    }
    coir_write_quad(to->next++, place, &image->sprite_frame, props, opacity, texture->slot);
    return DRAWN;
}

static inline outcome draw_sprite(run *to, uint32_t index, coir_transform4 space, float opacity)
{
    const coir_node_props *props = &to->props[index];
    outcome result = draw_whole(to, props, space, opacity, false);
    if (result == DRAWN && (props->flags & COIR_NODE_CROPPED)) {
        coir_crop_quad(to->next - 1, &to->images[coir_handle_index(props->image.id)], to->stage->sources[index]);
    }
    return result;
}

/* Draws childless sprites with nothing special about them, and returns the first child that is not one.
 * Most nodes are, and a single test for all that makes them so saves a fifth of the time. */
static inline const coir_child *draw_leaves(run *to, const coir_child *child, const coir_child *end, coir_transform4 above,
                                            float opacity)
{
    const uint64_t mask =
        coir_props_traits(&(coir_node_props){.child_list = UINT32_MAX,
                                             .flags = COIR_NODE_HIDDEN | COIR_NODE_CROPPED | COIR_NODE_SPECIAL,
                                             .kind = UINT8_MAX,
                                             .blend = COIR_BATCH_BLEND_MASK});
    for (; child != end; child++) {
        if (end - child > LOOK_AHEAD) {
            coir_prefetch(&to->props[child[LOOK_AHEAD].node]);
        }
        const coir_node_props *props = &to->props[child->node];
        if ((coir_props_traits(props) & mask) != to->leaf_traits || !(props->opacity > 0) ||
            draw_whole(to, props, coir_transform4_combine(above, coir_transform4_load(&props->local)),
                       opacity * props->opacity, true) == REFUSED) {
            break;
        }
    }
    return child;
}

/* Whether the children can simply follow their parent. */
static inline bool draws_in_order(const coir_child_list *child_list)
{
    return child_list->sorted == child_list->end && child_list->end < COIR_RETAINED_BATCH_SIZE &&
           (child_list->first == child_list->end || child_list->children[child_list->first].z >= 0);
}

static run begin_run(const coir_render_walk *walk, const coir_walk_level *level)
{
    const coir_graphics *graphics = walk->graphics;
    const coir_draw_list *list = &graphics->list;
    run to = {.stage = walk->stage,
              .props = walk->stage->props,
              .images = graphics->images,
              .image_generations = graphics->image_pool.generations,
              .next = list->quads,
              .limit = list->quads,
              .stamp = list->stamp,
              .blend = coir_batch_blend(list->render_state.blend),
              .clip = coir_float4_of_box(level->clip)};
    to.leaf_traits = coir_props_traits(&(coir_node_props){.kind = COIR_NODE_SPRITE, .blend = (uint8_t)to.blend});

    /* With another render state it has no room, and can still pass over what is out of view. */
    coir_render_state plain = coir_level_render_state(level, to.blend);
    if (list->open && coir_render_states_match(&plain, &list->render_state)) {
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

void coir_draw_run(coir_render_walk *walk, const coir_child *last)
{
    coir_walk_level *const base = &walk->levels[walk->depth - 1];
    const coir_walk_level *const deepest = &walk->levels[walk->capacity - 1];
    coir_walk_level *level = base;
    coir_transform4 above = coir_transform4_load(&level->space);
    const coir_child *child = level->next, *end = last;
    run to = begin_run(walk, level);

    for (;;) {
        child = draw_leaves(&to, child, end, above, level->opacity);
        if (child == end && level == base) {
            break;
        }
        if (child == end) {
            level--;
            above = coir_transform4_load(&level->space);
            child = level->next;
            end = level == base ? last : level->end;
            continue;
        }
        const coir_node_props *props = &to.props[child->node];
        if (coir_props_invisible(props)) {
            child++;
            continue;
        }

        const coir_child_list *child_list = &to.stage->child_lists[props->child_list];
        if ((props->kind != COIR_NODE_SPRITE && props->kind != COIR_NODE_GROUP) || (props->flags & COIR_NODE_SPECIAL) ||
            (props->child_list && (level == deepest || !draws_in_order(child_list)))) {
            break;
        }
        coir_transform4 space = coir_transform4_combine(above, coir_transform4_load(&props->local));
        float opacity = level->opacity * props->opacity;
        if (props->kind == COIR_NODE_SPRITE && draw_sprite(&to, child->node, space, opacity) == REFUSED) {
            break;
        }

        if (props->child_list) {
            level->next = child + 1;
            *++level = (coir_walk_level){.space = coir_transform4_store(space),
                                         .clip = base->clip,
                                         .view = base->view,
                                         .opacity = opacity,
                                         .node = child->node,
                                         .end = child_list->children + child_list->end,
                                         .drawn = true};
            above = space;
            child = child_list->children + child_list->first;
            end = level->end;
        } else {
            child++;
        }
    }

    level->next = child;
    walk->depth += (uint32_t)(level - base);
    end_run(&walk->graphics->list, &to);
}

void coir_draw_run_to_keep(coir_render_walk *walk, const coir_child *end)
{
    coir_walk_level *level = &walk->levels[walk->depth - 1];
    coir_draw_list *list = &walk->graphics->list;
    coir_transform4 above = coir_transform4_load(&level->space);
    run to = begin_run(walk, level);

    for (; level->next != end && to.next != to.limit; level->next++) {
        uint32_t index = level->next->node;
        const coir_node_props *props = &to.props[index];
        outcome result = CULLED;
        if (!coir_props_invisible(props)) {
            coir_transform4 space = coir_transform4_combine(above, coir_transform4_load(&props->local));
            result = coir_props_plain(props) ? draw_sprite(&to, index, space, level->opacity * props->opacity) : REFUSED;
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
