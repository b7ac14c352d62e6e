/* A rectangle whose colour changes evenly in one direction. */
#include "modules/shape/gradient.h"
#include "base/check.h"
#include "base/hash.h"
#include "scene/draw_node.h"
#include "scene/life.h"

#include <coir/shape.h>

static coir_gradient_state *gradient_of(const coir_stage *stage, uint32_t index)
{
    return (coir_gradient_state *)coir_stage_state(stage, index);
}

static void draw(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                 float opacity)
{
    const coir_node_props *props = &walk->stage->props[index];
    coir_quad quad = coir_place_rect(coir_props_rect(props), space, level->snap);
    if (!coir_in_view(quad.corner, quad.across, quad.down, level->view, 0)) {
        return;
    }

    coir_use_render_state(walk, index, level);
    coir_list_triangles added;
    if (!coir_list_add_triangles(&walk->graphics->list, walk->graphics->white, 4, 6, &added)) {
        return;
    }
    coir_transform area = {quad.across, quad.down, quad.corner};
    for (int i = 0; i < 4; i++) {
        coir_vec2 uv = {(float)(i & 1), (float)(i >> 1)};
        coir_color color = coir_tint(gradient_of(walk->stage, index)->corners[i], props->color, opacity);
        added.vertices[i] = (coir_list_vertex){coir_transform_point(&area, uv), uv, color, added.style, {0, 0}, {1, 1}};
    }
    for (int i = 0; i < 6; i++) {
        added.indices[i] = added.base + coir_quad_indices[i];
    }
}

static uint64_t hash(const coir_stage *stage, uint32_t index)
{
    return coir_hash_bytes(0, gradient_of(stage, index), sizeof(coir_gradient_state));
}

static const coir_node_type gradient_type = {
    .name = "gradient", .state_size = sizeof(coir_gradient_state), .draw = draw, .hash = hash};

static uint8_t mix(uint8_t from, uint8_t to, float share)
{
    return (uint8_t)((float)from + (float)(to - from) * share + 0.5F);
}

/* The shade is linear across the rectangle, so its four corners say it all. */
static void shade(coir_found found, coir_color from, coir_color to, float degrees)
{
    coir_vec2 size = coir_stage_edit(found)->size;
    double rightward = -coir_sin(degrees) * (double)size.x, downward = coir_cos(degrees) * (double)size.y;
    double span = fabs(rightward) + fabs(downward);
    coir_color *corners = gradient_of(found.stage, found.index)->corners;
    for (int i = 0; i < 4; i++) {
        double along = (i & 1 ? rightward : -rightward) + (i & 2 ? downward : -downward);
        float share = span > 0 ? (float)(0.5 + along / span / 2) : (float)(i >> 1);
        corners[i] = (coir_color){mix(from.r, to.r, share), mix(from.g, to.g, share), mix(from.b, to.b, share),
                                  mix(from.a, to.a, share)};
    }
}

coir_node coir_gradient_create(coir_node parent, coir_vec2 size, coir_color from, coir_color to, float degrees)
{
    COIR_API_CALL;
    coir_found above = coir_stage_find(parent);
    if (!above.stage || !coir_check_size("the size", size) || !coir_check_number("the gradient's angle", degrees)) {
        return (coir_node){0};
    }
    coir_found found = coir_stage_create_node(above, &gradient_type);
    if (!found.stage) {
        return (coir_node){0};
    }
    coir_stage_edit(found)->size = size;
    shade(found, from, to, degrees);
    return coir_found_handle(found);
}

bool coir_gradient_set(coir_node gradient, coir_color from, coir_color to, float degrees)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find_type(gradient, &gradient_type);
    if (!found.stage || !coir_check_number("the gradient's angle", degrees)) {
        return false;
    }
    shade(found, from, to, degrees);
    return true;
}
