/* How keys, gamepads and pointers operate a text field. */
#include "modules/ui/field.h"

#include <string.h>

#define DOUBLE_CLICK_SECONDS 0.4
#define DOUBLE_CLICK_DISTANCE 8.0F
#define LINES_PER_NOTCH 3

/* ---- Moving the caret ---- */

static uint32_t caret_line(const coir_field *field)
{
    float x = 0;
    return coir_field_caret_place(field, &x);
}

static void go_to(coir_field *field, uint32_t line, float x, bool selecting)
{
    bool trailing = false;
    coir_field_move_caret(field, coir_text_layout_hit_line(coir_field_layout(field), line, x, &trailing), selecting);
    field->trailing = trailing;
}

static void go_sideways(coir_field *field, bool rightward, bool selecting, bool by_word)
{
    const coir_line *line = &field->line;
    int direction = rightward != coir_field_layout(field)->lines[caret_line(field)].right_to_left ? 1 : -1;
    if (line->caret != line->selection_anchor && !selecting) {
        coir_field_move_caret(field, direction > 0 ? coir_line_end(line) : coir_line_start(line), false);
    } else {
        coir_field_move_caret(field, coir_line_step(line, direction, by_word), selecting);
    }
}

/* Returns false if there is no line in that direction. */
static bool go_down(coir_field *field, int lines, bool selecting)
{
    float x = 0;
    int from = (int)coir_field_caret_place(field, &x), last = (int)coir_field_layout(field)->line_count - 1;
    int to = from + lines < 0 ? 0 : from + lines > last ? last : from + lines;
    if (to != from) {
        field->column = field->has_column ? field->column : x;
        go_to(field, (uint32_t)to, field->column, selecting);
        field->has_column = true;
    }
    return to != from;
}

static void go_to_end(coir_field *field, bool forward, bool of_text, bool selecting)
{
    const coir_text_layout *layout = coir_field_layout(field);
    uint32_t line = caret_line(field) + forward;
    int offset = forward ? field->line.size : 0;
    if (!of_text && line < layout->line_count) {
        offset = (int)layout->stops[layout->lines[line].first_stop].offset;
        offset -= forward && field->line.text[offset - 1] == '\n';
    }
    coir_field_move_caret(field, offset, selecting);
    field->trailing = field->line.multiline ? forward : field->trailing;
}

/* ---- Keys and gamepads ---- */

static void erase(coir_field *field, int direction, bool by_word)
{
    coir_line range = field->line;
    if (range.caret == range.selection_anchor) {
        range.caret = coir_line_step(&range, direction, by_word);
    }
    coir_field_replace(field, coir_line_start(&range), coir_line_end(&range), "", COIR_EDIT_ERASING);
}

/* Keys that move the focus, submit or go back are not typing, and nor are the function keys. */
static bool is_typing(coir_key key)
{
    return key != COIR_KEY_TAB && key != COIR_KEY_UP && key != COIR_KEY_DOWN && key != COIR_KEY_ENTER &&
           key != COIR_KEY_KEYPAD_ENTER && key != COIR_KEY_ESCAPE && key != COIR_KEY_BACK &&
           (key < COIR_KEY_F1 || key > COIR_KEY_PAUSE);
}

