/* A node's hash covers its position in its tree, but not its index, so the order of the arrays does not count.
 *
 * Recordings store the result, so no release may change it. docs/replay-format.md defines it by what the game has set,
 * and the recordings in tests/replay/kept test that this file follows it. */
#include "scene/hash.h"

#include "base/float4.h"
#include "base/hash.h"
#include "render/images.h"
#include "render/shaders.h"
#include "scene/appearance.h"
#include "scene/children.h"

/* The first 512 bits of the fraction of pi. */
static const uint32_t keys[4][4] = {
    {0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
    {0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89},
    {0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c},
    {0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917},
};

/* ---- Rows of four words. Each word has its key added, and the two of each pair are multiplied.
 * Adding zero makes a negative zero positive, since platforms differ on which of them fminf gives. ---- */

static inline uint64_t pair(const uint32_t *key, uint32_t first, uint32_t second)
{
    return (uint64_t)(first + key[0]) * (second + key[1]);
}

#if defined(__SSE2__) && defined(__GNUC__) && !defined(COIR_PLAIN_FLOAT4)

#include <emmintrin.h>

static inline __m128i row(const uint32_t *key, coir_float4 values)
{
    __m128i words = _mm_add_epi32(_mm_castps_si128(values + 0.0F), _mm_loadu_si128((const void *)key));
    return _mm_mul_epu32(words, _mm_shuffle_epi32(words, _MM_SHUFFLE(3, 3, 1, 1)));
}

static inline uint64_t three_rows(coir_float4 first, coir_float4 second, coir_float4 third)
{
    __m128i sums = _mm_add_epi64(_mm_add_epi64(row(keys[0], first), row(keys[1], second)), row(keys[2], third));
    return ((coir_float4_halves)_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums)))[0];
}

#else

static inline uint64_t row(const uint32_t *key, coir_float4 values)
{
    uint64_t sum = 0;
    for (int i = 0; i < 4; i += 2) {
        sum +=
            pair(&key[i], coir_float_bits(COIR_LANE(values, i) + 0.0F), coir_float_bits(COIR_LANE(values, i + 1) + 0.0F));
    }
    return sum;
}

static inline uint64_t three_rows(coir_float4 first, coir_float4 second, coir_float4 third)
{
    return row(keys[0], first) + row(keys[1], second) + row(keys[2], third);
}

#endif

/* ---- Nodes ---- */

/* The bits on the right are the format's, and stay when the flags move. */
static inline uint32_t flag_bits(unsigned flags, unsigned link_flags)
{
    return (flags & COIR_NODE_HIDDEN ? 1U : 0) | (flags & COIR_NODE_FLIP_X ? 2U : 0) | (flags & COIR_NODE_FLIP_Y ? 4U : 0) |
           (flags & COIR_NODE_CLIPS ? 8U : 0) | (link_flags & COIR_LINK_PAUSED ? 16U : 0) |
           (link_flags & COIR_LINK_RUNNING ? 32U : 0) | (link_flags & COIR_LINK_Y_SORTED ? 64U : 0);
}

/* The 16 words that every node has. */
static inline uint64_t hash_words(const coir_node_props *props, const coir_node_pose *pose, const coir_link *link,
                                  uint32_t depth)
{
    coir_float4 placement = coir_float4_make(props->local.origin.x, props->local.origin.y, pose->rotation, props->opacity);
    return three_rows(placement, coir_float4_load(&pose->scale),
                      coir_float4_pick(coir_float4_load(&props->size), 2, 3, 0, 1)) +
           pair(&keys[3][0], coir_color_bits(props->color), (uint32_t)link->z) +
           pair(&keys[3][2], flag_bits(props->flags, link->flags) | (uint32_t)props->blend << 8, depth);
}

static uint64_t hash_size(coir_vec2 size)
{
    return pair(&keys[2][2], coir_float_bits(size.x + 0.0F), coir_float_bits(size.y + 0.0F));
}

/* What to add to the hash of its words. A size that is measured is taken out again. */
static uint64_t hash_content(const coir_stage *stage, uint32_t index)
{
    const coir_node_props *props = &stage->props[index];
    const coir_node_type *type = coir_stage_type(stage, index);
    uint64_t content = type->hash ? type->hash(stage, index) : 0;
    if (props->flags & COIR_NODE_SHADED) {
        content += coir_shaders_hash(stage->graphics, coir_stage_extra(stage, index)->shader);
    }
    if (coir_link_has(stage, index, COIR_LINK_ATTACHED)) {
        content += stage->hash_attachment(stage, index);
    }
    if (props->flags & COIR_NODE_HAS_APPEARANCE) {
        content += coir_appearance_hash(stage, index);
    }
    content += coir_is_mask(stage, index);
    if (type->measured) {
        content += hash_size((coir_vec2){0, 0}) - hash_size(props->size);
    }
    return content;
}

