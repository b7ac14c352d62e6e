/* The draw list: what a frame shows, in a form that any back end can draw.
 *
 * A list is passes, one for each target. A pass is batches, and a batch is one draw call: of quads, or of indexed
 * triangles. Quads and triangles may be added in any order. Where they alternate, the list turns the quads into
 * triangles too, so that they share a batch. Positions are pixels of the target, from its top left. The arrays are kept
 * from frame to frame, and a list may resume anything that the last one left there (list_resume.c).
 *
 * A position in the list is the index of a quad. The triangles of a node have one too: they add a blank quad as a
 * placeholder, and are kept, or dropped, with it. */
#pragma once

#include "render/render_state.h"

#include <coir/image.h>

enum {
    COIR_BATCH_TEXTURES = 8,

    /* A longer run of quads keeps a batch of its own, since turning it into triangles costs more than a draw call. */
    COIR_MAX_MERGED_QUADS = 512,

    COIR_SCROLL_OFFSETS = 32,

    COIR_PARAMETER_ROWS = 1 << 17,
    COIR_PARAMETER_ROWS_PER_LINE = 256, /* of the table, as a texture */
};

struct coir_texture {
    int width, height;
    coir_filter filter;

    /* The batch that last took this texture, and its place there, so that no search is needed. */
    uint32_t slot;
    uint64_t stamp;

    uint32_t pass; /* the last that had it as its target, for list_order.c */

    bool flat; /* all its pixels are known to be `color` */
    coir_color color;
};

/* A style is what may differ between the quads and triangles of one batch. A triangle's vertices have the same one.
 *
 * A figure is a rounded rectangle whose edge the built-in shader finds. Its quad is one pixel larger on every side. In
 * half heights of the figure, `uv_from` is minus its half width and minus the part of a full turn that is drawn, clockwise
 * from the top. `uv_to` is the radius of its corners and the thickness of its outline, which is 0 if it is filled. */
enum {
    COIR_STYLE_SLOT = 7, /* the texture's */
    COIR_STYLE_BLEND_SHIFT = 3,
    COIR_STYLE_ADDITIVE = COIR_BLEND_ADD << COIR_STYLE_BLEND_SHIFT,
    COIR_STYLE_PREMULTIPLIED = 1 << 6, /* the colour of a vertex; any other has straight alpha */
    COIR_STYLE_FIGURE = 1 << 7,        /* only for a back end with shaders, and with no program */
    COIR_STYLE_ROTATED = 1 << 8,       /* the sheet's rows run down the image; only a game's shader needs to know */
    COIR_STYLE_BORDERED = 1 << 9,      /* the filter may read one texel beyond its rectangle, where the image goes on */
    COIR_STYLE_ROW_SHIFT = 10,         /* the index of its row of parameters, or 0 */
    COIR_STYLE_SCROLL_SHIFT = 27,      /* the index of its scroll offset */
};

/* A parallelogram: one instance on `gl`, and a third of the bytes of four vertices. */
typedef struct coir_quad {
    coir_vec2 corner;         /* where the image's top left goes */
    coir_vec2 across, down;   /* its two edges from there */
    coir_vec2 uv_from, uv_to; /* no texel outside this rectangle is read */
    coir_color color;
    uint32_t style;
} coir_quad;

_Static_assert(sizeof(coir_quad) == 48, "every sprite in view is one of these, and is uploaded");

/* The two triangles of a quad, whose corners are top left, top right, bottom left and bottom right. */
static const uint32_t coir_quad_indices[6] = {0, 1, 2, 2, 1, 3};

typedef struct coir_list_vertex {
    coir_vec2 position, uv;
    coir_color color;
    uint32_t style;
    coir_vec2 uv_from, uv_to; /* of the whole sprite frame, as in a quad */
} coir_list_vertex;

/* What a node has of its own without ending a batch. */
typedef struct coir_parameter_row {
    float flash[4];  /* a colour, and how far to go towards it */
    float values[8]; /* for a game's shader */
} coir_parameter_row;

typedef struct coir_batch {
    coir_render_state render_state;
    bool indexed;
    uint32_t first, count;                     /* indices if it is `indexed`, or else quads */
    uint32_t first_quad, end_quad, end_vertex; /* for resuming it */
    uint32_t texture_count;
    coir_texture *textures[COIR_BATCH_TEXTURES];
} coir_batch;

