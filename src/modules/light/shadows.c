/* Finds the edges that block a light.
 *
 * Only the far sides of a shape do, so the shape itself is lit. */
#include "base/memory.h"
#include "modules/light/lights.h"
#include "scene/space.h"

/* In the light's radius. */
#define TOUCHING 1e-5F

static const coir_rect unit_square = {-1, -1, 2, 2};

bool coir_transform_invert(const coir_transform *transform, coir_transform *inverse)
{
    float determinant = coir_transform_determinant(transform);
    if (determinant == 0) {
        return false;
    }
    *inverse = (coir_transform){.x = {transform->y.y / determinant, -transform->x.y / determinant},
                                .y = {-transform->y.x / determinant, transform->x.x / determinant}};
    inverse->origin = coir_transform_vector(inverse, (coir_vec2){-transform->origin.x, -transform->origin.y});
    return isfinite(determinant + coir_transform_determinant(inverse) + inverse->origin.x + inverse->origin.y);
}

float coir_lights_place(const coir_stage *stage, uint32_t index, uint32_t root, coir_node shown_with, coir_transform *space)
{
    uint32_t counts_from = coir_stage_find_silently(shown_with).stage ? coir_handle_index(shown_with.id) : 0;
    float opacity = 1;
    for (uint32_t i = index; i != root; i = stage->links[i].parent) {
        const coir_node_props *props = &stage->props[i];
        if (!i || props->kind == COIR_NODE_CANVAS) {
            return 0;
        }
        counts_from = i == counts_from ? 0 : counts_from;
        if (i == index || !counts_from) {
            opacity *= props->flags & COIR_NODE_HIDDEN ? 0 : props->opacity;
        }
    }
    coir_space_to(stage, index, root, space);
    return opacity;
}

void coir_shadows_begin(coir_lights *all, const coir_stage *stage, uint32_t root)
{
    all->placed_count = 0;
    all->visibility.out_of_memory = !COIR_RESERVE(all->placed, all->placed_capacity, all->occluders.count);
    for (uint32_t i = 0; i < all->occluders.count && !all->visibility.out_of_memory; i++) {
        uint32_t index = all->occluders.nodes[i];
        const coir_occluder *occluder = (const coir_occluder *)coir_stage_state(stage, index);
        coir_placed_occluder placed = {.occluder = occluder, .low = {-INFINITY, -INFINITY}, .high = {INFINITY, INFINITY}};
        if (coir_lights_place(stage, index, root, occluder->shown_with, &placed.space) == 0 ||
            !coir_transform_invert(&placed.space, &placed.inverse)) {
            continue;
        }
        if (occluder->bounded) {
            coir_rect box = coir_transform_bounds(&placed.space, occluder->bounds);
            placed.low = (coir_vec2){box.x, box.y};
            placed.high = (coir_vec2){box.x + box.width, box.y + box.height};
        }
        all->placed[all->placed_count++] = placed;
    }
}

static double squared_distance_to_origin(coir_vec2 from, coir_vec2 to)
{
    double x = (double)to.x - from.x, y = (double)to.y - from.y, along = -(from.x * x + from.y * y), length = x * x + y * y;
    double share = along <= 0 ? 0 : along >= length ? 1 : along / length;
    x = from.x + x * share;
    y = from.y + y * share;
    return x * x + y * y;
}

void coir_gathering_add(coir_gathering *gathering, coir_vec2 from, coir_vec2 to)
{
    coir_vec2 a = coir_transform_point(&gathering->to_light, from), b = coir_transform_point(&gathering->to_light, to);
    double distance = squared_distance_to_origin(a, b);
    if (!(distance < (double)gathering->visibility->depth * gathering->visibility->depth)) {
        return;
    }
    if (distance < TOUCHING * TOUCHING) {
        gathering->touches = true;
        return;
    }

    bool anticlockwise = (double)a.x * b.y > (double)a.y * b.x,
         mirrored = coir_transform_determinant(&gathering->to_light) < 0;
    bool far_side = anticlockwise != mirrored;
    coir_visibility *visibility = gathering->visibility;
    if (far_side == gathering->inside) {
        return;
    }
    if (COIR_RESERVE(visibility->blockers, visibility->blocker_capacity, visibility->blocker_count + 1)) {
        visibility->blockers[visibility->blocker_count++] = anticlockwise ? (coir_blocker){a, b} : (coir_blocker){b, a};
    } else {
        visibility->out_of_memory = true;
    }
}

static void gather_from(coir_visibility *visibility, const coir_placed_occluder *placed, const coir_transform *space,
                        const coir_transform *inverse)
{
    const coir_occluder *occluder = placed->occluder;
    coir_transform from_light = coir_transform_combine(&placed->inverse, space);
    coir_rect area = coir_transform_bounds(&from_light, unit_square);
    coir_gathering gathering = {.visibility = visibility, .to_light = coir_transform_combine(inverse, &placed->space)};
    if (!isfinite(area.x + area.y + area.width + area.height)) {
        return;
    }

    /* A light on the surface of a wall is outside it, or it would shine out of the other side. */
    uint32_t first = visibility->blocker_count;
    occluder->gather(occluder, &gathering, area);
    if (!gathering.touches && visibility->blocker_count > first && occluder->contains(occluder, from_light.origin)) {
        visibility->blocker_count = first;
        gathering.inside = true;
        occluder->gather(occluder, &gathering, area);
    }
}

void coir_shadows_gather(coir_lights *all, const coir_transform *space)
{
    coir_transform inverse;
    if (!coir_transform_invert(space, &inverse)) {
        return;
    }
    coir_rect box = coir_transform_bounds(space, unit_square);
    for (uint32_t i = 0; i < all->placed_count; i++) {
        const coir_placed_occluder *placed = &all->placed[i];
        if (placed->low.x <= box.x + box.width && placed->high.x >= box.x && placed->low.y <= box.y + box.height &&
            placed->high.y >= box.y) {
            gather_from(&all->visibility, placed, space, &inverse);
        }
    }
}
