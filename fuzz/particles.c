/* A file's numbers go on into an emitter, so that runs and is drawn too. */
#include "modules/particles/particle_file.h"
#include "support/harness.h"

#include <coir/coir.h>

#include <string.h>

const char fuzz_seeds[] = ".plist";

static bool read_input(void *input, const char *path, coir_file *file)
{
    *file = *(coir_file *)input;
    return strcmp(path, "file") == 0;
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    (void)coir_particle_file_type.recognise(bytes, size);
    coir_file input = {.bytes = bytes, .size = size};
    coir_director *director =
        coir_director_create(&(coir_director_desc){.width = 8, .height = 8, .read = read_input, .user = &input});
    coir_node scene = coir_scene_create(director);
    coir_director_push(director, scene, NULL);
    coir_particles particles = coir_particles_load(director, "file");
    if (particles.id) {
        coir_node emitter = coir_emitter_create_from(scene, particles);
        coir_director_advance(director, 0.02);
        if (coir_emitter_count(emitter) < 1000) {
            coir_color pixels[8 * 8];
            coir_director_advance(director, 0.1);
            coir_director_capture(director, pixels, sizeof pixels / sizeof *pixels);
        }
    }
    coir_director_destroy(director);
    return particles.id != 0;
}
