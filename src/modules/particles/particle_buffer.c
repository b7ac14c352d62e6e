#include "modules/particles/particle_buffer.h"

#include "base/memory.h"

#include <coir/random.h>

#include <string.h>

enum {
    LANES = COIR_PARTICLE_BUFFER_LANES
};

static uint32_t blocks_for(uint32_t count)
{
    return (count + LANES - 1) / LANES;
}

bool coir_particle_buffer_reserve(coir_particle_buffer *buffer, uint32_t count)
{
    return COIR_RESERVE(buffer->blocks, buffer->block_capacity, blocks_for(count));
}

/* ---- Spawning ---- */

/* Sixteen bits are enough for a visual effect, so each 64-bit random number is used for four values. */
typedef struct random_bits {
    coir_random random;
    uint64_t bits;
    int left;
} random_bits;

static float vary(random_bits *d, float value, float variance)
{
    if (d->left == 0) {
        d->bits = coir_random_bits(&d->random);
        d->left = 4;
    }
    float fraction = ((float)(uint16_t)d->bits - 32767.5F) * (1.0F / 32768);
    d->bits >>= 16;
    d->left--;
    return value + variance * fraction;
}

static float sample(random_bits *d, coir_spread spread)
{
    return vary(d, spread.value, spread.variance);
}

static float sample_end(random_bits *d, coir_spread end, float start)
{
    return end.value == 0 && end.variance == 0 ? start : sample(d, end);
}

static float positive(float value)
{
    return value > 0 ? value : 0;
}

static uint8_t sample_channel(random_bits *d, uint8_t value, uint8_t variance)
{
    float level = positive(vary(d, value, variance) + 0.5F);
    return (uint8_t)(level < 255 ? level : 255);
}

static coir_color sample_color(random_bits *d, coir_color color, coir_color variance)
{
    color.r = sample_channel(d, color.r, variance.r);
    color.g = sample_channel(d, color.g, variance.g);
    color.b = sample_channel(d, color.b, variance.b);
    color.a = sample_channel(d, color.a, variance.a);
    return color;
}

static void init_appearance(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, random_bits *d,
                            float direction)
{
    b->size[i] = positive(sample(d, desc->size));
    b->size_change[i] = positive(sample_end(d, desc->end_size, b->size[i])) - b->size[i];

    float rotation = sample(d, desc->rotation);
    b->rotation[i] = rotation + (desc->aligned ? direction : 0);
    b->rotation_change[i] = sample_end(d, desc->end_rotation, rotation) - rotation;

    coir_color color = sample_color(d, desc->color, desc->color_variance), end = {color.r, color.g, color.b, 0};
    if (!coir_color_is_zero(desc->end_color) || !coir_color_is_zero(desc->end_color_variance)) {
        end = sample_color(d, desc->end_color, desc->end_color_variance);
    }
    b->color[i] = color;
    b->end_color[i] = end;
}

/* The part of `v` that lies along `axis`. */
static float along(coir_vec2 v, coir_vec2 axis)
{
    float length = sqrtf(axis.x * axis.x + axis.y * axis.y);
    return length > 0 ? (v.x * axis.x + v.y * axis.y) / length : 0;
}

static void init_gravity_mode(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, random_bits *d,
                              float direction, const coir_transform *transform)
{
    b->x[i] = vary(d, 0, desc->position_variance.x);
    b->y[i] = vary(d, 0, desc->position_variance.y);
    coir_vec2 heading = coir_particle_buffer_heading(direction);
    float speed = sample(d, desc->speed);
    b->speed_x[i] = heading.x * speed;
    b->speed_y[i] = heading.y * speed;
    b->gravity_x[i] = along(desc->gravity, transform->x);
    b->gravity_y[i] = along(desc->gravity, transform->y);
    b->radial[i] = sample(d, desc->radial_acceleration);
    b->tangential[i] = sample(d, desc->tangential_acceleration);
}

