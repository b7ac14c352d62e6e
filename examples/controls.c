/* Controls: buttons, text fields, a slider, toggles and a scrolling list, in the theme's shapes or with art. */
#include "example.h"

#include <stdio.h>
#include <string.h>

static coir_node greeting, bar, ring, list, notes, health;
static coir_image sheet;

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
    coir_progress_set_value(health, coir_slider_value(slider));
}

/* A recording does not have the password, so it must have the result of this test. */
static void try_password(void *user, coir_node field)
{
    (void)user;
    bool correct = coir_field_record_result(field, strcmp(coir_field_text(field), "sesame") == 0);
    coir_label_set_text(greeting, correct ? "The door opens" : "Wrong password");
    coir_field_set_text(field, "");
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
        coir_column_create(parent, &(coir_layout_desc){.size = {260, 0}, .spacing = 12, .align = COIR_LAYOUT_FILL});
    greeting = coir_label_create(form, "Hello, stranger", NULL);
    coir_field_create(form, &(coir_field_desc){.placeholder = "Your name", .max_length = 12, .on_change = greet});
    coir_field_create(form,
                      &(coir_field_desc){.placeholder = "Password: sesame", .password = true, .on_submit = try_password});
    coir_slider_create(form, &(coir_slider_desc){.value = 0.6F, .on_change = fill});

    coir_node gauges = coir_row_create(form, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    bar = coir_progress_create(gauges, &(coir_progress_desc){.value = 0.6F, .size = {185, 0}});
    ring = coir_progress_create(gauges, &(coir_progress_desc){.value = 0.6F, .radial = true});

    coir_toggle_create(form, &(coir_toggle_desc){.text = "Lock the list", .on_change = lock_list});

    /* A theme needs only the fields that differ. */
    coir_node add = coir_button_create(form, &(coir_button_desc){.text = "Add an item", .on_click = add_another});
    coir_ui_set_theme(add, &(coir_theme){.surface = {36, 128, 88, 255}, .radius = 22});
}

/* ---- With art ---- */

static coir_skin frame, well, red_fill, green_fill;

/* The sheet is a row of squares. */
static coir_image cell(int index)
{
    return coir_image_cut(sheet, (coir_rect){(float)index * 32, 0, 32, 32});
}

static void poison(void *user, coir_node toggle)
{
    (void)user;
    coir_ui_set_art(health, COIR_PART_FILL, &(coir_art){.skin = coir_toggle_value(toggle) ? green_fill : red_fill});
}

static void edit_notes(void *command, coir_node button)
{
    (void)button;
    coir_field_edit(notes, *(coir_field_command *)command);
}

static void add_journal(coir_node parent)
{
    frame = (coir_skin){cell(0), 12, 12, 12, 12};
    well = (coir_skin){cell(1), 10, 10, 10, 10};
    red_fill = (coir_skin){cell(2), 7, 7, 7, 7};
    green_fill = (coir_skin){cell(3), 7, 7, 7, 7};
    coir_node journal = coir_column_create(
        parent,
        &(coir_layout_desc){.size = {310, 0}, .spacing = 14, .padding = 22, .align = COIR_LAYOUT_FILL, .skin = frame});
    coir_ui_set_theme(journal, &(coir_theme){.text = {255, 238, 205, 255}, .hint = {190, 150, 100, 255}, .accent = AMBER});

    const char *text = "Day 12. The bridge is out, so we go by the mines.\n\nBring rope, two lamps and all the cheese that "
                       "the mule will carry.";
    notes = coir_field_create(journal, &(coir_field_desc){text, "Notes", {0, 184}, 2000, .multiline = true, .skin = well});

    /* These serve players who have no keyboard. */
    static coir_field_command commands[] = {COIR_FIELD_COPY, COIR_FIELD_UNDO, COIR_FIELD_REDO};
    static const char *const names[] = {"Copy", "Undo", "Redo"};
    coir_node buttons = coir_row_create(journal, &(coir_layout_desc){.justify = COIR_LAYOUT_FILL});
    for (int i = 0; i < 3; i++) {
        coir_button_create(buttons,
                           &(coir_button_desc){names[i], {84, 0}, frame, .on_click = edit_notes, .user = &commands[i]});
    }
    health =
        coir_progress_create(journal, &(coir_progress_desc){.value = 0.6F, .track = well, .fill = red_fill, .padding = 5});
    coir_toggle_create(journal,
                       &(coir_toggle_desc){.text = "Poisoned", .on_change = poison, .skin = well, .mark = cell(4)});
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    sheet = coir_image_load(director, "controls.png");
    coir_node scene = coir_scene_create(director);
    coir_node page = coir_row_create(scene, &(coir_layout_desc){.spacing = 24, .padding = 22, .panel = true});
    place(page, 480, 295);
    add_form(page);

    list = coir_scroll_create(
        page, &(coir_scroll_desc){.size = {230, 380}, .content = {.spacing = 10, .align = COIR_LAYOUT_FILL}});
    for (int i = 0; i < 12; i++) {
        add_item();
    }
    add_journal(page);
    add_help(director, scene, "Click or tap the controls. With a keyboard, try Tab and the arrows. A gamepad works too.");
    return sheet.id && coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Controls", .background = NIGHT, .start = start};
}
