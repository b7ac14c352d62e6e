/* The text field: the keys, the pointer and the drawing around a coir_line. */
#include "base/check.h"
#include "modules/shape/shape.h"
#include "modules/text/label.h"
#include "modules/ui/draw.h"
#include "modules/ui/line.h"

#include <coir/controls.h>
#include <coir/label.h>
#include <coir/shape.h>

#define BLINK_SECONDS 0.53F
#define CARET_WIDTH 2.0F

typedef struct field_record {
    coir_control control;
    coir_line line;
    coir_node window; /* clips the rest */
    coir_node placeholder;
    coir_node mark; /* a shape: behind the selection, or under a composition */
    coir_node caret;
    bool trailing;  /* the caret is drawn at the character before it, not the one after */
    float scrolled; /* how much of the text is out of view to the left */
    float blink;    /* seconds into its cycle */
    coir_node_fn *on_change, *on_submit;
} field_record;

/* ---- Drawing ---- */

static coir_vec2 measure(coir_control *control)
{
    return (coir_vec2){ceilf(11 * control->theme.text_size), ceilf(COIR_CONTROL_HEIGHT * control->theme.text_size)};
}

static float window_width(const field_record *field)
{
    return fmaxf(field->control.written.x - 1.2F * field->control.theme.text_size, 0);
}

/* Where the label's left edge is. */
static float text_left(const field_record *field)
{
    return CARET_WIDTH / 2 - window_width(field) / 2 - field->scrolled;
}

/* False if the game has destroyed the node's children, and the line's label among them. */
static bool is_intact(const field_record *field)
{
    return coir_node_alive(field->line.label);
}

/* The field must be intact. */
static const coir_text_layout *layout_of(const field_record *field)
{
    return &coir_label_of(field->control.ui->stage, coir_handle_index(field->line.label.id))->layout;
}

/* Keeps the caret in view, and leaves no gap after text whose start is scrolled out of view. */
static void scroll_to(field_record *field, float caret)
{
    float room = fmaxf(window_width(field) - CARET_WIDTH, 0);
    float width = fmaxf(coir_node_size(field->line.label).x, caret);
    field->scrolled = coir_clamp(coir_clamp(field->scrolled, caret - room, caret), 0, fmaxf(width - room, 0));
}

/* In text that runs both ways, a selection may be several separate parts of the line. */
static void draw_mark(const field_record *field, float height)
{
    const coir_line *line = &field->line;
    bool composing = line->composed_size > 0;
    int from = coir_line_start(line), to = composing ? from + line->composed_size : coir_line_end(line);
    coir_text_extent extents[COIR_TEXT_MAX_EXTENTS];
    uint32_t count = field->control.visual.focused ? coir_text_layout_extents(layout_of(field), from, to, extents) : 0;

    coir_shape_clear(field->mark);
    coir_node_set_color(field->mark, field->control.visual.tint);
    for (uint32_t i = 0; i < count; i++) {
        coir_rect rect = {text_left(field) + extents[i].left, -height / 2, extents[i].right - extents[i].left,
                          composing ? 2 : height};
        coir_figure figure = coir_figure_rect(rect, 0);
        figure.color = coir_color_multiply(field->control.theme.accent, (coir_color){255, 255, 255, composing ? 255 : 120});
        coir_shape_add_figure(field->mark, figure);
    }
}

static void draw_caret(const field_record *field, float x, float height)
{
    const coir_control *control = &field->control;
    coir_node_set_visible(field->caret, control->visual.focused && field->blink < BLINK_SECONDS);
    coir_node_set_position(field->caret, (coir_vec2){text_left(field) + x, 0});
    coir_node_set_size(field->caret, (coir_vec2){CARET_WIDTH, height});
    coir_node_set_color(field->caret, coir_color_multiply(control->theme.text, control->visual.tint));
}

static void draw_line(field_record *field)
{
    const coir_control *control = &field->control;
    const coir_theme *theme = &control->theme;
    const coir_line *line = &field->line;
    bool composing = line->composed_size > 0;
    float caret = coir_text_layout_edge(layout_of(field), composing ? line->composed_caret : line->caret,
                                        composing || field->trailing);
    float height = 1.2F * theme->text_size;
    scroll_to(field, control->visual.focused ? caret : coir_text_layout_edge(layout_of(field), 0, false));
    draw_mark(field, height);
    draw_caret(field, caret, height);

    coir_ui_draw_text(control, line->label, (coir_vec2){text_left(field), 0}, theme->text);
    coir_ui_draw_restyle(control, field->placeholder);
    coir_ui_draw_text(control, field->placeholder, (coir_vec2){text_left(field), 0}, theme->hint);
    coir_node_set_visible(field->placeholder, line->size == 0 && !composing);
}

