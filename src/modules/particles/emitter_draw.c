/* Particles: a block's quads are computed side by side, and then those in view go into the list. */
#include "modules/particles/emitter.h"
#include "render/images.h"
#include "scene/draw_node.h"
#include "scene/scroll.h"

enum {
    LANES = COIR_PARTICLE_BUFFER_LANES
};

/* What is the same for all of an emitter's particles. */
typedef struct shared_values {
    coir_transform home; /* from that space to pixels */
    coir_transform axes; /* the same for a vector of a local_block */
    float aspect;
    coir_vec2 middle, span; /* of the view: twice its middle, and its size */
    bool tinted;
    coir_color tint[LANES]; /* all the same */
} shared_values;

/* A block's particles, each measured from where it was born. */
typedef struct local_block {
    uint32_t weights[LANES]; /* of its end colour, in each byte */
    const float *x, *y;
    coir_lanes across_x, across_y, down_x, down_y;
} local_block;

/* Where the whole of each particle's image goes. */
typedef struct screen_block {
    coir_vec2 corner[LANES], across[LANES], down[LANES];
    coir_color color[LANES];
    uint32_t in_view[LANES]; /* and alive */
} screen_block;

/* The work is cut into short loops, since a processor overlaps more iterations of those than of a long one. */
static void shape(local_block *restrict out, const coir_particle_buffer_block *restrict b, float aspect)
{
    coir_lanes progress, rotation;
    COIR_KEEP_LOOP
    for (int i = 0; i < LANES; i++) {
        progress[i] = coir_particle_buffer_progress(b, i);
        rotation[i] = b->rotation[i] + b->rotation_change[i] * progress[i];
    }
    for (int i = 0; i < LANES; i++) {
        coir_vec2 up = coir_particle_buffer_heading(rotation[i]);
        float width = b->size[i] + b->size_change[i] * progress[i], height = width * aspect;
        out->across_x[i] = up.y * width;
        out->across_y[i] = -up.x * width;
        out->down_x[i] = -up.x * height;
        out->down_y[i] = -up.y * height;
        out->weights[i] = (uint32_t)(int32_t)(progress[i] * 255 + 0.5F) * 0x01010101U;
    }
}

static void take_own_axes(float *restrict x, float *restrict y, const coir_particle_buffer_block *restrict b)
{
    COIR_KEEP_LOOP
    for (int i = 0; i < LANES; i++) {
        float along = x[i], up = y[i];
        x[i] = b->right_x[i] * along + b->up_x[i] * up;
        y[i] = b->right_y[i] * along + b->up_y[i] * up;
    }
}

static void place(screen_block *restrict out, const local_block *restrict d, const coir_particle_buffer_block *restrict b,
                  const shared_values *restrict s)
{
    for (int i = 0; i < LANES; i++) {
        coir_vec2 origin = coir_transform_point(&s->home, (coir_vec2){b->origin_x[i], b->origin_y[i]});
        coir_vec2 way = coir_transform_vector(&s->axes, (coir_vec2){d->x[i], d->y[i]});
        coir_vec2 across = coir_transform_vector(&s->axes, (coir_vec2){d->across_x[i], d->across_y[i]});
        coir_vec2 down = coir_transform_vector(&s->axes, (coir_vec2){d->down_x[i], d->down_y[i]});
        coir_vec2 centre = {origin.x + way.x, origin.y + way.y};
        out->corner[i].x = centre.x - (across.x + down.x) / 2;
        out->corner[i].y = centre.y - (across.y + down.y) / 2;
        out->across[i].x = across.x;
        out->across[i].y = across.y;
        out->down[i].x = down.x;
        out->down[i].y = down.y;

        /* As coir_in_view, but with no branch. */
        uint32_t within_x = fabsf(2 * centre.x - s->middle.x) < fabsf(across.x) + fabsf(down.x) + s->span.x;
        uint32_t within_y = fabsf(2 * centre.y - s->middle.y) < fabsf(across.y) + fabsf(down.y) + s->span.y;
        out->in_view[i] = within_x & within_y & (b->pace[i] > 0);
    }
}

/* Divides by 255 and rounds, within 16 bits, so that a register holds twice as many as it would floats. */
static inline uint8_t level_of(uint16_t product)
{
    uint16_t raised = (uint16_t)(product + 128);
    return (uint8_t)((uint16_t)(raised + (raised >> 8)) >> 8);
}

static void shade(screen_block *restrict out, const local_block *restrict d, const coir_particle_buffer_block *restrict b,
                  const shared_values *restrict s)
{
    const uint8_t *from = (const uint8_t *)b->color, *to = (const uint8_t *)b->end_color;
    const uint8_t *weight = (const uint8_t *)d->weights, *tint = (const uint8_t *)s->tint;
    uint8_t *mixed = (uint8_t *)out->color;
    for (int i = 0; i < 4 * LANES; i++) {
        mixed[i] = level_of((uint16_t)(from[i] * (uint8_t)~weight[i] + to[i] * weight[i]));
    }
    if (s->tinted) {
        for (int i = 0; i < 4 * LANES; i++) {
            mixed[i] = level_of((uint16_t)(mixed[i] * tint[i]));
        }
    }
}

static void prefetch(const coir_particle_buffer *buffer, uint32_t block)
{
    if (block * LANES < buffer->end) {
        const coir_particle_buffer_block *b = &buffer->blocks[block];
        coir_particle_buffer_fetch(b->age, buffer->axes_vary ? b->up_y : b->origin_y);
    }
}

