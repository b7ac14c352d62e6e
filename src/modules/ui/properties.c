#include "modules/text/properties.h"

#include "modules/text/label.h"
#include "modules/ui/field.h"
#include "modules/ui/list.h"
#include "modules/ui/records.h"

static const coir_ui *ui_of(const coir_stage *stage)
{
    const coir_ui_module *module = (const coir_ui_module *)coir_module_named(stage, "ui");
    return module ? module->ui : NULL;
}

static const coir_control *control_of(const coir_stage *stage, uint32_t index)
{
    const coir_ui *ui = coir_link_has(stage, index, COIR_LINK_ATTACHED) ? ui_of(stage) : NULL;
    return ui ? coir_control_at(ui, index) : NULL;
}

/* ---- What several kinds have ---- */

static void put_label(coir_property_sink *sink, const char *name, coir_node label)
{
    coir_found found = coir_stage_find_silently(label);
    const char *text = found.stage ? coir_label_of(found.stage, found.index)->text : NULL;
    coir_put_text(sink, name, text ? text : "");
}

/* Most controls have no art, so it is given only where it is set. */
static void put_art(coir_property_sink *sink, const char *name, const coir_slices *art)
{
    if (!(art->skin.image.id | art->hovered.id | art->pressed.id | art->focused.id | art->disabled.id)) {
        return;
    }
    coir_put_group(sink, name);
    coir_put_image(sink, "image", art->skin.image);
    coir_put_floats(sink, "borders", (const float[]){art->skin.left, art->skin.top, art->skin.right, art->skin.bottom}, 4);
    coir_put_image(sink, "hovered", art->hovered);
    coir_put_image(sink, "pressed", art->pressed);
    coir_put_image(sink, "focused", art->focused);
    coir_put_image(sink, "disabled", art->disabled);
    coir_put_end(sink);
}

static void put_theme(coir_property_sink *sink, const coir_theme *theme)
{
    coir_put_group(sink, "theme");
    coir_put_font(sink, "font", theme->font);
    coir_put_float(sink, "text_size", theme->text_size);
    coir_put_float(sink, "radius", theme->radius);
    coir_put_color(sink, "text", theme->text);
    coir_put_color(sink, "hint", theme->hint);
    coir_put_color(sink, "surface", theme->surface);
    coir_put_color(sink, "well", theme->well);
    coir_put_color(sink, "panel", theme->panel);
    coir_put_color(sink, "border", theme->border);
    coir_put_color(sink, "accent", theme->accent);
    coir_put_color(sink, "focus", theme->focus);
    coir_put_end(sink);
}

/* ---- The kinds ---- */

static void put_panel(coir_property_sink *sink, const coir_control *control)
{
    put_art(sink, "background", &((const coir_panel_record *)control)->slices);
}

static void put_button(coir_property_sink *sink, const coir_control *control)
{
    put_label(sink, "text", control->label);
    put_art(sink, "background", &((const coir_button_record *)control)->slices);
}

static void put_toggle(coir_property_sink *sink, const coir_control *control)
{
    const coir_toggle_record *toggle = (const coir_toggle_record *)control;
    coir_put_bool(sink, "value", toggle->on);
    put_label(sink, "text", control->label);
    put_art(sink, "background", &toggle->art[COIR_PART_BACKGROUND]);
    put_art(sink, "fill", &toggle->art[COIR_PART_FILL]);
    put_art(sink, "mark", &toggle->art[COIR_PART_MARK]);
    put_art(sink, "knob", &toggle->art[COIR_PART_KNOB]);
}

static void put_radio(coir_property_sink *sink, const coir_control *control)
{
    const coir_radio_record *radio = (const coir_radio_record *)control;
    coir_put_bool(sink, "value", radio->selected);
    put_label(sink, "text", control->label);
    put_art(sink, "background", &radio->background);
    put_art(sink, "mark", &radio->mark);
}

static void put_slider(coir_property_sink *sink, const coir_control *control)
{
    const coir_slider_record *slider = (const coir_slider_record *)control;
    coir_put_float(sink, "value", slider->value);
    coir_put_number(sink, "min", slider->min);
    coir_put_number(sink, "max", slider->max);
    put_art(sink, "background", &slider->track);
    put_art(sink, "fill", &slider->fill);
    put_art(sink, "knob", &slider->knob);
}

