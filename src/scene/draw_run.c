/* Runs of plain sprites, in a loop that makes no calls. This is the hottest code in a frame. */
#include "base/avx2.h"
#include "render/images.h"
#include "scene/bounds.h"
#include "scene/culling_grid.h"
#include "scene/quad.h"
#include "scene/retained.h"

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
    uint32_t scroll_style;
    bool snap;
    coir_float4 view;
} run;

typedef enum outcome {
    DRAWN,
    CULLED,
    REFUSED,
} outcome;

/* `blend_tested` says that the caller has found the blend mode to match. Cropping is left to the caller. */
static COIR_ALWAYS_INLINE outcome draw_whole(run *to, const coir_node_props *props, coir_transform4 space, float opacity,
                                             bool blend_tested)
{
    uint32_t which = coir_handle_index(props->image.id);
    if (to->image_generations[which] != coir_handle_generation(props->image.id)) {
        return CULLED;
    }
    const coir_image_record *image = &to->images[which];
    coir_transform4 place = coir_place_sprite_frame(space, props, &image->sprite_frame);
    if (!coir_transform4_in_view(place, to->view)) {
        return CULLED;
    }

    const coir_texture *texture = to->images[image->sheet].texture;
    if (!texture || texture->stamp != to->stamp ||
        (!blend_tested && coir_batch_blend((coir_blend)props->blend) != to->blend) || to->next == to->limit) {
        return REFUSED;
    }
    coir_write_quad(to->next++, place, &image->sprite_frame, props, opacity, texture->slot | to->scroll_style);
    return DRAWN;
}

static COIR_ALWAYS_INLINE outcome draw_sprite(run *to, uint32_t index, coir_transform4 space, float opacity)
{
    const coir_node_props *props = &to->props[index];
    outcome result = draw_whole(to, props, to->snap ? coir_snap_corner(space, props) : space, opacity, false);
    if (result == DRAWN && (props->flags & COIR_NODE_CROPPED)) {
        coir_crop_quad(to->next - 1, &to->images[coir_handle_index(props->image.id)], to->stage->sources[index]);
    }
    return result;
}

/* Draws childless sprites with nothing special about them, and returns the first child that is not one.
 * Most nodes are, and a single test for all that makes them so saves a fifth of the time. */
static COIR_ALWAYS_INLINE coir_child *draw_leaves(run *to, coir_child *child, const coir_child *end, coir_transform4 above,
                                                  float opacity, bool snap)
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
            draw_whole(to, props, snap ? coir_place_snapped_leaf(above, props) : coir_place_child(above, props, false),
                       opacity * props->opacity, true) == REFUSED) {
            break;
        }
    }
    return child;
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
              .scroll_style = level->scroll << COIR_STYLE_SCROLL_SHIFT,
              .snap = level->snap,
              .view = coir_float4_of_box(level->view)};

    /* From constants: reading a number whose bytes were just written one by one stalls the processor. */
    to.leaf_traits = coir_props_traits(&(coir_node_props){.kind = COIR_NODE_SPRITE}) +
                     coir_props_traits(&(coir_node_props){.blend = 1}) * (uint64_t)to.blend;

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

/* A run does not look at z, so it stops where the level's own node is to be drawn. */
static coir_child *end_of_run(const coir_walk_level *level)
{
    coir_child *end = level->drawn ? level->end : level->next;
    while (end != level->end && end->z < 0 && end - level->next < LOOK_AHEAD) {
        end++;
    }
    return end;
}

/* After a y-sort the parents are in no order in memory, and each needs three reads that depend on each other. */
static inline void prefetch_parents(const run *to, const coir_child *child, const coir_child *end)
{
    if (end - child > LOOK_AHEAD) {
        const coir_child_list *child_lists = to->stage->child_lists;
        coir_prefetch(&child_lists[to->props[child[LOOK_AHEAD * 3 / 4].node].child_list]);
        const coir_child_list *later = &child_lists[to->props[child[LOOK_AHEAD / 2].node].child_list];
        if (later->end > 0) {
            coir_prefetch(later->children);
            coir_prefetch(&later->children[later->end - 1]);
        }
        const coir_child_list *soon = &child_lists[to->props[child[LOOK_AHEAD / 4].node].child_list];
        for (uint32_t slot = 0; slot < soon->end && slot < 8; slot++) {
            coir_prefetch(&to->props[soon->children[slot].node]);
        }
    }
}

/* Whether the run can go into a node's children with no help from the walk. */
static inline bool can_enter(const coir_render_walk *walk, const coir_child_list *child_list)
{
    return child_list->children && child_list->sorted == child_list->end &&
           (!walk->uses_caches || child_list->end < COIR_CULLING_GRID_BLOCK);
}

static inline bool children_in_view(const coir_render_walk *walk, const coir_walk_level *level, coir_box view)
{
    return !walk->uses_caches ||
           coir_bounds_in_view(&coir_draw_cache_of(walk->stage, level->node)->bounds, &level->space, view);
}

