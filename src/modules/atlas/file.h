/* Atlas files: Cocos plists of frames or of animations, and the JSON of TexturePacker and Aseprite.
 *
 * Lengths are pixels, measured from the top left. A string is a place in `strings`, where zero is the
 * empty one, so that the arrays can grow while a file is read. */
#pragma once

#include <coir/math.h>

#include <stddef.h>

enum {
    COIR_ATLAS_MAX_LENGTH = 65536, /* of any size or offset, in pixels */
    COIR_ATLAS_MAX_FRAMES = 1 << 18,
    COIR_ATLAS_MAX_ANIMATIONS = 1 << 16,
    COIR_ATLAS_MAX_KEYFRAMES = 1 << 20, /* in all its animations */
    COIR_ATLAS_MAX_CORNERS = 3 << 20,   /* in all its polygons */
    COIR_ATLAS_MAX_SOURCES = 256,
    COIR_ATLAS_MAX_EVENT = 255, /* bytes */
};

typedef enum coir_atlas_form {
    COIR_ATLAS_PLIST,
    COIR_ATLAS_JSON_HASH,
    COIR_ATLAS_JSON_ARRAY,
    COIR_ATLAS_ANIMATIONS, /* a plist whose animations name the frames of other atlases */
} coir_atlas_form;

typedef struct coir_atlas_corner {
    coir_vec2 in_frame, on_sheet;
} coir_atlas_corner;

typedef struct coir_atlas_frame {
    uint32_t name;
    coir_vec2 size;     /* before it was trimmed; at least 1 x 1 */
    coir_rect kept;     /* what was left of that */
    coir_vec2 on_sheet; /* the top left of where that lies */
    bool rotated;       /* there it is turned a quarter clockwise */
    coir_vec2 pivot;    /* as an anchor, so with y up */
    uint32_t first_corner, corner_count;
} coir_atlas_frame;

/* One frame of an animation. */
typedef struct coir_atlas_keyframe {
    uint32_t frame; /* an index, or in COIR_ATLAS_ANIMATIONS a name */
    uint32_t event;
    double seconds;
} coir_atlas_keyframe;

typedef struct coir_atlas_sequence {
    uint32_t name;
    uint32_t line;
    uint32_t first_keyframe, keyframe_count;
    uint64_t length; /* how many keyframes it plays, going round them as often as that takes */
    bool restores;   /* afterwards the sprite shows what it did before */
} coir_atlas_sequence;

typedef struct coir_atlas_entry {
    uint32_t name, index;
} coir_atlas_entry;

/* Sorted by name, once the file has been read. */
typedef struct coir_atlas_index {
    coir_atlas_entry *entries;
    uint32_t count, capacity;
} coir_atlas_index;

typedef struct coir_atlas_file {
    coir_atlas_form form;
    int version;          /* of a plist's format */
    uint32_t sheet;       /* its path, as written */
    uint32_t other_sheet; /* the second of a plist's two names for it, or empty */
    float sheet_width;    /* as declared, or zero */
    float scale;          /* its pixels for each one of the art, as declared, or zero */
    bool premultiplied;   /* the sheet is */

    coir_atlas_frame *frames;
    coir_atlas_corner *corners; /* three for each triangle */
    coir_atlas_sequence *sequences;
    coir_atlas_keyframe *keyframes;
    uint32_t *sources; /* the paths of the atlases that an animation plist lists */
    char *strings;
    uint32_t frame_count, corner_count, sequence_count, keyframe_count, source_count, string_size;
    uint32_t frame_capacity, corner_capacity, sequence_capacity, keyframe_capacity, source_capacity, string_capacity;

    coir_atlas_index frame_names; /* with the aliases */
    coir_atlas_index sequence_names;
} coir_atlas_file;

/* It allocates and reports nothing. */
bool coir_atlas_recognise(const uint8_t *bytes, size_t size);

/* `name` begins the message of a failure, which gives the line and leaves nothing to free. With .png for its
 * extension it is also the sheet's, if the file names none. */
bool coir_atlas_parse(coir_atlas_file *file, const char *name, const uint8_t *bytes, size_t size);
void coir_atlas_file_free(coir_atlas_file *file);

static inline const char *coir_atlas_text(const coir_atlas_file *file, uint32_t string)
{
    return file->strings + string;
}

/* Of equal names it finds the last, and a frame's own before an alias. False if there is none. */
bool coir_atlas_look_up(const coir_atlas_file *file, const coir_atlas_index *names, const char *name, uint32_t *index);