static void draw(coir_control *control)
{
    field_record *field = (field_record *)control;
    const coir_theme *theme = &control->theme;
    const coir_visual_state *visual = &control->visual;
    coir_rect rect = coir_centered(visual->size);
    bool lit = visual->focused && !visual->shows_focus_ring;
    coir_color edge = visual->hovered ? coir_color_mix(theme->border, theme->text, 0.35F) : theme->border;

    coir_ui_draw_box(control, rect, theme->radius, theme->well);
    coir_ui_draw_border(control, rect, theme->radius, lit ? 2 : 1, lit ? theme->accent : edge);
    coir_ui_draw_focus_ring(control, rect, theme->radius);
    coir_node_set_size(field->window, (coir_vec2){window_width(field), visual->size.y});
    if (is_intact(field)) {
        draw_line(field);
    }
}

static bool animate(coir_control *control, float dt)
{
    field_record *field = (field_record *)control;
    if (control->ui->focus.control != control) {
        return false;
    }
    bool was_lit = field->blink < BLINK_SECONDS;
    field->blink = fmodf(field->blink + dt, 2 * BLINK_SECONDS);
    control->dirty |= was_lit != (field->blink < BLINK_SECONDS);
    return true;
}

/* ---- Editing ---- */

/* The blink restarts whenever the player does something, so that the caret is visible. */
static void restart_blink(field_record *field)
{
    field->blink = 0;
    field->control.dirty = field->control.ui->dirty = true;
    coir_control_schedule(&field->control);
}

static void move_caret(field_record *field, int offset, bool selecting)
{
    field->trailing = offset > field->line.caret;
    field->line.caret = offset < field->line.size ? offset : field->line.size;
    field->line.selection_anchor = selecting ? field->line.selection_anchor : field->line.caret;
    restart_blink(field);
}

static void replace(field_record *field, int from, int to, const char *text)
{
    bool changed = false;
    field->trailing = true;
    restart_blink(field);
    if (coir_line_replace(&field->line, from, to, text, &changed) && changed) {
        coir_control_notify(&field->control, field->on_change);
    }
}

static void erase(field_record *field, int direction, bool by_word)
{
    coir_line range = field->line;
    if (range.caret == range.selection_anchor) {
        range.caret = coir_line_step(&range, direction, by_word);
    }
    replace(field, coir_line_start(&range), coir_line_end(&range), "");
}

static void go_sideways(field_record *field, bool rightward, bool selecting, bool by_word)
{
    const coir_line *line = &field->line;
    int direction = rightward != layout_of(field)->lines[0].right_to_left ? 1 : -1;
    if (line->caret != line->selection_anchor && !selecting) {
        move_caret(field, direction > 0 ? coir_line_end(line) : coir_line_start(line), false);
    } else {
        move_caret(field, coir_line_step(line, direction, by_word), selecting);
    }
}

/* Keys that move the focus, submit or go back are not typing, and nor are the function keys. */
static bool is_typing(coir_key key)
{
    return key != COIR_KEY_TAB && key != COIR_KEY_UP && key != COIR_KEY_DOWN && key != COIR_KEY_ENTER &&
           key != COIR_KEY_KEYPAD_ENTER && key != COIR_KEY_ESCAPE && key != COIR_KEY_BACK &&
           (key < COIR_KEY_F1 || key > COIR_KEY_PAUSE);
}

static bool key(coir_control *control, const coir_event *event)
{
    field_record *field = (field_record *)control;
    coir_key code = event->key.code;
    uint32_t modifiers = event->key.modifiers;

    /* During a composition every key is the input method's. */
    if (!is_intact(field) || field->line.composed_size > 0) {
        return is_intact(field);
    }
    bool selecting = modifiers & COIR_MODIFIER_SHIFT, by_word = modifiers & (COIR_MODIFIER_CONTROL | COIR_MODIFIER_ALT);
    bool shortcut = modifiers == COIR_MODIFIER_CONTROL || modifiers == COIR_MODIFIER_COMMAND;
    bool latin = event->key.character > 0 && event->key.character < 0x80;

    if (code == COIR_KEY_LEFT || code == COIR_KEY_RIGHT) {
        go_sideways(field, code == COIR_KEY_RIGHT, selecting, by_word);
    } else if (code == COIR_KEY_HOME || code == COIR_KEY_END) {
        move_caret(field, code == COIR_KEY_HOME ? 0 : field->line.size, selecting);
    } else if (code == COIR_KEY_BACKSPACE || code == COIR_KEY_DELETE) {
        erase(field, code == COIR_KEY_DELETE ? 1 : -1, by_word);
    } else if (shortcut && (latin ? event->key.character == 'a' : code == COIR_KEY_A)) {
        move_caret(field, 0, false);
        move_caret(field, field->line.size, true);
    }
    return is_typing(code);
}

static void type(coir_control *control, const coir_event *event)
{
    field_record *field = (field_record *)control;
    if (!is_intact(field)) {
        return;
    }
    if (event->type == COIR_EVENT_TEXT && *event->text.utf8) {
        replace(field, coir_line_start(&field->line), coir_line_end(&field->line), event->text.utf8);
    } else {
        coir_line_compose(&field->line, event->text.utf8, event->text.cursor);
        restart_blink(field);
    }
}

