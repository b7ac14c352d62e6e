/* From a sprite's props to its quad, four floats at a time. Every render walk of sprites goes through here,
 * so a quad has the same bits whichever of them drew it. */
#pragma once

#include "base/float4.h"
#include "render/sub_images.h"
#include "scene/draw_node.h"

/* A coir_transform in registers. For a quad, the matrix is its two edges and the origin its corner. */
typedef struct coir_transform4 {
    coir_float4 matrix;
    coir_float4 origin; /* only the first two lanes count */
} coir_transform4;

static inline coir_transform4 coir_transform4_load(const coir_transform *t)
{
    return (coir_transform4){coir_float4_load(&t->x), coir_float4_twice(&t->origin)};
}

static inline coir_transform coir_transform4_store(coir_transform4 t)
{
    coir_transform narrow;
    coir_float4_store(&narrow.x, t.matrix);
    coir_float4_store_first(&narrow.origin, t.origin);
    return narrow;
}

/* As coir_transform_combine. */
static inline coir_transform4 coir_transform4_combine(coir_transform4 outer, coir_transform4 inner)
{
    coir_float4 by_x =
        coir_float4_multiply(coir_float4_pick(outer.matrix, 0, 1, 0, 1), coir_float4_pick(inner.matrix, 0, 0, 2, 2));
    coir_float4 by_y =
        coir_float4_multiply(coir_float4_pick(outer.matrix, 2, 3, 2, 3), coir_float4_pick(inner.matrix, 1, 1, 3, 3));
    coir_float4 offset = coir_float4_fold(coir_float4_multiply(outer.matrix, coir_float4_pick(inner.origin, 0, 0, 1, 1)));
    return (coir_transform4){coir_float4_add(by_x, by_y), coir_float4_add(offset, outer.origin)};
}

/* As coir_round. */
static inline coir_float4 coir_float4_round(coir_float4 a)
{
    return coir_float4_floor(coir_float4_add(a, coir_float4_make(0.5F, 0.5F, 0.5F, 0.5F)));
}

/* Where the matrix takes the vector in the first two lanes, twice. */
static inline coir_float4 coir_float4_apply(coir_float4 matrix, coir_float4 vector)
{
    return coir_float4_fold(coir_float4_multiply(matrix, coir_float4_pick(vector, 0, 0, 1, 1)));
}

/* From a node's origin to its top left corner, in pixels. */
static inline coir_float4 coir_corner_offset(coir_float4 matrix, const coir_node_props *props)
{
    coir_float4 size = coir_float4_twice(&props->size);
    return coir_float4_apply(matrix, coir_float4_subtract(coir_float4_multiply(size, coir_float4_make(0, 1, 0, 1)),
                                                          coir_float4_multiply(coir_float4_twice(&props->anchor), size)));
}

/* A child's space. If it snaps, it is a whole number of pixels from its parent's. */
static inline coir_transform4 coir_place_child(coir_transform4 above, const coir_node_props *props, bool snap)
{
    coir_transform4 local = coir_transform4_load(&props->local), space = coir_transform4_combine(above, local);
    if (snap) {
        space.origin = coir_float4_add(coir_float4_round(coir_float4_apply(above.matrix, local.origin)), above.origin);
    }
    return space;
}

/* Moves a node's space so that its top left corner is a whole number of pixels from its origin. */
static inline coir_transform4 coir_snap_corner(coir_transform4 space, const coir_node_props *props)
{
    coir_float4 offset = coir_corner_offset(space.matrix, props);
    space.origin = coir_float4_add(space.origin, coir_float4_subtract(coir_float4_round(offset), offset));
    return space;
}

/* The last two in one, which rounds both offsets together. */
static inline coir_transform4 coir_place_snapped_leaf(coir_transform4 above, const coir_node_props *props)
{
    coir_transform4 local = coir_transform4_load(&props->local), space = coir_transform4_combine(above, local);
    coir_float4 corner = coir_corner_offset(space.matrix, props);
    coir_float4 whole = coir_float4_round(coir_float4_join(coir_float4_apply(above.matrix, local.origin), corner));
    space.origin = coir_float4_add(coir_float4_add(whole, above.origin),
                                   coir_float4_subtract(coir_float4_pick(whole, 2, 3, 2, 3), corner));
    return space;
}

