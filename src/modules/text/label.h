/* A label: its text, its layout, and its cached quads. */
#pragma once

#include "modules/text/fonts.h"
#include "scene/stage.h"

#include <coir/rich_text.h>

/* The layers of a label. Each goes under all the glyphs of the next. */
enum {
    COIR_LABEL_SHADOW,
    COIR_LABEL_OUTLINE,
    COIR_LABEL_FILL,
    COIR_LABEL_LAYERS,
};

/* One glyph of one layer, or one tile of a flattened label. */
typedef struct coir_label_quad {
    coir_rect place; /* in pixels from the text's top left, along the label's own axes */
    coir_vec2 uv_from, uv_to;
    uint32_t page;
} coir_label_quad;

/* What the cached quads were made for. It has no padding, so that two can be compared as bytes. */
typedef struct coir_label_view {
    uint64_t epoch;     /* the atlas's */
    coir_vec2 density;  /* pixels for each point */
    coir_box range;     /* the tiles in view if it is `flattened`; or else `top` and `bottom` are the lines in view */
    uint16_t scaling;   /* its size on the screen keeps changing */
    uint16_t aligned;   /* its axes are the screen's, and it is not scaling */
    uint16_t flattened; /* see label_flatten.c */
    uint16_t pixel_art; /* it is made in large pixels with no antialiasing, and then scaled */
} coir_label_view;

typedef enum coir_label_overlap {
    COIR_OVERLAP_UNKNOWN,
    COIR_OVERLAP_NONE,
    COIR_OVERLAP_SOME,
} coir_label_overlap;

typedef enum coir_label_motion {
    COIR_LABEL_STILL,
    COIR_LABEL_MOVES_WITH_PARENT,
    COIR_LABEL_MOVES_ON_PARENT,
} coir_label_motion;

/* See label_watch.h. */
typedef enum coir_label_slot {
    COIR_LABEL_GLYPH_WATCH,
    COIR_LABEL_LINK_WATCH,
    COIR_LABEL_WATCHES,
} coir_label_slot;

typedef struct coir_label {
    char *text;
    uint32_t text_capacity;
    uint64_t hash; /* of the text and the style; 0 until it is next needed */
    coir_text_style style;
    coir_text_layout layout;
    uint32_t revision;      /* the fonts', when that was made */
    uint64_t layout_serial; /* changes with each layout */

    coir_spans spans;
    uint32_t hidden;            /* how many characters at the end have not been revealed */
    uint32_t reveal_serial;     /* changes with each new text and each reveal that begins, which ends any older reveal */
    bool reveal_waits, skipped; /* a reveal has been added and has not begun; all has been shown since */
    coir_glyph_effect *effects; /* of the first characters */
    uint32_t effect_count, effect_capacity;
    float effect_reach; /* the largest offset among them */
    struct coir_label_watch *watches[COIR_LABEL_WATCHES];

    /* The rest belongs to drawing, and nothing that is simulated reads it. */
    coir_label_view view; /* all zero when the quads must be made again */
    coir_label_quad *quads;
    coir_color *colors; /* of each quad, if the label is varied */
    uint32_t color_capacity;
    uint32_t quad_capacity, layer_ends[COIR_LABEL_LAYERS];
    coir_label_overlap overlap; /* of its glyphs with each other, with their outlines */
    uint64_t layout_hash;       /* for finding its tiles; 0 until it is next needed */

    coir_label_motion motion;
    uint32_t tracker; /* its index in label_motion.c */

    coir_vec2 last_em; /* in pixels */
    int64_t resized;   /* the frame in which that last changed */
    uint32_t resizes;  /* small ones, in quick succession */
} coir_label;

extern const coir_node_type coir_label_type;

static inline coir_label *coir_label_of(const coir_stage *stage, uint32_t index)
{
    return (coir_label *)coir_stage_state(stage, index);
}

static inline uint32_t coir_label_character_count(const coir_label *label)
{
    return label->layout.stop_count - 1;
}

/* Whether its glyphs may differ in size or colour, or be moved or hidden. Other labels are drawn by quicker loops. */
static inline bool coir_label_is_varied(const coir_label *label)
{
    return (label->spans.count | label->hidden | label->effect_count) != 0 || label->layout.has_color;
}

/* Lays out a new text, all revealed and with no effects. The caller then gives the label a copy of `spans`. */
bool coir_label_replace_text(coir_found label, const char *text, const coir_spans *spans);

/* Lays out the same text again, if the fonts have changed. */
bool coir_label_refresh(coir_found label);

/* After a change to what is revealed, or to the effects. */
void coir_label_redraw(coir_found label);

coir_draw_node_fn coir_draw_label;
bool coir_label_bounds(const coir_stage *stage, uint32_t index, coir_rect *bounds);

/* Motion tracking. The first makes room, so that the second cannot fail. */
bool coir_label_motion_reserve(coir_stage *stage);
void coir_label_motion_add(coir_stage *stage, uint32_t index);
void coir_label_motion_remove(coir_stage *stage, const coir_label *label);
void coir_label_motion_update(coir_stage *stage);

/* Lays out again each label that is older than a change to the fonts. Fails only for want of memory, and
 * another call then does the rest. */
bool coir_labels_update_layouts(coir_stage *stage);

/* The top left of the text, in the node's space. */
static inline coir_vec2 coir_label_corner(const coir_label *label, const coir_node_props *props)
{
    return (coir_vec2){-props->anchor.x * label->layout.size.x, (1 - props->anchor.y) * label->layout.size.y};
}

/* How far glyphs may reach past the measured box, in points: accents, swashes, the outline and the shadow. */
static inline float coir_label_overhang(const coir_label *label)
{
    const coir_text_style *style = &label->style;
    return 2 * label->layout.tallest + label->effect_reach + style->outline_width + fabsf(style->shadow_offset.x) +
           fabsf(style->shadow_offset.y);
}
