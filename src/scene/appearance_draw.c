/* Draws a node with a flash, parameters or an inherited colour. No type of node needs to know of them. */
#include "scene/appearance.h"
#include "scene/draw_node.h"

static uint32_t write_row(coir_render_walk *walk, const coir_appearance *own, coir_color flash)
{
    coir_parameter_row row = {
        .flash = {(float)flash.r / 255, (float)flash.g / 255, (float)flash.b / 255, (float)flash.a / 255}};
    _Static_assert(sizeof row.values == sizeof own->parameters, "a row has all the parameters");
    memcpy(row.values, own->parameters, sizeof row.values);
    uint32_t index = (uint32_t)(own - walk->stage->appearances);
    return coir_list_write_row(&walk->graphics->list, index, &row) ? index : 0;
}

coir_cascade coir_cascade_through(coir_render_walk *walk, const coir_cascade *above, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(walk->stage, index);
    coir_color color = walk->stage->props[index].color;
    coir_cascade cascade = *above;
    cascade.tint = above->active ? coir_tint(color, above->tint, 1) : color;
    if (own && (own->flash.a > 0 || coir_appearance_has_parameters(own))) {
        cascade.flash = own->flash.a > 0 ? own->flash : above->flash;
        cascade.row = write_row(walk, own, cascade.flash);
    }
    cascade.active = true;
    return cascade;
}

void coir_draw_with_appearance(coir_render_walk *walk, uint32_t index, const coir_transform *space,
                               const coir_walk_level *level, float opacity)
{
    /* The level of a node that cascades already has its share. */
    const coir_appearance *own = coir_appearance_of(walk->stage, index);
    bool included = level->node == index && own && own->cascades && level->cascade.active;
    coir_cascade cascade = included ? level->cascade : coir_cascade_through(walk, &level->cascade, index);

    coir_node_props *props = &walk->stage->props[index];
    coir_color color = props->color;
    props->color = cascade.tint;
    walk->graphics->list.row = cascade.row;
    coir_stage_type(walk->stage, index)->draw(walk, index, space, level, opacity);
    walk->graphics->list.row = 0;
    props->color = color;
}
