#include "modules/ui/draw.h"

#include "modules/shape/shape.h"
#include "modules/text/fonts.h"

#include <coir/label.h>

/* ---- Colours ---- */

static uint8_t between(uint8_t from, uint8_t to, float fraction)
{
    return (uint8_t)((float)from * (1 - fraction) + (float)to * fraction + 0.5F);
}

coir_color coir_color_mix(coir_color from, coir_color to, float fraction)
{
    return (coir_color){between(from.r, to.r, fraction), between(from.g, to.g, fraction), between(from.b, to.b, fraction),
                        between(from.a, to.a, fraction)};
}

coir_color coir_color_multiply(coir_color a, coir_color b)
{
    return (coir_color){(uint8_t)(a.r * b.r / 255), (uint8_t)(a.g * b.g / 255), (uint8_t)(a.b * b.b / 255),
                        (uint8_t)(a.a * b.a / 255)};
}

/* Towards the text, which stands out from the face in a light theme as in a dark one. */
coir_color coir_ui_draw_shade(const coir_control *control, coir_color color)
{
    if (control->visual.pressed) {
        return coir_color_mix(color, (coir_color){0, 0, 0, 255}, 0.28F);
    }
    return control->visual.hovered ? coir_color_mix(color, control->theme.text, 0.16F) : color;
}

/* ---- Shapes ---- */

/* A `thickness` of 0 fills it. */
static void add_rounded(const coir_control *control, coir_rect rect, float radius, float thickness, coir_color color)
{
    if (rect.width > 0 && rect.height > 0) {
        coir_figure figure = coir_figure_rect(rect, radius);
        figure.thickness = thickness;
        figure.color = color;
        coir_shape_add_figure(control->shape, figure);
    }
}

void coir_ui_draw_box(const coir_control *control, coir_rect rect, float radius, coir_color fill)
{
    add_rounded(control, rect, radius, 0, fill);
}

void coir_ui_draw_border(const coir_control *control, coir_rect rect, float radius, float width, coir_color color)
{
    add_rounded(control, rect, radius, width, color);
}

void coir_ui_draw_disc(const coir_control *control, coir_vec2 center, float radius, coir_color fill)
{
    add_rounded(control, (coir_rect){center.x - radius, center.y - radius, 2 * radius, 2 * radius}, radius, 0, fill);
}

void coir_ui_draw_focus_ring(const coir_control *control, coir_rect rect, float radius)
{
    if (control->visual.shows_focus_ring) {
        coir_focus_ring_draw(control, coir_grown(rect, 4), radius > 0 ? radius + 4 : 0);
    }
}

/* ---- Text ---- */

static coir_text_style style_of(const coir_control *control)
{
    /* A font that has been unloaded since the theme was set is replaced by the built-in one. */
    coir_font font = coir_fonts_find(control->theme.font.id) ? control->theme.font : (coir_font){0};
    return (coir_text_style){.font = font, .size = control->theme.text_size, .align = COIR_ALIGN_CENTER};
}

coir_node coir_ui_draw_add_label(const coir_control *control, coir_node parent, const char *text)
{
    coir_text_style style = style_of(control);
    return coir_label_create(parent, text ? text : "", &style);
}

bool coir_ui_draw_restyle(const coir_control *control, coir_node label)
{
    if (!coir_node_alive(label)) {
        return true;
    }
    coir_text_style style = style_of(control), old = coir_label_style(label);
    return (style.font.id == old.font.id && style.size == old.size) || coir_label_set_style(label, &style);
}

bool coir_ui_draw_restyle_wrapped(const coir_control *control, coir_node label, float width)
{
    if (!coir_node_alive(label)) {
        return true;
    }
    coir_text_style style = style_of(control), old = coir_label_style(label);
    style.align = COIR_ALIGN_NATURAL;
    style.width = fminf(width, 1e6F);
    return (style.font.id == old.font.id && style.size == old.size && style.width == old.width) ||
           coir_label_set_style(label, &style);
}

void coir_ui_draw_text(const coir_control *control, coir_node label, coir_vec2 position, coir_color color)
{
    if (coir_node_alive(label)) {
        coir_node_set_position(label, position);
        coir_node_set_color(label, coir_color_multiply(color, control->visual.tint));
    }
}

coir_vec2 coir_ui_draw_text_size(coir_node label)
{
    return coir_node_alive(label) ? coir_node_size(label) : (coir_vec2){0};
}

float coir_ui_draw_fit_text(coir_node label, float room)
{
    float width = coir_ui_draw_text_size(label).x;
    if (width == 0) {
        return 0;
    }
    float scale = coir_clamp(room / width, 0.5F, 1);
    coir_node_set_scale(label, (coir_vec2){scale, scale});
    return width * scale;
}
