/* What the examples share, so that each can keep to its subject: colours, and help that suits any screen. */
#pragma once

#include <coir/coir.h>

#include <math.h>
#include <stdlib.h>

#define NIGHT ((coir_color){24, 27, 43, 255})
#define SLATE ((coir_color){52, 58, 84, 255})
#define CORAL ((coir_color){255, 107, 107, 255})
#define AMBER ((coir_color){255, 196, 77, 255})
#define MINT ((coir_color){105, 219, 124, 255})
#define SKY ((coir_color){77, 171, 247, 255})
#define WHITE ((coir_color){255, 255, 255, 255})

static inline coir_node place(coir_node node, float x, float y)
{
    coir_node_set_position(node, (coir_vec2){x, y});
    return node;
}

static inline coir_node add_disc(coir_node parent, float radius, coir_color color)
{
    coir_node disc = coir_shape_create(parent);
    coir_shape_add_circle(disc, (coir_circle){{0, 0}, radius}, &(coir_shape_style){.fill = color});
    return disc;
}

static inline coir_node add_text(coir_node parent, const char *text, float size)
{
    return coir_label_create(parent, text, &(coir_text_style){.size = size, .align = COIR_ALIGN_CENTER});
}

/* ---- Help ---- */

/* The help's units are a phone's CSS pixels, of which the screen's shorter side has 390. So it is as large on a phone that
 * is upright as on one that is on its side, though the rest of the example is not. */
static inline bool fit_help(void *director, const coir_event *event)
{
    coir_view view = coir_director_view(director);
    float unit = fminf((float)view.frame_width, (float)view.frame_height) / 390;
    coir_vec2 scale = {unit / view.scale.x, unit / view.scale.y};
    coir_node_set_scale(place(event->node, view.safe.x + view.safe.width / 2, view.safe.y + 4 * scale.y), scale);

    coir_node label = coir_node_find(event->node, "text");
    coir_text_style style = coir_label_style(label);
    float width = fmaxf(view.safe.width / scale.x - 16, 1);
    if (style.width != width) {
        style.width = width;
        coir_label_set_style(label, &style);
    }
    return false;
}

/* Along the bottom of the view, in front of the rest. Write text that is true both in a window and in a page: a recording
 * from one must replay in the other. */
static inline coir_node add_help(coir_director *director, coir_node scene, const char *text)
{
    coir_node layer = coir_layer_create(scene, COIR_CLOCK_UI);
    coir_node_set_z(layer, 100);
    coir_node help = coir_column_create(layer, &(coir_layout_desc){.spacing = 4, .padding = 4, .panel = true});
    coir_node_set_anchor(help, (coir_vec2){0.5F, 0});
    coir_color shade = {12, 14, 24, 190};
    coir_ui_set_theme(help, &(coir_theme){.text_size = 13, .radius = 4, .panel = shade, .border = shade});
    coir_ui_set_focusable(help, false); /* the arrows and Space are the example's */
    coir_node_set_name(add_text(help, text, 13), "text");

    coir_node_on(help, COIR_EVENT_BEFORE_DRAW, fit_help, director);
    fit_help(director, &(coir_event){.node = help}); /* listeners are paused during a transition */
    return help;
}

typedef struct key_button {
    coir_key key;
    coir_event_fn *listener;
    void *user;
} key_button;

static inline void press_key_button(void *user, coir_node node)
{
    const key_button *button = user;
    button->listener(button->user, &(coir_event){.type = COIR_EVENT_KEY_DOWN, .node = node, .key.code = button->key});
}

/* A button under the help, for a player with no keyboard. It calls `listener` as if `key` had gone down. */
static inline void add_key_button(coir_node help, const char *text, coir_key key, coir_event_fn *listener, void *user)
{
    coir_node row = coir_node_find(help, "buttons");
    if (!row.id) {
        row = coir_row_create(help, &(coir_layout_desc){.spacing = 4});
        coir_node_set_name(row, "buttons");
    }
    key_button *button = malloc(sizeof *button);
    if (button) {
        *button = (key_button){key, listener, user};
        coir_button_desc desc = {
            .text = text, .size = {0, 32}, .on_click = press_key_button, .user = button, .cleanup = free};
        if (!coir_button_create(row, &desc).id) {
            free(button);
        }
    }
}
