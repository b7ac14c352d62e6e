/* Where the parts of a text field are, and how they are drawn. */
#include "modules/shape/shape.h"
#include "modules/ui/field.h"

#include <coir/shape.h>

#define CARET_WIDTH 2.0F

/* ---- Places ---- */

/* From the edge of the control to the text. */
static coir_vec2 inset_of(const coir_field *field)
{
    const coir_skin *skin = &field->background.skin;
    float em = field->control.theme.text_size;
    return (coir_vec2){fmaxf(0.6F * em, fmaxf(skin->left, skin->right)),
                       field->line.multiline ? fmaxf(0.4F * em, fmaxf(skin->top, skin->bottom)) : 0};
}

coir_vec2 coir_field_measure(coir_control *control)
{
    const coir_field *field = (coir_field *)control;
    float em = control->theme.text_size;
    return (coir_vec2){ceilf(11 * em),
                       ceilf(field->line.multiline ? 5 * em + 2 * inset_of(field).y : COIR_CONTROL_HEIGHT * em)};
}

coir_vec2 coir_field_window_size(const coir_field *field)
{
    coir_vec2 size = field->control.written, inset = inset_of(field);
    return (coir_vec2){fmaxf(size.x - 2 * inset.x, 0), fmaxf(size.y - 2 * inset.y, 0)};
}

coir_vec2 coir_field_text_corner(const coir_field *field)
{
    coir_vec2 window = coir_field_window_size(field);
    float top = field->line.multiline ? window.y / 2 + field->scrolled.y : coir_field_layout(field)->line_height / 2;
    return (coir_vec2){CARET_WIDTH / 2 - window.x / 2 - field->scrolled.x, top};
}

static float room_across(const coir_field *field)
{
    return fmaxf(coir_field_window_size(field).x - CARET_WIDTH, 0);
}

/* How much of the text does not fit from top to bottom. */
static float overflow(const coir_field *field)
{
    return field->line.multiline ? fmaxf(coir_field_layout(field)->size.y - coir_field_window_size(field).y, 0) : 0;
}

static float middle_of_line(const coir_field *field, uint32_t line)
{
    const coir_text_layout *layout = coir_field_layout(field);
    return coir_field_text_corner(field).y - (float)line * layout->line_step - layout->line_height / 2;
}

uint32_t coir_field_caret_place(const coir_field *field, float *x)
{
    const coir_line *line = &field->line;
    bool composing = line->composed_size > 0;
    int offset = composing ? line->composed_caret : line->caret;
    const char *shown = composing ? line->draft : coir_line_text(line);
    bool trailing = (composing || field->trailing) && offset > 0 && shown[offset - 1] != '\n';
    *x = coir_text_layout_edge(coir_field_layout(field), offset, trailing);

    /* Spaces at the end of a line may go past the width that it wraps at. */
    *x = line->multiline ? coir_clamp(*x, 0, room_across(field)) : *x;
    return coir_text_layout_line_of(coir_field_layout(field), offset, trailing);
}

/* ---- Scrolling ---- */

bool coir_field_scroll_by(coir_field *field, float down)
{
    float before = field->scrolled.y;
    field->scrolled.y = coir_clamp(before + down, 0, overflow(field));
    field->to_reveal = false;
    field->control.dirty = field->control.ui->dirty = true;
    coir_control_schedule(&field->control);
    return field->scrolled.y != before;
}

/* Keeps the caret in view, and leaves no gap after text whose start is scrolled out of view. */
static void scroll_across(coir_field *field, float caret)
{
    float room = room_across(field), width = fmaxf(coir_node_size(field->line.label).x, caret);
    field->scrolled.x = coir_clamp(coir_clamp(field->scrolled.x, caret - room, caret), 0, fmaxf(width - room, 0));
}

static void scroll_down(coir_field *field, uint32_t caret_line)
{
    const coir_text_layout *layout = coir_field_layout(field);
    if (field->to_reveal && field->control.visual.focused) {
        float top = (float)caret_line * layout->line_step;
        field->scrolled.y =
            fminf(fmaxf(field->scrolled.y, top + layout->line_height - coir_field_window_size(field).y), top);
        field->to_reveal = false;
    }
    field->scrolled.y = coir_clamp(field->scrolled.y, 0, overflow(field));
}

/* ---- Drawing ---- */

