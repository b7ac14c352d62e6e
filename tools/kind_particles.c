#include "kinds.h"
#include "print.h"

#include "modules/particles/particle_file.h"

static bool recognise(const uint8_t *bytes, size_t size)
{
    return coir_particle_file_type.recognise(bytes, size);
}

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    static const char *const blends[] = {
        [COIR_BLEND_NORMAL] = "normal", [COIR_BLEND_ADD] = "add", [COIR_BLEND_MULTIPLY] = "multiply"};
    coir_particle_file *file = coir_particle_file_read_alone(path, bytes, size);
    if (!file) {
        return false;
    }
    coir_print_text("kind", "particles");
    coir_print_text("format", "plist");
    coir_print_text("mode", file->desc.mode == COIR_EMITTER_RADIUS ? "radius" : "gravity");
    coir_print_count("max_particles", file->desc.max_particles);
    coir_print_number("rate", file->desc.rate);
    coir_print_number("duration", file->desc.duration);
    coir_print_number("life", file->desc.life.value);
    coir_print_text("blend", blends[file->desc.blend]);
    coir_print_text("texture", file->picture_name);
    coir_print_count("embedded", file->embeds);
    coir_resource_free(&file->resource);
    return true;
}

const coir_kind coir_kind_particles = {"particles: Particle Designer's plists", recognise, inspect};
