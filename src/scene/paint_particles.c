/* Particles: a block's quads are worked out side by side, and then those in sight go into the list. */
#include "render/images.h"
#include "scene/emitter.h"
#include "scene/ink.h"

enum {
    LANES = COIR_SWARM_LANES
};

/* What is the same for all of an emitter's particles. */
typedef struct style {
    coir_transform space; /* from that of its home to pixels */
    float aspect;
    float tint[4]; /* for each byte of a colour, from the lowest */
    coir_box clip;
} style;

/* Where the whole of each particle's image goes. */
typedef struct sheet {
    coir_lanes corner_x, corner_y, across_x, across_y, down_x, down_y;
    uint32_t color[LANES];
    int32_t in_sight[LANES];
} sheet;

static void place(sheet *restrict out, const coir_swarm_block *restrict b, const style *restrict s)
{
    for (int i = 0; i < LANES; i++) {
        coir_transform born = {{b->right_x[i], b->right_y[i]}, {b->up_x[i], b->up_y[i]}, {b->origin_x[i], b->origin_y[i]}};
        coir_transform space = coir_transform_combine(&s->space, &born);
        float progress = coir_swarm_progress(b, i);
        float width = b->size[i] + b->size_change[i] * progress, height = width * s->aspect;
        coir_vec2 up = coir_swarm_heading(b->rotation[i] + b->rotation_change[i] * progress);

        coir_vec2 centre = coir_transform_point(&space, (coir_vec2){b->x[i], b->y[i]});
        coir_vec2 across = coir_transform_vector(&space, (coir_vec2){up.y * width, -up.x * width});
        coir_vec2 down = coir_transform_vector(&space, (coir_vec2){-up.x * height, -up.y * height});
        out->corner_x[i] = centre.x - (across.x + down.x) / 2;
        out->corner_y[i] = centre.y - (across.y + down.y) / 2;
        out->across_x[i] = across.x;
        out->across_y[i] = across.y;
        out->down_x[i] = down.x;
        out->down_y[i] = down.y;

        /* As coir_in_sight, but with no branch. */
        int within_x = fabsf(2 * centre.x - (float)(s->clip.left + s->clip.right)) <
                       fabsf(across.x) + fabsf(down.x) + (float)(s->clip.right - s->clip.left);
        int within_y = fabsf(2 * centre.y - (float)(s->clip.top + s->clip.bottom)) <
                       fabsf(across.y) + fabsf(down.y) + (float)(s->clip.bottom - s->clip.top);
        out->in_sight[i] = within_x & within_y;
    }
}

static inline uint32_t mix_byte(uint32_t from, uint32_t to, float progress, const style *s, int byte)
{
    float start = (float)(int32_t)(from >> 8 * byte & 255), end = (float)(int32_t)(to >> 8 * byte & 255);
    return (uint32_t)(int32_t)((start + (end - start) * progress) * s->tint[byte] + 0.5F) << 8 * byte;
}

static void shade(sheet *restrict out, const coir_swarm_block *restrict b, const style *restrict s)
{
    for (int i = 0; i < LANES; i++) {
        float progress = coir_swarm_progress(b, i);
        uint32_t from = b->color[i], to = b->end_color[i];
        out->color[i] = mix_byte(from, to, progress, s, 0) | mix_byte(from, to, progress, s, 1) |
                        mix_byte(from, to, progress, s, 2) | mix_byte(from, to, progress, s, 3);
    }
}

static inline coir_transform area_of(const sheet *from, uint32_t i)
{
    return (coir_transform){
        {from->across_x[i], from->across_y[i]}, {from->down_x[i], from->down_y[i]}, {from->corner_x[i], from->corner_y[i]}};
}

static void add_quads(coir_draw_list *list, coir_texture *texture, coir_patch patch, const sheet *from, uint32_t count)
{
    bool plain = coir_patch_plain(&patch);
    for (uint32_t i = 0; i < count; i++) {
        coir_quad *quad = from->in_sight[i] ? coir_list_add_quad(list, texture) : NULL;
        if (!quad) {
            continue;
        }
        coir_transform area = area_of(from, i);
        if (plain) {
            quad->corner = area.origin;
            quad->across = area.x;
            quad->down = area.y;
            quad->uv_from = patch.uv_from;
            quad->uv_to = patch.uv_to;
        } else {
            coir_patch_to_quad(&patch, &area, quad);
        }
        memcpy(&quad->color, &from->color[i], sizeof quad->color);
        quad->slot = texture->slot;
    }
}

static void add_polygons(coir_draw_list *list, coir_texture *texture, const coir_image_record *image, const sheet *from,
                         uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (from->in_sight[i]) {
            coir_transform area = area_of(from, i);
            coir_color color;
            memcpy(&color, &from->color[i], sizeof color);
            coir_add_triangles(list, texture, image->corners, image->corner_count, &area, color);
        }
    }
}

/* The home is the emitter or one of its ancestors, unless it was moved while it was held. */
static const coir_transform *home_space(const coir_painter *painter, const coir_emitter *emitter, const coir_transform *own)
{
    for (uint32_t depth = painter->depth; depth-- > 0;) {
        if (painter->levels[depth].node == emitter->home) {
            return &painter->levels[depth].space;
        }
    }
    return emitter->home == emitter->node ? own : NULL;
}

void coir_paint_emitter(coir_painter *painter, uint32_t index, const coir_transform *space, const coir_paint_level *level,
                        float opacity)
{
    coir_graphics *graphics = painter->graphics;
    const coir_body *body = &painter->stage->bodies[index];
    const coir_emitter *emitter = coir_stage_extra(painter->stage, index)->emitter;
    const coir_swarm *swarm = &emitter->swarm;
    const coir_transform *home = swarm->count > 0 ? home_space(painter, emitter, space) : NULL;
    const coir_image_record *image = home ? coir_images_find(graphics, emitter->desc.image) : NULL;
    coir_texture *texture = image ? coir_images_texture(graphics, image) : NULL;
    if (!texture || texture == painter->target) {
        return;
    }

    float aspect = emitter->desc.aspect;
    style look = {.space = *home, .aspect = aspect > 0 ? aspect : image->size.y / image->size.x, .clip = level->clip};
    coir_color color = {body->color.r, body->color.g, body->color.b, coir_fade(body->color.a, opacity)};
    uint32_t tint;
    memcpy(&tint, &color, sizeof tint);
    for (int byte = 0; byte < 4; byte++) {
        look.tint[byte] = (float)(tint >> 8 * byte & 255) / 255;
    }

    coir_take_pen(painter, index, body, level->clip);
    for (uint32_t first = 0; first < swarm->count; first += LANES) {
        sheet block;
        place(&block, &swarm->blocks[first / LANES], &look);
        shade(&block, &swarm->blocks[first / LANES], &look);
        uint32_t count = swarm->count - first < LANES ? swarm->count - first : LANES;
        if (image->corners) {
            add_polygons(&graphics->list, texture, image, &block, count);
        } else {
            add_quads(&graphics->list, texture, image->patch, &block, count);
        }
    }
}
