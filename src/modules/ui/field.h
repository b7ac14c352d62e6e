/* The text field: the keys, the pointer and the drawing around a coir_line. */
#pragma once

#include "modules/text/label.h"
#include "modules/ui/draw.h"
#include "modules/ui/history.h"
#include "modules/ui/password.h"

#define COIR_CARET_BLINK_SECONDS 0.53F

typedef enum coir_field_drag {
    COIR_FIELD_DRAG_SELECTS,
    COIR_FIELD_DRAG_UNDECIDED, /* a finger, which may yet scroll */
    COIR_FIELD_DRAG_SCROLLS,
} coir_field_drag;

typedef struct coir_field {
    coir_control control;
    coir_line line;
    coir_history history; /* empty for a password */
    coir_password password;
    coir_node_fn *on_change, *on_submit;

    coir_slices background;
    coir_node window; /* clips the rest */
    coir_node placeholder;
    coir_node mark; /* a shape: behind the selection, or under a composition */
    coir_node caret;
    bool trailing;      /* the caret is drawn at the character before it, not the one after */
    bool to_reveal;     /* the text has yet to scroll to the caret */
    coir_vec2 scrolled; /* how much of the text is out of view to the left and above */
    float blink;        /* seconds into its cycle */

    bool has_column; /* the last move was up or down, and `column` is the x that such moves keep to */
    float column;

    /* The selection when the focus was lost, for a button that calls coir_field_edit. */
    bool has_old_selection;
    int old_caret, old_anchor;

    coir_field_drag drag;
    coir_vec2 pressed_at, dragged_to;
    double press_time;
    int clicks; /* in quick succession */
} coir_field;

/* False if the game has destroyed the node's children, and the line's label among them. */
static inline bool coir_field_intact(const coir_field *field)
{
    return coir_node_alive(field->line.label);
}

/* The field must be intact. */
static inline const coir_text_layout *coir_field_layout(const coir_field *field)
{
    return &coir_label_of(field->control.ui->stage, coir_handle_index(field->line.label.id))->layout;
}

/* ---- field_draw.c. But for the first two, the field must be intact. ---- */

coir_vec2 coir_field_measure(coir_control *control);
void coir_field_draw(coir_control *control);

/* The size of the part that shows text. */
coir_vec2 coir_field_window_size(const coir_field *field);

/* The top left of the text, from the control's middle. */
coir_vec2 coir_field_text_corner(const coir_field *field);

/* Gives the line that the caret is on, and its x in the text. */
uint32_t coir_field_caret_place(const coir_field *field, float *x);

/* Returns whether it moved. */
bool coir_field_scroll_by(coir_field *field, float down);

/* ---- field_edit.c. The field must be intact. What changes the text calls `on_change`, as the last thing. ---- */

/* After anything that the player does. The caret stops blinking for a moment, and is scrolled into view. */
void coir_field_wake(coir_field *field);

void coir_field_move_caret(coir_field *field, int offset, bool selecting);
void coir_field_select(coir_field *field, int from, int to);
void coir_field_replace(coir_field *field, int from, int to, const char *text, coir_edit_kind kind);
void coir_field_run(coir_field *field, coir_field_command command, bool by_key);

/* For a composition that is about to be kept or dropped. Returns whether there is one. The field need not be intact. */
bool coir_field_interrupt_composition(const coir_field *field);

/* For its kind. */
void coir_field_type(coir_control *control, const coir_event *event);
bool coir_field_commit(coir_control *control);

/* ---- field_input.c, for its kind ---- */

bool coir_field_key(coir_control *control, const coir_event *event);
bool coir_field_step(coir_control *control, coir_direction direction);
void coir_field_press(coir_control *control, coir_vec2 point);
void coir_field_drag_to(coir_control *control, coir_vec2 point);
bool coir_field_on_wheel(void *user, const coir_event *event);
