/* What the draw functions of each kind of node share. */
#pragma once

#include "render/shaders.h"
#include "scene/render_walk.h"

/* A quad with only its place filled in. */
static inline coir_quad coir_place_rect(coir_rect rect, const coir_transform *space, bool snap)
{
    coir_vec2 offset = coir_transform_vector(space, (coir_vec2){rect.x, rect.y + rect.height});
    offset = snap ? coir_round(offset) : offset;
    return (coir_quad){.corner = {space->origin.x + offset.x, space->origin.y + offset.y},
                       .across = {space->x.x * rect.width, space->x.y * rect.width},
                       .down = {space->y.x * -rect.height, space->y.y * -rect.height}};
}

/* The render state of a node in this level that has no shader. All that a node inherits is put in here. */
static inline coir_render_state coir_level_render_state(const coir_walk_level *level, coir_blend blend)
{
    return (coir_render_state){.target = level->target, .clip = level->clip, .blend = blend};
}

static inline coir_render_state coir_node_render_state(const coir_render_walk *walk, uint32_t index,
                                                       const coir_walk_level *level)
{
    const coir_node_props *props = &walk->stage->props[index];
    coir_render_state state = coir_level_render_state(level, (coir_blend)props->blend);
    if (props->flags & COIR_NODE_SHADED) {
        state.program = coir_shaders_program(walk->graphics, coir_stage_extra(walk->stage, index)->shader);
    }
    return state;
}

static inline void coir_use_render_state(coir_render_walk *walk, uint32_t index, const coir_walk_level *level)
{
    coir_render_state state = coir_node_render_state(walk, index, level);
    coir_list_set_render_state(&walk->graphics->list, &state);
}

static inline uint8_t coir_fade(uint8_t alpha, float opacity)
{
    return (uint8_t)((float)alpha * opacity + 0.5F);
}

static inline coir_color coir_tint(coir_color a, coir_color b, float opacity)
{
    return (coir_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                        (uint8_t)((a.b * b.b + 127) / 255), coir_fade(a.a, opacity * (float)b.a / 255)};
}

/* For sprites, canvases and rectangles. */
coir_draw_node_fn coir_draw_quad;

/* A sprite's `alpha_at`. */
float coir_sprite_alpha_at(const coir_stage *stage, uint32_t index, coir_vec2 point);

/* Calls the node's draw function with its own and its inherited colour, flash and parameters in effect. */
coir_draw_node_fn coir_draw_with_appearance;

/* What a node that has an appearance passes down, when it inherits `above`. */
coir_cascade coir_cascade_through(coir_render_walk *walk, const coir_cascade *above, uint32_t index);

/* The row of parameters that a node draws with. It is written, if it is the node's own. */
uint32_t coir_parameter_row_of(coir_render_walk *walk, const coir_cascade *above, uint32_t index);

/* Goes on with a level that streams, for as long as it meets groups, and plain sprites that the open batch can take. */
void coir_stream_run(coir_render_walk *walk);

/* The same for a level that records, or for the shifted children of one that resumes, and only for childless sprites. */
void coir_record_run(coir_render_walk *walk);
