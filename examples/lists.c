/* Lists: a million rows and a grid on pages that snap, with a drop-down and radio buttons. All is anchored to the screen. */
#include "example.h"

#include <stdio.h>

enum {
    PLAYERS = 1000000,
    GEMS = 5000,
};

static coir_node pages, tabs, ranking, status;

static coir_color color_of(int index)
{
    const coir_color colors[] = {AMBER, SKY, CORAL, MINT, {190, 140, 255, 255}};
    return colors[(index + index / 7) % 5];
}

static void choose(void *user, coir_node button)
{
    char text[64];
    (void)user;
    snprintf(text, sizeof text, "%s %d", coir_pages_value(pages) == 0 ? "Player" : "Gem", coir_list_index(button) + 1);
    coir_label_set_text(status, text);
}

/* ---- A list that reuses its rows: one callback makes a row's nodes, and the other sets what they show ---- */

static coir_node add_part(coir_node node, const char *name, uint32_t edges, float margin)
{
    coir_node_set_name(node, name);
    coir_node_set_edge_anchor(node, &(coir_anchor_desc){.edges = edges, .left = margin, .right = margin});
    return node;
}

static void create_player(void *user, coir_node item)
{
    (void)user;
    coir_node button = coir_button_create(item, &(coir_button_desc){.on_click = choose});
    coir_node_set_name(button, "button");
    add_part(add_disc(button, 11, WHITE), "badge", COIR_EDGE_LEFT, 16);
    add_part(coir_label_create(button, "", &(coir_text_style){.size = 20}), "name", COIR_EDGE_LEFT, 54);
    coir_node_set_color(add_part(add_text(button, "", 20), "score", COIR_EDGE_RIGHT, 18), AMBER);
}

static void fill_player(void *user, coir_node item, int index)
{
    (void)user;
    static const char *const first[] = {"Brave", "Swift", "Lucky", "Quiet", "Wild", "Sly", "Grand"};
    static const char *const last[] = {"Otter", "Heron", "Fox", "Moth", "Badger", "Lynx", "Newt", "Wren", "Yak"};
    bool champion = index % 10 == 0; /* these rows are taller */
    char text[64];
    snprintf(text, sizeof text, "%d.  %s %s%s", index + 1, first[index % 7], last[index * 4 % 9],
             champion ? "\nLeague champion" : "");
    coir_label_set_text(coir_node_find(item, "name"), text);
    snprintf(text, sizeof text, "%d", (PLAYERS - index) * 7);
    coir_label_set_text(coir_node_find(item, "score"), text);
    coir_node_set_color(coir_node_find(item, "badge"), color_of(index));
    coir_node_set_size(coir_node_find(item, "button"), (coir_vec2){1, champion ? 72 : 44});
}

/* ---- A grid that makes each item afresh, which takes one callback ---- */

static void fill_gem(void *user, coir_node item, int index)
{
    (void)user;
    coir_node button = coir_button_create(item, &(coir_button_desc){.size = {72, 72}, .on_click = choose});
    coir_vec2 corners[8];
    int count = 3 + index * 5 % 6;
    for (int i = 0; i < count; i++) {
        corners[i] = coir_vec2_rotate((coir_vec2){0, 24}, 360 * (float)i / (float)count);
    }
    coir_shape_add_polygon(coir_shape_create(button), corners, count, &(coir_shape_style){.fill = color_of(index)});
}

/* ---- The bar at the top ---- */

static void tab_chosen(void *user, coir_node radio)
{
    (void)user;
    coir_pages_set_value(pages, coir_radio_value(radio), true);
}

static void page_turned(void *user, coir_node node)
{
    (void)user;
    coir_radio_set_value(tabs, coir_pages_value(node));
}

static void jump(void *user, coir_node dropdown)
{
    (void)user;
    static const int rows[] = {0, 999, 499999, PLAYERS - 1};
    coir_list_set_offset(ranking, rows[coir_dropdown_value(dropdown)]);
    coir_pages_set_value(pages, 0, true);
    coir_radio_set_value(tabs, 0);
}

static void add_bar(coir_node scene)
{
    coir_node bar = coir_row_create(scene, &(coir_layout_desc){.padding = 10, .justify = COIR_LAYOUT_FILL, .panel = true});
    tabs = coir_row_create(bar, &(coir_layout_desc){.spacing = 24, .padding = 4});
    coir_radio_create(tabs, &(coir_radio_desc){.text = "Ranking", .value = true, .on_change = tab_chosen});
    coir_radio_create(tabs, &(coir_radio_desc){.text = "Gems", .on_change = tab_chosen});
    status = add_text(bar, "", 20);
    coir_node_set_color(status, MINT);
    static const char *const places[] = {"The top", "1,000th", "500,000th", "The last"};
    coir_dropdown_create(bar, &(coir_dropdown_desc){places, 4, -1, "Jump to", .on_change = jump});
    coir_node_set_edge_anchor(
        bar, &(coir_anchor_desc){COIR_ANCHOR_SAFE_AREA, COIR_EDGE_LEFT | COIR_EDGE_TOP | COIR_EDGE_RIGHT, .margin = 12});
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    coir_node scene = coir_scene_create(director);
    add_bar(scene);

    pages = coir_pages_create(scene, &(coir_pages_desc){.on_change = page_turned, .hide_dots = true});
    coir_node_set_edge_anchor(pages, &(coir_anchor_desc){COIR_ANCHOR_SAFE_AREA, COIR_EDGE_ALL, .top = 84, .bottom = 52});
    coir_node content = coir_pages_content(pages);
    ranking = coir_list_create(
        content, &(coir_list_desc){.count = PLAYERS, .create = create_player, .fill = fill_player, .spacing = 8});
    coir_list_create(content, &(coir_list_desc){.count = GEMS, .fill = fill_gem, .item_size = {72, 72}, .spacing = 6});
    coir_list_set_focus(ranking, 0);

    add_help(director, scene, "Drag, or use the wheel, the arrows, Page Down and End. Drag sideways to turn the page.");
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){
        .title = "Lists", .width = 960, .height = 540, .fit = COIR_FIT_FIXED_HEIGHT, .background = NIGHT, .start = start};
}