/* The quad on which a node shows a sprite frame, where `space` is the node's own. */
static inline coir_transform4 coir_place_sprite_frame(coir_transform4 space, const coir_node_props *props,
                                                      const coir_sprite_frame *sprite_frame)
{
    /* For each pair of flips: which way the image's axes run in the node's rectangle, and from where. */
    static const coir_vec2 ways[][2] = {{{1, -1}, {0, 1}}, {{-1, -1}, {1, 1}}, {{1, 1}, {0, 0}}, {{-1, 1}, {1, 0}}};
    const coir_vec2 *way = ways[(props->flags & (COIR_NODE_FLIP_X | COIR_NODE_FLIP_Y)) / COIR_NODE_FLIP_X];

    coir_float4 size = coir_float4_twice(&props->size);
    coir_float4 stretch = coir_float4_multiply(coir_float4_twice(&way[0]), size);
    coir_float4 start = coir_float4_subtract(coir_float4_twice(&way[1]), coir_float4_twice(&props->anchor));
    coir_transform4 place = coir_transform4_load(&sprite_frame->place);
    place.matrix = coir_float4_multiply(place.matrix, stretch);
    place.origin = coir_float4_add(coir_float4_multiply(place.origin, stretch), coir_float4_multiply(start, size));
    return coir_transform4_combine(space, place);
}

/* As coir_in_view. `clip` is from coir_float4_of_box. */
static inline bool coir_transform4_in_view(coir_transform4 quad, coir_float4 clip)
{
    coir_float4 apart = coir_float4_subtract(coir_float4_fold(quad.matrix), clip);
    apart = coir_float4_add(apart, coir_float4_add(quad.origin, quad.origin));
    coir_float4 reach = coir_float4_add(coir_float4_fold(coir_float4_abs(quad.matrix)), coir_float4_pick(clip, 2, 3, 2, 3));
    return coir_float4_first_is_less(coir_float4_abs(apart), reach);
}

/* Twice its middle, and its size. */
static inline coir_float4 coir_float4_of_box(coir_box box)
{
    return coir_float4_make((float)(box.left + box.right), (float)(box.top + box.bottom), (float)(box.right - box.left),
                            (float)(box.bottom - box.top));
}

/* Fields are written straight into the list: copying a quad that was just put together stalls the processor. */
static inline void coir_write_quad(coir_quad *quad, coir_transform4 place, const coir_sprite_frame *sprite_frame,
                                   const coir_node_props *props, float opacity, uint32_t style)
{
    coir_float4_store_first(&quad->corner, place.origin);
    coir_float4_store(&quad->across, place.matrix);
    coir_float4_store(&quad->uv_from, coir_float4_load(&sprite_frame->uv_from));
    quad->color = props->color;
    quad->color.a = coir_fade(props->color.a, opacity);
    quad->style = coir_style(style, (coir_blend)props->blend);
}

/* Narrows a quad of a whole, plain image to a sprite's `source`. */
static inline void coir_crop_quad(coir_quad *quad, const coir_image_record *image, coir_rect source)
{
    coir_rect window = coir_sub_images_window(image, source);
    coir_vec2 from = image->sprite_frame.uv_from,
              span = {image->sprite_frame.uv_to.x - from.x, image->sprite_frame.uv_to.y - from.y};
    quad->uv_from = (coir_vec2){from.x + span.x * window.x, from.y + span.y * window.y};
    quad->uv_to = (coir_vec2){from.x + span.x * (window.x + window.width), from.y + span.y * (window.y + window.height)};
}

/* The flags that keep a sprite from being one quad drawn with the render state of its siblings. */
enum {
    COIR_NODE_SPECIAL =
        COIR_NODE_CLIPS | COIR_NODE_SHADED | COIR_NODE_IRREGULAR | COIR_NODE_HAS_APPEARANCE | COIR_NODE_MAY_MASK
};

/* A node's child list, flags, kind and blend, which lie together, as one number. */
static inline uint64_t coir_props_traits(const coir_node_props *props)
{
    uint64_t traits = 0;
    _Static_assert(offsetof(coir_node_props, child_list) + sizeof traits == sizeof *props, "they are the last fields");
    memcpy(&traits, (const char *)props + offsetof(coir_node_props, child_list), sizeof traits);
    return traits;
}

static inline bool coir_props_plain(const coir_node_props *props)
{
    return props->kind == COIR_NODE_SPRITE && !props->child_list && !(props->flags & COIR_NODE_SPECIAL);
}
