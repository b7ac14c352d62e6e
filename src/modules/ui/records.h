/* The records of the controls that have no header of their own. */
#pragma once

#include "modules/ui/scroll.h"

#include <coir/layout.h>

typedef struct coir_panel_record {
    coir_control control;
    coir_slices slices;
} coir_panel_record;

typedef struct coir_button_record {
    coir_control control;
    coir_slices slices;
    coir_node_fn *on_click;
} coir_button_record;

typedef struct coir_toggle_record {
    coir_control control;
    bool on;
    float knob; /* from 0 for off to 1 for on */
    coir_node_fn *on_change;
    coir_slices art[COIR_PART_KNOB + 1];
} coir_toggle_record;

typedef struct coir_radio_record {
    coir_control control;
    coir_node group;
    coir_slices background, mark;
    bool selected;
    coir_node_fn *on_change;
} coir_radio_record;

typedef struct coir_slider_record {
    coir_control control;
    float value;
    double min, max, step;
    coir_node_fn *on_change;
    coir_slices track, fill, knob;
} coir_slider_record;

typedef struct coir_progress_record {
    coir_control control;
    float value, thickness, padding;
    bool radial, vertical, reversed;
    coir_slices track, fill;
    coir_node pie; /* a shape that masks a ring's fill, once that has art */
} coir_progress_record;

typedef struct coir_dropdown_record {
    coir_control control;
    char **options; /* one block, with the texts after the pointers */
    char *placeholder;
    int count, value;
    uint64_t options_hash;
    coir_node popup;
    coir_node dialog; /* the modal node that was in front when that opened, if any */
    coir_node_fn *on_change;

    /* The last two only hold art for the open list, and are never shown. */
    coir_slices background, arrow, option, bar;

    /* The widest text, and the style that it was measured in. A size of 0 means that it has not been. */
    float widest;
    coir_text_style measured_in;
} coir_dropdown_record;

typedef struct coir_layout_record {
    coir_control control;
    coir_layout_desc desc;
    coir_slices slices;
    bool vertical;
    coir_vec2 needed; /* by the children and the gaps between them, along and across */
    int count;
} coir_layout_record;

typedef struct coir_grid_record {
    coir_control control;
    coir_grid_desc desc;
    coir_slices slices;
    coir_vec2 cell;
    int columns, rows;
} coir_grid_record;

typedef struct coir_pages_record {
    coir_scroll_view view;
    coir_node_fn *on_change;
    bool hide_dots;
    coir_slices dot, current_dot; /* these only hold the art, and are never shown */
    coir_node dots;               /* the parent of their sprites, if they have art */
    int page;
    int reported;  /* the page as the game knows it */
    int count;     /* as last placed */
    float side;    /* the same, of one page along the view */
    float notches; /* of the wheel, toward the next turn */
} coir_pages_record;

/* The state has a lifetime of its own, so the module only points to it. */
typedef struct coir_ui_module {
    coir_module module;
    coir_ui *ui;
} coir_ui_module;