/* A letter is found by what the key types or, in a layout that is not Latin, by its place. Command serves as Control. */
static bool find_command(const coir_key_event *key, coir_field_command *command)
{
    static const struct {
        coir_key code;
        uint32_t modifiers;
        coir_field_command command;
    } shortcuts[] = {
        {COIR_KEY_A, COIR_MODIFIER_CONTROL, COIR_FIELD_SELECT_ALL},
        {COIR_KEY_C, COIR_MODIFIER_CONTROL, COIR_FIELD_COPY},
        {COIR_KEY_X, COIR_MODIFIER_CONTROL, COIR_FIELD_CUT},
        {COIR_KEY_V, COIR_MODIFIER_CONTROL, COIR_FIELD_PASTE},
        {COIR_KEY_Z, COIR_MODIFIER_CONTROL, COIR_FIELD_UNDO},
        {COIR_KEY_Y, COIR_MODIFIER_CONTROL, COIR_FIELD_REDO},
        {COIR_KEY_Z, COIR_MODIFIER_CONTROL | COIR_MODIFIER_SHIFT, COIR_FIELD_REDO},
        {COIR_KEY_INSERT, COIR_MODIFIER_CONTROL, COIR_FIELD_COPY},
        {COIR_KEY_INSERT, COIR_MODIFIER_SHIFT, COIR_FIELD_PASTE},
    };
    uint32_t shift = key->modifiers & COIR_MODIFIER_SHIFT, character = key->character;
    uint32_t modifiers = key->modifiers - shift == COIR_MODIFIER_COMMAND ? shift | COIR_MODIFIER_CONTROL : key->modifiers;
    coir_key code = key->code;
    if (character > 0 && character < 0x80) {
        code = character >= 'a' && character <= 'z' ? (coir_key)(COIR_KEY_A + (character - 'a')) : COIR_KEY_UNKNOWN;
    }
    for (size_t i = 0; i < sizeof shortcuts / sizeof *shortcuts; i++) {
        if (shortcuts[i].code == code && shortcuts[i].modifiers == modifiers) {
            *command = shortcuts[i].command;
            return true;
        }
    }
    return false;
}

/* The keys that only a field of several lines takes. Up on the first line and down on the last move the focus. */
static bool use_multiline_key(coir_field *field, const coir_key_event *key)
{
    bool selecting = key->modifiers & COIR_MODIFIER_SHIFT,
         command = key->modifiers & (COIR_MODIFIER_CONTROL | COIR_MODIFIER_COMMAND);
    bool paging = key->code == COIR_KEY_PAGE_UP || key->code == COIR_KEY_PAGE_DOWN;
    if (paging || key->code == COIR_KEY_UP || key->code == COIR_KEY_DOWN) {
        bool forward = key->code == COIR_KEY_DOWN || key->code == COIR_KEY_PAGE_DOWN;
        int lines =
            paging ? (int)coir_clamp(coir_field_window_size(field).y / coir_field_layout(field)->line_step, 1, 1e6F) : 1;
        bool moved = go_down(field, forward ? lines : -lines, selecting);
        if (!moved && (paging || selecting)) {
            go_to_end(field, forward, true, selecting);
        }
        return moved || paging || selecting;
    }
    if ((key->code != COIR_KEY_ENTER && key->code != COIR_KEY_KEYPAD_ENTER) || (key->modifiers & COIR_MODIFIER_ALT)) {
        return false;
    }
    if (command) {
        coir_control_notify(&field->control, field->on_submit);
    } else {
        coir_field_replace(field, coir_line_start(&field->line), coir_line_end(&field->line), "\n", COIR_EDIT_TYPING);
    }
    return true;
}

bool coir_field_key(coir_control *control, const coir_event *event)
{
    coir_field *field = (coir_field *)control;
    coir_key code = event->key.code;
    uint32_t modifiers = event->key.modifiers;

    /* During a composition every key is the input method's. */
    if (!coir_field_intact(field) || field->line.composed_size > 0) {
        return coir_field_intact(field);
    }
    if (field->line.multiline && use_multiline_key(field, &event->key)) {
        return true;
    }
    bool selecting = modifiers & COIR_MODIFIER_SHIFT, by_word = modifiers & (COIR_MODIFIER_CONTROL | COIR_MODIFIER_ALT);
    coir_field_command command = COIR_FIELD_SELECT_ALL;

    if (code == COIR_KEY_LEFT || code == COIR_KEY_RIGHT) {
        go_sideways(field, code == COIR_KEY_RIGHT, selecting, by_word);
    } else if (code == COIR_KEY_HOME || code == COIR_KEY_END) {
        go_to_end(field, code == COIR_KEY_END, modifiers & (COIR_MODIFIER_CONTROL | COIR_MODIFIER_COMMAND), selecting);
    } else if (code == COIR_KEY_BACKSPACE || code == COIR_KEY_DELETE) {
        erase(field, code == COIR_KEY_DELETE ? 1 : -1, by_word);
    } else if (find_command(&event->key, &command) && (command == COIR_FIELD_SELECT_ALL || !control->ui->input->format_1)) {
        coir_field_run(field, command, true);
    }
    return is_typing(code);
}

