/* The living particles of one emitter.
 *
 * They are stored in blocks, with an array for each field. A loop over a block has a fixed length, no branch and no
 * pointers that might overlap, so any compiler turns it into vector instructions. Such loops run over the unused lanes
 * too, which hold harmless leftovers and a `pace` of zero.
 *
 * Particles are drawn in the order of their slots, so none may pass another. One that dies leaves a gap, which a new one
 * fills. Moving the rest up costs more than a frame's motion, so that is done only when the gaps are many. */
#pragma once

#include "base/avx2.h"
#include "base/float4.h"
#include "base/transform.h"

#include <coir/particles.h>

#include <stdatomic.h>

enum {
    COIR_MAX_PARTICLES = 1000000,
    COIR_PARTICLE_BUFFER_LANES = 16,
};

/* Goes before a short loop over lanes, which GCC would otherwise unroll in full and then fail to vectorise. */
#if defined(__GNUC__) && !defined(__clang__)
#define COIR_KEEP_LOOP _Pragma("GCC unroll 4")
#else
#define COIR_KEEP_LOOP
#endif

typedef float coir_lanes[COIR_PARTICLE_BUFFER_LANES];

/* A move reads as far as `y`, and a render walk from `age` on. */
typedef struct coir_particle_buffer_block {
    union {
        struct {
            coir_lanes speed_x, speed_y, gravity_x, gravity_y, radial, tangential;
        };
        struct {
            coir_lanes radius, radius_change, angle, orbit;
        };
    };

    coir_lanes age;  /* in seconds; negative for one that spawns during the coming move */
    coir_lanes pace; /* one over its life */
    coir_lanes x, y;

    coir_lanes size, size_change, rotation, rotation_change;
    coir_color color[COIR_PARTICLE_BUFFER_LANES], end_color[COIR_PARTICLE_BUFFER_LANES];

    /* Each particle moves in the space that the emitter had when it spawned. These are that space. */
    coir_lanes origin_x, origin_y, right_x, right_y, up_x, up_y;
} coir_particle_buffer_block;

/* Prefetches the memory from `first` to a field's length past `last`. A loop jumps between the fields of a block in a
 * way that the processor cannot predict. */
static inline void coir_particle_buffer_fetch(const void *first, const void *last)
{
    for (const char *field = first; field <= (const char *)last + sizeof(coir_lanes); field += sizeof(coir_lanes)) {
        coir_prefetch(field);
    }
    /* GCC would take a function that only prefetches for one that does nothing, and drop its calls. */
    atomic_signal_fence(memory_order_acquire);
}

typedef struct coir_particle_buffer {
    coir_particle_buffer_block *blocks;
    uint32_t block_capacity;
    uint32_t count;
    uint32_t end;      /* of the slots in use: `count` particles, and the gaps among them */
    uint32_t next_gap; /* if there is any. Each holds the next one's slot in its `color` */

    /* Few emitters rotate or scale, so usually every particle has these axes, and a render walk need not read its own. */
    bool axes_vary;
    coir_vec2 right, up;
} coir_particle_buffer;

bool coir_particle_buffer_reserve(coir_particle_buffer *buffer, uint32_t count);

static inline void coir_particle_buffer_clear(coir_particle_buffer *buffer)
{
    buffer->count = buffer->end = 0;
}

typedef struct coir_particle_spawn {
    coir_transform transform;
    uint64_t seed;
    float age;      /* as of the last move */
    float survives; /* it is left out unless it is still alive this many seconds after that move */
} coir_particle_spawn;

/* There must be room. `desc` has had its defaults filled in. */
void coir_particle_buffer_add(coir_particle_buffer *buffer, const coir_emitter_desc *desc,
                              const coir_particle_spawn *spawn);

/* Removes the particles that die within `seconds`. The rest keep their order. */
void coir_particle_buffer_remove_dead(coir_particle_buffer *buffer, float seconds);

/* Prefetches the memory that removing and moving will need first. */
void coir_particle_buffer_prefetch_move(const coir_particle_buffer *buffer);

void coir_particle_buffer_move(coir_particle_buffer *buffer, coir_emitter_mode mode, float seconds);

/* How much of its life a particle has had, from 0 to 1. */
static inline float coir_particle_buffer_progress(const coir_particle_buffer_block *block, int lane)
{
    /* A clamp without a comparison, which would stop some compilers from vectorising. */
    float fraction = block->age[lane] * block->pace[lane];
    return (fabsf(fraction) - fabsf(fraction - 1) + 1) / 2;
}

/* The unit vector that points `degrees` clockwise from up, to four digits: coir_rotation_matrix is too exact to vectorise. */
static inline coir_vec2 coir_particle_buffer_heading(float degrees)
{
    /* Adding this much leaves a float no room for a fraction. */
    const float large = 0x1.8p23F;
    float turns = degrees * (1.0F / 360);
    float whole = turns + large;
    float half = (turns - (whole - large)) * 3.14159265F, square = half * half;
    float sine = half * (1 + square * (-0.16666657F + square * (0.00833302F + square * (-0.00019807F + square * 2.6e-6F))));
    float cosine = 1 + square * (-0.49999932F + square * (0.04166399F + square * (-0.00138559F + square * 2.319e-5F)));
    return (coir_vec2){2 * sine * cosine, 1 - 2 * sine * sine};
}

static inline bool coir_color_is_zero(coir_color color)
{
    return (color.r | color.g | color.b | color.a) == 0;
}
