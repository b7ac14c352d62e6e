/* The player's actions with keys, a gamepad's buttons and text. */
#include "monkey/player.h"

#include <string.h>

/* The US layout, from COIR_KEY_A on. A 1 is for a key that types nothing. */
static const char plain[] = "abcdefghijklmnopqrstuvwxyz1234567890\1\1\1\1 -=[]\\\1;'`,./";
static const char shifted[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ!@#$%^&*()\1\1\1\1 _+{}|\1:\"~<>?";

static uint32_t character_of(const char *layout, int key)
{
    bool types = key >= COIR_KEY_A && key <= COIR_KEY_SLASH && layout[key - COIR_KEY_A] != 1;
    return types ? (uint8_t)layout[key - COIR_KEY_A] : 0;
}

/* A printable character, as a text that lasts. */
static const char *text_of(uint32_t character)
{
    static const char texts[] =
        " \0!\0\"\0#\0$\0%\0&\0'\0(\0)\0*\0+\0,\0-\0.\0/\0"
        "0\0001\0002\0003\0004\0005\0006\0007\0008\0009\0:\0;\0<\0=\0>\0?\0"
        "@\0A\0B\0C\0D\0E\0F\0G\0H\0I\0J\0K\0L\0M\0N\0O\0P\0Q\0R\0S\0T\0U\0V\0W\0X\0Y\0Z\0[\0\\\0]\0^\0_\0"
        "`\0a\0b\0c\0d\0e\0f\0g\0h\0i\0j\0k\0l\0m\0n\0o\0p\0q\0r\0s\0t\0u\0v\0w\0x\0y\0z\0{\0|\0}\0~";
    return texts + 2 * (size_t)(character - ' ');
}

int coir_button_of(const coir_event *event)
{
    if (event->type == COIR_EVENT_KEY_DOWN || event->type == COIR_EVENT_KEY_UP) {
        return (int)event->key.code;
    }
    bool on_pad = event->type == COIR_EVENT_GAMEPAD_DOWN || event->type == COIR_EVENT_GAMEPAD_UP;
    return on_pad ? COIR_FIRST_PAD_BUTTON + (int)event->gamepad.button : -1;
}

/* ---- Events ---- */

static uint32_t modifiers_of(const coir_monkey_player *player)
{
    static const uint32_t bits[] = {COIR_MODIFIER_CONTROL, COIR_MODIFIER_SHIFT, COIR_MODIFIER_ALT, COIR_MODIFIER_COMMAND};
    uint32_t modifiers = 0;
    for (int key = COIR_KEY_LEFT_CONTROL; key <= COIR_KEY_RIGHT_COMMAND; key++) {
        modifiers |= player->held[key] ? bits[key % 4] : 0;
    }
    return modifiers;
}

static void type_text(coir_monkey_player *player, const char *text)
{
    coir_player_send(player, (coir_event){COIR_EVENT_TEXT, .text.utf8 = text});
}

static void send_key(coir_monkey_player *player, coir_event_type type, int key)
{
    player->held[key] = type != COIR_EVENT_KEY_UP;
    uint32_t modifiers = modifiers_of(player);
    coir_player_send(player, (coir_event){type, .key = {(coir_key)key, character_of(plain, key), modifiers}});
    if (type != COIR_EVENT_KEY_UP && player->game->state.wants_text && character_of(plain, key) != 0 &&
        modifiers <= COIR_MODIFIER_SHIFT) {
        type_text(player, text_of(character_of(modifiers ? shifted : plain, key)));
    }
}

static void set_button(coir_monkey_player *player, int button, bool down)
{
    if (player->held[button] == down) {
        return;
    }
    if (button < COIR_FIRST_PAD_BUTTON) {
        send_key(player, down ? COIR_EVENT_KEY_DOWN : COIR_EVENT_KEY_UP, button);
    } else {
        coir_gamepad_event pad = {player->style.pad, .button = (coir_gamepad_button)(button - COIR_FIRST_PAD_BUTTON)};
        coir_player_send(player, (coir_event){down ? COIR_EVENT_GAMEPAD_DOWN : COIR_EVENT_GAMEPAD_UP, .gamepad = pad});
    }
}

void coir_player_press(coir_monkey_player *player, int button, int frames)
{
    set_button(player, button, false);
    set_button(player, button, true);
    coir_player_wait(player, frames);
    set_button(player, button, false);
}

/* ---- Choosing ---- */

bool coir_button_is_polled(const coir_monkey_state *state, int button)
{
    return button < COIR_FIRST_PAD_BUTTON ? coir_polled_has_key(&state->polled, (unsigned)button)
                                          : state->polled.pad_buttons >> (button - COIR_FIRST_PAD_BUTTON) & 1;
}

static bool has_name(int key)
{
    return (key >= COIR_KEY_A && key <= COIR_KEY_KEYPAD_PERIOD && key != COIR_KEY_BACKSLASH + 1) ||
           (key >= COIR_KEY_LEFT_CONTROL && key <= COIR_KEY_RIGHT_COMMAND) || key == COIR_KEY_BACK;
}

int coir_player_list_buttons(const coir_monkey_player *player, int buttons[COIR_ANY_BUTTON_COUNT])
{
    const coir_monkey_state *state = &player->game->state;
    bool keys = coir_player_is_heard(player, COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP) || state->wants_text;
    bool pad = coir_player_is_heard(player, COIR_EVENT_GAMEPAD_DOWN, COIR_EVENT_GAMEPAD_UP);
    int count = 0;
    for (int button = 1; button < COIR_ANY_BUTTON_COUNT; button++) {
        bool possible = button >= COIR_FIRST_PAD_BUTTON || has_name(button);
        if (possible && ((button < COIR_FIRST_PAD_BUTTON ? keys : pad) || coir_button_is_polled(state, button))) {
            buttons[count++] = button;
        }
    }
    return count;
}

static bool is_common(int key)
{
    return (key >= COIR_KEY_RIGHT && key <= COIR_KEY_UP) || (key >= COIR_KEY_ENTER && key <= COIR_KEY_SPACE) ||
           key == COIR_KEY_P;
}

int coir_player_choose_any_button(coir_monkey_player *player)
{
    int buttons[COIR_ANY_BUTTON_COUNT], count = coir_player_list_buttons(player, buttons);
    float weights[COIR_ANY_BUTTON_COUNT];
    for (int i = 0; i < count; i++) {
        const coir_experience *past = &player->buttons[buttons[i]];
        float effect = (float)(past->effects + 1) / (float)(past->tries + 2);
        float liking =
            (coir_button_is_polled(&player->game->state, buttons[i]) ? 0.5F : 0) + (is_common(buttons[i]) ? 0.05F : 0.005F);
        weights[i] =
            (liking + effect * effect + (past->pauses > past->tries / 8 ? 1.0F : 0)) * coir_experience_caution(past);
    }
    return count > 0 ? buttons[coir_player_choose(player, weights, count)]
                     : COIR_KEY_A + coir_pick(player, COIR_KEY_UP - COIR_KEY_A + 1);
}

static int choose_button(coir_monkey_player *player)
{
    const coir_play_style *style = &player->style;
    int button = style->button_count > 0 ? style->buttons[coir_pick(player, style->button_count)]
                                         : coir_player_choose_any_button(player);
    player->tried = &player->buttons[button];
    return button;
}

void coir_player_choose_buttons(coir_monkey_player *player)
{
    enum {
        PAD = COIR_FIRST_PAD_BUTTON
    };
    static const int groups[][COIR_STYLE_BUTTONS] = {
        {COIR_KEY_UP, COIR_KEY_DOWN, COIR_KEY_LEFT, COIR_KEY_RIGHT},
        {COIR_KEY_UP, COIR_KEY_DOWN, COIR_KEY_LEFT, COIR_KEY_RIGHT, COIR_KEY_A, COIR_KEY_B},
        {COIR_KEY_UP, COIR_KEY_DOWN, COIR_KEY_LEFT, COIR_KEY_RIGHT, COIR_KEY_ENTER, COIR_KEY_TAB},
        {COIR_KEY_W, COIR_KEY_A, COIR_KEY_S, COIR_KEY_D},
        {COIR_KEY_1, COIR_KEY_2, COIR_KEY_3, COIR_KEY_4},
        {PAD + COIR_GAMEPAD_UP, PAD + COIR_GAMEPAD_DOWN, PAD + COIR_GAMEPAD_LEFT, PAD + COIR_GAMEPAD_RIGHT, PAD},
    };
    coir_play_style *style = &player->style;
    int kind = coir_pick(player, 6), count = 0;
    if (kind == 0) {
        memcpy(style->buttons, groups[coir_pick(player, SDL_arraysize(groups))], sizeof style->buttons);
        while (style->buttons[count] != 0) {
            count++;
        }
    } else if (kind > 2) {
        for (int wanted = coir_pick_scale(player, 3); count < wanted; count++) {
            style->buttons[count] = coir_player_choose_any_button(player);
        }
    }
    style->button_count = count;
}

/* ---- Actions ---- */

void coir_move_press(coir_monkey_player *player)
{
    int button = choose_button(player);
    coir_player_press(player, button, coir_one_in(player, 32) ? coir_pick_scale(player, 8) : coir_pick(player, 2));
}

void coir_move_hold(coir_monkey_player *player)
{
    int button = choose_button(player);
    if (player->held[button] && button < COIR_FIRST_PAD_BUTTON && coir_one_in(player, 4)) {
        for (int count = coir_pick_scale(player, 4); count > 0; count--) {
            send_key(player, COIR_EVENT_KEY_REPEAT, button);
            coir_player_wait(player, 2);
        }
    } else {
        set_button(player, button, !player->held[button]);
        coir_player_wait(player, player->held[button] && coir_one_in(player, 8) ? 8 << coir_pick(player, 7) : 0);
    }
}

void coir_move_chord(coir_monkey_player *player)
{
    static const int editing[] = {COIR_KEY_A, COIR_KEY_C, COIR_KEY_V, COIR_KEY_X, COIR_KEY_Z, COIR_KEY_Y, COIR_KEY_S};
    int first = COIR_KEY_LEFT_CONTROL + coir_pick(player, coir_one_in(player, 2) ? 4 : 2);
    int second = coir_one_in(player, 3) ? COIR_KEY_LEFT_CONTROL + coir_pick(player, 4) : first;
    set_button(player, first, true);
    set_button(player, second, true);
    int button = coir_one_in(player, 3) ? editing[coir_pick(player, SDL_arraysize(editing))] : choose_button(player);
    coir_player_press(player, button, coir_pick(player, 2));
    set_button(player, second, false);
    set_button(player, first, false);
}

/* Many presses with no look between them, for a sequence that shows no progress. */
void coir_move_burst(coir_monkey_player *player)
{
    bool at_once = coir_player_is_heard(player, COIR_EVENT_KEY_DOWN, COIR_EVENT_KEY_UP) && !coir_one_in(player, 4);
    for (int count = coir_pick_scale(player, player->style.button_count > 0 ? 10 : 5); count > 0; count--) {
        coir_player_press(player, choose_button(player), at_once ? count % 16 == 0 : 1);
    }
    player->tried = NULL;
}

/* The first in a program are the likeliest to be the game's own. */
static uint32_t choose_early(coir_monkey_player *player, uint32_t count)
{
    return (uint32_t)(coir_one_in(player, 2) ? coir_pick_scale(player, 8) - 1 : coir_pick(player, (int)count)) % count;
}

static const char *choose_word(coir_monkey_player *player)
{
    const coir_dictionary *dictionary = player->dictionary;
    return dictionary->word_count > 0 ? dictionary->words[choose_early(player, dictionary->word_count)] : "monkey";
}

coir_key_list coir_keys_of_word(const char *word)
{
    coir_key_list list = {0};
    for (; *word; word++) {
        const char *found = strchr(plain, SDL_tolower(*word));
        if (found) {
            list.keys[list.count++] = (uint8_t)(COIR_KEY_A + (found - plain));
        }
    }
    return list;
}

void coir_player_press_all(coir_monkey_player *player, const coir_key_list *list, int frames)
{
    for (uint32_t i = 0; i < list->count; i++) {
        coir_player_press(player, list->keys[i], frames);
    }
}

void coir_move_spell(coir_monkey_player *player)
{
    const coir_dictionary *dictionary = player->dictionary;
    bool listed = dictionary->list_count > 0 && coir_one_in(player, 2);
    coir_key_list list =
        listed ? dictionary->lists[choose_early(player, dictionary->list_count)] : coir_keys_of_word(choose_word(player));
    coir_player_press_all(player, &list, 1);
}

void coir_player_erase(coir_monkey_player *player, size_t length)
{
    if (length == 0) {
        set_button(player, COIR_KEY_LEFT_CONTROL, true);
        coir_player_press(player, COIR_KEY_A, 0);
        set_button(player, COIR_KEY_LEFT_CONTROL, false);
    }
    for (size_t i = 0; i < SDL_max(length, 1); i++) {
        coir_player_press(player, COIR_KEY_BACKSPACE, 0);
    }
}

static const char *choose_text(coir_monkey_player *player)
{
#define TIMES_4(text) text text text text
    static const char long_text[] = TIMES_4(TIMES_4(TIMES_4("Thequickbrownfox"))) "!";
#undef TIMES_4
    static const char *const awkward[] = {
        "0",
        "-1",
        "1",
        "42",
        "007",
        "3.14",
        "1e99",
        "4294967296",
        "99999999999999999999",
        " ",
        "a b",
        "%s%s%s%s%n",
        "%",
        "../",
        "\\",
        "\"",
        "'",
        "<b>",
        "[b]",
        "{0}",
        "{",
        "\xc3\xa9",                             /* a letter of two bytes */
        "e\xcc\x81",                            /* the same, with a combining accent */
        "\xe6\x97\xa5\xe6\x9c\xac\xe8\xaa\x9e", /* Japanese */
        "\xd7\xa9\xd7\x9c\xd7\x95\xd7\x9d",     /* Hebrew, from right to left */
        "\xf0\x9f\x91\x8d\xf0\x9f\x8f\xbd",     /* an emoji of two code points */
    };
    switch (coir_pick(player, 8)) {
    case 0:
        return long_text + sizeof long_text - 1 - coir_pick_scale(player, 10);
    case 1:
        return text_of((uint32_t)coir_random_int(&player->random, ' ', '~'));
    case 2:
    case 3:
        return awkward[coir_pick(player, SDL_arraysize(awkward))];
    default:
        return choose_word(player);
    }
}

void coir_move_text(coir_monkey_player *player)
{
    if (coir_one_in(player, 3)) {
        coir_player_erase(player, 0);
    }
    const char *text = choose_text(player);
    if (coir_one_in(player, 8)) {
        coir_player_send(player, (coir_event){COIR_EVENT_TEXT_COMPOSITION, .text = {text, coir_pick(player, 2), 0}});
        coir_player_wait(player, coir_pick(player, 3));
        if (coir_one_in(player, 4)) {
            return;
        }
        coir_player_send(player, (coir_event){COIR_EVENT_TEXT_COMPOSITION, .text.utf8 = ""});
    }

    /* A game that reads only the first character of each event expects a keyboard. */
    size_t length = strlen(text);
    bool singly = length <= COIR_MAX_WORD_LENGTH && SDL_utf8strlen(text) == length && coir_one_in(player, 4);
    for (size_t i = 0; i < (singly ? length : 1); i++) {
        type_text(player, singly ? text_of((uint8_t)text[i]) : text);
    }
    if (coir_one_in(player, 2)) {
        coir_player_press(player, COIR_KEY_ENTER, coir_pick(player, 2));
    }
}
