/* The calls for fonts and text that take a director, or need its nodes. */
#include "director/director.h"

#include "base/lookup.h"
#include "base/memory.h"
#include "modules/text/fonts.h"
#include "modules/text/label.h"

#include <coir/label.h>

coir_font coir_font_load(coir_director *director, const char *path)
{
    COIR_API_CALL;
    return coir_font_load_face(director, path, 0);
}

coir_font coir_font_load_face(coir_director *director, const char *path, int index)
{
    COIR_API_CALL;
    return (coir_font){coir_director_given(director)
                           ? coir_lookup_result("font", path, coir_fonts_load(&director->graphics, path, index).id)
                           : 0};
}

coir_font coir_font_default(coir_director *director)
{
    COIR_API_CALL;
    return coir_director_given(director) ? coir_fonts_default(&director->graphics) : (coir_font){0};
}

bool coir_font_add_fallback(coir_font font, coir_font fallback)
{
    COIR_API_CALL;
    coir_fonts *fonts = coir_font_owner(font);
    return fonts && coir_fonts_add_fallback(fonts, font, fallback) &&
           coir_labels_follow_fonts(&COIR_CONTAINER(fonts->graphics, coir_director, graphics)->stage);
}

coir_vec2 coir_text_measure(coir_director *director, const char *text, const coir_text_style *style)
{
    COIR_API_CALL;
    coir_text_style chosen = style ? *style : (coir_text_style){0};
    if (!coir_director_given(director) || !coir_fonts_check_style(&director->graphics, &chosen, (coir_font){0})) {
        return (coir_vec2){0};
    }
    const coir_text_layout *layout = coir_fonts_lay_out(&director->graphics, text, &chosen);
    return layout ? layout->size : (coir_vec2){0};
}
