/* Pixel art on moving platforms.
 *
 * Snapping rounds each node by itself, so a character would shake by a pixel against the platform that it rides. So a rider is drawn
 * a whole number of pixels from its platform, which is up to half a pixel from where it is. The simulation does not see that. */
#include "modules/physics/internal.h"
#include "scene/draw_node.h"
#include "scene/layer.h"
#include "scene/space.h"

enum {
    MAX_STACK = 8 /* of riders, each on the next */
};

static bool is_platform(const coir_body *body)
{
    return coir_body_acts_as(body) == COIR_BODY_KINEMATIC && !coir_body_is_placed(body);
}

static bool moves_with(const coir_body *body, const coir_body *other)
{
    coir_vec2 velocity = coir_body_velocity_at(other, body->pose.position);
    return coir_vec2_within(coir_vec2_subtract(body->velocity, velocity), 1 + coir_vec2_length(velocity) / 10);
}

/* What carries the body along, or null. */
static coir_body *platform_of(const coir_body *body)
{
    if (body->floor.id) {
        coir_body *floor = coir_body_find_silently(body->floor);
        return floor && floor->world == body->world && coir_body_acts_as(floor) != COIR_BODY_STATIC ? floor : NULL;
    }
    for (uint32_t i = coir_body_acts_as(body) == COIR_BODY_DYNAMIC ? body->first_pair : 0; i;) {
        const coir_pair *pair = &body->physics->pairs[i];
        int side = pair->bodies[1] == body;
        coir_body *other = pair->bodies[!side];
        bool is_lower_rider = other->slots[COIR_LIST_RIDING] && other->pose.position.y < body->pose.position.y;
        if (pair->announced && (is_platform(other) || is_lower_rider) && moves_with(body, other)) {
            return other;
        }
        i = pair->next[side];
    }
    return NULL;
}

/* A node's offset from its layer, in pixels. */
typedef struct offset {
    coir_vec2 exact;
    coir_vec2 snapped; /* as the render walk rounds it, one step down the tree at a time */
} offset;

/* From the space of a node's children to pixels, without the translation. */
static coir_transform pixels_under(const coir_world *world, uint32_t index, const coir_transform *to_pixels)
{
    coir_transform space;
    coir_space_to(world->physics->stage, index, coir_node_index(world->node), &space);
    space = coir_transform_combine(to_pixels, &space);
    space.origin = (coir_vec2){0};
    return space;
}

static offset offset_of(const coir_world *world, uint32_t index, const coir_transform *to_pixels)
{
    const coir_stage *stage = world->physics->stage;
    offset sum = {{0, 0}, {0, 0}};
    for (uint32_t i = index; i != coir_node_index(world->node); i = stage->links[i].parent) {
        coir_transform above = pixels_under(world, stage->links[i].parent, to_pixels);
        coir_vec2 step = coir_transform_vector(&above, stage->props[i].local.origin);
        sum = (offset){coir_vec2_add(sum.exact, step), coir_vec2_add(sum.snapped, coir_round(step))};
    }
    return sum;
}

static void align(coir_body *rider, const coir_body *platform, const coir_transform *to_pixels)
{
    const coir_world *world = rider->world;
    const coir_stage *stage = world->physics->stage;
    uint32_t index = coir_node_index(rider->node), parent = stage->links[index].parent;
    offset own = offset_of(world, index, to_pixels), base = offset_of(world, coir_node_index(platform->node), to_pixels);
    offset above = offset_of(world, parent, to_pixels);

    /* Two nodes are often exactly half a pixel apart, where the least error would round the other way. */
    coir_vec2 apart = coir_round(coir_vec2_add(coir_vec2_subtract(own.exact, base.exact), (coir_vec2){0.06F, 0.06F}));
    coir_vec2 pixel = coir_vec2_subtract(coir_vec2_add(base.snapped, apart), above.snapped);

    /* It keeps the platform's fraction of a pixel, so that a camera follows it smoothly. */
    coir_vec2 smooth = coir_vec2_subtract(coir_vec2_add(base.exact, apart), above.exact);
    coir_vec2 position = {coir_clamp(smooth.x, pixel.x - 0.48F, pixel.x + 0.48F),
                          coir_clamp(smooth.y, pixel.y - 0.48F, pixel.y + 0.48F)};
    coir_transform space = pixels_under(world, parent, to_pixels);
    if (coir_transform_undo(&space, position, &position) && coir_vec2_within(position, 1e9F)) {
        coir_body_show_at(rider, position);
    }
}

void coir_riders_find(coir_world *world)
{
    coir_transform to_pixels;
    const coir_body_list *moving = &world->lists[COIR_LIST_MOVING], *riding = &world->lists[COIR_LIST_RIDING];
    if (!coir_children_snap(world->physics->stage, coir_node_index(world->node), &to_pixels)) {
        coir_body_list_clear(world, COIR_LIST_RIDING);
        return;
    }
    for (uint32_t i = 0; i < moving->count; i++) {
        if (platform_of(moving->items[i])) {
            coir_body_list_add(moving->items[i], COIR_LIST_RIDING);
        }
    }

    /* A rider stays aligned when its platform stops. */
    for (uint32_t i = riding->count; i-- > 0;) {
        coir_body *rider = riding->items[i];
        if (platform_of(rider)) {
            coir_body_list_add(rider, COIR_LIST_MOVING);
        } else {
            coir_body_list_remove(rider, COIR_LIST_RIDING);
        }
    }
}

void coir_riders_align(coir_world *world)
{
    coir_transform to_pixels;
    const coir_body_list *riding = &world->lists[COIR_LIST_RIDING];
    if (riding->count == 0 || !coir_children_snap(world->physics->stage, coir_node_index(world->node), &to_pixels)) {
        return;
    }
    uint64_t done = ++world->physics->serial;
    for (uint32_t i = 0; i < riding->count; i++) {
        coir_body *stack[MAX_STACK + 1] = {riding->items[i]};
        int height = 0;
        while (height < MAX_STACK && stack[height]->slots[COIR_LIST_RIDING] && stack[height]->visit != done &&
               (stack[height + 1] = platform_of(stack[height])) != NULL) {
            stack[height++]->visit = done;
        }
        for (; height > 0; height--) {
            align(stack[height - 1], stack[height], &to_pixels);
        }
    }
}
