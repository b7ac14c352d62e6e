/* A shop: a dialogue box with rich text that is revealed, an inventory grid, and a list of 10,000 wares. */
#include "example.h"

#include <stdio.h>
#include <string.h>

#define INK ((coir_color){66, 42, 48, 255})
#define GOLD ((coir_color){255, 200, 84, 255})

enum {
    WARES = 10000,
    SLOTS = 12,
    EMPTY = -1,
};

static const char greeting[] =
    "[tag=wave][b]Hoo hoo![/b][/tag] A customer, at this hour? I have [color=#b03044][b]ten thousand[/b][/color] wares, "
    "[i]and not one is stolen.[/i] I only take [img=coin] gold.\n"
    "[color=#2a5cb0][link=rumour][u]Any rumours?[/u][/link]     [link=loan][u]Lend me some gold[/u][/link][/color]";
static const char rumour[] =
    "They say that a [img=key] [b]key[/b] opens the old mill, and that [color=#6a3fb5][tag=shake]something "
    "shivers[/tag][/color] inside. [size=16]Take a [img=lantern] lantern.[/size]\n"
    "[color=#2a5cb0][link=back][u]Back to business[/u][/link][/color]";

static coir_director *director;
static coir_node speech, owl, purse, slots[SLOTS];
static int gold = 240, bag[SLOTS];

static coir_skin skin(const char *name, float border)
{
    return (coir_skin){coir_image_find(director, name), border, border, border, border};
}

/* ---- The dialogue box ---- */

/* The owl bobs as it speaks, and pauses after each sentence. */
static double speak(void *user, const coir_text_character *character)
{
    (void)user;
    coir_node_set_rotation(owl, character->code == ' ' ? 0 : 1.5F * coir_sin((float)character->index * 40));
    return character->code == '.' || character->code == '!' || character->code == '?' ? 0.12 : 0;
}

static void say(const char *markup)
{
    coir_action_cancel_all(speech);
    coir_label_set_markup(speech, markup);
    coir_action action = coir_action_create(speech);
    coir_action_reveal(action, &(coir_reveal_desc){.speed = 120, .fn = speak});
}

static void animate_glyph(void *user, const coir_text_character *character, coir_glyph_effect *effect)
{
    (void)user;
    float time = (float)coir_scheduler_now(coir_director_scheduler(director)), place = (float)character->index;
    if (strcmp(character->tag, "wave") == 0) {
        effect->offset.y = 3 * coir_sin(time * 400 - place * 45);
    } else if (strcmp(character->tag, "shake") == 0) {
        effect->offset = (coir_vec2){coir_sin(time * 2900 + place * 130), coir_cos(time * 2300 + place * 77)};
    }
}

static bool skip(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_label_set_revealed(speech, coir_label_length(speech));
    return false;
}

static void add_gold(int amount)
{
    char markup[32];
    gold += amount;
    (void)snprintf(markup, sizeof markup, "[img=coin] [b]%d[/b]", gold);
    coir_label_set_markup(purse, markup);
}

static void follow_link(void *user, coir_node label, const char *link)
{
    (void)user, (void)label;
    if (strcmp(link, "loan") == 0) {
        add_gold(100);
        say("[size=30][tag=shake][b]Lend?[/b][/tag][/size] Oh, very well. Here is [img=coin] [b]100[/b]. [i]I never forget "
            "a "
            "face.[/i]\n[color=#2a5cb0][link=back][u]Thank you[/u][/link][/color]");
    } else {
        say(strcmp(link, "rumour") == 0 ? rumour : greeting);
    }
}

static void add_title(coir_node parent, const char *text, float x, float y)
{
    coir_node ribbon = place(coir_panel_create(parent, &(coir_panel_desc){{150, 32}, skin("ribbon", 8)}), x, y);
    coir_label_set_spans(add_text(ribbon, "", 18), &(coir_text_span){text, .bold = true}, 1);
}

static void add_dialogue_box(coir_node scene)
{
    coir_node box = place(coir_panel_create(scene, &(coir_panel_desc){{912, 136}, skin("scroll", 14)}), 480, 122);
    add_title(box, "Odo the Owl", -336, 70);
    speech =
        place(coir_label_create(box, "", &(coir_text_style){.size = 22, .color = INK, .width = 850, .line_spacing = 1.2F}),
              -426, 44);
    coir_node_set_anchor(speech, (coir_vec2){0, 1});
    coir_ui_set_theme(box, &(coir_theme){.focus = {176, 48, 68, 255}});
    coir_label_on_link(speech, follow_link, NULL, NULL);
    coir_label_on_glyph(speech, animate_glyph, NULL, NULL);
    coir_node_on(box, COIR_EVENT_POINTER_DOWN, skip, NULL);
    coir_node_on(box, COIR_EVENT_KEY_DOWN, skip, NULL);
}

