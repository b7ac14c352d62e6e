/* Each node is hashed alone and the results are added, so neither its index nor the order of the
 * arrays counts. This is the only file of replay that reads them. */
#include "scene/digest.h"

#include "base/bits.h"
#include "scene/label.h"
#include "scene/layer.h"

enum {
    WORD_COUNT = 16
};

/* The first 512 bits of the fraction of pi. */
static const uint32_t keys[WORD_COUNT] = {
    0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89,
    0x452821e6, 0x38d01377, 0xbe5466cf, 0x34e90c6c, 0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917,
};

/* Adding zero makes a negative zero positive, since platforms differ on which of them fminf gives. */
static inline uint32_t word(float value)
{
    return coir_float_bits(value + 0.0F);
}

static inline uint64_t pair(int at, uint32_t first, uint32_t second)
{
    return (uint64_t)(first + keys[at]) * (second + keys[at + 1]);
}

static inline uint64_t vector(int at, coir_vec2 value)
{
    return pair(at, word(value.x), word(value.y));
}

static inline uint32_t switches_of(unsigned flags)
{
    return (flags & COIR_NODE_HIDDEN ? 1U : 0) | (flags & COIR_NODE_FLIP_X ? 2U : 0) | (flags & COIR_NODE_FLIP_Y ? 4U : 0) |
           (flags & COIR_NODE_CLIPS ? 8U : 0) | (flags & COIR_NODE_PAUSED ? 16U : 0) |
           (flags & COIR_NODE_RUNNING ? 32U : 0);
}

/* A label's size comes from the font and the shaper's version, so its text stands in for that. */
static inline uint64_t extent_of(const coir_stage *stage, uint32_t index)
{
    if (stage->bodies[index].kind != COIR_NODE_LABEL) {
        return vector(10, stage->bodies[index].size);
    }
    uint64_t text = coir_stage_extra(stage, index)->label->text_hash;
    return pair(10, (uint32_t)text, (uint32_t)(text >> 32));
}

static inline uint64_t words_of(const coir_stage *stage, uint32_t index)
{
    const coir_body *body = &stage->bodies[index];
    const coir_pose *pose = &stage->poses[index];
    coir_color color = body->color;
    uint32_t rgba = color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
    return vector(0, body->local.origin) + vector(2, pose->scale) + vector(4, pose->skew) + vector(6, body->anchor) +
           pair(8, word(pose->rotation), word(body->opacity)) + extent_of(stage, index) +
           pair(12, rgba, (uint32_t)stage->links[index].z) + pair(14, switches_of(body->flags), 0);
}

/* Without this, two nodes could differ by amounts that cancel in the sum. */
static inline uint64_t stir(uint64_t sum)
{
    return (sum ^ sum >> 32) * COIR_GOLDEN_RATIO;
}

uint64_t coir_stage_digest(const coir_stage *stage)
{
    uint64_t digest = 0;
    for (uint32_t i = 1; i < stage->pool.end; i++) {
        if (coir_pool_alive(&stage->pool, i) && !(stage->bodies[i].flags & COIR_NODE_PART)) {
            digest += stir(words_of(stage, i));
        }
    }
    for (uint32_t i = 0; i < stage->cameras.count; i++) {
        const coir_camera *camera = coir_camera_of(stage, stage->cameras.nodes[i]);
        digest += stir(vector(0, camera->position) + pair(2, word(camera->zoom), 0));
    }
    return digest;
}
