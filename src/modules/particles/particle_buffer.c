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

/* ---- Birth ---- */

/* Sixteen bits are plenty for a look, so each draw of the generator serves four times. */
typedef struct dice {
    coir_random random;
    uint64_t bits;
    int left;
} dice;

static float vary(dice *d, float value, float variance)
{
    if (d->left == 0) {
        d->bits = coir_random_bits(&d->random);
        d->left = 4;
    }
    float share = ((float)(uint16_t)d->bits - 32767.5F) * (1.0F / 32768);
    d->bits >>= 16;
    d->left--;
    return value + variance * share;
}

static float draw(dice *d, coir_spread spread)
{
    return vary(d, spread.value, spread.variance);
}

static float draw_end(dice *d, coir_spread end, float start)
{
    return end.value == 0 && end.variance == 0 ? start : draw(d, end);
}

static float positive(float value)
{
    return value > 0 ? value : 0;
}

static uint8_t draw_channel(dice *d, uint8_t value, uint8_t variance)
{
    float level = positive(vary(d, value, variance) + 0.5F);
    return (uint8_t)(level < 255 ? level : 255);
}

static coir_color draw_color(dice *d, coir_color color, coir_color variance)
{
    color.r = draw_channel(d, color.r, variance.r);
    color.g = draw_channel(d, color.g, variance.g);
    color.b = draw_channel(d, color.b, variance.b);
    color.a = draw_channel(d, color.a, variance.a);
    return color;
}

