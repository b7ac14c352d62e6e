/* From a sprite's body to its quad, four floats at a time. Every painter of sprites goes through here,
 * so a picture has the same bits whichever of them drew it. */
#pragma once

#include "base/four.h"
#include "render/parts.h"
#include "scene/ink.h"

/* A coir_transform in registers. For a quad, the matrix is its two edges and the origin its corner. */
typedef struct coir_wide {
    coir_four matrix;
    coir_four origin; /* only the first two lanes count */
} coir_wide;

static inline coir_wide coir_widen(const coir_transform *t)
{
    return (coir_wide){coir_four_load(&t->x), coir_four_twice(&t->origin)};
}

static inline coir_transform coir_narrow(coir_wide t)
{
    coir_transform narrow;
    coir_four_store(&narrow.x, t.matrix);
    coir_four_store_first(&narrow.origin, t.origin);
    return narrow;
}

/* As coir_transform_combine. */
static inline coir_wide coir_wide_combine(coir_wide outer, coir_wide inner)
{
    coir_four by_x = coir_four_multiply(coir_four_pick(outer.matrix, 0, 1, 0, 1), coir_four_pick(inner.matrix, 0, 0, 2, 2));
    coir_four by_y = coir_four_multiply(coir_four_pick(outer.matrix, 2, 3, 2, 3), coir_four_pick(inner.matrix, 1, 1, 3, 3));
    coir_four offset = coir_four_fold(coir_four_multiply(outer.matrix, coir_four_pick(inner.origin, 0, 0, 1, 1)));
    return (coir_wide){coir_four_add(by_x, by_y), coir_four_add(offset, outer.origin)};
}

/* The quad on which the body shows a patch, where `space` is the body's own. */
static inline coir_wide coir_place_patch(coir_wide space, const coir_body *body, const coir_patch *patch)
{
    /* For each pair of flips: which way the picture's axes run in the node's rectangle, and from where. */
    static const coir_vec2 ways[][2] = {{{1, -1}, {0, 1}}, {{-1, -1}, {1, 1}}, {{1, 1}, {0, 0}}, {{-1, 1}, {1, 0}}};
    const coir_vec2 *way = ways[(body->flags & (COIR_NODE_FLIP_X | COIR_NODE_FLIP_Y)) / COIR_NODE_FLIP_X];

    coir_four size = coir_four_twice(&body->size);
    coir_four stretch = coir_four_multiply(coir_four_twice(&way[0]), size);
    coir_four start = coir_four_subtract(coir_four_twice(&way[1]), coir_four_twice(&body->anchor));
    coir_wide place = coir_widen(&patch->place);
    place.matrix = coir_four_multiply(place.matrix, stretch);
    place.origin = coir_four_add(coir_four_multiply(place.origin, stretch), coir_four_multiply(start, size));
    return coir_wide_combine(space, place);
}

/* As coir_in_sight. `clip` is from coir_four_of_box. */
static inline bool coir_wide_in_sight(coir_wide quad, coir_four clip)
{
    coir_four apart = coir_four_subtract(coir_four_fold(quad.matrix), clip);
    apart = coir_four_add(apart, coir_four_add(quad.origin, quad.origin));
    coir_four reach = coir_four_add(coir_four_fold(coir_four_abs(quad.matrix)), coir_four_pick(clip, 2, 3, 2, 3));
    return coir_four_first_is_less(coir_four_abs(apart), reach);
}

/* Twice its middle, and its size. */
static inline coir_four coir_four_of_box(coir_box box)
{
    return coir_four_make((float)(box.left + box.right), (float)(box.top + box.bottom), (float)(box.right - box.left),
                          (float)(box.bottom - box.top));
}

/* Fields are written straight into the list: copying a quad that was just put together stalls the processor. */
static inline void coir_write_quad(coir_quad *quad, coir_wide place, const coir_patch *patch, const coir_body *body,
                                   float opacity, uint32_t slot)
{
    coir_four_store_first(&quad->corner, place.origin);
    coir_four_store(&quad->across, place.matrix);
    coir_four_store(&quad->uv_from, coir_four_load(&patch->uv_from));
    quad->color = body->color;
    quad->color.a = coir_fade(body->color.a, opacity);
    quad->slot = slot;
}

/* Narrows a quad of a whole, plain image to a sprite's `source`. */
static inline void coir_crop_quad(coir_quad *quad, const coir_image_record *image, coir_rect source)
{
    coir_rect window = coir_parts_window(image, source);
    coir_vec2 from = image->patch.uv_from, span = {image->patch.uv_to.x - from.x, image->patch.uv_to.y - from.y};
    quad->uv_from = (coir_vec2){from.x + span.x * window.x, from.y + span.y * window.y};
    quad->uv_to = (coir_vec2){from.x + span.x * (window.x + window.width), from.y + span.y * (window.y + window.height)};
}

/* The flags that keep a sprite from being one quad drawn with the pen of its siblings. */
enum {
    COIR_NODE_SPECIAL = COIR_NODE_CLIPS | COIR_NODE_SHADED | COIR_NODE_IRREGULAR
};

/* A gap among the children names node 0, whose opacity is zero. */
static inline bool coir_body_unseen(const coir_body *body)
{
    return (body->flags & COIR_NODE_HIDDEN) || body->opacity == 0;
}

/* A body's family, flags, kind and blend, which lie together, as one number. */
static inline uint64_t coir_body_traits(const coir_body *body)
{
    uint64_t traits = 0;
    _Static_assert(offsetof(coir_body, family) + sizeof traits == sizeof *body, "they end the body");
    memcpy(&traits, (const char *)body + offsetof(coir_body, family), sizeof traits);
    return traits;
}

static inline bool coir_body_plain(const coir_body *body)
{
    return body->kind == COIR_NODE_SPRITE && !body->family && !(body->flags & COIR_NODE_SPECIAL);
}
