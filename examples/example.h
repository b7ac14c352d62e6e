/* What the examples share, so that each can keep to its subject: colours, and a line of help. */
#pragma once

#include <coir/coir.h>

#define NIGHT ((coir_color){24, 27, 43, 255})
#define SLATE ((coir_color){52, 58, 84, 255})
#define CORAL ((coir_color){255, 107, 107, 255})
#define AMBER ((coir_color){255, 196, 77, 255})
#define MINT ((coir_color){105, 219, 124, 255})
#define SKY ((coir_color){77, 171, 247, 255})
#define WHITE ((coir_color){255, 255, 255, 255})

static inline coir_node place(coir_node node, float x, float y)
{
    coir_node_set_position(node, (coir_vec2){x, y});
    return node;
}

static inline coir_node add_disc(coir_node parent, float radius, coir_color color)
{
    coir_node disc = coir_shape_create(parent);
    coir_shape_add_circle(disc, (coir_circle){{0, 0}, radius}, &(coir_shape_style){.fill = color});
    return disc;
}

static inline coir_node add_text(coir_node parent, const char *text, float size)
{
    return coir_label_create(parent, text, &(coir_text_style){.size = size, .align = COIR_ALIGN_CENTER});
}

/* Along the bottom of a view of 960 x 540, in front of the rest. */
static inline void add_help(coir_node scene, const char *text)
{
    coir_node help =
        place(coir_label_create(scene, text, &(coir_text_style){.size = 17, .outline_width = 2, .outline_color = NIGHT}),
              480, 24);
    coir_node_set_z(help, 100);
}
