/* Turns a chain of effects into operations. */
#include "render/offscreens.h"
#include "scene/compositing.h"
#include "scene/draw_node.h"
#include "scene/offscreen.h"

#define MAX_DEVIATION 3.0F /* in pixels. A wider blur is done at a lower resolution, so its cost does not grow */
#define MAX_OUTLINE 62.0F  /* in pixels; see COIR_OPERATION_DISTANCE */

static bool effect_shows(const coir_render_walk *walk, const coir_effect *effect)
{
    switch (effect->kind) {
    case COIR_EFFECT_SHADER:
        return coir_shaders_program(walk->graphics, effect->shader) != NULL;
    case COIR_EFFECT_BLOOM:
        return effect->strength > 0;
    case COIR_EFFECT_OUTLINE:
        return effect->radius > 0 && effect->color.a > 0;
    default:
        return effect->radius > 0;
    }
}

bool coir_effects_show(const coir_render_walk *walk, uint32_t index)
{
    const coir_appearance *own = coir_appearance_of(walk->stage, index);
    for (uint32_t i = 0; own && walk->graphics->backend->calls->program_create && i < own->effect_count; i++) {
        if (effect_shows(walk, &own->effects[i])) {
            return true;
        }
    }
    return false;
}

/* An image on its way between two offscreens. */
typedef struct relay {
    coir_draw_list *list;
    coir_texture *texture;
    coir_box box;
    float scale;            /* its pixels for each of the content's */
    coir_texture *spare[2]; /* the first is written next */
} relay;

static void run(relay *image, coir_operation_kind kind, bool halves, float first, float second, float third)
{
    coir_texture *target = image->spare[0];
    coir_box box = halves ? coir_box_halve(image->box) : image->box;
    coir_list_add_operation(image->list, &(coir_operation){kind, target, box, image->texture, image->box,
                                                           halves ? 2.0F : 1.0F, .values = {first, second, third}});
    *image = (relay){image->list, target, box, halves ? image->scale / 2 : image->scale, {image->spare[1], target}};
}

/* Halving and enlarging again blur it too, which counts towards the deviation. */
static void blur(relay *image, float deviation)
{
    while (deviation * image->scale > MAX_DEVIATION && image->scale > 1.0F / 256) {
        run(image, COIR_OPERATION_COPY, true, 0, 0, 0);
    }
    float wanted = fminf(deviation * image->scale, MAX_DEVIATION), had = image->scale < 1 ? 0.25F : 0;
    float rest = sqrtf(fmaxf(wanted * wanted - had, 0.01F));
    run(image, COIR_OPERATION_BLUR, false, 1, 0, rest);
    run(image, COIR_OPERATION_BLUR, false, 0, 1, rest);
}

static void draw_built_in(coir_render_walk *walk, const coir_composite *composite, const coir_effect *effect, float radius)
{
    bool blurs = effect->kind != COIR_EFFECT_OUTLINE;
    coir_texture *second = blurs ? coir_offscreens_get(walk->graphics, walk->slots) : NULL;
    if (blurs && !second) {
        return;
    }
    relay image = {&walk->graphics->list, composite->content, composite->box, 1, {composite->spare, second}};
    coir_operation last = {.target = composite->content, .box = composite->box};
    if (effect->kind == COIR_EFFECT_BLUR) {
        blur(&image, radius / 2);
        last.kind = COIR_OPERATION_COPY;
    } else if (effect->kind == COIR_EFFECT_BLOOM) {
        run(&image, COIR_OPERATION_BRIGHT, radius / 2 > MAX_DEVIATION, effect->threshold, 0, 0);
        blur(&image, radius / 2);
        last.kind = COIR_OPERATION_BLEND;
        last.blend = COIR_BLEND_ADD;
        last.color = (coir_color){255, 255, 255, 255};
        last.values[0] = effect->strength;
    } else {
        last.kind = COIR_OPERATION_OUTLINE;
        last.color = effect->color;
        last.values[0] = fminf(radius, MAX_OUTLINE);
        run(&image, COIR_OPERATION_DISTANCE, false, last.values[0], 0, 0);
    }
    last.source = image.texture;
    last.from = image.box;
    last.scale = image.scale;
    coir_list_add_operation(image.list, &last);
}

static void draw_shader(coir_render_walk *walk, coir_composite *composite, coir_shader shader)
{
    coir_draw_list *list = &walk->graphics->list;
    coir_texture *source = composite->content, *target = composite->spare;
    coir_box box = composite->box;
    uint32_t row = coir_parameter_row_of(walk, &composite->level.cascade, composite->level.node);

    coir_offscreen_clear(walk, target, box, (coir_color){0});
    coir_list_set_render_state(list, &(coir_render_state){coir_shaders_program(walk->graphics, shader), target, box,
                                                          .operation = COIR_OPERATION_SHADE});
    coir_quad *quad = coir_list_add_quad(list, source);
    if (quad) {
        coir_vec2 from = {(float)box.left, (float)box.top}, to = {(float)box.right, (float)box.bottom};
        coir_vec2 size = {(float)source->width, (float)source->height};
        *quad = (coir_quad){.corner = from,
                            .across = {to.x - from.x, 0},
                            .down = {0, to.y - from.y},
                            .uv_from = {from.x / size.x, from.y / size.y},
                            .uv_to = {to.x / size.x, to.y / size.y},
                            .color = {255, 255, 255, 255},
                            .style = coir_style(source->slot, COIR_BLEND_NORMAL) | row << COIR_STYLE_ROW_SHIFT};
    }
    composite->content = target;
    composite->spare = source;
}

void coir_effects_draw(coir_render_walk *walk, coir_composite *composite)
{
    const coir_appearance *own = coir_appearance_of(walk->stage, composite->level.node);
    float scale = fminf(coir_vec2_length(composite->rect.x), coir_vec2_length(composite->rect.y));
    for (uint32_t i = 0; i < own->effect_count; i++) {
        const coir_effect *effect = &own->effects[i];
        if (!effect_shows(walk, effect)) {
            continue;
        }
        if (effect->kind == COIR_EFFECT_SHADER) {
            draw_shader(walk, composite, effect->shader);
        } else {
            draw_built_in(walk, composite, effect, effect->radius * scale);
        }
    }
}