typedef struct coir_pass {
    coir_texture *target; /* null for the screen */
    int width, height;
    coir_box cleared; /* filled with `background` first; may be empty */
    coir_color background;
    uint32_t first_batch, batch_count;

    /* For list_order.c. */
    bool visited;
    uint32_t reader, batches_read, place;
} coir_pass;

/* The items from `first` to just before `end`. */
typedef struct coir_list_range {
    uint32_t first, end;
} coir_list_range;

/* The items of one array that differ from the last list's, in order. */
typedef struct coir_list_changes {
    coir_list_range *ranges;
    uint32_t count, capacity;
    uint32_t written;  /* how many items are in those */
    uint32_t kept_end; /* all from here on differ, and are not in `ranges` until the list ends */
} coir_list_changes;

/* For a quad of an indexed batch: where its vertices and indices begin. */
typedef struct coir_list_mark {
    uint32_t vertex, index;
    uint32_t triangles; /* how many it is the placeholder for */
} coir_list_mark;

typedef struct coir_draw_list {
    coir_quad *quads;
    coir_list_vertex *vertices;
    uint32_t *indices; /* three for each triangle, into all of `vertices`; three zeros are padding */
    coir_batch *batches;
    coir_pass *passes;
    uint32_t quad_count, vertex_count, index_count, batch_count, pass_count;
    uint32_t quad_capacity, vertex_capacity, index_capacity, batch_capacity, pass_capacity;

    uint32_t first_pending; /* the quads from here on belong to the open batch, which does not count them yet */
    uint32_t instanced_end; /* no batch of quads reaches past this, so the rest need no upload */

    coir_list_mark *marks; /* by quad; it ends soon after the last indexed batch */
    uint32_t mark_capacity;
    uint32_t placeholder_end; /* more triangles can use the last placeholder while this is `quad_count`, and not 0 */

    /* See list_counts.c. The counts are right once the list has ended. */
    uint64_t *blanks; /* a bit for each quad */
    uint32_t blank_capacity, counted_end;
    uint32_t blank_count, triangle_count; /* the second leaves out quads that became triangles */

    /* The back end adds one of these to each position, so the quads of a scrolling subtree need not change. The first is zero. */
    coir_vec2 scroll_offsets[COIR_SCROLL_OFFSETS];

    uint32_t node_style; /* the scroll offset and the row of parameters for what is added next */

    /* The table of parameters, in whole lines. A row is kept until it is written again. */
    coir_parameter_row *rows;
    uint32_t row_count, row_capacity;
    coir_list_range changed_rows;
    bool flashes; /* a row that is in use may have a flash */

    bool resumes; /* it may keep parts of the last list */
    coir_batch *old_batches;
    uint32_t old_batch_count, old_batch_capacity, old_quad_count;
    coir_list_mark old_end;
    uint32_t next_old_batch, next_old_indexed; /* those before them are behind the list's end */
    bool left_room;                            /* for triangles, since any were last kept */
    coir_list_changes quad_changes, vertex_changes, index_changes;

    /* How far it is from a list that was built from scratch. */
    uint32_t blanked, fresh_batch_count;

    uint32_t batch_textures; /* the back end's limit */
    bool merges;             /* it turns quads into triangles, to save draw calls */
    bool debug;              /* it is a debug draw's, and must not replace what was uploaded for the game's */
    bool open;               /* the last batch may grow */
    coir_render_state render_state;
    uint64_t stamp;  /* of the open batch; no texture has it while none is open */
    uint64_t serial; /* counts the times that it has been begun */

    bool out_of_memory; /* it could not grow, and takes nothing more */
    bool provisional;   /* something is missing from it, for that or another reason, so it must not be drawn twice */
} coir_draw_list;

void coir_list_free(coir_draw_list *list);

/* Even if it `may_resume`, a list does not when the last had too many blank quads or extra batches. */
void coir_list_begin(coir_draw_list *list, bool may_resume);
void coir_list_end(coir_draw_list *list);

/* Begins a pass. Its batch range is filled in as it goes. */
void coir_list_pass(coir_draw_list *list, coir_pass pass);

