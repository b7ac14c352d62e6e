/* Controls that choose one of several: drop-downs and radio buttons. Their callbacks, their text and a creation that fails
 * are as in <coir/controls.h>. */
#pragma once

#include <coir/ui.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Drop-downs ---- */

typedef struct coir_dropdown_desc {
    const char *const *options;
    int count;               /* up to 10,000 */
    int value;               /* the index of the chosen option, or -1 for none */
    const char *placeholder; /* shown while none is chosen */
    coir_vec2 size;          /* a width of 0 fits the widest option */
    coir_node_fn *on_change;
    void *user;
    coir_call_fn *cleanup;

    /* Art in place of the theme's shapes: for the control and its open list, for each option, and for the scroll bar. */
    coir_skin skin, option, bar;
    coir_image arrow;
} coir_dropdown_desc;

/* A click, Enter, Space or a pad's south button opens its list, which is modal and drawn on top. Choosing an option closes
 * it. So do a press outside it, Escape, Back and a pad's east button. A null desc gives one with no options. */
coir_node coir_dropdown_create(coir_node parent, const coir_dropdown_desc *desc);

/* Closes the list. The value is kept if there is still such an option, and otherwise becomes -1. */
bool coir_dropdown_set_options(coir_node dropdown, const char *const *options, int count);

/* The setter fails unless the value is -1 or the index of an option. For a bad node, the getter gives -1. */
bool coir_dropdown_set_value(coir_node dropdown, int value);
int coir_dropdown_value(coir_node dropdown);

/* ---- Radio buttons: a circle at the left, and any text at the right ---- */

typedef struct coir_radio_desc {
    const char *text;
    coir_vec2 size;
    coir_node group; /* another button of the group, or any node to stand for it; null means the parent */
    bool value;      /* true selects it, in place of any other in its group */

    coir_node_fn *on_change; /* the player has selected this one. The one that was selected before gets no call */
    void *user;
    coir_call_fn *cleanup;

    /* Art in place of the theme's circle, at the size of `skin`. While it is selected, `mark` is shown in its middle. */
    coir_skin skin;
    coir_image mark;
} coir_radio_desc;

/* At most one in a group is selected. A null desc means all the defaults. */
coir_node coir_radio_create(coir_node parent, const coir_radio_desc *desc);

/* The index of the selected button, among those of the group in the order created, or -1 for none. Pass the group's node or
 * any of its buttons. The setter fails unless the value is -1 or such an index. */
bool coir_radio_set_value(coir_node group, int value);
int coir_radio_value(coir_node group);

#ifdef __cplusplus
}
#endif
