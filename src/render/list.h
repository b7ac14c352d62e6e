/* The draw list: what a frame shows, in a form that any back end can draw.
 *
 * A list is passes, one for each target; a pass is batches; and a batch is a run of quads or of
 * triangles that can be one draw call. Positions are pixels of the target, from its top left.
 * Colours have straight alpha. The arrays are kept from frame to frame. */
#pragma once

#include <coir/image.h>

#include <string.h>

enum {
    COIR_BATCH_TEXTURES = 8
};

typedef struct coir_program coir_program;

typedef struct coir_texture {
    int width, height;
    coir_filter filter;

    /* The batch that last took this texture, and its place there, so that no search is needed. */
    uint32_t slot;
    uint64_t stamp;
} coir_texture;

/* A parallelogram: one instance on `gl`, and less than half the bytes of four vertices. */
typedef struct coir_quad {
    coir_vec2 corner;       /* where the picture's top left goes */
    coir_vec2 across, down; /* its two edges from there */
    coir_vec2 uv_from, uv_to;
    coir_color color;
    uint32_t slot;
} coir_quad;

typedef struct coir_vertex {
    coir_vec2 position, uv;
    coir_color color;
    uint32_t slot;
} coir_vertex;

/* Whole pixels; `right` and `bottom` are just outside. */
typedef struct coir_box {
    int left, top, right, bottom;
} coir_box;

/* What must be the same throughout a batch. */
typedef struct coir_render_state {
    coir_box clip;
    coir_blend blend;
    coir_program *program; /* null for the back end's own */
} coir_render_state;

typedef struct coir_batch {
    coir_render_state render_state;
    bool triangles;
    uint32_t first, count; /* vertices if `triangles`, or else quads */
    uint32_t texture_count;
    coir_texture *textures[COIR_BATCH_TEXTURES];
} coir_batch;

typedef struct coir_pass {
    coir_texture *target; /* null for the screen */
    int width, height;
    coir_box cleared; /* filled with `background` first; may be empty */
    coir_color background;
    uint32_t first_batch, batch_count;
} coir_pass;

typedef struct coir_draw_list {
    coir_quad *quads;
    coir_vertex *vertices;
    coir_batch *batches;
    coir_pass *passes;
    uint32_t quad_count, vertex_count, batch_count, pass_count;
    uint32_t quad_capacity, vertex_capacity, batch_capacity, pass_capacity;

    uint32_t idle_count; /* of the quads, those that are blank or in no batch */

    uint32_t batch_textures; /* the back end's limit */
    bool aside;              /* the engine's own, which must leave what was uploaded for the game's in place */
    coir_render_state render_state;
    bool open;       /* the last batch may grow */
    uint64_t stamp;  /* of the open batch, odd for triangles; no texture has it while none is open */
    uint64_t serial; /* counts the times that it has been begun */

    bool starved;     /* it had no memory to grow, and takes nothing more */
    bool provisional; /* it falls short of the picture, for that or another cause, and is not to be used twice */
} coir_draw_list;

static inline bool coir_box_empty(coir_box box)
{
    return box.left >= box.right || box.top >= box.bottom;
}

/* The part of `box` inside `rect`, whose edges round to the nearest pixel. */
coir_box coir_box_cut(coir_box box, coir_rect rect);

void coir_list_free(coir_draw_list *list);
void coir_list_begin(coir_draw_list *list);

/* Begins a pass. Its batch range is filled in as it goes. */
void coir_list_pass(coir_draw_list *list, coir_pass pass);

/* Ends the open batch, so that what is added next starts another. A finished list needs it too. */
void coir_list_cut(coir_draw_list *list);

static inline void coir_list_set_render_state(coir_draw_list *list, coir_box clip, coir_blend blend, coir_program *program)
{
    if (blend != list->render_state.blend || program != list->render_state.program ||
        memcmp(&clip, &list->render_state.clip, sizeof clip) != 0) {
        coir_list_cut(list);
        list->render_state = (coir_render_state){clip, blend, program};
    }
}

/* Room for `count` vertices, whose `slot` is to be the texture's. Null for want of memory. */
coir_vertex *coir_list_add_vertices(coir_draw_list *list, coir_texture *texture, uint32_t count);

/* Goes on with quads that an earlier list left in the array, at or past its present end, as they were batched then. */
bool coir_list_resume(coir_draw_list *list, const coir_batch *kept);

static inline bool coir_list_takes_quads(const coir_draw_list *list)
{
    return list->open && !list->batches[list->batch_count - 1].triangles;
}

/* For coir_list_add_quad: the steps that most quads skip. */
bool coir_list_prepare_quad(coir_draw_list *list, coir_texture *texture);

/* The stamp that a texture has if a quad with it can join the open batch. */
static inline uint64_t coir_list_quad_stamp(const coir_draw_list *list)
{
    return list->stamp & ~(uint64_t)1;
}

/* Room for a quad, whose `slot` is to be the texture's. Null for want of memory. */
static inline coir_quad *coir_list_add_quad(coir_draw_list *list, coir_texture *texture)
{
    bool ready = texture->stamp == coir_list_quad_stamp(list) && list->quad_count < list->quad_capacity;
    return ready || coir_list_prepare_quad(list, texture) ? &list->quads[list->quad_count++] : NULL;
}

/* The same for `count` in a row, all of which must be written. */
coir_quad *coir_list_add_quads(coir_draw_list *list, coir_texture *texture, uint32_t count);
