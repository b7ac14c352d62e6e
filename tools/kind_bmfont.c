#include "kinds.h"
#include "print.h"

#include "modules/text/bmfont.h"

#include <stdio.h>

static bool inspect(const char *path, const uint8_t *bytes, size_t size)
{
    static const char *const forms[] = {
        [COIR_BMFONT_TEXT] = "bmfont-text",
        [COIR_BMFONT_XML] = "bmfont-xml",
        [COIR_BMFONT_BINARY] = "bmfont-binary",
    };
    coir_bmfont font;
    if (!coir_bmfont_parse(&font, path, bytes, size)) {
        return false;
    }
    coir_print_text("kind", "font");
    coir_print_text("format", forms[font.form]);
    coir_print_text("face", font.face);
    coir_print_number("size", font.size);
    coir_print_number("line_height", font.line_height);
    coir_print_number("base", font.base);
    coir_print_count("glyphs", font.glyph_records);
    coir_print_count("kernings", font.kerning_records);
    coir_print_count("pages", font.page_count);
    for (uint32_t i = 0; i < font.page_count; i++) {
        char key[32];
        (void)snprintf(key, sizeof key, "page_%lu", (unsigned long)i);
        coir_print_text(key, font.pages[i]);
    }
    coir_bmfont_free(&font);
    return true;
}

const coir_kind coir_kind_bmfont = {"bitmap fonts: BMFont as text, XML or binary", coir_bmfont_recognise, inspect};