static void give_looks(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, dice *d, float direction)
{
    b->size[i] = positive(draw(d, desc->size));
    b->size_change[i] = positive(draw_end(d, desc->end_size, b->size[i])) - b->size[i];

    float rotation = draw(d, desc->rotation);
    b->rotation[i] = rotation + (desc->aligned ? direction : 0);
    b->rotation_change[i] = draw_end(d, desc->end_rotation, rotation) - rotation;

    coir_color color = draw_color(d, desc->color, desc->color_variance), end = {color.r, color.g, color.b, 0};
    if (!coir_color_is_zero(desc->end_color) || !coir_color_is_zero(desc->end_color_variance)) {
        end = draw_color(d, desc->end_color, desc->end_color_variance);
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

static void give_throw(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, dice *d, float direction,
                       const coir_transform *place)
{
    b->x[i] = vary(d, 0, desc->position_variance.x);
    b->y[i] = vary(d, 0, desc->position_variance.y);
    coir_vec2 heading = coir_particle_buffer_heading(direction);
    float speed = draw(d, desc->speed);
    b->speed_x[i] = heading.x * speed;
    b->speed_y[i] = heading.y * speed;
    b->gravity_x[i] = along(desc->gravity, place->x);
    b->gravity_y[i] = along(desc->gravity, place->y);
    b->radial[i] = draw(d, desc->radial_acceleration);
    b->tangential[i] = draw(d, desc->tangential_acceleration);
}

static void give_orbit(coir_particle_buffer_block *b, uint32_t i, const coir_emitter_desc *desc, dice *d, float direction)
{
    b->radius[i] = draw(d, desc->radius);
    b->radius_change[i] = draw_end(d, desc->end_radius, b->radius[i]) - b->radius[i];
    b->angle[i] = direction;
    b->orbit[i] = draw(d, desc->orbit);
    coir_vec2 heading = coir_particle_buffer_heading(direction);
    b->x[i] = heading.x * b->radius[i];
    b->y[i] = heading.y * b->radius[i];
}

void coir_particle_buffer_add(coir_particle_buffer *buffer, const coir_emitter_desc *desc, const coir_birth *birth)
{
    dice d = {.random = {birth->seed}};
    float life = draw(&d, desc->life);
    if (life < 1e-6F || birth->age + birth->survives >= life) {
        return;
    }

    coir_vec2 right = birth->place.x, up = birth->place.y;
    bool alike = right.x == buffer->right.x && right.y == buffer->right.y && up.x == buffer->up.x && up.y == buffer->up.y;
    buffer->axes_vary = buffer->count > 0 && (buffer->axes_vary || !alike);
    buffer->right = right;
    buffer->up = up;

    coir_particle_buffer_block *b = &buffer->blocks[buffer->count / LANES];
    uint32_t i = buffer->count++ % LANES;
    if (i == 0) {
        memset(b, 0, sizeof *b);
    }
    b->age[i] = birth->age;
    b->pace[i] = 1 / life;
    b->origin_x[i] = birth->place.origin.x;
    b->origin_y[i] = birth->place.origin.y;
    b->right_x[i] = right.x;
    b->right_y[i] = right.y;
    b->up_x[i] = up.x;
    b->up_y[i] = up.y;

    float direction = draw(&d, desc->direction);
    give_looks(b, i, desc, &d, direction);
    if (desc->mode == COIR_EMITTER_GRAVITY) {
        give_throw(b, i, desc, &d, direction, &birth->place);
    } else {
        give_orbit(b, i, desc, &d, direction);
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

/* Every field is four bytes a lane. The lane that is left empty makes no progress, so it does not die again. */
static void remove_particle(coir_particle_buffer *buffer, uint32_t index)
{
    uint32_t last = --buffer->count;
    char *to = (char *)&buffer->blocks[index / LANES] + index % LANES * sizeof(float);
    const char *from = (char *)&buffer->blocks[last / LANES] + last % LANES * sizeof(float);
    for (size_t field = 0; field < sizeof(coir_particle_buffer_block); field += sizeof(coir_lanes)) {
        memmove(to + field, from + field, sizeof(float));
    }
    buffer->blocks[last / LANES].pace[last % LANES] = 0;
}

static void reap(coir_particle_buffer *buffer, float seconds)
{
    /* From the back, so that what fills a gap is known to live. */
    for (uint32_t block = blocks_for(buffer->count); block-- > 0;) {
        const coir_particle_buffer_block *b = &buffer->blocks[block];
        if (block >= 8) {
            coir_particle_buffer_fetch(b[-8].age, b[-8].pace);
        }
        for (uint32_t i = any_dies(b, seconds) ? LANES : 0; i-- > 0;) {
            if (block * LANES + i < buffer->count && dies(b, i, seconds)) {
                remove_particle(buffer, block * LANES + i);
            }
        }
    }
}

COIR_WITH_AVX2 static void reap_with_avx2(coir_particle_buffer *buffer, float seconds)
{
    reap(buffer, seconds);
}

void coir_particle_buffer_reap(coir_particle_buffer *buffer, float seconds)
{
    (COIR_HAS_AVX2 ? reap_with_avx2 : reap)(buffer, seconds);
}

/* ---- Motion ---- */

/* Gravity alone is exact at any step. The pulls are taken from the middle of the move (leapfrog integration),
 * which keeps orbits stable and makes their error fall with the square of the step. */
static void fly(coir_particle_buffer_block *b, float seconds)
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

static void circle(coir_particle_buffer_block *b, float seconds)
{
    for (int i = 0; i < LANES; i++) {
        b->age[i] += seconds;
        float radius = b->radius[i] + b->radius_change[i] * coir_particle_buffer_progress(b, i);
        coir_vec2 heading = coir_particle_buffer_heading(b->angle[i] + b->orbit[i] * b->age[i]);
        b->x[i] = heading.x * radius;
        b->y[i] = heading.y * radius;
    }
}

void coir_particle_buffer_expect_move(const coir_particle_buffer *buffer)
{
    for (uint32_t block = 0; block < blocks_for(buffer->count) && block < 8; block++) {
        const coir_particle_buffer_block *b = &buffer->blocks[block];
        coir_particle_buffer_fetch(block < 2 ? b->speed_x : b->age, block < 2 ? b->y : b->pace);
    }
}

static void move(coir_particle_buffer *buffer, coir_emitter_mode mode, float seconds)
{
    /* A slow frame is cut into steps of about 1/60 s, up to a second's worth, so that curves keep their shape. */
    int steps = seconds < 1 ? 1 + (int)(seconds * 55) : 60;
    for (uint32_t block = 0; block < blocks_for(buffer->count); block++) {
        if (block + 2 < blocks_for(buffer->count)) {
            coir_particle_buffer_fetch(buffer->blocks[block + 2].speed_x, buffer->blocks[block + 2].y);
        }
        if (mode == COIR_EMITTER_RADIUS) {
            circle(&buffer->blocks[block], seconds);
            continue;
        }
        for (int step = 0; step < steps; step++) {
            fly(&buffer->blocks[block], seconds / (float)steps);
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
