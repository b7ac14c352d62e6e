/* Each node is hashed alone and the results are added, so neither its index nor the order of the
 * arrays counts. This is the only file of replay that reads them.
 *
 * Recordings hold the result, so no release may change it. docs/replay-format.md defines it by what
 * the public getters give, and tests/replay/digest.c holds this file to that. */
#include "scene/digest.h"

#include "base/bits.h"
#include "base/four.h"
#include "scene/label.h"
#include "scene/layer.h"
#include "scene/tilemap.h"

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

#if defined(__SSE2__) && defined(__GNUC__) && !defined(COIR_PLAIN_FOUR)

#include <emmintrin.h>

static inline __m128i row(const uint32_t *key, coir_four values)
{
    __m128i words = _mm_add_epi32(_mm_castps_si128(values + 0.0F), _mm_loadu_si128((const void *)key));
    return _mm_mul_epu32(words, _mm_shuffle_epi32(words, _MM_SHUFFLE(3, 3, 1, 1)));
}

static inline uint64_t three_rows(coir_four first, coir_four second, coir_four third)
{
    __m128i sums = _mm_add_epi64(_mm_add_epi64(row(keys[0], first), row(keys[1], second)), row(keys[2], third));
    return ((coir_four_halves)_mm_add_epi64(sums, _mm_unpackhi_epi64(sums, sums)))[0];
}

#else

static inline uint64_t row(const uint32_t *key, coir_four values)
{
    uint64_t sum = 0;
    for (int i = 0; i < 4; i += 2) {
        sum +=
            pair(&key[i], coir_float_bits(COIR_LANE(values, i) + 0.0F), coir_float_bits(COIR_LANE(values, i + 1) + 0.0F));
    }
    return sum;
}

static inline uint64_t three_rows(coir_four first, coir_four second, coir_four third)
{
    return row(keys[0], first) + row(keys[1], second) + row(keys[2], third);
}

#endif

/* ---- Nodes ---- */

/* The bits on the right are the format's, and stay when the flags move. */
static inline uint32_t switches_of(unsigned flags)
{
    return (flags & COIR_NODE_HIDDEN ? 1U : 0) | (flags & COIR_NODE_FLIP_X ? 2U : 0) | (flags & COIR_NODE_FLIP_Y ? 4U : 0) |
           (flags & COIR_NODE_CLIPS ? 8U : 0) | (flags & COIR_NODE_PAUSED ? 16U : 0) |
           (flags & COIR_NODE_RUNNING ? 32U : 0);
}

/* Without this, two nodes could differ by amounts that cancel in the sum. */
static inline uint64_t stir(uint64_t sum)
{
    return (sum ^ sum >> 32) * COIR_GOLDEN_RATIO;
}

static inline uint64_t hash_node(const coir_stage *stage, uint32_t index)
{
    const coir_body *body = &stage->bodies[index];
    const coir_pose *pose = &stage->poses[index];
    coir_four place = coir_four_make(body->local.origin.x, body->local.origin.y, pose->rotation, body->opacity);
    coir_four extent = coir_four_pick(coir_four_load(&body->size), 2, 3, 0, 1);
    uint32_t content = 0;
    if (body->kind == COIR_NODE_LABEL) {
        /* Its size comes from the font and the shaper's version, so its text stands in for that. */
        extent = coir_four_make(body->anchor.x, body->anchor.y, 0, 0);
        content = (uint32_t)coir_stage_extra(stage, index)->label->text_hash;
    } else if (body->kind == COIR_NODE_MAP) {
        content = coir_stage_extra(stage, index)->map_part->changes;
    }
    coir_color color = body->color;
    uint32_t rgba = color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
    return stir(three_rows(place, coir_four_load(&pose->scale), extent) +
                pair(&keys[3][0], rgba, (uint32_t)stage->links[index].z) +
                pair(&keys[3][2], switches_of(body->flags), content));
}

uint64_t coir_stage_digest(const coir_stage *stage)
{
    uint64_t digest = 0;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i) && !(stage->bodies[i].flags & COIR_NODE_PART)) {
            digest += hash_node(stage, i);
        }
    }
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        const coir_camera *camera = coir_camera_of(stage, stage->cameras.nodes[i]);
        coir_four none = coir_four_make(0, 0, 0, 0);
        digest += stir(three_rows(coir_four_make(camera->position.x, camera->position.y, camera->zoom, 0), none, none));
    }
    return digest;
}

uint32_t coir_cell_digest(int x, int y, uint32_t gid)
{
    return (uint32_t)(stir(stir(stir((uint64_t)(uint32_t)y << 32 | (uint32_t)x) + gid)) >> 32);
}
