/* Adds a node's triangles to the draw list, from any draw function.
 *
 * Triangles are cut here, and not with a scissor, so a clip turns with its node and ends no batch. They are also cut to
 * the part of their image that is on the sheet, since other sprite frames lie where a packer has trimmed this one. */
#pragma once

#include "modules/drawable/cut.h"
#include "modules/drawable/extent.h"
#include "scene/render_walk.h"

/* What all the triangles of one writer share. */
typedef struct coir_material {
    coir_image image; /* null for plain colour */
    coir_blend blend; /* COIR_BLEND_NORMAL means the node's */
    bool premultiplied;
} coir_material;

typedef struct coir_alpha_probe coir_alpha_probe;

typedef struct coir_triangle_writer {
    coir_draw_list *list;
    coir_alpha_probe *probe; /* if not null, it takes the triangles in place of the list; see probe.h */
    const coir_image_record *image;
    coir_texture *texture;
    coir_sprite_frame sprite_frame;
    uint32_t style; /* the bits that the material adds */
    coir_transform to_pixels;
    coir_transform to_sheet; /* from the image's texture coordinates */
    coir_color tint;         /* with its alpha in the same form as the vertices' */
    coir_cut_region region;
} coir_triangle_writer;

/* Takes a draw function's arguments, and sets the list's render state. The texture coordinates of all the vertices will be
 * within `uvs`. False if nothing can be drawn. */
bool coir_triangle_writer_open(coir_triangle_writer *writer, coir_render_walk *walk, uint32_t index,
                               const coir_transform *space, const coir_walk_level *level, float opacity,
                               coir_material material, coir_extent uvs);

/* Cuts off what is outside `clip`, of triangles that lie within `positions`. Call it at most once. */
void coir_triangle_writer_clip(coir_triangle_writer *writer, coir_extent clip, coir_extent positions);

void coir_triangle_writer_add(const coir_triangle_writer *writer, const coir_vertex *vertices, uint32_t vertex_count,
                              const uint16_t *indices, uint32_t index_count);