bool coir_field_step(coir_control *control, coir_direction direction)
{
    coir_field *field = (coir_field *)control;
    return (direction == COIR_DIRECTION_UP || direction == COIR_DIRECTION_DOWN) && coir_field_intact(field) &&
           field->line.composed_size == 0 && go_down(field, direction == COIR_DIRECTION_DOWN ? 1 : -1, false);
}

/* ---- Pointers ---- */

static bool takes_pointers(const coir_field *field)
{
    return coir_field_intact(field) && field->line.composed_size == 0;
}

static void point_at(coir_field *field, coir_vec2 point, bool selecting)
{
    coir_vec2 corner = coir_field_text_corner(field);
    go_to(field, coir_text_layout_line_at(coir_field_layout(field), corner.y - point.y), point.x - corner.x, selecting);
}

/* Selects around the caret, as far as the nearest separators. */
static void select_between(coir_field *field, const char *separators)
{
    const char *text = coir_line_text(&field->line);
    int from = field->line.caret;
    while (from > 0 && !strchr(separators, text[from - 1])) {
        from--;
    }
    coir_field_select(field, from, from + (int)strcspn(text + from, separators));
}

void coir_field_press(coir_control *control, coir_vec2 point)
{
    coir_field *field = (coir_field *)control;
    double time = control->capture.start_time;
    bool again = field->press_time > 0 && time > field->press_time && time - field->press_time < DOUBLE_CLICK_SECONDS &&
                 fabsf(point.x - field->pressed_at.x) + fabsf(point.y - field->pressed_at.y) < DOUBLE_CLICK_DISTANCE;
    field->clicks = again ? field->clicks % 3 + 1 : 1;
    field->press_time = time;
    field->pressed_at = field->dragged_to = point;
    field->drag = field->line.multiline && control->capture.id > 0 ? COIR_FIELD_DRAG_UNDECIDED : COIR_FIELD_DRAG_SELECTS;

    const coir_button_state *keys = control->ui->input->keys;
    bool shifted = keys[COIR_KEY_LEFT_SHIFT].down || keys[COIR_KEY_RIGHT_SHIFT].down;
    if (takes_pointers(field)) {
        point_at(field, point, shifted && control->visual.focused);
        if (field->clicks > 1) {
            select_between(field, field->clicks == 2 ? " \n" : "\n");
        }
    }
}

void coir_field_drag_to(coir_control *control, coir_vec2 point)
{
    coir_field *field = (coir_field *)control;
    if (!takes_pointers(field)) {
        return;
    }
    if (field->drag == COIR_FIELD_DRAG_UNDECIDED && control->capture.kept) {
        bool vertical = fabsf(point.y - field->pressed_at.y) > fabsf(point.x - field->pressed_at.x);
        field->drag = vertical ? COIR_FIELD_DRAG_SCROLLS : COIR_FIELD_DRAG_SELECTS;
    }
    if (field->drag == COIR_FIELD_DRAG_SCROLLS) {
        coir_field_scroll_by(field, point.y - field->dragged_to.y);
        field->dragged_to = point;
    } else if (field->drag == COIR_FIELD_DRAG_SELECTS && (field->clicks == 1 || control->capture.kept)) {
        point_at(field, point, true);
    }
}

/* At either end, the wheel goes on to a scroll view around the field. */
bool coir_field_on_wheel(void *user, const coir_event *event)
{
    (void)user;
    coir_field *field = (coir_field *)coir_control_of(event->node);
    if (!field || !coir_control_usable(&field->control) || !coir_field_intact(field)) {
        return false;
    }
    float notches = coir_clamp(event->pointer.wheel.y, -1e6F, 1e6F);
    return coir_field_scroll_by(field, -notches * LINES_PER_NOTCH * coir_field_layout(field)->line_step);
}
