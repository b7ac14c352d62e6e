/* The inspector: a panel over the game, with the tree and the selected node's properties and tasks.
 *
 * It only reads the game, and draws with a debug draw. The app decides which input it gets. Positions are the window's pixels,
 * from the top left, and input is tested against the layout that was last drawn. */
#pragma once

#include "debug/debug_draw.h"
#include "director/director.h"

#define COIR_INSPECTOR_PANEL ((coir_color){20, 22, 33, 255})
#define COIR_INSPECTOR_BAR ((coir_color){33, 36, 54, 255})
#define COIR_INSPECTOR_BUTTON ((coir_color){54, 60, 88, 255})
#define COIR_INSPECTOR_HOVER ((coir_color){255, 255, 255, 22})
#define COIR_INSPECTOR_CHOSEN ((coir_color){48, 96, 184, 255})
#define COIR_INSPECTOR_ACCENT ((coir_color){96, 200, 255, 255})
#define COIR_INSPECTOR_BRIGHT ((coir_color){240, 242, 250, 255})
#define COIR_INSPECTOR_DIM ((coir_color){164, 172, 198, 255})
#define COIR_INSPECTOR_FAINT ((coir_color){112, 119, 146, 255})

/* The buttons, the tabs, and then what only keys do. */
typedef enum coir_inspector_command {
    COIR_INSPECTOR_NOTHING,
    COIR_INSPECTOR_PAUSE,
    COIR_INSPECTOR_STEP,
    COIR_INSPECTOR_PICK,
    COIR_INSPECTOR_BOUNDS,
    COIR_INSPECTOR_SIDE,
    COIR_INSPECTOR_CLOSE,
    COIR_INSPECTOR_PROPERTIES,
    COIR_INSPECTOR_TIMERS,
    COIR_INSPECTOR_ACTIONS,
    COIR_INSPECTOR_LISTENERS,
    COIR_INSPECTOR_UP,
    COIR_INSPECTOR_DOWN,
    COIR_INSPECTOR_FOLD,
    COIR_INSPECTOR_UNFOLD,
} coir_inspector_command;

enum {
    COIR_INSPECTOR_BUTTON_END = COIR_INSPECTOR_UP,
    COIR_INSPECTOR_TEXT_SIZE = 512,
};

/* A list of rows that scrolls. */
typedef struct coir_pane {
    coir_rect rect;
    double scroll; /* in rows, which a float could not count finely enough */
    uint32_t count;
} coir_pane;

typedef struct coir_tree_row {
    coir_node node; /* null for the director, which is first */
    uint32_t depth;
} coir_tree_row;

typedef enum coir_drag_kind {
    COIR_DRAG_NONE,
    COIR_DRAG_PRESS, /* it has not moved, so its release is a click */
    COIR_DRAG_ROWS,
    COIR_DRAG_THUMB,
    COIR_DRAG_DIVIDER,
} coir_drag_kind;

typedef struct coir_inspector {
    coir_module module;
    coir_debug_draw debug;

    bool open, picks, outlines_all, moved; /* `moved` is to the left, or to the top of a narrow window */
    coir_inspector_command tab;
    coir_node selected; /* null for the director */
    bool to_reveal;
    float divider; /* the tree's share of the two panes */

    float em, row_height;
    coir_transform to_pixels; /* from the world */
    coir_rect area;           /* the window, without the rows that are the timeline's */
    coir_rect panel, heading, buttons[COIR_INSPECTOR_BUTTON_END];
    coir_pane tree, details;
    uint32_t hidden_depth; /* how far the tree is scrolled sideways */

    coir_vec2 pointer, pressed_at, picked_at;
    coir_drag_kind drag;
    coir_pane *dragged;

    coir_tree_row *rows; /* all that are not folded away; `tree` counts them */
    coir_node *toggled;  /* by index: the node, if it is not folded as it was at first */
    coir_transform *spaces;
    uint32_t row_capacity, toggled_count, toggled_capacity, space_capacity;
} coir_inspector;

static inline coir_director *coir_inspector_director(const coir_inspector *inspector)
{
    return (coir_director *)inspector->module.context;
}

/* ---- inspector.c ---- */

/* Null if there is none, or the director has been destroyed. With `make`, it is made if need be, and is closed at first. */
coir_inspector *coir_inspector_of(coir_director *director, bool make);

/* `scale` is the display's. It keeps clear of the `bottom` rows of pixels. */
void coir_inspector_draw(coir_inspector *inspector, float scale, int bottom, bool paused);

/* ---- inspector_input.c ---- */

/* Whether a pointer there is the inspector's and not the game's. */
bool coir_inspector_wants(const coir_inspector *inspector, coir_vec2 point);

void coir_inspector_press(coir_inspector *inspector, coir_vec2 point);
void coir_inspector_move(coir_inspector *inspector, coir_vec2 point);
void coir_inspector_wheel(coir_inspector *inspector, coir_vec2 point, float notches);

/* Returns the button that was clicked, if any, for the caller to carry out. */
coir_inspector_command coir_inspector_release(coir_inspector *inspector, coir_vec2 point);

/* Pausing and stepping are the app's, and do nothing here. */
void coir_inspector_obey(coir_inspector *inspector, coir_inspector_command command);

/* Also unfolds the tree down to it, and scrolls there. */
void coir_inspector_select(coir_inspector *inspector, coir_node node);

/* ---- inspector_tree.c ---- */

/* Lists the rows again, and scrolls to the selected one if that is due. */
void coir_inspector_list_rows(coir_inspector *inspector);
void coir_inspector_draw_tree(coir_inspector *inspector);
void coir_inspector_click_tree(coir_inspector *inspector, coir_vec2 point);
void coir_inspector_move_in_tree(coir_inspector *inspector, coir_inspector_command command);

/* Null where there is none. */
const coir_tree_row *coir_inspector_row_at(const coir_inspector *inspector, coir_vec2 point);

/* ---- inspector_details.c ---- */

/* Draws the chosen tab, and counts the items of each list of tasks by its tab. */
void coir_inspector_draw_details(coir_inspector *inspector, uint32_t counts[COIR_INSPECTOR_BUTTON_END]);

/* ---- inspector_bounds.c ---- */

/* The front node at a point, or with `behind` the next one behind the selected node. Null if there is none. */
coir_node coir_inspector_pick(coir_inspector *inspector, coir_vec2 point, bool behind);
void coir_inspector_draw_bounds(coir_inspector *inspector);

/* ---- inspector_draw.c ---- */

void coir_inspector_clip(coir_inspector *inspector, coir_rect rect);

/* The font has only ASCII, so every other character becomes an escape as in C: \n, \u3042. */
void coir_inspector_escape(char escaped[COIR_INSPECTOR_TEXT_SIZE], const char *text);

/* How many bytes of an ASCII text fit in `width`. */
size_t coir_inspector_fit(const coir_inspector *inspector, const char *text, float width);

/* An ASCII text at the left of `rect`, cut short with dots if it is too wide. Returns the x where it ends. */
float coir_inspector_write(coir_inspector *inspector, const char *text, coir_rect rect, coir_color color);

/* Keeps the scrolling within the rows. */
void coir_pane_limit(const coir_inspector *inspector, coir_pane *pane);

coir_rect coir_pane_row(const coir_inspector *inspector, const coir_pane *pane, uint32_t row);

/* Of its scroll bar. It is empty if all the rows fit. */
coir_rect coir_pane_thumb(const coir_inspector *inspector, const coir_pane *pane);
void coir_pane_draw_thumb(coir_inspector *inspector, const coir_pane *pane);
