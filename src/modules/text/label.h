/* A label: its text, its layout, and its glyphs as they were last drawn. */
#pragma once

#include "modules/text/fonts.h"
#include "scene/stage.h"

enum {
    COIR_LABEL_SHADOW,
    COIR_LABEL_OUTLINE,
    COIR_LABEL_FILL,
    COIR_LABEL_LAYERS, /* each goes under all the glyphs of the next */
};

/* One glyph of one layer. */
typedef struct coir_label_piece {
    coir_rect place; /* in pixels from the text's top left, along the label's own axes */
    coir_vec2 uv_from, uv_to;
    uint32_t page;
} coir_label_piece;

/* What the pieces were made for, with no padding, so that two can be compared as bytes. */
typedef struct coir_label_view {
    uint64_t epoch;          /* the atlas's */
    coir_vec2 density;       /* pixels for each point */
    uint32_t line, line_end; /* those in sight */
    uint32_t scaling;        /* its size on the screen keeps changing */
    uint32_t aligned;        /* its axes are the screen's, and it is not scaling */
} coir_label_view;

typedef struct coir_label {
    char *text;
    uint32_t text_capacity;
    uint64_t hash; /* of the text and the style; 0 until it is next needed */
    coir_text_style style;
    coir_text_layout layout;
    uint32_t revision; /* the fonts', when that was made */

    /* The rest belongs to drawing, and nothing that is simulated reads it. */
    coir_label_view view; /* all zero when the pieces must be made again */
    coir_label_piece *pieces;
    uint32_t piece_capacity, layer_ends[COIR_LABEL_LAYERS];

    coir_vec2 last_em; /* in pixels */
    int64_t resized;   /* the frame in which that last changed */
    uint32_t resizes;  /* small ones, in quick succession */
} coir_label;

extern const coir_node_type coir_label_type;

static inline coir_label *coir_label_of(const coir_stage *stage, uint32_t index)
{
    return (coir_label *)coir_stage_state(stage, index);
}

coir_draw_node_fn coir_draw_label;
bool coir_label_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds);

/* Lays out again each label that is older than a change to the fonts. Fails only for want of memory, and
 * another call then does the rest. */
bool coir_labels_follow_fonts(coir_stage *stage);

/* The top left of the text, in the node's space. */
static inline coir_vec2 coir_label_corner(const coir_label *label, const coir_node_props *props)
{
    return (coir_vec2){-props->anchor.x * label->layout.size.x, (1 - props->anchor.y) * label->layout.size.y};
}
