/* The names to show for keys and buttons. They come only from what has passed the input boundary. */
#include "modules/bindings/bindings.h"

#include <stdio.h>

/* ---- Keys ---- */

/* From COIR_KEY_ENTER. A key that types a character has null. */
static const char *const key_words[] = {
    "Enter",        "Escape",      "Backspace", "Tab",    "Space", [COIR_KEY_CAPS_LOCK - COIR_KEY_ENTER] = "Caps Lock",
    "F1",           "F2",          "F3",        "F4",     "F5",    "F6",
    "F7",           "F8",          "F9",        "F10",    "F11",   "F12",
    "Print Screen", "Scroll Lock", "Pause",     "Insert", "Home",  "Page Up",
    "Delete",       "End",         "Page Down", "Right",  "Left",  "Down",
    "Up",           "Num Lock",    "Num /",     "Num *",  "Num -", "Num +",
    "Num Enter",    "Num 1",       "Num 2",     "Num 3",  "Num 4", "Num 5",
    "Num 6",        "Num 7",       "Num 8",     "Num 9",  "Num 0", "Num .",
    NULL,           "Menu",
};

static const char *const modifier_words[] = {
    "Left Ctrl", "Left Shift", "Left Alt", "Left Meta", "Right Ctrl", "Right Shift", "Right Alt", "Right Meta",
};

static const char *word_for(int key)
{
    if (key >= COIR_KEY_ENTER && key < COIR_KEY_ENTER + (int)(sizeof key_words / sizeof *key_words)) {
        return key_words[key - COIR_KEY_ENTER];
    }
    if (key >= COIR_KEY_LEFT_CONTROL && key <= COIR_KEY_RIGHT_COMMAND) {
        return modifier_words[key - COIR_KEY_LEFT_CONTROL];
    }
    return key == COIR_KEY_BACK ? "Back" : NULL;
}

static uint32_t us_character(int key)
{
    if (key >= COIR_KEY_A && key <= COIR_KEY_0) {
        return (uint8_t) "abcdefghijklmnopqrstuvwxyz1234567890"[key - COIR_KEY_A];
    }
    return key >= COIR_KEY_MINUS && key <= COIR_KEY_SLASH ? (uint8_t) "-=[]\\#;'`,./"[key - COIR_KEY_MINUS] : 0;
}

/* For the Latin, Greek and Cyrillic letters that keyboards have. */
static uint32_t capital_of(uint32_t letter)
{
    static const struct {
        uint16_t first, last, step;
        int16_t change;
    } ranges[] = {
        {'a', 'z', 1, -32},      {0xE0, 0xF6, 1, -32},   {0xF8, 0xFE, 1, -32},   {0x101, 0x12F, 2, -1},
        {0x131, 0x131, 1, -232}, {0x13A, 0x148, 2, -1},  {0x14B, 0x177, 2, -1},  {0x17A, 0x17E, 2, -1},
        {0x219, 0x21B, 2, -1},   {0x3B1, 0x3C1, 1, -32}, {0x3C3, 0x3CB, 1, -32}, {0x430, 0x44F, 1, -32},
        {0x450, 0x45F, 1, -80},  {0x491, 0x4BF, 2, -1},
    };
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        if (letter >= ranges[i].first && letter <= ranges[i].last && (letter - ranges[i].first) % ranges[i].step == 0) {
            return (uint32_t)((int32_t)letter + ranges[i].change);
        }
    }
    return letter;
}

/* A Turkish keyboard has an i with a dot and one without, and so have its capitals. */
static bool has_dotless_i(const coir_input *input)
{
    bool has = false;
    for (int key = COIR_KEY_A; key <= COIR_KEY_SLASH; key++) {
        has |= input->layout[key] == 0x131;
    }
    return has;
}

/* 0 if nothing is known to be printed on it. */
static uint32_t printed_on(const coir_input *input, int key)
{
    uint32_t typed = input->layout[key];
    bool printable = typed > ' ' && (typed < 0x7F || typed > 0xA0) && (typed < 0xD800 || typed > 0xDFFF);

    /* The keys of the top row are known by their digits, even where those need Shift. */
    if (!printable || (key >= COIR_KEY_1 && key <= COIR_KEY_0)) {
        typed = us_character(key);
    }
    return typed == 'i' && has_dotless_i(input) ? 0x130 : capital_of(typed);
}

