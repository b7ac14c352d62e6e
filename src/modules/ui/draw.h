/* What controls are drawn with. Positions are relative to the control's middle. */
#pragma once

#include "base/points.h"
#include "modules/ui/control.h"

/* The sprites of a skin. Those that it has no use for are null. */
struct coir_slices {
    coir_skin skin;
    coir_image hovered, pressed, focused, disabled;
    coir_node sprites[9];
};

static inline coir_rect coir_centered(coir_vec2 size)
{
    return (coir_rect){-size.x / 2, -size.y / 2, size.x, size.y};
}

static inline coir_rect coir_grown(coir_rect rect, float by)
{
    return (coir_rect){rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}

/* The height of a line of controls, at a text size of 1. */
#define COIR_CONTROL_HEIGHT 2.2F

coir_color coir_color_mix(coir_color from, coir_color to, float fraction);
coir_color coir_color_multiply(coir_color a, coir_color b);

/* `color` as the control's hover or press shades it. */
coir_color coir_ui_draw_shade(const coir_control *control, coir_color color);

/* A radius too large for the rectangle makes its ends round. */
void coir_ui_draw_box(const coir_control *control, coir_rect rect, float radius, coir_color fill);

/* A line of `width` just inside the rectangle. */
void coir_ui_draw_border(const coir_control *control, coir_rect rect, float radius, float width, coir_color color);

void coir_ui_draw_disc(const coir_control *control, coir_vec2 center, float radius, coir_color fill);

/* Around the rectangle, if the control has the focus and that is to be shown. */
void coir_ui_draw_focus_ring(const coir_control *control, coir_rect rect, float radius);

/* A label in the theme's font and size. It is white, so that a change of colour does not shape the text again. */
coir_node coir_ui_draw_add_label(const coir_control *control, coir_node parent, const char *text);

/* These skip a label that is null or destroyed. */
bool coir_ui_draw_restyle(const coir_control *control, coir_node label);
bool coir_ui_draw_restyle_wrapped(const coir_control *control, coir_node label, float width);
void coir_ui_draw_text(const coir_control *control, coir_node label, coir_vec2 position, coir_color color);
coir_vec2 coir_ui_draw_text_size(coir_node label);

/* Shrinks a label that is wider than `room`, by half at most, and gives the width that it then has. */
float coir_ui_draw_fit_text(coir_node label, float room);

/* ---- skin.c ---- */

/* Checks the skin, and gives the control sprites for it if it has an image. */
bool coir_slices_add(coir_control *control, coir_slices *slices, const coir_skin *skin);

/* The same for one part, whose old sprites are destroyed. A failure changes nothing. */
bool coir_slices_set(coir_control *control, coir_slices *slices, coir_part part, const coir_art *art);

void coir_slices_show(const coir_slices *slices, bool visible);

/* Both give `hash` with the art added. The second adds nothing if there is no image. */
uint64_t coir_slices_hash(const coir_control *control, uint64_t hash, const coir_slices *slices);
uint64_t coir_slices_hash_if_set(const coir_control *control, uint64_t hash, const coir_slices *slices);

static inline bool coir_skin_has_borders(const coir_skin *skin)
{
    return skin->left + skin->top + skin->right + skin->bottom > 0;
}

static inline bool coir_slices_have_states(const coir_slices *slices)
{
    return slices->hovered.id || slices->pressed.id || slices->focused.id || slices->disabled.id;
}

/* Whether another image, unless it is null, can be sliced as the skin is. */
bool coir_slices_check(const coir_control *control, const coir_skin *skin, coir_image image);

/* Zero if the image is null or has been unloaded. */
coir_vec2 coir_slices_image_size(const coir_control *control, coir_image image);

void coir_slices_draw(const coir_control *control, const coir_slices *slices, coir_image image, coir_color shade);

/* The image for the control's state, over part of the control. */
void coir_slices_draw_in(const coir_control *control, const coir_slices *slices, coir_rect rect);

/* The same, but darker for a hover or a press that has no image. */
void coir_slices_draw_shaded(const coir_control *control, const coir_slices *slices, coir_rect rect);

/* For a skin with no borders. Only `shown` is drawn, which is in shares of `rect` from its bottom left. */
void coir_slices_draw_cropped(const coir_control *control, const coir_slices *slices, coir_rect rect, coir_rect shown);

/* The skin, or with no image the theme's panel. */
void coir_slices_draw_panel(const coir_control *control, const coir_slices *slices);