/* Draws the level's own sprite, after any children that are behind it. False if the run has to stop. */
static inline bool draw_parent(run *to, coir_walk_level *level, coir_transform4 space)
{
    for (; level->next != level->end && level->next->z < 0; level->next++) {
        const coir_node_props *props = &to->props[level->next->node];
        if (!coir_props_invisible(props) &&
            (!coir_props_plain(props) || draw_sprite(to, level->next->node, coir_place_child(space, props, to->snap),
                                                     level->opacity * props->opacity) == REFUSED)) {
            return false;
        }
    }
    level->drawn = draw_sprite(to, level->node, space, level->opacity) != REFUSED;
    return level->drawn;
}

/* The run writes only what it needs of the levels that it pushes. The walk needs the rest of those that are left. */
static void complete_levels(coir_walk_level *base, const coir_walk_level *top)
{
    for (coir_walk_level *level = base + 1; level <= top; level++) {
        level->snap = base->snap;
        level->clip = base->clip;
        level->view = base->view;
        level->scroll = base->scroll;
        level->target = base->target;
        level->cascade = base->cascade;
        level->shift = (coir_vec2){0, 0};
        level->mode = COIR_WALK_STREAM;
        level->cache = NULL;
    }
}

static void stream_run(coir_render_walk *walk)
{
    coir_walk_level *const base = &walk->levels[walk->depth - 1];
    const coir_walk_level *const deepest = &walk->levels[walk->capacity - 1];
    coir_walk_level *level = base;
    coir_transform4 above = coir_transform4_load(&level->space);
    const coir_child *const last = end_of_run(base), *end = last;
    coir_child *child = level->next;
    run to = begin_run(walk, level);

    for (;;) {
        child = to.snap ? draw_leaves(&to, child, end, above, level->opacity, true)
                        : draw_leaves(&to, child, end, above, level->opacity, false);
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
            (props->child_list && (level == deepest || !can_enter(walk, child_list)))) {
            break;
        }
        coir_transform4 space = coir_place_child(above, props, to.snap);
        float opacity = level->opacity * props->opacity;
        if (!props->child_list) {
            if (props->kind == COIR_NODE_SPRITE && draw_sprite(&to, child->node, space, opacity) == REFUSED) {
                break;
            }
            child++;
            continue;
        }

        prefetch_parents(&to, child, end);
        level->next = child + 1;
        level++;
        level->space = coir_transform4_store(space);
        level->opacity = opacity;
        level->node = child->node;
        level->end = child_list->children + child_list->end;
        level->next = children_in_view(walk, level, base->view) ? child_list->children + child_list->first : level->end;
        level->drawn = props->kind == COIR_NODE_GROUP;
        bool goes_on = level->drawn || draw_parent(&to, level, space);
        above = space;
        child = level->next;
        end = level->end;
        if (!goes_on) {
            break;
        }
    }

    level->next = child;
    complete_levels(base, level);
    walk->depth += (uint32_t)(level - base);
    end_run(&walk->graphics->list, &to);
}

COIR_WITH_AVX2 static void stream_run_with_avx2(coir_render_walk *walk)
{
    stream_run(walk);
}

void coir_stream_run(coir_render_walk *walk)
{
    (COIR_HAS_AVX2 ? stream_run_with_avx2 : stream_run)(walk);
}

void coir_record_run(coir_render_walk *walk)
{
    coir_walk_level *level = &walk->levels[walk->depth - 1];
    coir_draw_list *list = &walk->graphics->list;
    const coir_quad *const quads = list->quads;
    const coir_transform4 above = coir_transform4_load(&level->space);
    const coir_child *const end = end_of_run(level);
    coir_child *child = level->next;
    const bool resumes = level->mode == COIR_WALK_RESUME;
    run to = begin_run(walk, level);

    for (; child != end && to.next != to.limit; child++) {
        if (end - child > LOOK_AHEAD) {
            coir_prefetch(&to.props[child[LOOK_AHEAD].node]);
        }
        const coir_node_props *props = &to.props[child->node];
        if (!coir_props_plain(props) || (resumes && !coir_retained_is_shifted(level, child))) {
            break;
        }
        uint32_t first_quad = (uint32_t)(to.next - quads);
        outcome result =
            coir_props_invisible(props)
                ? CULLED
                : draw_sprite(&to, child->node, coir_place_child(above, props, to.snap), level->opacity * props->opacity);
        if (result == REFUSED) {
            break;
        }
        child->first_quad = first_quad;

        /* With a place of its own, it can come into view and move no other quad. At most a third are such. */
        if (result == CULLED && 3 * walk->blank_count < child->first_quad + 192) {
            *to.next++ = (coir_quad){0};
            coir_list_count_blank(list, child->first_quad);
            walk->blank_count++;
        }
    }
    level->next = child;
    end_run(list, &to);
}
