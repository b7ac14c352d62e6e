/* What all controls share: themes, being disabled, the focus and modal panels.
 *
 * A control is a node, with its centre as its anchor. Place, scale, fade, tint and destroy it as
 * any other; its name, hooks and user data are yours. It may create child nodes for itself: do not
 * change those. It takes no input while its node is paused, so put a pause menu on a layer with the
 * UI clock.
 *
 * On an axis where its size was given as zero, a control takes the size that suits its text and
 * its theme. coir_node_set_size fixes each axis that it changes, and zero makes it automatic again.
 *
 * <coir/controls.h> has the controls themselves, and <coir/layout.h> what arranges them. */
#pragma once

#include <coir/font.h>
#include <coir/node.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A field that is zero comes from the nearest theme above that has it, then from the director's,
 * then from the built-in one. So for a transparent colour, use one such as {255, 255, 255, 0}. */
typedef struct coir_theme {
    coir_font font;
    float text_size; /* 1 to 1,000; the automatic sizes of controls follow it */
    float radius;    /* of corners; negative for square ones */

    coir_color text;
    coir_color hint;    /* a placeholder, and a scroll bar */
    coir_color surface; /* a button's face; the shades for hover and press follow from it */
    coir_color well;    /* tracks, and the inside of a text field */
    coir_color panel;
    coir_color border;
    coir_color accent; /* what is on, filled or selected */
    coir_color focus;  /* the focus ring */
} coir_theme;

/* A nine-slice image. The corners keep their size, the edges stretch along their length and the
 * middle stretches both ways. With no borders, all of it stretches. */
typedef struct coir_skin {
    coir_image image;
    float left, top, right, bottom; /* the borders, in the image's points */
} coir_skin;

/* The theme is copied, and null removes it. A node's applies to it and to everything under it. */
bool coir_director_set_theme(coir_director *director, const coir_theme *theme);
bool coir_ui_set_theme(coir_node node, const coir_theme *theme);

/* The theme that applies at a node, with every field filled in. Only the font may be null. */
coir_theme coir_ui_theme(coir_node node);

/* Applies to all controls at or under the node. A disabled control is dimmed and takes no input, but
 * still blocks pointers. The getter gives the node's own setting. */
bool coir_ui_set_enabled(coir_node node, bool enabled);
bool coir_ui_enabled(coir_node node);

/* Controls at or under a node that is not focusable work by pointer alone. That suits a button
 * shown during play, which should leave the arrows and the space bar to the game. */
bool coir_ui_set_focusable(coir_node node, bool focusable);
bool coir_ui_focusable(coir_node node);

/* While a modal node is visible and not paused, only the controls under it work, one of them takes
 * the focus, and no pointer reaches what is behind it. Of several, only the front one works. */
bool coir_ui_set_modal(coir_node node, bool modal);
bool coir_ui_modal(coir_node node);

/* Gives a control the focus. If it cannot take the focus yet, as in a scene that has not been entered,
 * it is the first choice when Coir next picks a control to focus. If it cannot be seen yet, as on a
 * panel that slides in, it takes the focus when it appears. Fails for a node that can never take it. */
bool coir_ui_set_focus(coir_node control);

/* The control that has the focus, or null. */
coir_node coir_director_focus(coir_director *director);

/* Leaves the running scene with no focus, until the player or the game moves it. */
bool coir_director_clear_focus(coir_director *director);

#ifdef __cplusplus
}
#endif
