/* Drop-downs. The open list is ordinary controls under a modal layer, which exists only while it is open. */
#include "base/check.h"
#include "base/memory.h"
#include "modules/ui/draw.h"
#include "modules/ui/records.h"

#include <coir/choice.h>
#include <coir/label.h>
#include <coir/layer.h>
#include <coir/layout.h>
#include <coir/list.h>
#include <coir/shape.h>
#include <coir/view.h>

#include <string.h>

#define MAX_OPTIONS 10000
#define MAX_ROWS 8.5F /* in view at once; the half shows that there are more */
#define GAP 4.0F      /* between the control and its list, and between options */
#define PADDING 10.0F

static const coir_control_kind kind;

/* ---- Size and drawing ---- */

static float widest_text(coir_dropdown_record *dropdown)
{
    const coir_control *control = &dropdown->control;
    coir_text_style style = coir_label_style(control->label);
    if (style.font.id != dropdown->measured_in.font.id || style.size != dropdown->measured_in.size) {
        coir_director *director = (coir_director *)control->ui->stage->context;
        dropdown->measured_in = style;
        dropdown->widest = coir_text_measure(director, dropdown->placeholder, &style).x;
        for (int i = 0; i < dropdown->count; i++) {
            dropdown->widest = fmaxf(dropdown->widest, coir_text_measure(director, dropdown->options[i], &style).x);
        }
    }
    return dropdown->widest;
}

static coir_vec2 arrow_size(const coir_dropdown_record *dropdown)
{
    coir_vec2 image = coir_slices_image_size(&dropdown->control, dropdown->arrow.skin.image);
    float em = dropdown->control.theme.text_size;
    return image.x > 0 ? image : (coir_vec2){0.6F * em, 0.3F * em};
}

static coir_vec2 measure(coir_control *control)
{
    coir_dropdown_record *dropdown = (coir_dropdown_record *)control;
    float em = control->theme.text_size;
    float text = control->fixed.x == 0 && coir_node_alive(control->label) ? widest_text(dropdown) : 0;
    return (coir_vec2){ceilf(text + arrow_size(dropdown).x + 2.1F * em),
                       ceilf(fmaxf(coir_ui_draw_text_size(control->label).y + em, COIR_CONTROL_HEIGHT * em))};
}

static void draw(coir_control *control)
{
    const coir_dropdown_record *dropdown = (coir_dropdown_record *)control;
    const coir_theme *theme = &control->theme;
    coir_rect rect = coir_centered(control->visual.size);
    if (dropdown->background.skin.image.id) {
        coir_slices_draw_shaded(control, &dropdown->background, rect);
    } else {
        coir_color face = coir_ui_draw_shade(control, theme->surface);
        coir_ui_draw_box(control, rect, theme->radius, face);
        coir_ui_draw_border(control, rect, theme->radius, 1, coir_color_mix(face, theme->text, face.a > 0 ? 0.14F : 0));
    }
    coir_slices_show(&dropdown->option, false);
    coir_slices_show(&dropdown->bar, false);

    float inset = 0.7F * theme->text_size;
    coir_vec2 size = arrow_size(dropdown);
    coir_rect arrow = {rect.width / 2 - inset - size.x, -size.y / 2, size.x, size.y};
    if (dropdown->arrow.skin.image.id) {
        coir_slices_draw_in(control, &dropdown->arrow, arrow);
    } else {
        const coir_vec2 points[] = {{arrow.x, -arrow.y}, {arrow.x + size.x / 2, arrow.y}, {arrow.x + size.x, -arrow.y}};
        coir_shape_add_line(control->shape, points, 3, theme->text_size / 10, theme->text);
    }
    if (!dropdown->background.focused.id) {
        coir_ui_draw_focus_ring(control, rect, theme->radius);
    }
    float width = coir_ui_draw_fit_text(control->label, rect.width - size.x - 2.5F * inset);
    coir_ui_draw_text(control, control->label, (coir_vec2){rect.x + inset + width / 2, 0},
                      dropdown->value < 0 ? theme->hint : theme->text);
}

static bool show_value(coir_dropdown_record *dropdown, int value)
{
    coir_node label = dropdown->control.label;
    if (coir_node_alive(label) &&
        !coir_label_set_text(label, value < 0 ? dropdown->placeholder : dropdown->options[value])) {
        return false;
    }
    dropdown->value = value;
    coir_control_refresh(&dropdown->control);
    return true;
}

