/* Goes through the public calls, so that what the readers accept is also cut, drawn and played. */
#include "modules/atlas/file.h"
#include "support/harness.h"

#include <coir/coir.h>

#include <string.h>

const char fuzz_seeds[] = ".plist .json";

/* Any other name is the sheet, a PNG of one pixel, or the atlas that the seed of animations lists. */
static bool read_file(void *user, const char *path, coir_file *file)
{
    static const char sheet[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\10\0\0\0\0\x3a\x7e\x9b\x55"
                                "\0\0\0\nIDAT\x78\x9c\x63\xf8\x0f\0\1\1\1\0\xb1\x38\xf6\x14\0\0\0\0IEND\xae\x42\x60\x82";
    static const char listed[] = "{\"frames\":{\"a\":{\"frame\":{\"x\":0,\"y\":0,\"w\":1,\"h\":1}}}}";
    if (strstr(path, "fuzzed.atlas")) {
        *file = *(const coir_file *)user;
    } else if (strstr(path, ".plist")) {
        *file = (coir_file){.bytes = (const uint8_t *)listed, .size = sizeof listed - 1};
    } else {
        *file = (coir_file){.bytes = (const uint8_t *)sheet, .size = sizeof sheet - 1};
    }
    return true;
}

static void use(coir_director *director, coir_atlas atlas)
{
    coir_node scene = coir_scene_create(director);
    for (int i = 0; i < coir_atlas_image_count(atlas) && i < 4; i++) {
        coir_image frame = coir_atlas_image(atlas, coir_atlas_image_name(atlas, i));
        coir_vec2 size = coir_image_size(frame);
        coir_rect middle = {size.x / 4, size.y / 4, size.x / 2, size.y / 2};
        coir_node_set_anchor(coir_sprite_create(scene, frame), coir_image_pivot(frame));
        coir_sprite_set_rect(coir_sprite_create(scene, frame), middle);
        coir_sprite_create(scene, coir_image_cut(frame, middle));
    }

    /* A file may ask for millions of frames in no time, which the action bounds but a fuzzer cannot wait for. */
    coir_node sprite = coir_sprite_create(scene, coir_image_load(director, "sheet.png"));
    for (int i = 0; i < coir_atlas_animation_count(atlas) && i < 4; i++) {
        coir_animation animation = coir_atlas_animation(atlas, coir_atlas_animation_name(atlas, i));
        if (coir_animation_duration(animation) > 0) {
            coir_action_animate(coir_action_create(sprite), animation);
        }
    }

    coir_color pixels[8 * 8];
    coir_director_push(director, scene, NULL);
    coir_director_advance(director, 0);
    coir_director_advance(director, 0.01);
    coir_director_capture(director, pixels, sizeof pixels / sizeof *pixels);
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    (void)coir_atlas_recognise(bytes, size);
    coir_file file = {.bytes = bytes, .size = size};
    coir_director *director =
        coir_director_create(&(coir_director_desc){.width = 8, .height = 8, .read = read_file, .user = &file});
    coir_atlas atlas = coir_atlas_load(director, "fuzzed.atlas");
    if (atlas.id) {
        use(director, atlas);
    }
    coir_director_destroy(director);
    return atlas.id != 0;
}