/* ---- The wares and the bag ---- */

static const char *kind_of(int ware)
{
    static const char *const kinds[] = {"sword", "potion", "shield", "gem", "key", "lantern"};
    return kinds[(unsigned)ware % 6];
}

static const char *maker_of(int ware)
{
    static const char *const makers[] = {"Rusty", "Moonlit", "Elven", "Humming", "Royal", "Cursed", "Ancient"};
    return makers[(unsigned)ware % 7];
}

static int price_of(int ware)
{
    return 15 + ware * 37 % 18 * 5;
}

static void put_in_slot(int slot, int ware)
{
    bag[slot] = ware;
    coir_node icon = coir_node_find(slots[slot], "icon");
    coir_node_set_visible(icon, ware != EMPTY);
    if (ware != EMPTY) {
        coir_sprite_set_image(icon, coir_image_find(director, kind_of(ware)));
        coir_node_set_scale(icon, (coir_vec2){1.3F, 1.3F});
        coir_action_scale_to(coir_action_create(icon), 0.25, (coir_vec2){0.8F, 0.8F}, COIR_EASE_OUT_BACK);
    }
}

static void say_of(int ware, const char *before, const char *after)
{
    char markup[400];
    (void)snprintf(markup, sizeof markup,
                   "%s [img=%s] [color=#b03044][b]%s %s[/b][/color], at [img=coin] [b]%d[/b]. %s\n"
                   "[color=#2a5cb0][link=back][u]Let us talk[/u][/link][/color]",
                   before, kind_of(ware), maker_of(ware), kind_of(ware), price_of(ware), after);
    say(markup);
}

static void buy(void *user, coir_node button)
{
    (void)user;
    int ware = coir_list_index(button), slot = 0;
    while (slot < SLOTS && bag[slot] != EMPTY) {
        slot++;
    }
    if (slot == SLOTS || gold < price_of(ware)) {
        say_of(ware, "Ah, the",
               slot == SLOTS ? "[tag=shake]But your bag is full![/tag]" : "[tag=shake]You cannot afford it![/tag]");
        return;
    }
    add_gold(-price_of(ware));
    put_in_slot(slot, ware);
    say_of(ware, "The", "[tag=wave]A splendid choice![/tag]");
}

static void sell(void *user, coir_node button)
{
    (void)button;
    int *ware = user;
    if (*ware != EMPTY) {
        add_gold(price_of(*ware));
        say_of(*ware, "I will take back the", "[i]It was too good for you.[/i]");
        put_in_slot((int)(ware - bag), EMPTY);
    }
}

/* The list keeps only the rows in view, and fills them again as it scrolls. */
static void create_row(void *user, coir_node item)
{
    (void)user;
    coir_node button =
        coir_button_create(item, &(coir_button_desc){.size = {0, 46}, .skin = skin("row", 8), .on_click = buy});
    coir_text_style style = {.size = 18, .width = 230, .overflow = COIR_OVERFLOW_ELLIPSIS};
    coir_node name = place(coir_label_create(button, "", &style), -150, 2), price = place(add_text(button, "", 18), 150, 0);
    coir_node_set_name(button, "row");
    coir_node_set_anchor(name, (coir_vec2){0, 0.5F});
    coir_node_set_name(name, "name");
    coir_node_set_anchor(price, (coir_vec2){1, 0.5F});
    coir_node_set_name(price, "price");
}

static void fill_row(void *user, coir_node item, int index)
{
    (void)user;
    char name[32], number[24], price[16];
    (void)snprintf(name, sizeof name, "  %s %s", maker_of(index), kind_of(index));
    (void)snprintf(number, sizeof number, "  #%d", index + 1);
    (void)snprintf(price, sizeof price, "%d ", price_of(index));
    const coir_text_span left[] = {
        {.image = coir_image_find(director, kind_of(index)), .size = 26},
        {.text = name},
        {.text = number, .size = 12, .color = {176, 160, 204, 255}},
    };
    const coir_text_span right[] = {{.text = price, .color = GOLD, .bold = true},
                                    {.image = coir_image_find(director, "coin")}};
    coir_node row = coir_node_find(item, "row");
    coir_label_set_spans(coir_node_find(row, "name"), left, 3);
    coir_label_set_spans(coir_node_find(row, "price"), right, 2);
}