/* ---- The open list ---- */

/* Null if the game has moved the node out of its drop-down. */
static coir_dropdown_record *owner_of(coir_node node)
{
    coir_control *control = coir_control_of(node);
    while (control && control->kind != &kind) {
        control = coir_control_above(control);
    }
    return (coir_dropdown_record *)control;
}

/* The focus comes back by itself, to the control that had it before. */
static void close_list(coir_dropdown_record *dropdown)
{
    coir_node popup = dropdown->popup;
    dropdown->popup = (coir_node){0};
    if (coir_node_alive(popup)) {
        coir_node_destroy(popup);
    }
}

static void choose(void *user, coir_node button)
{
    (void)user;
    coir_dropdown_record *dropdown = owner_of(button);
    int value = coir_list_index(button);
    if (!dropdown || value < 0 || value >= dropdown->count) {
        return;
    }
    coir_control *control = &dropdown->control;
    bool changed = value != dropdown->value && show_value(dropdown, value);
    coir_lifetime_pin(&control->lifetime);
    close_list(dropdown);
    if (changed && coir_node_alive(control->node)) {
        coir_control_notify(control, dropdown->on_change);
    }
    coir_lifetime_unpin(&control->lifetime);
}

/* Art whose image has been unloaded gives way to the theme's shape. */
static coir_skin skin_of(const coir_dropdown_record *dropdown, const coir_slices *slices)
{
    return coir_slices_image_size(&dropdown->control, slices->skin.image).x > 0 ? slices->skin : (coir_skin){0};
}

static float option_height(const coir_dropdown_record *dropdown)
{
    return ceilf(1.8F * dropdown->control.theme.text_size);
}

static void fill_option(void *user, coir_node item, int index)
{
    (void)user;
    const coir_dropdown_record *dropdown = owner_of(item);
    if (!dropdown || index >= dropdown->count) {
        return;
    }
    const coir_slices *art = &dropdown->option;
    coir_button_desc desc = {.text = dropdown->options[index],
                             .size = {coir_node_size(item).x, option_height(dropdown)},
                             .skin = skin_of(dropdown, art),
                             .on_click = choose};
    if (desc.skin.image.id) {
        desc.hovered = art->hovered;
        desc.pressed = art->pressed;
        desc.focused = art->focused;
    }
    coir_node button = coir_button_create(item, &desc);
    const coir_theme *theme = &dropdown->control.theme;
    coir_theme look = {.surface = {255, 255, 255, 0}};
    if (index == dropdown->value) {
        look = desc.skin.image.id ? (coir_theme){.text = theme->accent}
                                  : (coir_theme){.surface = coir_color_mix(theme->panel, theme->accent, 0.45F)};
    }
    if (button.id) {
        coir_ui_set_theme(button, &look);
    }
}

static bool dismiss(void *user, const coir_event *event)
{
    (void)user;
    bool closes =
        event->type == COIR_EVENT_POINTER_DOWN ||
        (event->type == COIR_EVENT_GAMEPAD_DOWN && event->gamepad.button == COIR_GAMEPAD_EAST) ||
        (event->type == COIR_EVENT_KEY_DOWN && (event->key.code == COIR_KEY_ESCAPE || event->key.code == COIR_KEY_BACK));
    coir_dropdown_record *dropdown = closes ? owner_of(event->node) : NULL;
    if (dropdown) {
        close_list(dropdown);
    }
    return closes;
}

/* In the control's own space: below it, or above if it does not fit there and that has more room. */
static coir_rect list_area(const coir_dropdown_record *dropdown)
{
    const coir_control *control = &dropdown->control;
    coir_rect own = coir_props_rect(coir_stage_read(control->node));
    coir_rect view = coir_director_view((const coir_director *)control->ui->stage->context).safe;
    coir_vec2 middle = {own.x + own.width / 2, own.y + own.height / 2};
    coir_vec2 a = coir_vec2_add(middle, coir_control_point(control, (coir_vec2){view.x, view.y}));
    coir_vec2 b =
        coir_vec2_add(middle, coir_control_point(control, (coir_vec2){view.x + view.width, view.y + view.height}));
    float below = own.y - fminf(a.y, b.y) - 2 * GAP, above = fmaxf(a.y, b.y) - own.y - own.height - 2 * GAP;

    float row = option_height(dropdown) + GAP, width = own.width;
    float wanted = ceilf(fminf((float)dropdown->count, MAX_ROWS) * row - GAP + 2 * PADDING);
    bool down = below >= wanted || below >= above;
    float height = fmaxf(fminf(wanted, floorf(down ? below : above)), fminf(wanted, row + 2 * PADDING));
    float left = fmaxf(fminf(own.x, fmaxf(a.x, b.x) - width), fminf(a.x, b.x));
    return (coir_rect){left, down ? own.y - GAP - height : own.y + own.height + GAP, width, height};
}

