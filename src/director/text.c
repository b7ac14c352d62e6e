/* The calls for fonts and text that take a director, or need its nodes. */
#include "director/director.h"

#include "base/memory.h"
#include "render/fonts.h"
#include "scene/label.h"

#include <coir/label.h>

coir_font coir_font_load(coir_director *director, const char *path)
{
    return coir_font_load_face(director, path, 0);
}

coir_font coir_font_load_face(coir_director *director, const char *path, int index)
{
    return coir_director_given(director) ? coir_fonts_load(&director->graphics, path, index) : (coir_font){0};
}

coir_font coir_font_default(coir_director *director)
{
    return coir_director_given(director) ? coir_fonts_default(&director->graphics) : (coir_font){0};
}

bool coir_font_add_fallback(coir_font font, coir_font fallback)
{
    coir_fonts *fonts = coir_font_owner(font);
    return fonts && coir_fonts_add_fallback(fonts, font, fallback) &&
           coir_labels_follow_fonts(&COIR_CONTAINER(fonts->graphics, coir_director, graphics)->stage);
}

coir_vec2 coir_text_measure(coir_director *director, const char *text, const coir_text_style *style)
{
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!coir_director_given(director) || !coir_fonts_check_style(&director->graphics, &chosen, (coir_font){0})) {
        return (coir_vec2){0};
    }
    const coir_text_layout *layout = coir_fonts_lay_out(&director->graphics, text, &chosen);
    return layout ? layout->size : (coir_vec2){0};
}
