/* One emitter, which starts again whenever its last particle has gone. */
#include "preview.h"

#include <stdio.h>

static coir_node emitter;
static coir_vec2 place;

static bool build(coir_preview *preview)
{
    coir_particles particles = coir_particles_load(preview->director, preview->path);
    emitter = particles.id ? coir_emitter_create_from(preview->root, particles) : (coir_node){0};
    preview->bounds = (coir_rect){-200, -200, 400, 400};
    return emitter.id && coir_emitter_set_auto_destroy(emitter, false) && coir_node_set_position(emitter, place);
}

static void update(coir_preview *preview)
{
    int count = coir_emitter_count(emitter);
    if (count == 0) {
        coir_emitter_start(emitter);
    }
    (void)snprintf(preview->caption, sizeof preview->caption, "%d of %d particles", count,
                   coir_emitter_describe(emitter).max_particles);
}

static void point(coir_preview *preview)
{
    place = preview->pointer;
    coir_node_set_position(emitter, place);
}

const coir_show coir_show_particles = {
    .build = build, .update = update, .point = point, .point_help = "Right button moves it"};