static coir_node create_list(const coir_dropdown_record *dropdown, coir_node popup)
{
    coir_rect area = list_area(dropdown);
    coir_vec2 size = {area.width, area.height}, center = {area.x + size.x / 2, area.y + size.y / 2};
    coir_node panel = coir_panel_create(popup, &(coir_panel_desc){size, skin_of(dropdown, &dropdown->background)});
    const coir_list_desc desc = {.size = size,
                                 .count = dropdown->count,
                                 .fill = fill_option,
                                 .item_size = {0, option_height(dropdown)},
                                 .spacing = GAP,
                                 .padding = PADDING,
                                 .bar = skin_of(dropdown, &dropdown->bar)};
    return panel.id && coir_node_set_position(panel, center) ? coir_list_create(panel, &desc) : (coir_node){0};
}

static void activate(coir_control *control)
{
    coir_dropdown_record *dropdown = (coir_dropdown_record *)control;
    if (dropdown->count == 0 || coir_node_alive(dropdown->popup)) {
        return;
    }
    dropdown->dialog = coir_modal_current(control->ui);
    coir_node popup = dropdown->popup = coir_layer_create(control->node, COIR_CLOCK_PARENT);
    bool complete = popup.id && coir_node_set_on_top(popup, true) && coir_ui_set_modal(popup, true) &&
                    coir_node_on(popup, COIR_EVENT_POINTER_DOWN, dismiss, NULL).id &&
                    coir_node_on(popup, COIR_EVENT_KEY_DOWN, dismiss, NULL).id &&
                    coir_node_on(popup, COIR_EVENT_GAMEPAD_DOWN, dismiss, NULL).id;
    coir_node list = complete ? create_list(dropdown, popup) : (coir_node){0};
    control->animating = true;
    coir_control_schedule(control);
    if (!list.id) {
        close_list(dropdown);
        return;
    }
    coir_list_set_focus(list, dropdown->value > 0 ? dropdown->value : 0);
}

/* A list that cannot be used must not stay, to block the rest of the screen or to appear again later. Nor may one cover
 * a dialog that has opened since. */
static void update(coir_control *control)
{
    coir_dropdown_record *dropdown = (coir_dropdown_record *)control;
    const coir_control *popup = coir_control_of(dropdown->popup);
    if (popup && (!coir_control_usable(popup) || coir_modal_current_except(control->ui, popup).id != dropdown->dialog.id)) {
        close_list(dropdown);
    }
}

static bool animate(coir_control *control, float dt)
{
    (void)dt;
    return coir_node_alive(((coir_dropdown_record *)control)->popup);
}

/* ---- The control ---- */

static void release(coir_control *control)
{
    coir_free((void *)((coir_dropdown_record *)control)->options);
    coir_free(((coir_dropdown_record *)control)->placeholder);
}

static uint64_t hash(const coir_control *control)
{
    const coir_dropdown_record *dropdown = (const coir_dropdown_record *)control;
    uint64_t sum = COIR_HASH(coir_control_hash_text(dropdown->options_hash, control->label), 24, dropdown->value);
    sum = coir_slices_hash(control, coir_slices_hash(control, sum, &dropdown->background), &dropdown->arrow);
    return coir_slices_hash(control, coir_slices_hash(control, sum, &dropdown->option), &dropdown->bar);
}

static coir_slices *art_of(coir_control *control, coir_part part)
{
    coir_dropdown_record *dropdown = (coir_dropdown_record *)control;
    coir_slices *const parts[] = {[COIR_PART_BACKGROUND] = &dropdown->background,
                                  [COIR_PART_FILL] = &dropdown->option,
                                  [COIR_PART_MARK] = &dropdown->arrow,
                                  [COIR_PART_KNOB] = &dropdown->bar};
    return parts[part];
}

