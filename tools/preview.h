/* What `coir view` shows. Each kind of asset has a file, show_KIND.c, that makes nodes of it. */
#pragma once

#include <coir/coir.h>

typedef struct coir_preview {
    coir_director *director;
    const char *path;  /* absolute, so that no search path applies */
    coir_node root;    /* is panned and zoomed */
    coir_vec2 pointer; /* in the root's space */

    /* For a show to fill in. */
    coir_rect bounds;      /* of what there is to see */
    coir_color background; /* clear for the usual one */
    char caption[160];
} coir_preview;

typedef struct coir_show {
    /* Loads the file, and fills the empty root. It runs again when the file is edited, and to restart. */
    bool (*build)(coir_preview *preview);

    /* These may be null. The first runs in every frame, and the second while the right button is down. */
    void (*update)(coir_preview *preview);
    void (*point)(coir_preview *preview);
    const char *point_help;

    bool sized;     /* it has a size of its own, and is first seen with nothing over it */
    bool pixelated; /* it is magnified with no smoothing */
} coir_show;

extern const coir_show coir_show_atlas, coir_show_font, coir_show_image, coir_show_map, coir_show_particles,
    coir_show_sound;

#define COIR_PREVIEW_TEXT_COLOR ((coir_color){140, 152, 170, 255})

/* `anchor` of the node goes to (x, y). Returns the node, or null if it was null. */
static inline coir_node coir_preview_place(coir_node node, coir_vec2 anchor, float x, float y)
{
    bool placed = node.id && coir_node_set_anchor(node, anchor) && coir_node_set_position(node, (coir_vec2){x, y});
    return placed ? node : (coir_node){0};
}
