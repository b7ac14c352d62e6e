/* Particles: fire, smoke, sparks and rain, from a desc or from a Particle Designer file.
 *
 *     coir_node sparks = coir_emitter_create(layer, &(coir_emitter_desc){
 *         .burst = 40, .life = {0.5F, 0.2F}, .direction = {0, 180}, .speed = {200, 80}, .blend = COIR_BLEND_ADD});
 *     coir_node_set_position(sparks, where);
 *
 * An emitter is a node. It starts emitting when it is created, runs on its node's clock and pauses
 * with the node. Its colour, opacity, blend mode and shader apply to its particles. At any frame rate,
 * particles are spread evenly in time and along the emitter's path. They use their own random numbers,
 * which are the same in every run and do not affect the game's. */
#pragma once

#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Each particle gets its own random number, uniform from `value - variance` to `value + variance`. */
typedef struct coir_spread {
    float value, variance;
} coir_spread;

typedef enum coir_emitter_mode {
    COIR_EMITTER_GRAVITY, /* particles are thrown, and then accelerate */
    COIR_EMITTER_RADIUS,  /* particles orbit the emitter */
} coir_emitter_mode;

/* Over its life, a particle changes linearly from each value to the matching `end_` value. If an
 * `end_` field is zero, the value does not change, except that the colour fades out.
 * Sizes and radii below zero count as zero, so `.end_size = {-1}` shrinks a particle to nothing. */
typedef struct coir_emitter_desc {
    coir_image image; /* null means a soft white dot */
    coir_blend blend; /* becomes the node's */

    float rate;        /* particles a second */
    double duration;   /* seconds to emit at that rate; 0 means until it is stopped */
    int burst;         /* particles at once, as it starts */
    int max_particles; /* alive at once; 0 means 1,000,000, which is the limit */
    coir_spread life;  /* seconds; zero means 1 */

    coir_spread size, end_size; /* the width in points; zero means 16 */
    float aspect;               /* height over width; 0 means the image's own */

    coir_color color, color_variance; /* zero means white */
    coir_color end_color, end_color_variance;

    coir_spread rotation, end_rotation;
    bool aligned; /* adds the particle's `direction` to both, for art that points up */

    coir_emitter_mode mode;
    coir_spread direction; /* degrees clockwise from up: of the throw, or of the start position on the circle */

    /* COIR_EMITTER_GRAVITY */
    coir_vec2 position_variance;         /* half the size of the box in which particles start */
    coir_spread speed;                   /* points a second */
    coir_vec2 gravity;                   /* points a second squared, as are the next two */
    coir_spread radial_acceleration;     /* away from where the emitter was */
    coir_spread tangential_acceleration; /* clockwise around it */

    /* COIR_EMITTER_RADIUS */
    coir_spread radius, end_radius;
    coir_spread orbit; /* degrees a second, clockwise */
} coir_emitter_desc;

/* ---- Presets ---- */

typedef enum coir_particle_preset {
    COIR_PRESET_FIRE,      /* a campfire, about 60 points wide and 130 high */
    COIR_PRESET_SMOKE,     /* a column that drifts to the right, about 250 points high */
    COIR_PRESET_EXPLOSION, /* one burst, about 300 points across */
    COIR_PRESET_RAIN,      /* this and snow cover 960 x 540 points, from an emitter at the middle of the top edge */
    COIR_PRESET_SNOW,
    COIR_PRESET_SPARKS, /* one burst, about 300 points across */
} coir_particle_preset;

/* A desc to use as it is, or to change first. None needs an image. For an unknown preset it fails, and gives zeros. */
coir_emitter_desc coir_emitter_preset(coir_particle_preset preset);

/* ---- Files ---- */

typedef struct coir_particles {
    uint64_t id;
} coir_particles;

/* Loads a Particle Designer plist from the search paths, with the image that it names or else the
 * one that it embeds. The same path gives the same handle again. Returns null if the file or its
 * image is missing or damaged. */
coir_particles coir_particles_load(coir_director *director, const char *path);

/* Emitters that still use the file keep running, but draw nothing if it had an image. */
bool coir_particles_unload(coir_particles particles);

/* ---- Emitters ---- */

/* Returns null if a number is not finite or out of range, or the image is stale or another director's. */
coir_node coir_emitter_create(coir_node parent, const coir_emitter_desc *desc);

/* Creates an emitter from a file, and updates it when the file is reloaded. Like any new node it is
 * at (0, 0): the position in the file is ignored. */
coir_node coir_emitter_create_from(coir_node parent, coir_particles particles);

/* Changes future particles. Live particles take only the new image, but a new `mode` removes them.
 * After this, reloading the emitter's file no longer updates it. */
bool coir_emitter_set_desc(coir_node emitter, const coir_emitter_desc *desc);
coir_emitter_desc coir_emitter_describe(coir_node emitter);

/* Starting emits the desc's `burst` and begins its `duration` again; it does nothing to an emitter
 * that is emitting. Stopping does not remove the live particles. To teleport an emitter without
 * leaving a trail, stop it, move it and start it. */
bool coir_emitter_start(coir_node emitter);
bool coir_emitter_stop(coir_node emitter);
bool coir_emitter_emitting(coir_node emitter);

/* Emits `count` particles now, from where the emitter is now, whether or not it is emitting. */
bool coir_emitter_burst(coir_node emitter, int count);

/* The particles that were alive at the end of the last frame, plus those from bursts since then. */
int coir_emitter_count(coir_node emitter);

/* Whether the node destroys itself once it has stopped emitting and the longest life that a particle
 * could have has passed. That is an exact time on its clock, whatever is drawn. By default
 * it is on for an emitter that stops by itself: one with a `duration`, or a `burst` and no `rate`. */
bool coir_emitter_set_auto_destroy(coir_node emitter, bool on);
bool coir_emitter_auto_destroy(coir_node emitter);

/* What a particle moves with once it is emitted. Gravity pulls along that space's axes, whatever
 * the emitter's rotation. */
typedef enum coir_particle_space {
    COIR_PARTICLES_FREE,     /* the nearest layer, canvas or scene above: a moving emitter leaves a trail. The default. */
    COIR_PARTICLES_RELATIVE, /* the emitter's parent */
    COIR_PARTICLES_ATTACHED, /* the emitter itself */
} coir_particle_space;

/* Live particles are removed if this call, or a new parent, changes the node that they move with. */
bool coir_emitter_set_space(coir_node emitter, coir_particle_space space);
coir_particle_space coir_emitter_space(coir_node emitter);

#ifdef __cplusplus
}
#endif
