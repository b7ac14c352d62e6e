/* A node's hash covers its position in its tree, but not its index, so the order of the arrays does not count.
 *
 * Recordings store the result, so no release may change it. docs/replay-format.md defines it by what the game has set,
 * and the recordings in tests/replay/kept test that this file follows it. */
#include "scene/hash.h"

#include "base/float4.h"
#include "base/hash.h"
#include "render/shaders.h"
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
           (link_flags & COIR_LINK_RUNNING ? 32U : 0);
}

static inline uint64_t hash_node(const coir_stage *stage, uint32_t index, uint32_t depth)
{
    const coir_node_props *props = &stage->props[index];
    const coir_node_pose *pose = &stage->poses[index];
    const coir_link *link = &stage->links[index];
    const coir_node_type *type = coir_stage_type(stage, index);
    uint64_t content = type->hash ? type->hash(stage, index) : 0;
    if (props->flags & COIR_NODE_SHADED) {
        content += coir_shaders_hash(stage->graphics, coir_stage_extra(stage, index)->shader);
    }
    if (link->flags & COIR_LINK_ATTACHED) {
        content += stage->hash_attachment(stage, index);
    }

    coir_float4 placement = coir_float4_make(props->local.origin.x, props->local.origin.y, pose->rotation, props->opacity);
    coir_float4 extent = type->measured ? coir_float4_make(props->anchor.x, props->anchor.y, 0, 0)
                                        : coir_float4_pick(coir_float4_load(&props->size), 2, 3, 0, 1);
    return three_rows(placement, coir_float4_load(&pose->scale), extent) + content +
           pair(&keys[3][0], coir_color_bits(props->color), (uint32_t)link->z) +
           pair(&keys[3][2], flag_bits(props->flags, link->flags) | (uint32_t)props->blend << 8, depth);
}

/* The first child from `slot` on that the game made, or 0. */
static inline uint32_t child_from(const coir_stage *stage, const coir_child_list *child_list, uint32_t slot)
{
    for (; slot < child_list->end; slot++) {
        uint32_t child = child_list->children[slot].node;
        if (child && !(stage->links[child].flags & COIR_LINK_PART)) {
            return child;
        }
    }
    return 0;
}

/* Parents come first, and children in drawing order. That order and the depths give the tree's whole shape. */
static uint64_t hash_tree(coir_stage *stage, uint32_t root)
{
    uint64_t hash = 0;
    uint32_t depth = 0;
    for (uint32_t index = root;;) {
        hash = coir_hash_stir(hash + hash_node(stage, index, depth));
        uint32_t next = 0;
        if (stage->props[index].child_list) {
            const coir_child_list *child_list = coir_children_sorted(stage, index);
            next = child_from(stage, child_list, child_list->first);
        }
        for (depth++; !next; depth--) {
            if (index == root) {
                return hash;
            }
            uint32_t parent = stage->links[index].parent;
            next = child_from(stage, &stage->child_lists[stage->props[parent].child_list], stage->child_indices[index] + 1);
            index = parent;
        }
        index = next;
    }
}

uint64_t coir_stage_hash(coir_stage *stage)
{
    uint64_t trees = 0;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (!stage->links[i].parent && coir_pool_alive(&stage->pool, i)) {
            trees += hash_tree(stage, i);
        }
    }
    const coir_graphics *graphics = stage->graphics;
    return COIR_HASH(coir_hash_add(coir_hash_add(trees, coir_modules_hash(stage->context)), graphics->filter_hash),
                     graphics->filter);
}
