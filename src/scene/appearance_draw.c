/* Draws a node with a flash, parameters or an inherited colour. No type of node needs to know of them. */
#include "base/hash.h"
#include "scene/appearance.h"
#include "scene/draw_node.h"

static uint32_t write_row(coir_render_walk *walk, const coir_appearance *own, coir_color flash, bool for_children)
{
    coir_parameter_row row = {
        .flash = {(float)flash.r / 255, (float)flash.g / 255, (float)flash.b / 255, (float)flash.a / 255}};
    _Static_assert(sizeof row.values == sizeof own->parameters, "a row has all the parameters");
    if (!for_children) {
        memcpy(row.values, own->parameters, sizeof row.values);
    }
    uint32_t index = 2 * (uint32_t)(own - walk->stage->appearances) + for_children;
    return coir_list_write_row(&walk->graphics->list, index, &row) ? index : 0;
}

coir_cascade coir_cascade_through(coir_render_walk *walk, const coir_cascade *above, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(walk->stage, index);
    coir_cascade cascade = above->active ? *above : (coir_cascade){.tint = {255, 255, 255, 255}, .active = true};
    if (own->cascades) {
        cascade.tint = coir_tint(walk->stage->props[index].color, cascade.tint, 1);
    }
    if (own->flash.a > 0) {
        cascade.flash = own->flash;
        cascade.row = write_row(walk, own, own->flash, true);
    }

    /* With nothing to pass down, the sprites under it can be drawn in runs. */
    return coir_color_bits(cascade.tint) == UINT32_MAX && !cascade.row ? (coir_cascade){0} : cascade;
}

uint32_t coir_parameter_row_of(coir_render_walk *walk, const coir_cascade *above, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(walk->stage, index);
    if (!own || (own->flash.a == 0 && !coir_appearance_has_parameters(own))) {
        return above->row;
    }
    return write_row(walk, own, own->flash.a > 0 ? own->flash : above->flash, false);
}

void coir_draw_with_appearance(coir_render_walk *walk, uint32_t index, const coir_transform *space,
                               const coir_walk_level *level, float opacity)
{
    coir_node_props *props = &walk->stage->props[index];
    coir_color color = props->color;
    const coir_node_type *type = coir_stage_type(walk->stage, index);
    if (level->cascade.active && !type->ignores_cascade) {
        /* The level of a node that cascades has its colour already. */
        const coir_appearance *own = coir_appearance_of(walk->stage, index);
        bool included = level->node == index && own && own->cascades;
        props->color = included ? level->cascade.tint : coir_tint(color, level->cascade.tint, 1);
    }
    walk->graphics->list.node_style |= coir_parameter_row_of(walk, &level->cascade, index) << COIR_STYLE_ROW_SHIFT;
    type->draw(walk, index, space, level, opacity);
    props->color = color;
}