static void point_at(field_record *field, coir_vec2 point, bool selecting)
{
    if (is_intact(field) && field->line.composed_size == 0) {
        bool trailing = false;
        move_caret(field, coir_text_layout_hit(layout_of(field), point.x - text_left(field), &trailing), selecting);
        field->trailing = trailing;
    }
}

static void press(coir_control *control, coir_vec2 point)
{
    const coir_button_state *keys = control->ui->input->keys;
    bool shifted = keys[COIR_KEY_LEFT_SHIFT].down || keys[COIR_KEY_RIGHT_SHIFT].down;
    point_at((field_record *)control, point, shifted && control->visual.focused);
}

static void drag(coir_control *control, coir_vec2 point)
{
    point_at((field_record *)control, point, true);
}

/* For a composition that is about to be kept or dropped. Returns whether there is one. */
static bool interrupt_composition(const field_record *field)
{
    const coir_line *line = &field->line;
    bool composing = is_intact(field) && line->composed_size > 0;
    if (composing) {
        coir_typing_end_composition(field->control.ui, line->draft + coir_line_start(line), (size_t)line->composed_size);
    }
    return composing;
}

static bool commit(coir_control *control)
{
    field_record *field = (field_record *)control;
    bool changed = false;
    if (interrupt_composition(field)) {
        coir_line_commit(&field->line, &changed);
        field->trailing = true;
        restart_blink(field);
    }
    return changed;
}

static void notify_change(coir_control *control)
{
    coir_control_notify(control, ((field_record *)control)->on_change);
}

static void blur(coir_control *control)
{
    field_record *field = (field_record *)control;
    if (is_intact(field)) {
        coir_typing_commit(control);
        move_caret(field, field->line.size, false);
    }
}

/* ---- The control ---- */

static void activate(coir_control *control)
{
    coir_control_notify(control, ((field_record *)control)->on_submit);
}

static void release(coir_control *control)
{
    coir_line_free(&((field_record *)control)->line);
}

static uint64_t hash(const coir_control *control)
{
    const field_record *field = (const field_record *)control;
    uint64_t sum = coir_control_hash_text(coir_hash_text(5, coir_line_text(&field->line)), field->placeholder);
    return COIR_HASH(sum, field->line.caret, field->line.selection_anchor);
}

static const coir_control_kind kind = {
    .noun = "text field",
    .size = sizeof(field_record),
    .measure = measure,
    .draw = draw,
    .hash = hash,
    .animate = animate,
    .release = release,
    .interactive = true,
    .activate = activate,
    .press = press,
    .drag = drag,
    .key = key,
    .type = type,
    .blur = blur,
    .commit = commit,
    .notify_change = notify_change,
};

static bool add_mark(field_record *field)
{
    field->mark = coir_shape_create(field->window);
    return field->mark.id != 0;
}

static bool add_caret(field_record *field)
{
    field->caret = coir_rect_create(field->window, (coir_vec2){0}, (coir_color){0});
    return field->caret.id != 0;
}

static bool add_text(const field_record *field, coir_node *label, const char *text)
{
    *label = coir_ui_draw_add_label(&field->control, field->window, text);
    return label->id && coir_node_set_anchor(*label, (coir_vec2){0, 0.5F});
}

static bool add_window(field_record *field)
{
    field->window = coir_node_create(field->control.parts);
    return field->window.id && coir_node_set_anchor(field->window, (coir_vec2){0.5F, 0.5F}) &&
           coir_node_set_clipping(field->window, true);
}

coir_node coir_field_create(coir_node parent, const coir_field_desc *desc)
{
    COIR_API_CALL;
    const coir_field_desc given = desc ? *desc : (coir_field_desc){0};
    bool valid = coir_check_range("the field's length limit", given.max_length, 0, 4096);
    field_record *field = valid ? coir_control_begin(parent, &kind, given.size) : NULL;
    if (!field) {
        return (coir_node){0};
    }
    field->line.max_length = given.max_length > 0 ? given.max_length : 256;
    field->on_change = given.on_change;
    field->on_submit = given.on_submit;

    bool changed = false;
    bool complete = coir_control_add_shape(&field->control) && add_window(field) && add_mark(field) &&
                    add_text(field, &field->placeholder, given.placeholder) && add_text(field, &field->line.label, "") &&
                    add_caret(field) && (!given.text || coir_line_replace(&field->line, 0, 0, given.text, &changed));
    field->control.label = field->line.label;
    return coir_control_finish(&field->control, complete, given.user, given.cleanup);
}

bool coir_field_set_text(coir_node field, const char *text)
{
    COIR_API_CALL;
    field_record *record = coir_control_find(field, &kind);
    bool changed = false;
    if (!record || !coir_check_given("the text", text)) {
        return false;
    }
    interrupt_composition(record);
    if (!coir_line_replace(&record->line, 0, record->line.size, text, &changed)) {
        return false;
    }
    coir_control_refresh(&record->control);
    return true;
}

const char *coir_field_text(coir_node field)
{
    COIR_API_CALL;
    const field_record *record = coir_control_find(field, &kind);
    return record ? coir_line_text(&record->line) : "";
}