/* Once the list has ended, sorts its first `count` passes, so that each comes after those whose targets it shows. Each has
 * a target of its own. */
void coir_list_order_passes(coir_draw_list *list, uint32_t count);

/* Ends the open batch, so that what is added next starts another. */
void coir_list_cut(coir_draw_list *list);

static inline void coir_list_set_render_state(coir_draw_list *list, const coir_render_state *state)
{
    if (!coir_render_states_match(state, &list->render_state)) {
        coir_list_cut(list);
        list->render_state = *state;
    }
    list->render_state.blend = state->blend; /* which may differ within a batch */
}

static inline uint32_t coir_style(uint32_t slot, coir_blend blend)
{
    return slot | (uint32_t)blend << COIR_STYLE_BLEND_SHIFT;
}

/* The style for what has just been added with this texture. */
static inline uint32_t coir_list_style(const coir_draw_list *list, const coir_texture *texture)
{
    return coir_style(texture->slot, list->render_state.blend) | list->node_style;
}

static inline uint32_t coir_style_row(uint32_t style)
{
    return style >> COIR_STYLE_ROW_SHIFT & (COIR_PARAMETER_ROWS - 1);
}

/* False if there is no memory. */
bool coir_list_write_row(coir_draw_list *list, uint32_t index, const coir_parameter_row *row);

/* Whether what is under a batch may be translucent. */
static inline bool coir_batch_on_translucent(const coir_pass *pass, const coir_batch *batch)
{
    return batch->render_state.target || (pass->target && pass->background.a < 255);
}

/* Where a corner or a vertex with this style is drawn. */
static inline coir_vec2 coir_list_scrolled(const coir_draw_list *list, coir_vec2 position, uint32_t style)
{
    coir_vec2 offset = list->scroll_offsets[style >> COIR_STYLE_SCROLL_SHIFT];
    return (coir_vec2){position.x + offset.x, position.y + offset.y};
}

/* A blank quad is padding, and draws nothing. */
static inline bool coir_quad_is_blank(const coir_quad *quad)
{
    return quad->across.x == 0 && quad->across.y == 0 && quad->down.x == 0 && quad->down.y == 0;
}

/* Room for `count` quads, all of which must be written. Null if there is no memory. */
coir_quad *coir_list_add_quads(coir_draw_list *list, coir_texture *texture, uint32_t count);

/* The same for one. */
static inline coir_quad *coir_list_add_quad(coir_draw_list *list, coir_texture *texture)
{
    bool ready = texture->stamp == list->stamp && list->quad_count < list->quad_capacity;
    return ready ? &list->quads[list->quad_count++] : coir_list_add_quads(list, texture, 1);
}

/* Room for triangles, all of which must be written before anything else is added. */
typedef struct coir_list_triangles {
    coir_list_vertex *vertices;
    uint32_t *indices;
    uint32_t base; /* the index of vertices[0] */
    uint32_t style;
} coir_list_triangles;

/* Indices may also name vertices that were added earlier with the same texture and render state, if nothing else has been
 * added since. False if there is no memory. */
bool coir_list_add_triangles(coir_draw_list *list, coir_texture *texture, uint32_t vertex_count, uint32_t index_count,
                             coir_list_triangles *added);

/* What is added next is another node's. */
static inline void coir_list_begin_node(coir_draw_list *list, uint32_t scroll)
{
    list->node_style = scroll << COIR_STYLE_SCROLL_SHIFT;
    list->placeholder_end = 0;
}

/* Keeps the last list's quads from `from` to `to` with their triangles, where they are and as they were batched. The list
 * has not reached past `from`, and those before it become blank. It refuses if they are too many, or if new triangles have
 * overwritten those to keep. */
bool coir_list_resume(coir_draw_list *list, uint32_t from, uint32_t to);

/* Adds blank quads, as room for later lists. */
void coir_list_pad(coir_draw_list *list, uint32_t count);

/* For a blank quad that has just been written, after any other that is blank. False if there is no memory. */
bool coir_list_count_blank(coir_draw_list *list, uint32_t quad);

/* About how much has been added so far, in quads. */
static inline uint32_t coir_list_size(const coir_draw_list *list)
{
    return list->quad_count + list->index_count / 6;
}