static void init_radius_mode(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, random_bits *d,
                             float direction)
{
    b->radius[i] = sample(d, desc->radius);
    b->radius_change[i] = sample_end(d, desc->end_radius, b->radius[i]) - b->radius[i];
    b->angle[i] = direction;
    b->orbit[i] = sample(d, desc->orbit);
    coir_vec2 heading = coir_particle_buffer_heading(direction);
    b->x[i] = heading.x * b->radius[i];
    b->y[i] = heading.y * b->radius[i];
}

static uint32_t take_slot(coir_particle_buffer *buffer)
{
    if (buffer->count++ < buffer->end) {
        uint32_t slot = buffer->next_gap;
        memcpy(&buffer->next_gap, &buffer->blocks[slot / LANES].color[slot % LANES], sizeof buffer->next_gap);
        return slot;
    }
    if (buffer->end % LANES == 0) {
        memset(&buffer->blocks[buffer->end / LANES], 0, sizeof *buffer->blocks);
    }
    return buffer->end++;
}

void coir_particle_buffer_add(coir_particle_buffer *buffer, const coir_emitter_desc *desc, const coir_particle_spawn *spawn)
{
    random_bits d = {.random = {spawn->seed}};
    float life = sample(&d, desc->life);
    if (life < 1e-6F || spawn->age + spawn->survives >= life) {
        return;
    }

    coir_vec2 right = spawn->transform.x, up = spawn->transform.y;
    bool alike = right.x == buffer->right.x && right.y == buffer->right.y && up.x == buffer->up.x && up.y == buffer->up.y;
    buffer->axes_vary = buffer->count > 0 && (buffer->axes_vary || !alike);
    buffer->right = right;
    buffer->up = up;

    uint32_t slot = take_slot(buffer), i = slot % LANES;
    coir_particle_buffer_block *b = &buffer->blocks[slot / LANES];
    b->age[i] = spawn->age;
    b->pace[i] = 1 / life;
    b->origin_x[i] = spawn->transform.origin.x;
    b->origin_y[i] = spawn->transform.origin.y;
    b->right_x[i] = right.x;
    b->right_y[i] = right.y;
    b->up_x[i] = up.x;
    b->up_y[i] = up.y;

    float direction = sample(&d, desc->direction);
    init_appearance(b, i, desc, &d, direction);
    if (desc->mode == COIR_EMITTER_GRAVITY) {
        init_gravity_mode(b, i, desc, &d, direction, &spawn->transform);
    } else {
        init_radius_mode(b, i, desc, &d, direction);
    }
}

/* ---- Death ---- */

static bool dies(const coir_particle_buffer_block *b, uint32_t i, float seconds)
{
    return (b->age[i] + seconds) * b->pace[i] >= 1;
}

static bool any_dies(const coir_particle_buffer_block *b, float seconds)
{
    int deaths = 0;
    COIR_KEEP_LOOP
    for (int i = 0; i < LANES; i++) {
        deaths += dies(b, (uint32_t)i, seconds);
    }
    return deaths > 0;
}

/* Every field is four bytes a lane. */
static void move_to_slot(coir_particle_buffer *buffer, uint32_t from, uint32_t to)
{
    char *target = (char *)&buffer->blocks[to / LANES] + to % LANES * sizeof(float);
    const char *source = (char *)&buffer->blocks[from / LANES] + from % LANES * sizeof(float);
    for (size_t field = 0; field < sizeof(coir_particle_buffer_block); field += sizeof(coir_lanes)) {
        memcpy(target + field, source + field, sizeof(float));
    }
    buffer->blocks[from / LANES].pace[from % LANES] = 0;
}

static void close_gaps(coir_particle_buffer *buffer)
{
    for (uint32_t slot = 0, kept = 0; kept < buffer->count; slot++) {
        bool alive = buffer->blocks[slot / LANES].pace[slot % LANES] > 0;
        if (alive && slot != kept) {
            move_to_slot(buffer, slot, kept);
        }
        kept += alive;
    }
    buffer->end = buffer->count;
}