/* In text that runs both ways, a selection may be several separate parts of a line. */
static void mark_line(const coir_field *field, uint32_t line, int from, int to, float height)
{
    const coir_text_layout *layout = coir_field_layout(field);
    int start = (int)layout->stops[layout->lines[line].first_stop].offset;
    int end = line + 1 < layout->line_count ? (int)layout->stops[layout->lines[line + 1].first_stop].offset : to;
    coir_text_extent extents[COIR_TEXT_MAX_EXTENTS];
    uint32_t count = coir_text_layout_extents(layout, from > start ? from : start, to < end ? to : end, extents);

    /* An empty line shows that it is selected too. */
    if (count == 0 && from <= start && start < to) {
        extents[count++] = (coir_text_extent){0, height / 4};
    }

    bool composing = field->line.composed_size > 0;
    for (uint32_t i = 0; i < count; i++) {
        coir_rect rect = {coir_field_text_corner(field).x + extents[i].left, middle_of_line(field, line) - height / 2,
                          extents[i].right - extents[i].left, composing ? 2 : height};
        coir_figure figure = coir_figure_rect(rect, 0);
        figure.color = coir_color_multiply(field->control.theme.accent, (coir_color){255, 255, 255, composing ? 255 : 120});
        coir_shape_add_figure(field->mark, figure);
    }
}

static void draw_mark(const coir_field *field, float height)
{
    const coir_line *line = &field->line;
    const coir_text_layout *layout = coir_field_layout(field);
    int from = coir_line_start(line), to = line->composed_size > 0 ? from + line->composed_size : coir_line_end(line);
    uint32_t first = coir_text_layout_line_at(layout, field->scrolled.y);
    uint32_t last = coir_text_layout_line_at(layout, field->scrolled.y + coir_field_window_size(field).y);

    coir_shape_clear(field->mark);
    coir_node_set_color(field->mark, field->control.visual.tint);
    for (uint32_t i = first; field->control.visual.focused && from < to && i <= last; i++) {
        mark_line(field, i, from, to, line->multiline ? layout->line_step : height);
    }
}

static void draw_caret(const coir_field *field, coir_vec2 position, float height)
{
    const coir_control *control = &field->control;
    coir_node_set_visible(field->caret, control->visual.focused && field->blink < COIR_CARET_BLINK_SECONDS);
    coir_node_set_position(field->caret, position);
    coir_node_set_size(field->caret, (coir_vec2){CARET_WIDTH, height});
    coir_node_set_color(field->caret, coir_color_multiply(control->theme.text, control->visual.tint));
}

static void draw_scroll_bar(const coir_field *field)
{
    coir_vec2 window = coir_field_window_size(field);
    float hidden = overflow(field);
    if (hidden > 0) {
        float length = fmaxf(window.y * window.y / (window.y + hidden), fminf(window.y, 12));
        float top = window.y / 2 - (window.y - length) * field->scrolled.y / hidden;
        coir_ui_draw_box(&field->control, (coir_rect){window.x / 2 + 1, top - length, 4, length}, 2,
                         field->control.theme.hint);
    }
}

static void draw_text(coir_field *field)
{
    const coir_control *control = &field->control;
    const coir_theme *theme = &control->theme;
    const coir_line *line = &field->line;
    if (line->multiline) {
        coir_ui_draw_restyle_wrapped(control, line->label, fmaxf(room_across(field), 1));
        coir_ui_draw_restyle_wrapped(control, field->placeholder, fmaxf(room_across(field), 1));
    } else {
        coir_ui_draw_restyle(control, field->placeholder);
    }

    float caret = 0, height = 1.2F * theme->text_size;
    uint32_t caret_line = coir_field_caret_place(field, &caret);
    if (line->multiline) {
        scroll_down(field, caret_line);
    } else {
        scroll_across(field, control->visual.focused ? caret : coir_text_layout_edge(coir_field_layout(field), 0, false));
    }
    coir_vec2 corner = coir_field_text_corner(field), position = {corner.x, line->multiline ? corner.y : 0};
    draw_mark(field, height);
    draw_caret(field, (coir_vec2){corner.x + caret, middle_of_line(field, caret_line)}, height);
    draw_scroll_bar(field);

    coir_ui_draw_text(control, line->label, position, theme->text);
    coir_ui_draw_text(control, field->placeholder, position, theme->hint);
    coir_node_set_visible(field->placeholder, line->size == 0 && line->composed_size == 0);
}

void coir_field_draw(coir_control *control)
{
    coir_field *field = (coir_field *)control;
    const coir_theme *theme = &control->theme;
    const coir_visual_state *visual = &control->visual;
    coir_rect rect = coir_centered(visual->size);
    if (field->background.skin.image.id) {
        coir_slices_draw_in(control, &field->background, rect);
    } else {
        bool lit = visual->focused && !visual->shows_focus_ring;
        coir_color edge = visual->hovered ? coir_color_mix(theme->border, theme->text, 0.35F) : theme->border;
        coir_ui_draw_box(control, rect, theme->radius, theme->well);
        coir_ui_draw_border(control, rect, theme->radius, lit ? 2 : 1, lit ? theme->accent : edge);
    }
    if (!field->background.focused.id) {
        coir_ui_draw_focus_ring(control, rect, theme->radius);
    }
    coir_node_set_size(field->window, coir_field_window_size(field));
    if (coir_field_intact(field)) {
        draw_text(field);
    }
}
