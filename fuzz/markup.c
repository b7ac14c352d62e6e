/* A label's markup: read, laid out in each kind of box, revealed, and given links. */
#include "support/harness.h"

#include <coir/coir.h>

#include <stdlib.h>
#include <string.h>

const char fuzz_seeds[] = ".markup";

enum {
    MAX_BYTES = 4096, /* a longer text only takes longer to shape */
    CHAT_BYTES = 300,
};

static void follow_link(void *user, coir_node label, const char *link)
{
    (void)user, (void)label, (void)link;
}

static void lift_glyph(void *user, const coir_text_character *character, coir_glyph_effect *effect)
{
    (void)user;
    effect->offset.y = (float)(strlen(character->tag) + strlen(character->link));
}

/* Any file is one white pixel. */
static bool read_icon(void *user, const char *path, coir_file *file)
{
    static const uint8_t png[] = {137, 80, 78,  71, 13, 10, 26, 10,  0,   0,  0,   13, 73,  72,  68,  82, 0,
                                  0,   0,  1,   0,  0,  0,  1,  8,   0,   0,  0,   0,  58,  126, 155, 85, 0,
                                  0,   0,  10,  73, 68, 65, 84, 120, 156, 99, 248, 15, 0,   1,   1,   1,  0,
                                  177, 56, 246, 20, 0,  0,  0,  0,   73,  69, 78,  68, 174, 66,  96,  130};
    (void)user, (void)path;
    *file = (coir_file){.bytes = png, .size = sizeof png};
    return true;
}

bool fuzz_read(uint8_t *bytes, size_t size)
{
    static char text[MAX_BYTES + 1], escaped[2 * MAX_BYTES + 1];
    size = size < MAX_BYTES ? size : MAX_BYTES;
    memcpy(text, bytes, size);
    text[size] = '\0';

    coir_director *director = coir_director_create(&(coir_director_desc){.width = 64, .height = 64, .read = read_icon});
    coir_node scene = coir_scene_create(director);
    coir_director_push(director, scene, NULL);
    coir_text_style style = {.width = (float)(size % 5 * 60),
                             .height = (float)(size % 2 * 70),
                             .overflow = (coir_overflow)(size % 3),
                             .break_korean_at_spaces = size % 7 == 0};
    coir_node label = coir_label_create(scene, "", &style);
    bool worked = coir_image_load(director, "icon.png").id && coir_markup_escape(escaped, sizeof escaped, text) &&
                  coir_label_set_markup(label, escaped) && strcmp(coir_label_text(label), text) == 0 &&
                  coir_label_set_markup(label, text) && coir_label_set_revealed(label, (int)size / 2) &&
                  coir_label_on_link(label, follow_link, NULL, NULL) &&
                  coir_label_on_glyph(label, lift_glyph, NULL, NULL) && coir_director_advance(director, 0);
    if (!worked) {
        abort(); /* no markup of this length is refused, and escaped text is shown as it is */
    }
    (void)coir_label_caret(label, coir_label_offset_at(label, (coir_vec2){10, 10}));
    coir_director_destroy(director);

    /* Escaping is what may refuse, as for a chat line that is too long. */
    return coir_markup_escape(escaped, CHAT_BYTES, text);
}