static const coir_control_kind kind = {
    .noun = "drop-down",
    .name = "dropdown",
    .size = sizeof(coir_dropdown_record),
    .measure = measure,
    .draw = draw,
    .animate = animate,
    .release = release,
    .hash = hash,
    .art = art_of,
    .update = update,
    .interactive = true,
    .activate = activate,
    .clicks = true,
};

/* Null, with an error, if they are not valid. */
static char **copy_options(const char *const *options, int count)
{
    if (!coir_check_range("the number of options", count, 0, MAX_OPTIONS) ||
        !coir_check_given("the array of options", options || count == 0)) {
        return NULL;
    }
    size_t size = ((size_t)count + 1) * sizeof(char *);
    for (int i = 0; i < count; i++) {
        if (!options[i]) {
            coir_fail(COIR_ERROR_ARGUMENT, "option %d is null", i);
            return NULL;
        }
        size += strlen(options[i]) + 1;
    }
    char **copy = (char **)coir_alloc(size);
    char *text = copy ? (char *)(copy + count + 1) : NULL;
    for (int i = 0; copy && i < count; i++) {
        size_t length = strlen(options[i]) + 1;
        copy[i] = memcpy(text, options[i], length);
        text += length;
    }
    return copy;
}

static bool set_options(coir_dropdown_record *dropdown, const char *const *options, int count, int value)
{
    char **copy = copy_options(options, count);
    value = value < count ? value : -1;
    coir_node label = dropdown->control.label;
    if (!copy || (coir_node_alive(label) && !coir_label_set_text(label, value < 0 ? dropdown->placeholder : copy[value]))) {
        coir_free((void *)copy);
        return false;
    }
    coir_free((void *)dropdown->options);
    dropdown->options = copy;
    dropdown->count = count;
    dropdown->value = value;
    dropdown->measured_in.size = 0;
    dropdown->options_hash = 0;
    for (int i = 0; i < count; i++) {
        dropdown->options_hash = coir_hash_text(dropdown->options_hash, copy[i]);
    }
    return true;
}

static bool check_value(int value, int count)
{
    return (value >= -1 && value < count) ||
           coir_fail(COIR_ERROR_ARGUMENT, "a drop-down of %d options has no option %d", count, value);
}

static bool add_art(coir_control *control, const coir_dropdown_desc *desc)
{
    const coir_skin skins[] = {[COIR_PART_BACKGROUND] = desc->skin,
                               [COIR_PART_FILL] = desc->option,
                               [COIR_PART_MARK] = {.image = desc->arrow},
                               [COIR_PART_KNOB] = desc->bar};
    for (int part = 0; part <= COIR_PART_KNOB; part++) {
        if (!coir_slices_set(control, art_of(control, (coir_part)part), (coir_part)part,
                             &(coir_art){.skin = skins[part]})) {
            return false;
        }
    }
    return true;
}

coir_node coir_dropdown_create(coir_node parent, const coir_dropdown_desc *desc)
{
    COIR_API_CALL;
    const coir_dropdown_desc given = desc ? *desc : (coir_dropdown_desc){0};
    bool valid = (given.count <= 0 && given.value == 0) || check_value(given.value, given.count);
    coir_dropdown_record *dropdown = valid ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!dropdown) {
        return (coir_node){0};
    }
    coir_control *control = &dropdown->control;
    dropdown->on_change = given.on_change;
    dropdown->placeholder = coir_string_copy(given.placeholder ? given.placeholder : "");
    if (dropdown->placeholder && add_art(control, &given)) {
        control->label = coir_ui_draw_add_label(control, control->parts, "");
    }
    bool complete = control->label.id && set_options(dropdown, given.options, given.count, given.value);
    return coir_control_finish(control, complete, given.user, given.cleanup);
}

bool coir_dropdown_set_options(coir_node dropdown, const char *const *options, int count)
{
    COIR_API_CALL;
    coir_dropdown_record *record = coir_control_find(dropdown, &kind);
    if (!record || !set_options(record, options, count, record->value)) {
        return false;
    }
    coir_control_refresh(&record->control);
    close_list(record);
    return true;
}

bool coir_dropdown_set_value(coir_node dropdown, int value)
{
    COIR_API_CALL;
    coir_dropdown_record *record = coir_control_find(dropdown, &kind);
    return record && check_value(value, record->count) && (value == record->value || show_value(record, value));
}

int coir_dropdown_value(coir_node dropdown)
{
    COIR_API_CALL;
    const coir_dropdown_record *record = coir_control_find(dropdown, &kind);
    return record ? record->value : -1;
}