static void write_utf8(char *text, uint32_t character)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    *text++ = (char)(leads[more] | character >> 6 * more);
    while (more-- > 0) {
        *text++ = (char)(0x80 | (character >> 6 * more & 0x3F));
    }
    *text = '\0';
}

static const char *key_name(coir_bindings *bindings, int key)
{
    if (word_for(key)) {
        return word_for(key);
    }
    char *name = bindings->key_names[key];
    uint32_t character = printed_on(bindings->input, key);
    if (character) {
        write_utf8(name, character);
    } else {
        snprintf(name, COIR_KEY_NAME_SIZE, "Key %u", (unsigned)key & COIR_KEY_LAST);
    }
    return name;
}

/* ---- Pointers and gamepads ---- */

static const char *const pointer_names[] = {
    "Left Click", "Middle Click", "Right Click", "Mouse 4", "Mouse 5", "Wheel Up", "Wheel Down", "Tap",
};

static const char *const dpad_names[] = {"D-pad Up", "D-pad Down", "D-pad Left", "D-pad Right"};

static const char *const stick_names[] = {
    "L Stick Left", "L Stick Right", "L Stick Down", "L Stick Up",
    "R Stick Left", "R Stick Right", "R Stick Down", "R Stick Up",
};

/* The buttons before the d-pad, and then the triggers. */
static const char *const names_by_make[][COIR_GAMEPAD_UP + 2] = {
    [COIR_MAKE_UNKNOWN] = {"A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB", "LT", "RT"},
    [COIR_MAKE_XBOX] = {"A", "B", "X", "Y", "View", "Xbox", "Menu", "LS", "RS", "LB", "RB", "LT", "RT"},
    [COIR_MAKE_PLAYSTATION] = {"Cross", "Circle", "Square", "Triangle", "Share", "PS", "Options", "L3", "R3", "L1", "R1",
                               "L2", "R2"},
    [COIR_MAKE_NINTENDO] = {"B", "A", "Y", "X", "Minus", "Home", "Plus", "L Stick", "R Stick", "L", "R", "ZL", "ZR"},
};

static const char *pad_name(coir_gamepad_make make, coir_input_source source)
{
    if (source < COIR_SOURCE_PAD_UP) {
        return names_by_make[make][source - COIR_SOURCE_PAD_SOUTH];
    }
    if (source <= COIR_SOURCE_PAD_RIGHT) {
        return dpad_names[source - COIR_SOURCE_PAD_UP];
    }
    return source < COIR_SOURCE_LEFT_TRIGGER ? stick_names[source - COIR_SOURCE_LEFT_STICK_LEFT]
                                             : names_by_make[make][COIR_GAMEPAD_UP + (source - COIR_SOURCE_LEFT_TRIGGER)];
}

/* ---- The calls ---- */

const char *coir_source_name(const coir_director *director, int player, coir_input_source source)
{
    COIR_API_CALL;
    coir_bindings *bindings = coir_bindings_need(director);
    if (!bindings || !coir_check_player(player) || !coir_source_check(source) || source == COIR_SOURCE_NONE) {
        return "";
    }
    if (source < COIR_SOURCE_PAD_SOUTH) {
        return source <= COIR_KEY_LAST ? key_name(bindings, source) : pointer_names[source - COIR_SOURCE_MOUSE_LEFT];
    }
    int pad = coir_players_gamepad(bindings, player);
    bool own = coir_players_pad_owner(bindings, pad) == player;
    return pad_name(own ? bindings->input->gamepads[pad].make : COIR_MAKE_UNKNOWN, source);
}

/* A player holds the keyboard and the mouse together, so a prompt does not change between them. */
static coir_input_device family_of(coir_input_device device)
{
    return device == COIR_DEVICE_GAMEPAD || device == COIR_DEVICE_TOUCH ? device : COIR_DEVICE_KEYBOARD;
}

coir_input_source coir_binding_prompt(const coir_director *director, int player, const char *name)
{
    COIR_API_CALL;
    const coir_bindings *bindings = coir_bindings_need(director);
    const coir_binding *button = coir_bindings_require(bindings, player, name, COIR_BINDING_BUTTON);
    coir_input_source first = COIR_SOURCE_NONE;
    for (int slot = 0; button && slot < COIR_BINDING_SLOTS; slot++) {
        coir_input_source source = button->sources[slot];
        if (source && family_of(coir_source_device(source)) == family_of(bindings->players[player].device)) {
            return source;
        }
        first = first ? first : source;
    }
    return first;
}
