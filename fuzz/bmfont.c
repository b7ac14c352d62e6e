#include "modules/text/bmfont.h"
#include "support/harness.h"

#include <stdlib.h>

const char fuzz_seeds[] = ".fnt";

bool fuzz_read(uint8_t *bytes, size_t size)
{
    coir_bmfont font;
    (void)coir_bmfont_recognise(bytes, size);
    if (!coir_bmfont_parse(&font, "font", bytes, size)) {
        return false;
    }
    for (uint32_t i = 0; i < font.glyph_count; i++) {
        if (font.glyphs[i].page >= font.page_count || !font.pages[font.glyphs[i].page]) {
            abort();
        }
        (void)coir_bmfont_find(&font, font.glyphs[i].code);
        (void)coir_bmfont_kerning(&font, font.glyphs[i].code, 'A');
    }
    coir_bmfont_free(&font);
    return true;
}