static void put_progress(coir_property_sink *sink, const coir_control *control)
{
    const coir_progress_record *progress = (const coir_progress_record *)control;
    coir_put_float(sink, "value", progress->value);
    coir_put_bool(sink, "radial", progress->radial);
    coir_put_bool(sink, "vertical", progress->vertical);
    coir_put_bool(sink, "reversed", progress->reversed);
    coir_put_float(sink, "thickness", progress->thickness);
    coir_put_float(sink, "padding", progress->padding);
    put_art(sink, "background", &progress->track);
    put_art(sink, "fill", &progress->fill);
}

static void put_dropdown(coir_property_sink *sink, const coir_control *control)
{
    const coir_dropdown_record *dropdown = (const coir_dropdown_record *)control;
    coir_put_number(sink, "value", dropdown->value);
    put_label(sink, "text", control->label);
    coir_put_list(sink, "options");
    for (int i = 0; i < dropdown->count; i++) {
        coir_put_text(sink, NULL, dropdown->options[i]);
    }
    coir_put_end(sink);
    put_art(sink, "background", &dropdown->background);
    put_art(sink, "mark", &dropdown->arrow);
    put_art(sink, "fill", &dropdown->option);
    put_art(sink, "knob", &dropdown->bar);
}

/* The line of a password field holds only bullets. */
static void put_field(coir_property_sink *sink, const coir_control *control)
{
    const coir_field *field = (const coir_field *)control;
    coir_put_text(sink, "text", coir_line_text(&field->line));
    put_label(sink, "placeholder", field->placeholder);
    coir_put_number(sink, "caret", field->line.caret);
    coir_put_number(sink, "selection_anchor", field->line.selection_anchor);
    coir_put_bool(sink, "multiline", field->line.multiline);
    coir_put_bool(sink, "password", field->password.text != NULL);
    put_art(sink, "background", &field->background);
}

static void put_layout(coir_property_sink *sink, const coir_control *control)
{
    const coir_layout_record *layout = (const coir_layout_record *)control;
    coir_put_bool(sink, "vertical", layout->vertical);
    coir_put_bool(sink, "panel", layout->desc.panel);
    put_art(sink, "background", &layout->slices);
}

static void put_grid(coir_property_sink *sink, const coir_control *control)
{
    const coir_grid_record *grid = (const coir_grid_record *)control;
    coir_put_bool(sink, "panel", grid->desc.panel);
    put_art(sink, "background", &grid->slices);
}

static void put_scroll_art(coir_property_sink *sink, const coir_scroll_view *view)
{
    put_art(sink, "background", &view->background);
    put_art(sink, "knob", &view->thumb);
}

static void put_scroll(coir_property_sink *sink, const coir_control *control)
{
    coir_put_vec2(sink, "offset", ((const coir_scroll_view *)control)->offset);
    put_scroll_art(sink, (const coir_scroll_view *)control);
}

static void put_list(coir_property_sink *sink, const coir_control *control)
{
    const coir_list_view *list = (const coir_list_view *)control;
    coir_put_number(sink, "count", list->desc.count);
    put_scroll_art(sink, &list->view);
}

static void put_pages(coir_property_sink *sink, const coir_control *control)
{
    const coir_pages_record *pages = (const coir_pages_record *)control;
    coir_put_number(sink, "value", pages->page);
    coir_put_bool(sink, "hide_dots", pages->hide_dots);
    put_scroll_art(sink, &pages->view);
    put_art(sink, "fill", &pages->dot);
    put_art(sink, "mark", &pages->current_dot);
}

static const struct {
    const char *noun;
    void (*put)(coir_property_sink *sink, const coir_control *control);
} kinds[] = {
    {"panel", put_panel},        {"button", put_button},    {"toggle", put_toggle},
    {"radio button", put_radio}, {"slider", put_slider},    {"progress bar or ring", put_progress},
    {"drop-down", put_dropdown}, {"text field", put_field}, {"row or column", put_layout},
    {"grid", put_grid},          {"list", put_list},        {"scroll view", put_scroll},
    {"page view", put_pages},
};

static void put_node(coir_property_sink *sink, uint32_t index)
{
    const coir_control *control = control_of(sink->stage, index);
    if (!control) {
        return;
    }
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        if (strcmp(kinds[i].noun, control->kind->noun) == 0) {
            kinds[i].put(sink, control);
        }
    }
    coir_put_bool(sink, "enabled", !control->disabled);
    coir_put_bool(sink, "focus", control->ui->focus.control == control);
    if (control->theme_stamp) {
        put_theme(sink, &control->own_theme);
    }
}

static void put_director(coir_property_sink *sink)
{
    const coir_ui *ui = ui_of(sink->stage);
    if (ui) {
        put_theme(sink, &ui->theme);
    }
}

const coir_describer coir_ui_describer = {.node = put_node, .director = put_director};