static void add_wares(coir_node scene)
{
    coir_node panel = place(coir_panel_create(scene, &(coir_panel_desc){{372, 300}, skin("panel", 14)}), 454, 362);
    coir_list_desc desc = {.size = {352, 268}, .count = WARES, .create = create_row, .fill = fill_row, .spacing = 4};
    place(coir_list_create(panel, &desc), 0, -8);
    add_title(panel, "Wares", 0, 148);
}

static void add_bag(coir_node scene)
{
    coir_node panel = place(coir_panel_create(scene, &(coir_panel_desc){{284, 300}, skin("panel", 14)}), 794, 362);
    coir_node grid = place(coir_grid_create(panel, &(coir_grid_desc){.columns = 4, .spacing = {6, 6}}), 0, 22);
    for (int i = 0; i < SLOTS; i++) {
        coir_button_desc desc = {.size = {58, 58}, .skin = skin("slot", 8), .on_click = sell, .user = &bag[i]};
        slots[i] = coir_button_create(grid, &desc);
        coir_node_set_name(coir_sprite_create(slots[i], coir_image_find(director, "coin")), "icon");
        put_in_slot(i, i < 5 ? i * 5 + 1 : EMPTY);
    }
    purse = place(coir_label_create(panel, "", &(coir_text_style){.size = 28, .color = GOLD}), 0, -106);
    add_gold(0);
    add_title(panel, "Your bag", 0, 148);
}

/* ---- The night market ---- */

static void add_stall(coir_node scene)
{
    place(coir_gradient_create(scene, (coir_vec2){960, 540}, (coir_color){20, 18, 52, 255}, (coir_color){120, 60, 96, 255},
                               0),
          480, 270);
    for (int i = 0; i < 60; i++) {
        place(add_disc(scene, 0.7F + (float)(i % 3) * 0.4F, (coir_color){255, 240, 220, 170}), (float)(i * i * 67 % 960),
              (float)(220 + i * 113 % 320));
    }
    for (int i = 0; i < 6; i++) {
        place(add_disc(scene, 130 - (float)i * 14, (coir_color){255, 180, 90, 12}), 136, 340);
    }
    for (int i = 0; i < 2; i++) {
        place(coir_rect_create(scene, (coir_vec2){10, 300}, (coir_color){88, 52, 48, 255}), 29 + (float)i * 214, 340);
        coir_node lantern =
            place(coir_sprite_create(scene, coir_image_find(director, "lantern")), 52 + (float)i * 168, 470);
        coir_node_set_anchor(lantern, (coir_vec2){0.5F, 0.95F});
        coir_action swing = coir_action_create(lantern);
        coir_action_rotate_to(swing, 1.3 + 0.2 * i, 6, COIR_EASE_IN_OUT_SINE);
        coir_action_rotate_to(swing, 1.3 + 0.2 * i, -6, COIR_EASE_IN_OUT_SINE);
        coir_action_repeat(swing, COIR_FOREVER);
    }
    for (int i = 0; i < 7; i++) {
        coir_color stripe = i % 2 ? (coir_color){250, 232, 196, 255} : (coir_color){176, 48, 68, 255};
        place(coir_rect_create(scene, (coir_vec2){34, 40}, stripe), 34 + (float)i * 34, 502);
        place(add_disc(scene, 17, stripe), 34 + (float)i * 34, 482);
    }
    place(coir_rect_create(scene, (coir_vec2){224, 50}, (coir_color){104, 62, 50, 255}), 136, 200);
    place(coir_rect_create(scene, (coir_vec2){240, 14}, (coir_color){160, 102, 64, 255}), 136, 230);
    owl = place(coir_sprite_create(scene, coir_image_find(director, "owl")), 136, 234);
    coir_node_set_anchor(owl, (coir_vec2){0.5F, 0});
}

static bool start(coir_director *given, void *user)
{
    (void)user;
    director = given;
    if (!coir_atlas_load(director, "market.json").id) {
        return false;
    }
    coir_node scene = coir_scene_create(director);
    coir_ui_set_theme(scene, &(coir_theme){.focus = GOLD});
    add_stall(scene);
    add_wares(scene);
    add_bag(scene);
    add_dialogue_box(scene);
    add_help(director, scene, "Buy from the list, sell from the bag, or answer Odo. Arrows, Enter and End work too.");
    say(greeting);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Dialogue", .background = NIGHT, .start = start};
}
