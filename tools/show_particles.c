/* One emitter, which starts again whenever its last particle has gone. */
#include "exhibit.h"

#include <stdio.h>

static coir_node emitter;
static coir_vec2 place;

static bool build(coir_exhibit *exhibit)
{
    coir_particles particles = coir_particles_load(exhibit->director, exhibit->path);
    emitter = particles.id ? coir_emitter_create_from(exhibit->root, particles) : (coir_node){0};
    exhibit->bounds = (coir_rect){-200, -200, 400, 400};
    return emitter.id && coir_emitter_set_auto_destroy(emitter, false) && coir_node_set_position(emitter, place);
}

static void update(coir_exhibit *exhibit)
{
    int count = coir_emitter_count(emitter);
    if (count == 0) {
        coir_emitter_start(emitter);
    }
    (void)snprintf(exhibit->caption, sizeof exhibit->caption, "%d of %d particles", count,
                   coir_emitter_describe(emitter).max_particles);
}

static void point(coir_exhibit *exhibit)
{
    place = exhibit->pointer;
    coir_node_set_position(emitter, place);
}

const coir_show coir_show_particles = {
    .build = build, .update = update, .point = point, .point_help = "Right button moves it"};
