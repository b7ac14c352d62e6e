/* A specimen: a sentence at several sizes, and the font's characters. None is borrowed from another font. */
#include "preview.h"

#include "modules/text/fonts.h"

#include <SDL3/SDL_stdinc.h>

#include <math.h>
#include <stdio.h>

enum {
    PAGE_WIDTH = 1240,
    PAGE_HEIGHT = 640, /* of what is seen at first; the rest runs on below */
    MOST_SHOWN = 4096,
    LAST_CHARACTER = 0x10ffff,
};

static const char sentence[] = "Sphinx of black quartz, judge my vow";

/* Puts it under all that is there. */
static bool add_sentence(coir_preview *preview, coir_font font, float size)
{
    coir_node label = coir_label_create(preview->root, sentence, &(coir_text_style){.font = font, .size = size});
    if (!coir_preview_place(label, (coir_vec2){0, 1}, 0, preview->bounds.y).id) {
        return false;
    }
    preview->bounds.y -= ceilf(coir_node_size(label).y * 1.1F);
    preview->bounds.width = fmaxf(preview->bounds.width, coir_node_size(label).x);
    return true;
}

static bool add_sentences(coir_preview *preview, coir_font font, const coir_face *face)
{
    for (const char *letter = sentence; *letter; letter++) {
        if (!coir_face_has(face, (uint32_t)*letter)) {
            return true;
        }
    }
    if (!face->outlines) {
        return add_sentence(preview, font, 0);
    }
    return add_sentence(preview, font, 48) && add_sentence(preview, font, 32) && add_sentence(preview, font, 20) &&
           add_sentence(preview, font, 12);
}

/* Each is a label of its own, so that none joins or marks its neighbour. */
static bool add_characters(coir_preview *preview, coir_font font, const coir_face *face)
{
    float top = preview->bounds.y, cell = ceilf(fmaxf(face->size * fmaxf(face->line_height, 1), 1) * 1.25F);
    int count = 0, columns = SDL_max((int)(PAGE_WIDTH / cell), 1);
    for (uint32_t code = '!'; code <= LAST_CHARACTER; code++) {
        bool printable = code < 0x7f || code > 0xa0;
        int index = printable && coir_face_has(face, code) ? count++ : MOST_SHOWN;
        if (index >= MOST_SHOWN) {
            continue;
        }
        char text[5] = "";
        SDL_UCS4ToUTF8(code, text);
        int column = index % columns, row = index / columns;
        coir_node label = coir_label_create(preview->root, text, &(coir_text_style){.font = font});
        if (!label.id) {
            return false;
        }
        float x = (float)column * cell + roundf((cell - coir_node_size(label).x) / 2);
        coir_preview_place(label, (coir_vec2){0, 1}, x, top - (float)row * cell - roundf(cell / 4));
        preview->bounds.y = top - (float)(row + 1) * cell;
        preview->bounds.width = fmaxf(preview->bounds.width, (float)(column + 1) * cell);
    }
    (void)snprintf(preview->caption, sizeof preview->caption, "%d of %d characters", SDL_min(count, MOST_SHOWN), count);
    return true;
}

static bool build(coir_preview *preview)
{
    coir_font font = coir_font_load(preview->director, preview->path);
    if (!font.id) {
        return false;
    }

    const coir_face *face = &coir_fonts_find(font.id)->face;
    preview->bounds = (coir_rect){0};
    bool built = add_sentences(preview, font, face) && add_characters(preview, font, face);
    preview->bounds.y = fmaxf(preview->bounds.y, -PAGE_HEIGHT);
    preview->bounds.height = -preview->bounds.y;
    return built;
}

const coir_show coir_show_font = {.build = build};
