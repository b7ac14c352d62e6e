/* Controls: buttons, a text field, a slider, a toggle and a scrolling list, in rows and columns. */
#include "example.h"

#include <stdio.h>

static coir_node greeting, bar, ring, list;

static void greet(void *user, coir_node field)
{
    (void)user;
    char text[256];
    snprintf(text, sizeof text, "Hello, %s", *coir_field_text(field) ? coir_field_text(field) : "stranger");
    coir_label_set_text(greeting, text);
}

static void fill(void *user, coir_node slider)
{
    (void)user;
    coir_progress_set_value(bar, coir_slider_value(slider));
    coir_progress_set_value(ring, coir_slider_value(slider));
}

/* Disabling a node disables every control under it. */
static void lock_list(void *user, coir_node toggle)
{
    (void)user;
    coir_ui_set_enabled(list, !coir_toggle_value(toggle));
}

/* The column closes the gap, and the focus goes to a neighbour. */
static void remove_item(void *user, coir_node button)
{
    (void)user;
    coir_node_destroy(button);
}

static coir_node add_item(void)
{
    static int count;
    char text[32];
    snprintf(text, sizeof text, "Remove item %d", ++count);
    return coir_button_create(coir_scroll_content(list), &(coir_button_desc){.text = text, .on_click = remove_item});
}

static void add_another(void *user, coir_node button)
{
    (void)user, (void)button;
    add_item();
    coir_scroll_set_offset(list, (coir_vec2){0, 1e6F});
}

static void add_form(coir_node parent)
{
    coir_node form =
        coir_column_create(parent, &(coir_layout_desc){.size = {320, 0}, .spacing = 14, .align = COIR_LAYOUT_FILL});
    greeting = coir_label_create(form, "Hello, stranger", NULL);
    coir_field_create(form, &(coir_field_desc){.placeholder = "Your name", .max_length = 12, .on_change = greet});
    coir_slider_create(form, &(coir_slider_desc){.value = 0.6F, .on_change = fill});

    coir_node gauges = coir_row_create(form, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    bar = coir_progress_create(gauges, &(coir_progress_desc){.value = 0.6F, .size = {240, 0}});
    ring = coir_progress_create(gauges, &(coir_progress_desc){.value = 0.6F, .radial = true});

    coir_toggle_create(form, &(coir_toggle_desc){.text = "Lock the list", .on_change = lock_list});

    /* A theme needs only the fields that differ. */
    coir_node add = coir_button_create(form, &(coir_button_desc){.text = "Add an item", .on_click = add_another});
    coir_ui_set_theme(add, &(coir_theme){.surface = {36, 128, 88, 255}, .radius = 22});
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    coir_node page = coir_row_create(scene, &(coir_layout_desc){.spacing = 32, .padding = 28, .panel = true});
    place(page, 480, 310);
    add_form(page);

    list = coir_scroll_create(
        page, &(coir_scroll_desc){.size = {250, 350}, .content = {.spacing = 10, .align = COIR_LAYOUT_FILL}});
    for (int i = 0; i < 12; i++) {
        add_item();
    }
    add_help(director, scene, "Click or tap the controls. With a keyboard, try Tab and the arrows. A gamepad works too.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Controls", .background = NIGHT, .start = start};
}
