/* Buttons, toggles, sliders, progress bars and text fields. <coir/ui.h> has what they share.
 *
 * A callback receives the desc's `user` and the control. It reports what the player did, so setting
 * a value from code does not call it. It may make any call. `cleanup` is called once with `user`,
 * after the control is destroyed and its running callbacks have returned.
 *
 * Text is copied, and a null desc means all the defaults. A creation that fails returns null,
 * leaves no node behind and calls no cleanup. */
#pragma once

#include <coir/ui.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Art, for any control ---- */

/* Each is drawn over those before it. */
typedef enum coir_part {
    COIR_PART_BACKGROUND, /* a desc's `skin` or `track` */
    COIR_PART_FILL,       /* of a slider or a progress bar; a toggle's background while it is on */
    COIR_PART_MARK,       /* a check mark */
    COIR_PART_KNOB,       /* of a slider or a toggle */
} coir_part;

/* The images of the states are sliced as the skin is. A state with no image shows the skin's. Any image may be a frame
 * of an atlas. */
typedef struct coir_art {
    coir_skin skin;
    coir_image hovered, pressed, focused, disabled;
} coir_art;

/* Replaces the art of one part, and an automatic size follows it. Null brings back the theme's shape. Fails, and changes
 * nothing, if the control has no such part or the borders do not fit an image. */
bool coir_ui_set_art(coir_node control, coir_part part, const coir_art *art);

/* ---- Buttons ---- */

typedef struct coir_button_desc {
    const char *text;
    coir_vec2 size;

    /* Art in place of the theme's shape. The other images are sliced as the skin is, and a state
     * with no image shows the skin's image, shaded. */
    coir_skin skin;
    coir_image hovered, pressed, focused, disabled;

    /* When a pointer is released on it, or when Enter, Space or a pad's south button goes down. */
    coir_node_fn *on_click;
    void *user;
    coir_call_fn *cleanup;
} coir_button_desc;

coir_node coir_button_create(coir_node parent, const coir_button_desc *desc);

/* The text is valid until it is next set or the button is destroyed. */
bool coir_button_set_text(coir_node button, const char *text);
const char *coir_button_text(coir_node button);

/* ---- Toggles: a switch at the right, and any text at the left ---- */

typedef struct coir_toggle_desc {
    const char *text;
    coir_vec2 size;
    bool value; /* true for on */
    coir_node_fn *on_change;
    void *user;
    coir_call_fn *cleanup;

    /* Art in place of the theme's switch, at the size of `skin`. While the toggle is on, `fill` replaces `skin`, and
     * `mark` is shown in its middle. `knob` slides from the left to the right. */
    coir_skin skin, fill;
    coir_image mark, knob;
} coir_toggle_desc;

coir_node coir_toggle_create(coir_node parent, const coir_toggle_desc *desc);
bool coir_toggle_set_value(coir_node toggle, bool value);
bool coir_toggle_value(coir_node toggle);

/* ---- Sliders ---- */

typedef struct coir_slider_desc {
    coir_vec2 size;
    float value;
    float min, max; /* both 0 means 0 to 1 */
    float step;     /* values are `min` plus a multiple, or `max`; 0 means any, and a key moves 1/20 */
    coir_node_fn *on_change;
    void *user;
    coir_call_fn *cleanup;

    /* Art in place of the theme's shapes; each keeps its own height. Either skin replaces the whole
     * bar. `fill` is stretched from the left end to the knob. */
    coir_skin track, fill;
    coir_image knob;
} coir_slider_desc;

/* Fails unless `min` is less than `max`. */
coir_node coir_slider_create(coir_node parent, const coir_slider_desc *desc);

/* Takes the nearest value that the range and the step allow. */
bool coir_slider_set_value(coir_node slider, float value);
float coir_slider_value(coir_node slider);

/* ---- Progress bars, which take no input ---- */

typedef struct coir_progress_desc {
    coir_vec2 size;
    float value;
    bool radial;     /* a ring that fills clockwise from the top, in place of a bar */
    float thickness; /* of the ring; 0 means a quarter of its radius, and the radius makes it a pie */

    /* Art in place of the theme's shapes. A bar's `fill` is stretched if it has borders, and cropped if it has none.
     * A ring's is cropped to a pie. */
    coir_skin track, fill;
    float padding; /* between the edge of the control and the fill */
    bool vertical; /* a bar fills from the bottom, and not from the left */
    bool reversed; /* it fills from the other end, or anticlockwise */
} coir_progress_desc;

coir_node coir_progress_create(coir_node parent, const coir_progress_desc *desc);

/* From 0 to 1, and clamped to that. */
bool coir_progress_set_value(coir_node progress, float value);
float coir_progress_value(coir_node progress);

/* ---- Text fields, which are edited while they have the focus ---- */

typedef struct coir_field_desc {
    const char *text;
    const char *placeholder; /* shown while there is no text */
    coir_vec2 size;
    int max_length; /* in characters as a reader counts them, up to 4,096; 0 means 256 */
    coir_node_fn *on_change;
    coir_node_fn *on_submit; /* Enter, or a pad's south button */
    void *user;
    coir_call_fn *cleanup;

    /* The text wraps and scrolls. Enter starts a new line, and Control-Enter submits. */
    bool multiline;

    /* It shows a bullet for each code point, and has no copy, cut or undo. Listeners and recordings get a `*` for each,
     * and none of the keys that type. So in a replay its text is those stand-ins; see coir_field_record_result. */
    bool password;

    coir_skin skin; /* art in place of the theme's box */
} coir_field_desc;

coir_node coir_field_create(coir_node parent, const coir_field_desc *desc);

/* As with typing, control characters are dropped, and so is any text past `max_length` or 32 KiB. Only a multiline
 * field keeps line breaks, each as "\n". The caret goes to the end. A change clears the steps of undo. */
bool coir_field_set_text(coir_node field, const char *text);

/* Leaves out text that an input method is still composing, which is added when the field loses the
 * focus. The text is valid until it changes or the field is destroyed. */
const char *coir_field_text(coir_node field);

typedef enum coir_field_command {
    COIR_FIELD_SELECT_ALL,
    COIR_FIELD_COPY,
    COIR_FIELD_CUT,
    COIR_FIELD_PASTE,
    COIR_FIELD_UNDO,
    COIR_FIELD_REDO,
} coir_field_command;

/* Does what the player's shortcut does, and so may call `on_change`. It is for buttons, which serve players who have no
 * keyboard. A field that has lost the focus uses the selection that it had. Having nothing to do is not an error. */
bool coir_field_edit(coir_node field, coir_field_command command);

/* Returns `result` and records it or, in a replay, returns the one that was recorded. A replay does not have the password,
 * so pass all that the game concludes from it through here, such as whether it is correct. */
int coir_field_record_result(coir_node field, int result);

#ifdef __cplusplus
}
#endif