static void remove_dead(coir_particle_buffer *buffer, float seconds)
{
    /* From the back, so that the gaps nearest the front are filled first. */
    for (uint32_t block = blocks_for(buffer->end); block-- > 0;) {
        coir_particle_buffer_block *b = &buffer->blocks[block];
        if (block >= 8) {
            coir_particle_buffer_fetch(b[-8].age, b[-8].pace);
        }
        for (uint32_t i = any_dies(b, seconds) ? LANES : 0; i-- > 0;) {
            if (dies(b, i, seconds)) {
                b->pace[i] = 0;
                memcpy(&b->color[i], &buffer->next_gap, sizeof buffer->next_gap);
                buffer->next_gap = block * LANES + i;
                buffer->count--;
            }
        }
    }
    if (buffer->end - buffer->count > buffer->end / 4) {
        close_gaps(buffer);
    }
}

COIR_WITH_AVX2 static void remove_dead_with_avx2(coir_particle_buffer *buffer, float seconds)
{
    remove_dead(buffer, seconds);
}

void coir_particle_buffer_remove_dead(coir_particle_buffer *buffer, float seconds)
{
    (COIR_HAS_AVX2 ? remove_dead_with_avx2 : remove_dead)(buffer, seconds);
}

/* ---- Motion ---- */

/* Gravity alone is exact at any step. The radial and tangential accelerations are computed at the middle of the move
 * (leapfrog integration), which keeps orbits stable and makes their error fall with the square of the step. */
static void move_gravity_mode(coir_particle_buffer_block *b, float seconds)
{
    for (int i = 0; i < LANES; i++) {
        float age = b->age[i] + seconds;
        float step = age < seconds ? age : seconds;
        step = (step + fabsf(step)) / 2;
        b->age[i] = age;

        float half = step / 2;
        float x = b->x[i] + b->speed_x[i] * half, y = b->y[i] + b->speed_y[i] * half;
        float push = step / sqrtf(x * x + y * y + 1e-12F);
        b->speed_x[i] += (x * b->radial[i] + y * b->tangential[i]) * push + b->gravity_x[i] * step;
        b->speed_y[i] += (y * b->radial[i] - x * b->tangential[i]) * push + b->gravity_y[i] * step;
        b->x[i] = x + b->speed_x[i] * half;
        b->y[i] = y + b->speed_y[i] * half;
    }
}

static void move_radius_mode(coir_particle_buffer_block *b, float seconds)
{
    for (int i = 0; i < LANES; i++) {
        b->age[i] += seconds;
        float radius = b->radius[i] + b->radius_change[i] * coir_particle_buffer_progress(b, i);
        coir_vec2 heading = coir_particle_buffer_heading(b->angle[i] + b->orbit[i] * b->age[i]);
        b->x[i] = heading.x * radius;
        b->y[i] = heading.y * radius;
    }
}

void coir_particle_buffer_prefetch_move(const coir_particle_buffer *buffer)
{
    for (uint32_t block = 0; block < blocks_for(buffer->end) && block < 8; block++) {
        const coir_particle_buffer_block *b = &buffer->blocks[block];
        coir_particle_buffer_fetch(block < 2 ? b->speed_x : b->age, block < 2 ? b->y : b->pace);
    }
}

static void move(coir_particle_buffer *buffer, coir_emitter_mode mode, float seconds)
{
    /* A slow frame is cut into steps of about 1/60 s, up to a second's worth, so that curves keep their shape. */
    int steps = seconds < 1 ? 1 + (int)(seconds * 55) : 60;
    for (uint32_t block = 0; block < blocks_for(buffer->end); block++) {
        if (block + 2 < blocks_for(buffer->end)) {
            coir_particle_buffer_fetch(buffer->blocks[block + 2].speed_x, buffer->blocks[block + 2].y);
        }
        if (mode == COIR_EMITTER_RADIUS) {
            move_radius_mode(&buffer->blocks[block], seconds);
            continue;
        }
        for (int step = 0; step < steps; step++) {
            move_gravity_mode(&buffer->blocks[block], seconds / (float)steps);
        }
    }
}

COIR_WITH_AVX2 static void move_with_avx2(coir_particle_buffer *buffer, coir_emitter_mode mode, float seconds)
{
    move(buffer, mode, seconds);
}

void coir_particle_buffer_move(coir_particle_buffer *buffer, coir_emitter_mode mode, float seconds)
{
    (COIR_HAS_AVX2 ? move_with_avx2 : move)(buffer, mode, seconds);
}
