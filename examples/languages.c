/* Languages: gettext's .po files, plural forms, placeholders, and changing the language while the game runs. */
#include "example.h"

#define MOST_COINS 24

static coir_director *director;
static coir_node title, sentence, take, spend, help, coins[MOST_COINS];
static int coin_count = 5;

/* All text is set in one place, which runs again when the language or the count changes. */
static bool set_text(void *user, const coir_event *event)
{
    (void)user, (void)event;
    coir_label_set_text(title, coir_translate(director, "The treasure room"));
    coir_button_set_text(take, coir_translate(director, "Take a coin"));
    coir_button_set_text(spend, coir_translate_context(director, "money, not time", "Spend"));
    coir_label_set_text(coir_node_find(help, "text"),
                        coir_translate(director, "Choose a language, and change the count to see its plural forms."));

    char text[256];
    const char *pattern =
        coir_translate_plural(director, "{name} has {count} coin.", "{name} has {count} coins.", coin_count);
    coir_text_format(text, sizeof text, pattern,
                     (coir_placeholder[]){{"name", .text = "Robo"}, {"count", .number = coin_count}}, 2);
    coir_label_set_text(sentence, text);
    return false;
}

static void set_count(int count)
{
    coin_count = count < 0 ? 0 : count > MOST_COINS ? MOST_COINS : count;
    for (int i = 0; i < MOST_COINS; i++) {
        coir_node_set_opacity(coins[i], i < coin_count ? 1 : 0.12F);
    }
    set_text(NULL, NULL);
}

static void change_count(void *user, coir_node button)
{
    (void)user;
    set_count(coin_count + (button.id == take.id ? 1 : -1));
}

static void choose_language(void *user, coir_node button)
{
    (void)user;
    coir_language_set(director, coir_node_name(button));
}

/* A language's own name is never translated, so that a player who is lost can find it. */
static void add_language_buttons(coir_node parent)
{
    static const char *const languages[][2] = {{"de", "Deutsch"}, {"en", "English"}, {"pl", "Polski"}, {"ru", "Русский"}};
    coir_node row = coir_row_create(parent, &(coir_layout_desc){.spacing = 12});
    for (int i = 0; i < 4; i++) {
        coir_button_desc desc = {.text = languages[i][1], .size = {140, 48}, .on_click = choose_language};
        coir_node_set_name(coir_button_create(row, &desc), languages[i][0]);
    }
}

static void add_coins(coir_node parent)
{
    coir_image coin = coir_image_cut(coir_image_load(director, "coins.png"), (coir_rect){0, 0, 32, 32});
    coir_node rows = coir_column_create(parent, &(coir_layout_desc){.spacing = 8}), row = {0};
    for (int i = 0; i < MOST_COINS; i++) {
        row = i % 12 == 0 ? coir_row_create(rows, &(coir_layout_desc){.spacing = 12}) : row;
        coins[i] = coir_sprite_create(row, coin);
    }
}

static bool start(coir_director *given, void *user)
{
    (void)user;
    director = given;

    /* From here on the game is in the player's own language, if the folder has it. */
    if (!coir_language_load(director, "languages")) {
        return false;
    }

    coir_node scene = coir_scene_create(director);
    coir_node panel =
        place(coir_column_create(scene, &(coir_layout_desc){.spacing = 24, .padding = 32, .panel = true}), 480, 295);
    title = add_text(panel, "", 40);
    coir_node_set_color(title, AMBER);
    add_coins(panel);
    sentence = add_text(panel, "", 28);
    coir_node row = coir_row_create(panel, &(coir_layout_desc){.spacing = 12});
    take = coir_button_create(row, &(coir_button_desc){.size = {292, 48}, .on_click = change_count});
    spend = coir_button_create(row, &(coir_button_desc){.size = {292, 48}, .on_click = change_count});
    add_language_buttons(panel);
    help = add_help(director, scene, "");

    set_count(coin_count);
    coir_node_on(scene, COIR_EVENT_LANGUAGE_CHANGED, set_text, NULL);
    return coir_director_push(director, scene, NULL);
}

coir_app_desc coir_main(int argc, char **argv)
{
    (void)argc, (void)argv;
    return (coir_app_desc){.title = "Languages", .background = NIGHT, .start = start};
}
