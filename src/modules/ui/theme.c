/* Themes, and how a control finds the one that applies to it. */
#include "base/check.h"
#include "modules/text/fonts.h"
#include "modules/ui/control.h"

static const coir_theme built_in = {
    .text_size = 20,
    .radius = 10,
    .text = {238, 241, 248, 255},
    .hint = {142, 151, 180, 255},
    .surface = {60, 69, 108, 255},
    .well = {17, 19, 33, 255},
    .panel = {34, 39, 62, 255},
    .border = {78, 88, 130, 255},
    .accent = {77, 171, 247, 255},
    .focus = {255, 224, 102, 255},
};

static void inherit_color(coir_color *color, coir_color above)
{
    if (!color->r && !color->g && !color->b && !color->a) {
        *color = above;
    }
}

static void inherit(coir_theme *theme, const coir_theme *above)
{
    theme->font = theme->font.id ? theme->font : above->font;
    theme->text_size = theme->text_size != 0 ? theme->text_size : above->text_size;
    theme->radius = theme->radius != 0 ? theme->radius : above->radius;
    inherit_color(&theme->text, above->text);
    inherit_color(&theme->hint, above->hint);
    inherit_color(&theme->surface, above->surface);
    inherit_color(&theme->well, above->well);
    inherit_color(&theme->panel, above->panel);
    inherit_color(&theme->border, above->border);
    inherit_color(&theme->accent, above->accent);
    inherit_color(&theme->focus, above->focus);
}

static coir_theme resolve(const coir_ui *ui, uint32_t index)
{
    coir_theme theme = {0};
    for (; index; index = ui->stage->links[index].parent) {
        const coir_control *control = coir_control_at(ui, index);
        if (control && control->theme_stamp) {
            inherit(&theme, &control->own_theme);
        }
    }
    inherit(&theme, &ui->theme);
    inherit(&theme, &built_in);
    return theme;
}

uint64_t coir_theme_signature(const coir_ui *ui, uint32_t index)
{
    /* No two settings share a stamp, so this changes with any of them, and with a move under another. */
    uint64_t signature = ui->theme_stamp + 1;
    for (; index; index = ui->stage->links[index].parent) {
        const coir_control *above = coir_control_at(ui, index);
        signature = above && above->theme_stamp ? (signature * 0x9E3779B97F4A7C15U) ^ above->theme_stamp : signature;
    }
    return signature;
}

bool coir_theme_update(coir_control *control)
{
    uint64_t signature = coir_theme_signature(control->ui, coir_control_index(control));
    if (signature == control->theme_signature) {
        return false;
    }
    control->theme_signature = signature;
    control->theme = resolve(control->ui, coir_control_index(control));
    return true;
}

static bool check_theme(const coir_stage *stage, const coir_theme *theme)
{
    return !theme || (coir_check_range("the theme's text size", theme->text_size, theme->text_size != 0 ? 1 : 0, 1000) &&
                      coir_check_number("the theme's radius", theme->radius) &&
                      coir_fonts_check_style(stage->graphics, &(coir_text_style){.font = theme->font}, (coir_font){0}));
}

bool coir_theme_set_base(coir_stage *stage, const coir_theme *theme)
{
    coir_ui *ui = check_theme(stage, theme) ? coir_ui_need(stage) : NULL;
    if (!ui) {
        return false;
    }
    ui->theme = theme ? *theme : (coir_theme){0};
    ui->theme_stamp = ++ui->stamps;
    for (coir_control *control = ui->first; control; control = control->next) {
        if (coir_node_alive(control->node) && !coir_control_above(control)) {
            coir_control_refresh_under(ui, coir_control_index(control));
        }
    }
    return true;
}

bool coir_ui_set_theme(coir_node node, const coir_theme *theme)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    coir_control *control = found.stage && check_theme(found.stage, theme) ? coir_control_need(node) : NULL;
    if (!control) {
        return false;
    }
    control->own_theme = theme ? *theme : (coir_theme){0};
    control->theme_stamp = theme ? ++control->ui->stamps : 0;
    coir_control_refresh_under(control->ui, found.index);
    return true;
}

coir_theme coir_ui_theme(coir_node node)
{
    COIR_API_CALL;
    coir_found found = coir_stage_find(node);
    if (!found.stage) {
        return (coir_theme){0};
    }
    const coir_ui *ui = coir_ui_of(found.stage);
    return ui ? resolve(ui, found.index) : built_in;
}

bool coir_director_set_theme(coir_director *director, const coir_theme *theme)
{
    COIR_API_CALL;
    const coir_context *context = coir_context_open_for(director);
    return context && coir_theme_set_base(context->stage, theme);
}
