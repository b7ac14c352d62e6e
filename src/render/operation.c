#include "render/operation.h"

void coir_list_add_operation(coir_draw_list *list, const coir_operation *operation)
{
    coir_list_set_render_state(list, &(coir_render_state){.target = operation->target,
                                                          .clip = operation->box,
                                                          .operation = operation->kind,
                                                          .blend = operation->blend});
    coir_quad *quad = coir_list_add_quad(list, operation->source);
    if (quad) {
        coir_box from = operation->from;
        *quad = (coir_quad){.corner = {(float)from.left, (float)from.top},
                            .across = {(float)(from.right - from.left), 0},
                            .down = {0, (float)(from.bottom - from.top)},
                            .uv_from = {operation->scale, operation->values[0]},
                            .uv_to = {operation->values[1], operation->values[2]},
                            .color = operation->color,
                            .style = coir_style(operation->source->slot, operation->blend)};
    }
}

bool coir_list_read_operation(const coir_draw_list *list, const coir_batch *batch, uint32_t quad, coir_operation *operation)
{
    const coir_quad *packed = &list->quads[quad];
    if (coir_quad_is_blank(packed)) {
        return false;
    }
    const coir_render_state *state = &batch->render_state;
    int left = (int)packed->corner.x, top = (int)packed->corner.y;
    *operation = (coir_operation){
        .kind = state->operation,
        .target = state->target,
        .box = state->clip,
        .source = batch->textures[packed->style & COIR_STYLE_SLOT],
        .from = {left, top, left + (int)packed->across.x, top + (int)packed->down.y},
        .scale = packed->uv_from.x,
        .values = {packed->uv_from.y, packed->uv_to.x, packed->uv_to.y},
        .color = packed->color,
        .blend = packed->style & COIR_STYLE_ADDITIVE ? COIR_BLEND_ADD : coir_batch_blend(state->blend),
    };
    return true;
}
