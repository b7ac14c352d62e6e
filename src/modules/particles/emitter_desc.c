/* An emitter's desc: its limits and its defaults. */
#include "base/check.h"
#include "base/hash.h"
#include "modules/particles/emitter.h"
#include "modules/particles/particle_file.h"
#include "render/images.h"

static bool check_amount(const char *name, float value)
{
    return coir_check_range(name, value, -COIR_PARTICLE_MAX_AMOUNT, COIR_PARTICLE_MAX_AMOUNT);
}

static bool check_amounts(const coir_emitter_desc *desc)
{
    const struct {
        const char *name;
        coir_spread pair;
    } amounts[] = {
        {"the emitter's life", desc->life},
        {"the emitter's size", desc->size},
        {"the emitter's end_size", desc->end_size},
        {"the emitter's rotation", desc->rotation},
        {"the emitter's end_rotation", desc->end_rotation},
        {"the emitter's direction", desc->direction},
        {"the emitter's position_variance", {desc->position_variance.x, desc->position_variance.y}},
        {"the emitter's speed", desc->speed},
        {"the emitter's gravity", {desc->gravity.x, desc->gravity.y}},
        {"the emitter's radial_acceleration", desc->radial_acceleration},
        {"the emitter's tangential_acceleration", desc->tangential_acceleration},
        {"the emitter's radius", desc->radius},
        {"the emitter's end_radius", desc->end_radius},
        {"the emitter's orbit", desc->orbit},
    };
    for (size_t i = 0; i < sizeof amounts / sizeof *amounts; i++) {
        if (!check_amount(amounts[i].name, amounts[i].pair.value) ||
            !check_amount(amounts[i].name, amounts[i].pair.variance)) {
            return false;
        }
    }
    return true;
}

bool coir_emitter_desc_check(coir_graphics *graphics, const coir_emitter_desc *desc)
{
    return coir_check_given("the emitter's desc", desc) && (!desc->image.id || coir_images_check(graphics, desc->image)) &&
           coir_check_blend(desc->blend) && coir_check_enum("emitter mode", (int)desc->mode, COIR_EMITTER_RADIUS) &&
           coir_check_range("the emitter's rate", desc->rate, 0, COIR_PARTICLE_MAX_AMOUNT) &&
           coir_check_range("the emitter's duration", desc->duration, 0, COIR_PARTICLE_MAX_AMOUNT) &&
           coir_check_range("the emitter's burst", desc->burst, 0, COIR_MAX_PARTICLES) &&
           coir_check_range("the emitter's max_particles", desc->max_particles, 0, COIR_MAX_PARTICLES) &&
           coir_check_range("the emitter's life", desc->life.value, 0, COIR_PARTICLE_MAX_AMOUNT) &&
           coir_check_range("the emitter's aspect", desc->aspect, 0, COIR_PARTICLE_MAX_AMOUNT) && check_amounts(desc);
}

static coir_image make_dot(coir_graphics *graphics)
{
    enum {
        SIDE = 64
    };
    coir_color pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = 2 * (i % SIDE) + 1 - SIDE, y = 2 * (i / SIDE) + 1 - SIDE;
        float inside = fmaxf(1 - (float)(x * x + y * y) / ((SIDE - 1) * (SIDE - 1)), 0);
        pixels[i] = (coir_color){255, 255, 255, (uint8_t)(255 * inside * inside * inside + 0.5F)};
    }
    coir_image dot = coir_images_create(graphics, SIDE, SIDE, pixels);
    if (dot.id) {
        coir_image_set_filter(dot, COIR_FILTER_LINEAR);
    }
    return dot;
}

static coir_spread or_default(coir_spread spread, float usual)
{
    return spread.value == 0 && spread.variance == 0 ? (coir_spread){usual, 0} : spread;
}

bool coir_emitter_desc_complete(coir_emitters *all, coir_emitter_desc *desc)
{
    if (!desc->image.id) {
        if (!all->dot.id) {
            all->dot = make_dot(all->module.context->graphics);
        }
        desc->image = all->dot;
    }
    desc->max_particles = desc->max_particles > 0 ? desc->max_particles : COIR_MAX_PARTICLES;
    desc->life = or_default(desc->life, 1);
    desc->size = or_default(desc->size, 16);
    if (coir_color_is_zero(desc->color)) {
        desc->color = (coir_color){255, 255, 255, 255};
    }
    return desc->image.id != 0;
}

static uint64_t hash_desc(const coir_emitter_desc *desc)
{
    const coir_spread spreads[] = {desc->life,
                                   desc->size,
                                   desc->end_size,
                                   desc->rotation,
                                   desc->end_rotation,
                                   desc->direction,
                                   desc->speed,
                                   desc->radial_acceleration,
                                   desc->tangential_acceleration,
                                   desc->radius,
                                   desc->end_radius,
                                   desc->orbit};
    uint64_t hash = COIR_HASH(
        0, desc->rate, desc->duration, desc->burst, desc->max_particles, desc->aspect, coir_color_bits(desc->color),
        coir_color_bits(desc->color_variance), coir_color_bits(desc->end_color), coir_color_bits(desc->end_color_variance),
        desc->aligned, desc->mode, desc->position_variance.x, desc->position_variance.y, desc->gravity.x, desc->gravity.y);
    for (size_t i = 0; i < sizeof spreads / sizeof *spreads; i++) {
        hash = COIR_HASH(hash, spreads[i].value, spreads[i].variance);
    }
    return hash;
}

uint64_t coir_emitter_hash(const coir_stage *stage, uint32_t index)
{
    coir_emitter *emitter = coir_emitter_of(stage, index);

    /* A file is art, so only its name is hashed. */
    const coir_resource *file = coir_cache_find(emitter->file, &coir_particle_file_type);
    if (emitter->desc_hash == 0) {
        emitter->desc_hash = file ? coir_hash_text(0, file->name) : hash_desc(&emitter->given);
    }
    uint64_t image = emitter->file ? file != NULL : coir_images_hash(stage->graphics, emitter->given.image);
    coir_particle_space space = emitter->space_chosen ? emitter->space : COIR_PARTICLES_FREE;
    return COIR_HASH(coir_hash_add(emitter->desc_hash, image), space, (double)emitter->started, emitter->stopped,
                     (double)emitter->burst_total);
}