uint64_t coir_stage_hash_toggled(const coir_stage *stage, uint32_t index, unsigned flags)
{
    uint32_t depth = 0;
    for (uint32_t i = stage->links[index].parent; i; i = stage->links[i].parent) {
        depth++;
    }
    coir_node_props toggled = stage->props[index];
    toggled.flags = (uint16_t)(toggled.flags ^ flags);
    return hash_words(&toggled, &stage->poses[index], &stage->links[index], depth) -
           hash_words(&stage->props[index], &stage->poses[index], &stage->links[index], depth);
}

/* ---- Trees. The walk makes no call for a plain group or sprite, and leaves the rest to the end of a batch. ---- */

enum {
    BATCH_SIZE = 256
};

typedef struct node_batch {
    uint64_t hashes[BATCH_SIZE];
    struct {
        uint32_t index, slot;
    } unfinished[BATCH_SIZE];
} node_batch;

static uint64_t finish_batch(const coir_stage *stage, node_batch *batch, uint32_t count, uint32_t unfinished, uint64_t hash)
{
    for (uint32_t i = 0; i < unfinished; i++) {
        coir_prefetch(coir_stage_state(stage, batch->unfinished[i].index));
    }
    for (uint32_t i = 0; i < unfinished; i++) {
        batch->hashes[batch->unfinished[i].slot] += hash_content(stage, batch->unfinished[i].index);
    }
    for (uint32_t i = 0; i < count; i++) {
        hash = coir_hash_stir(hash + batch->hashes[i]);
    }
    return hash;
}

/* Parents come first, and children in drawing order. That order and the depths give the tree's whole shape. */
static uint64_t hash_tree(coir_stage *stage, uint32_t root)
{
    const coir_node_props *all_props = stage->props;
    const coir_node_pose *poses = stage->poses;
    const coir_link *links = stage->links;
    node_batch batch;
    uint64_t hash = 0;
    uint32_t count = 0, unfinished = 0, depth = 0, parent = 0;
    const coir_child *next = NULL, *end = NULL; /* the children of `parent` that are left */

    for (uint32_t index = root;;) {
        const coir_node_props *props = &all_props[index];
        uint64_t own = hash_words(props, &poses[index], &links[index], depth);
        const unsigned rare = COIR_NODE_SHADED | COIR_NODE_CROPPED | COIR_NODE_HAS_APPEARANCE | COIR_NODE_MAY_MASK;
        bool plain = !((props->flags & rare) | (links[index].flags & COIR_LINK_ATTACHED));
        if (plain && props->kind == COIR_NODE_SPRITE) {
            own += coir_images_hash(stage->graphics, props->image);
        } else {
            batch.unfinished[unfinished].index = index;
            batch.unfinished[unfinished].slot = count;
            unfinished += !plain || props->kind != COIR_NODE_GROUP;
        }
        batch.hashes[count++] = own;
        if (count == BATCH_SIZE) {
            hash = finish_batch(stage, &batch, count, unfinished, hash);
            count = unfinished = 0;
        }

        const coir_child_list *child_list = &stage->child_lists[props->child_list];
        if (props->child_list && child_list->count > 0) {
            child_list = child_list->sorted == child_list->end ? child_list : coir_children_sorted(stage, index);
            next = child_list->children + child_list->first;
            end = child_list->children + child_list->end;
            parent = index;
            depth++;
        }
        do {
            for (; next == end; depth--) {
                if (depth <= 1) {
                    return finish_batch(stage, &batch, count, unfinished, hash);
                }
                uint32_t slot = stage->child_indices[parent];
                parent = links[parent].parent;
                child_list = &stage->child_lists[all_props[parent].child_list];
                next = child_list->children + slot + 1;
                end = child_list->children + child_list->end;
            }
            index = next++->node;
        } while (!index || (links[index].flags & COIR_LINK_PART));
    }
}

uint64_t coir_stage_hash(coir_stage *stage)
{
    /* Each array of children is a block of its own, and the walk would wait for one after another. */
    for (uint32_t i = 1; i < stage->free_child_lists.end && i < BATCH_SIZE; i++) {
        coir_prefetch(stage->child_lists[i].children);
    }

    uint64_t trees = stage->pixel_art;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (!stage->links[i].parent && coir_pool_alive(&stage->pool, i)) {
            trees += hash_tree(stage, i);
        }
    }
    const coir_graphics *graphics = stage->graphics;
    return COIR_HASH(coir_hash_add(coir_hash_add(trees, coir_modules_hash(stage->context)), graphics->filter_hash),
                     graphics->filter);
}
