/* Save slots: each hero has a store of their own, under any name that the player types. */
#include "example.h"

#include <stdio.h>

enum {
    MAX_HEROES = 5 /* that fit on the page */
};

static coir_director *game;
static coir_node rows, field;
static coir_name_list heroes;

static void show_heroes(void);

static void dig(void *hero, coir_node button)
{
    coir_store slot = coir_slot_open(game, hero);
    int64_t gold = coir_store_int(slot, "gold", 0) + 10;
    coir_store_set_int(slot, "gold", gold);

    char text[32];
    snprintf(text, sizeof text, "%lld gold", (long long)gold);
    coir_label_set_text(coir_node_find(coir_node_parent(button), "gold"), text);
}

static void retire(void *hero, coir_node button)
{
    (void)button;
    coir_slot_delete(game, hero);
    show_heroes();
    coir_ui_set_focus(field);
}

static coir_node add_cell(coir_node row, const char *text, float width, coir_color color)
{
    coir_node cell = coir_row_create(row, &(coir_layout_desc){.size = {width, 0}, .justify = COIR_LAYOUT_START});
    return coir_label_create(cell, text, &(coir_text_style){.size = 20, .color = color});
}

/* The buttons point to the names, so the list is kept for as long as they are. */
static void show_heroes(void)
{
    while (coir_node_first_child(rows).id) {
        coir_node_destroy(coir_node_first_child(rows));
    }
    coir_name_list_free(&heroes);
    coir_slot_list(game, &heroes);
    for (int i = 0; i < heroes.count && i < MAX_HEROES; i++) {
        const char *hero = heroes.names[i];
        char gold[32];
        snprintf(gold, sizeof gold, "%lld gold", (long long)coir_store_int(coir_slot_open(game, hero), "gold", 0));

        coir_node row = coir_row_create(rows, &(coir_layout_desc){.spacing = 8});
        add_cell(row, hero, 230, WHITE);
        coir_node_set_name(add_cell(row, gold, 130, AMBER), "gold");
        coir_button_create(row, &(coir_button_desc){.text = "Dig", .on_click = dig, .user = (void *)hero});
        coir_button_create(row, &(coir_button_desc){.text = "Delete", .on_click = retire, .user = (void *)hero});
    }
}

/* A slot exists from its first key. */
static void add_hero(void *user, coir_node control)
{
    (void)user, (void)control;
    const char *name = coir_field_text(field);
    if (name[0] != '\0' && heroes.count < MAX_HEROES && !coir_slot_exists(game, name)) {
        coir_store_set_int(coir_slot_open(game, name), "gold", 0);
        coir_field_set_text(field, "");
        show_heroes();
    }
}

/* Another copy of the game has played, or has deleted a hero. */
static bool refresh(void *user, const coir_event *event)
{
    (void)user, (void)event;
    show_heroes();
    return false;
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    game = director;
    coir_store settings = coir_director_store(director);
    if (!coir_store_has(settings, "has run")) {
        coir_store_set_bool(settings, "has run", true);
        coir_store_set_int(coir_slot_open(director, "Zoë"), "gold", 120);
        coir_store_set_int(coir_slot_open(director, "Игорь 2/3"), "gold", 40);
    }

    coir_node scene = coir_scene_create(director);
    coir_layout_desc layout = {.size = {620, 0}, .spacing = 14, .padding = 22, .align = COIR_LAYOUT_FILL, .panel = true};
    coir_node page = place(coir_column_create(scene, &layout), 480, 300);
    coir_label_create(page, "Heroes", &(coir_text_style){.size = 32, .color = SKY});
    rows = coir_column_create(page, &(coir_layout_desc){.spacing = 6, .align = COIR_LAYOUT_START});
    coir_node row = coir_row_create(page, &(coir_layout_desc){.spacing = 8, .justify = COIR_LAYOUT_START});
    field = coir_field_create(
        row,
        &(coir_field_desc){.placeholder = "A new hero's name", .size = {368, 0}, .max_length = 12, .on_submit = add_hero});
    coir_button_create(row, &(coir_button_desc){.text = "Create", .on_click = add_hero});
    show_heroes();

    add_help(director, scene,
             "Each hero is a save slot. Dig for gold or create one, and then run this again or reload its page.");
    coir_director_on(director, COIR_EVENT_SAVE_CHANGED, refresh, NULL);
    return coir_director_push(director, scene, NULL);
}

static void finish(void *user)
{
    (void)user;
    coir_name_list_free(&heroes);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "Slots", .id = "org.example.slots", .background = NIGHT, .start = start, .cleanup = finish};
}