static void compute_block(screen_block *out, const coir_particle_buffer *buffer, uint32_t block, const shared_values *s)
{
    const coir_particle_buffer_block *b = &buffer->blocks[block];
    prefetch(buffer, block + 2);
    local_block d;
    coir_lanes x, y;
    d.x = buffer->axes_vary ? memcpy(x, b->x, sizeof x) : b->x;
    d.y = buffer->axes_vary ? memcpy(y, b->y, sizeof y) : b->y;
    shape(&d, b, s->aspect);
    if (buffer->axes_vary) {
        take_own_axes(x, y, b);
        take_own_axes(d.across_x, d.across_y, b);
        take_own_axes(d.down_x, d.down_y, b);
    }
    place(out, &d, b, s);
    shade(out, &d, b, s);
}

static inline coir_transform area_of(const screen_block *from, uint32_t i)
{
    return (coir_transform){from->across[i], from->down[i], from->corner[i]};
}

static uint32_t count_in_view(const screen_block *block)
{
    uint32_t count = 0;
    COIR_KEEP_LOOP
    for (int i = 0; i < LANES; i++) {
        count += block->in_view[i];
    }
    return count;
}

static inline void write_quad(coir_quad *quad, const coir_sprite_frame *sprite_frame, bool plain, uint32_t style,
                              const screen_block *restrict from, uint32_t i)
{
    if (plain) {
        quad->corner = from->corner[i];
        quad->across = from->across[i];
        quad->down = from->down[i];
        quad->uv_from = sprite_frame->uv_from;
        quad->uv_to = sprite_frame->uv_to;
    } else {
        coir_transform area = area_of(from, i);
        coir_sprite_frame_to_quad(sprite_frame, &area, quad);
    }
    quad->color = from->color[i];
    quad->style = style;
}

/* Only the quads that were asked for may be written. Those beyond may be resumed from the last list. */
static void add_quads(coir_draw_list *list, coir_texture *texture, const coir_sprite_frame *sprite_frame, bool plain,
                      const screen_block *restrict from, uint32_t count)
{
    coir_quad *quads = coir_list_add_quads(list, texture, count);
    uint32_t style = coir_list_style(list, texture) | coir_sprite_frame_style(sprite_frame);
    if (quads && plain && count == LANES) {
        for (uint32_t i = 0; i < LANES; i++) {
            write_quad(&quads[i], sprite_frame, true, style, from, i);
        }
        return;
    }
    for (uint32_t i = 0; quads && count > 0; i++) {
        if (from->in_view[i]) {
            write_quad(quads++, sprite_frame, plain, style, from, i);
            count--;
        }
    }
}

static void add_particle_buffer(coir_draw_list *list, coir_texture *texture, const coir_image_record *image,
                                const coir_particle_buffer *buffer, const shared_values *values)
{
    bool plain = coir_sprite_frame_plain(&image->sprite_frame);
    for (uint32_t first = 0; first < buffer->end; first += LANES) {
        screen_block block;
        compute_block(&block, buffer, first / LANES, values);
        uint32_t count = count_in_view(&block);
        if (count > 0) {
            add_quads(list, texture, &image->sprite_frame, plain, &block, count);
        }
    }
}

COIR_WITH_AVX2 static void add_particle_buffer_with_avx2(coir_draw_list *list, coir_texture *texture,
                                                         const coir_image_record *image, const coir_particle_buffer *buffer,
                                                         const shared_values *values)
{
    add_particle_buffer(list, texture, image, buffer, values);
}

/* The home is the emitter or one of its ancestors, unless it was moved while it was paused. */
static bool find_home_space(const coir_render_walk *walk, const coir_emitter *emitter, const coir_walk_level *level,
                            coir_transform *space)
{
    for (uint32_t depth = walk->depth; depth-- > 0;) {
        if (walk->levels[depth].node == emitter->home) {
            *space = coir_scroll_space(walk, &walk->levels[depth], level);
            return true;
        }
    }
    return emitter->home == emitter->node;
}

void coir_draw_emitter(coir_render_walk *walk, uint32_t index, const coir_transform *space, const coir_walk_level *level,
                       float opacity)
{
    coir_graphics *graphics = walk->graphics;
    const coir_node_props *props = &walk->stage->props[index];
    const coir_emitter *emitter = coir_emitter_of(walk->stage, index);
    const coir_particle_buffer *buffer = &emitter->buffer;
    const coir_particle_buffer *next = coir_emitter_look_ahead(emitter);
    if (next) {
        prefetch(next, 0);
        prefetch(next, 1);
    }
    coir_transform home = *space;
    if (buffer->count == 0 || !find_home_space(walk, emitter, level, &home)) {
        return;
    }

    /* Its home may move while it stays where it is. */
    coir_stage_mark_dirty(walk->stage, index);
    const coir_image_record *image = coir_images_find(graphics, emitter->desc.image);
    coir_texture *texture = image ? coir_images_texture(graphics, image) : NULL;
    if (!texture || texture == walk->target) {
        return;
    }

    coir_box view = level->view;
    coir_transform shared = {.x = buffer->right, .y = buffer->up};
    shared_values values = {.home = home,
                            .axes = buffer->axes_vary ? home : coir_transform_combine(&home, &shared),
                            .aspect = emitter->desc.aspect > 0 ? emitter->desc.aspect : image->size.y / image->size.x,
                            .middle = {(float)(view.left + view.right), (float)(view.top + view.bottom)},
                            .span = {(float)(view.right - view.left), (float)(view.bottom - view.top)}};
    coir_color tint = {props->color.r, props->color.g, props->color.b, coir_fade(props->color.a, opacity)};
    values.tinted = (tint.r & tint.g & tint.b & tint.a) != 255;
    for (int i = 0; i < LANES; i++) {
        values.tint[i] = tint;
    }

    coir_use_render_state(walk, index, level);
    (COIR_HAS_AVX2 ? add_particle_buffer_with_avx2 : add_particle_buffer)(&graphics->list, texture, image, buffer, &values);
}
