/* Faces: one font's characters, metrics and glyph images, from outlines or from a BMFont's pages. */
#pragma once

#include "codec/bitmap.h"
#include "io/files.h"
#include "modules/text/bmfont.h"

/* The build makes these from DejaVu Sans. */
extern const unsigned char coir_default_font[];
extern const size_t coir_default_font_size;

/* Of the first face in a file. Names are cut to fit, and are empty where the font gives none. */
typedef struct coir_face_info {
    const char *format; /* "truetype", or "opentype" for CFF outlines */
    char family[128], style[128];
    int faces, glyphs, units_per_em;
    float weight;      /* that a variable font is drawn at; zero if it has no such axis */
    const char *color; /* the table that has its colour glyphs, or null */
} coir_face_info;

/* Whether the first bytes are those of TrueType, OpenType or a collection of them. */
bool coir_face_recognise(const uint8_t *bytes, size_t size);

/* `name` only begins the message of a failure: COIR_ERROR_FORMAT, _UNSUPPORTED or _MEMORY. */
bool coir_face_describe(const char *name, const uint8_t *bytes, size_t size, coir_face_info *info);

/* Part of a font's file. */
typedef struct coir_font_table {
    const uint8_t *bytes;
    uint32_t size;
} coir_font_table;

/* What fails to open must still be closed. */
typedef struct coir_face {
    uint64_t id;               /* its owner's name for it, which laid-out glyphs carry */
    float size;                /* in points, for a style that gives none */
    float ascent, line_height; /* in ems; the first runs from the top of a line to its baseline */
    bool has_ascii[128];

    /* With outlines. Each face has a FreeType of its own, so that threads share nothing. */
    struct FT_LibraryRec_ *library;
    struct FT_FaceRec_ *outlines;
    struct hb_font_t *shaper;
    float ems_per_unit;
    float weight; /* as in coir_face_info */

    /* For glyphs with colours of their own. Each is empty if the font lacks it. */
    coir_font_table colr, cpal, cblc, cbdt, sbix;
    bool has_color;

    /* Or else with pages. */
    coir_bmfont bitmap;
    coir_bitmap *pages;
} coir_face;

/* `bytes` must outlast the face. A `weight` of zero is the regular one. */
bool coir_face_open(coir_face *face, const char *name, const uint8_t *bytes, size_t size, int index, int weight);

/* Opens the BMFont in `asset`, which was found as `name`, and reads the pages beside it. */
bool coir_face_open_bitmap(coir_face *face, const coir_files *files, const char *name, const coir_asset *asset);

/* Opens the image in `asset` as a font of equal cells. `argument` is from coir_font_load_strip. */
bool coir_face_open_strip(coir_face *face, const coir_asset *asset, const char *argument);

/* Finishes a face whose `bitmap` is complete. `scale` is its pixels for each point. */
void coir_face_measure_bitmap(coir_face *face, float scale);

void coir_face_close(coir_face *face);

/* For coir_face_has. */
bool coir_face_look_up(const coir_face *face, uint32_t code);

static inline bool coir_face_has(const coir_face *face, uint32_t code)
{
    return code < 128 ? face->has_ascii[code] : coir_face_look_up(face, code);
}

/* A bitmap face's glyphs are numbered by their characters, and this is its own replacement mark. */
#define COIR_INVALID_GLYPH UINT32_C(0xFFFFFFFF)

static inline const coir_bmfont_glyph *coir_face_bitmap_glyph(const coir_face *face, uint32_t glyph)
{
    return glyph == COIR_INVALID_GLYPH ? face->bitmap.invalid : coir_bmfont_find(&face->bitmap, glyph);
}

/* The box around what a glyph draws, in ems from the pen, with y down. It is empty for a blank glyph. */
coir_rect coir_face_glyph_bounds(const coir_face *face, uint32_t glyph);

/* What a pixel of a page means for this glyph. */
coir_color coir_face_bitmap_color(const coir_face *face, const coir_bmfont_glyph *glyph, coir_color pixel);

/* ---- Images of glyphs ---- */

enum {
    COIR_GLYPH_MAX_SIDE = 1024, /* an image that would be larger is made coarser */
    COIR_GLYPH_BORDER = 2,      /* clear pixels on each side of one */
};

/* What is done to a glyph's shape. */
enum {
    COIR_LOOK_BOLD = 1 << 0,
    COIR_LOOK_ITALIC = 1 << 1,
    COIR_LOOK_UNDERLINE = 1 << 2, /* it is only a line, and its number is its length */
    COIR_UNDERLINE_STEPS = 64,    /* of that length, in an em */
};

/* How much thicker and wider COIR_LOOK_BOLD makes a glyph, in the font's units or a page's pixels. */
static inline int32_t coir_face_bold_units(const coir_face *face)
{
    int32_t units = (int32_t)(0.045F / face->ems_per_unit + 0.5F);
    return units > 1 ? units : 1;
}

/* Whether the glyph has colours of its own, which the text's colour must leave alone. */
bool coir_face_glyph_has_color(const coir_face *face, uint32_t glyph);

typedef struct coir_glyph_desc {
    uint32_t glyph;
    coir_vec2 size;  /* of the em, in pixels; a bitmap face keeps to its own */
    float shift;     /* to the right, by part of a pixel */
    float outline;   /* to grow the shape by, in ems */
    bool silhouette; /* white, even if the glyph has colours; always so with an outline */
    bool aliased;    /* each pixel of a curve or an outline is either clear or opaque */
    unsigned look;
} coir_glyph_desc;

/* Its memory is kept from one glyph to the next. */
typedef struct coir_glyph_image {
    coir_bitmap bitmap;
    coir_vec2 corner;  /* its top left, in its pixels from the pen, with y down */
    coir_vec2 density; /* its pixels for each em */
    bool blank;        /* also if the glyph is damaged */

    uint8_t *coverage; /* room for the shape, and after that for the grown shape */
    uint32_t pixel_capacity, coverage_capacity;
} coir_glyph_image;

/* Fails only for want of memory. */
bool coir_face_rasterise(const coir_face *face, const coir_glyph_desc *desc, coir_glyph_image *image);

void coir_glyph_image_free(coir_glyph_image *image);
