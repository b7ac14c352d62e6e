#include "scene/fading_sheet.h"

#include "base/hash.h"
#include "render/offscreens.h"
#include "scene/draw_node.h"
#include "scene/offscreen.h"

static int64_t area_of(coir_box box)
{
    return coir_box_empty(box) ? 0 : (int64_t)(box.right - box.left) * (box.bottom - box.top);
}

/* What an upright rectangle of one colour does to the pixels under it. Its alpha is 0 unless they tend to one colour. */
static coir_fading_sheet sheet_of(const coir_batch *batch, coir_rect rect, coir_color color, uint32_t style)
{
    const coir_texture *texture = batch->textures[style & COIR_STYLE_SLOT];
    coir_color c = coir_tint(color, texture->color, 1);
    coir_fading_sheet sheet = {coir_box_cut(batch->render_state.clip, rect), {c.r, c.g, c.b, 255}, c.a};
    coir_blend blend = coir_batch_blend(batch->render_state.blend);
    if (blend != COIR_BLEND_NORMAL) {
        /* The channel that changes least decides. */
        uint8_t end = blend == COIR_BLEND_SCREEN ? 255 : 0;
        int change = (int)fminf(fminf((float)(c.r ^ end ^ 255), (float)(c.g ^ end ^ 255)), (float)(c.b ^ end ^ 255));
        sheet.color = (coir_color){end, end, end, 255};
        sheet.alpha = (uint32_t)(change * c.a + 254) / 255;
    }
    bool plain = texture->flat && !(style & (COIR_STYLE_ADDITIVE | COIR_STYLE_PREMULTIPLIED));
    sheet.alpha = plain && sheet.alpha <= 128 ? sheet.alpha : 0;
    return sheet;
}

static void keep_larger(coir_fading_sheet *largest, coir_fading_sheet sheet)
{
    if (sheet.alpha > 0 && area_of(sheet.box) > area_of(largest->box)) {
        *largest = sheet;
    }
}

static void search_quads(const coir_draw_list *list, const coir_batch *batch, coir_fading_sheet *largest)
{
    for (const coir_quad *quad = &list->quads[batch->first_quad]; quad < &list->quads[batch->end_quad]; quad++) {
        bool upright = (quad->across.y == 0 && quad->down.x == 0) || (quad->across.x == 0 && quad->down.y == 0);
        bool figure = quad->style & COIR_STYLE_FIGURE;
        if (upright && !coir_quad_is_blank(quad) && batch->textures[quad->style & COIR_STYLE_SLOT]->flat &&
            (!figure || (quad->uv_to.x == 0 && quad->uv_to.y == 0))) {
            coir_rect rect =
                coir_transform_bounds(&(coir_transform){quad->across, quad->down, quad->corner}, (coir_rect){0, 0, 1, 1});
            rect = figure ? (coir_rect){rect.x + 1, rect.y + 1, rect.width - 2, rect.height - 2} : rect;
            keep_larger(largest, sheet_of(batch, rect, quad->color, quad->style));
        }
    }
}

/* The box around a triangle, if the triangle is half of it and has one colour. If not, it is empty. */
static coir_rect half_box(const coir_draw_list *list, const uint32_t indices[3])
{
    const coir_list_vertex *a = &list->vertices[indices[0]], *b = &list->vertices[indices[1]],
                           *c = &list->vertices[indices[2]];
    coir_vec2 p = a->position, q = b->position, r = c->position;
    coir_rect box = {.x = fminf(p.x, fminf(q.x, r.x)), .y = fminf(p.y, fminf(q.y, r.y))};
    box.width = fmaxf(p.x, fmaxf(q.x, r.x)) - box.x;
    box.height = fmaxf(p.y, fmaxf(q.y, r.y)) - box.y;
    float twice = fabsf((q.x - p.x) * (r.y - p.y) - (q.y - p.y) * (r.x - p.x));
    bool even =
        coir_color_bits(a->color) == coir_color_bits(b->color) && coir_color_bits(a->color) == coir_color_bits(c->color);
    return even && twice > 0.99F * box.width * box.height ? box : (coir_rect){0};
}

/* A rectangle is two triangles in a row, with the same box. */
static void search_triangles(const coir_draw_list *list, const coir_batch *batch, coir_fading_sheet *largest)
{
    coir_box last = {0};
    for (uint32_t i = batch->first; i < batch->first + batch->count; i += 3) {
        const coir_list_vertex *vertex = &list->vertices[list->indices[i]];
        if (list->indices[i] == list->indices[i + 1] || (vertex->style & COIR_STYLE_FIGURE) ||
            !batch->textures[vertex->style & COIR_STYLE_SLOT]->flat) {
            continue;
        }
        coir_rect rect = half_box(list, &list->indices[i]);
        if (rect.width * rect.height >= 1) {
            coir_fading_sheet sheet = sheet_of(batch, rect, vertex->color, vertex->style);
            if (coir_boxes_equal(sheet.box, last)) {
                keep_larger(largest, sheet);
            }
            last = sheet.box;
        }
    }
}

coir_fading_sheet coir_fading_sheet_find(coir_draw_list *list)
{
    coir_fading_sheet largest = {.alpha = 0};
    coir_list_cut(list);
    if (list->out_of_memory) {
        return largest;
    }
    const coir_pass *pass = &list->passes[list->pass_count - 1];
    for (uint32_t i = pass->first_batch; i < list->batch_count; i++) {
        const coir_batch *batch = &list->batches[i];
        if (batch->render_state.program || batch->render_state.target || batch->render_state.operation) {
            continue;
        }
        search_quads(list, batch, &largest);
        if (batch->indexed) {
            search_triangles(list, batch, &largest);
        }
    }

    /* A small one is a brush. */
    return 8 * area_of(largest.box) >= (int64_t)pass->width * pass->height ? largest : (coir_fading_sheet){.alpha = 0};
}

void coir_fading_sheet_settle(coir_render_walk *walk, const coir_fading_sheet *sheet, uint32_t frame)
{
    coir_draw_list *list = &walk->graphics->list;
    uint32_t period = sheet->alpha > 0 ? (63 + sheet->alpha) / sheet->alpha : 0;
    coir_texture *copy = period > 0 && frame % period == 0 ? coir_offscreens_get(walk->graphics, 0) : NULL;
    if (!copy) {
        coir_list_pad(list, 2);
        return;
    }
    coir_box box = sheet->box;
    coir_texture *canvas = list->passes[list->pass_count - 1].target;
    coir_list_add_operation(list, &(coir_operation){COIR_OPERATION_COPY, copy, box, canvas, box, .scale = 1});
    coir_list_add_operation(list, &(coir_operation){COIR_OPERATION_SETTLE, NULL, box, copy, box, 1, .color = sheet->color});
    coir_list_cut(list);
}
