/* The names of keys and buttons. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* A key is a scancode, named for what is at its position on a US keyboard, so W, A, S and D are the same
 * four keys in every layout. The values are USB usage codes, and those with no name here arrive too. */
typedef enum coir_key {
    COIR_KEY_UNKNOWN,
    COIR_KEY_A = 4,
    COIR_KEY_B,
    COIR_KEY_C,
    COIR_KEY_D,
    COIR_KEY_E,
    COIR_KEY_F,
    COIR_KEY_G,
    COIR_KEY_H,
    COIR_KEY_I,
    COIR_KEY_J,
    COIR_KEY_K,
    COIR_KEY_L,
    COIR_KEY_M,
    COIR_KEY_N,
    COIR_KEY_O,
    COIR_KEY_P,
    COIR_KEY_Q,
    COIR_KEY_R,
    COIR_KEY_S,
    COIR_KEY_T,
    COIR_KEY_U,
    COIR_KEY_V,
    COIR_KEY_W,
    COIR_KEY_X,
    COIR_KEY_Y,
    COIR_KEY_Z,
    COIR_KEY_1,
    COIR_KEY_2,
    COIR_KEY_3,
    COIR_KEY_4,
    COIR_KEY_5,
    COIR_KEY_6,
    COIR_KEY_7,
    COIR_KEY_8,
    COIR_KEY_9,
    COIR_KEY_0,
    COIR_KEY_ENTER,
    COIR_KEY_ESCAPE,
    COIR_KEY_BACKSPACE,
    COIR_KEY_TAB,
    COIR_KEY_SPACE,
    COIR_KEY_MINUS,
    COIR_KEY_EQUALS,
    COIR_KEY_LEFT_BRACKET,
    COIR_KEY_RIGHT_BRACKET,
    COIR_KEY_BACKSLASH,
    COIR_KEY_SEMICOLON = 51,
    COIR_KEY_APOSTROPHE,
    COIR_KEY_GRAVE,
    COIR_KEY_COMMA,
    COIR_KEY_PERIOD,
    COIR_KEY_SLASH,
    COIR_KEY_CAPS_LOCK,
    COIR_KEY_F1,
    COIR_KEY_F2,
    COIR_KEY_F3,
    COIR_KEY_F4,
    COIR_KEY_F5,
    COIR_KEY_F6,
    COIR_KEY_F7,
    COIR_KEY_F8,
    COIR_KEY_F9,
    COIR_KEY_F10,
    COIR_KEY_F11,
    COIR_KEY_F12,
    COIR_KEY_PRINT_SCREEN,
    COIR_KEY_SCROLL_LOCK,
    COIR_KEY_PAUSE,
    COIR_KEY_INSERT,
    COIR_KEY_HOME,
    COIR_KEY_PAGE_UP,
    COIR_KEY_DELETE,
    COIR_KEY_END,
    COIR_KEY_PAGE_DOWN,
    COIR_KEY_RIGHT,
    COIR_KEY_LEFT,
    COIR_KEY_DOWN,
    COIR_KEY_UP,
    COIR_KEY_NUM_LOCK,
    COIR_KEY_KEYPAD_DIVIDE,
    COIR_KEY_KEYPAD_MULTIPLY,
    COIR_KEY_KEYPAD_MINUS,
    COIR_KEY_KEYPAD_PLUS,
    COIR_KEY_KEYPAD_ENTER,
    COIR_KEY_KEYPAD_1,
    COIR_KEY_KEYPAD_2,
    COIR_KEY_KEYPAD_3,
    COIR_KEY_KEYPAD_4,
    COIR_KEY_KEYPAD_5,
    COIR_KEY_KEYPAD_6,
    COIR_KEY_KEYPAD_7,
    COIR_KEY_KEYPAD_8,
    COIR_KEY_KEYPAD_9,
    COIR_KEY_KEYPAD_0,
    COIR_KEY_KEYPAD_PERIOD,
    COIR_KEY_LEFT_CONTROL = 224,
    COIR_KEY_LEFT_SHIFT,
    COIR_KEY_LEFT_ALT,
    COIR_KEY_LEFT_COMMAND,
    COIR_KEY_RIGHT_CONTROL,
    COIR_KEY_RIGHT_SHIFT,
    COIR_KEY_RIGHT_ALT,
    COIR_KEY_RIGHT_COMMAND,
    COIR_KEY_BACK = 282, /* a phone's */
    COIR_KEY_LAST = 511,
} coir_key;

typedef enum coir_modifier {
    COIR_MODIFIER_SHIFT = 1,
    COIR_MODIFIER_CONTROL = 2,
    COIR_MODIFIER_ALT = 4,
    COIR_MODIFIER_COMMAND = 8, /* or the Windows key */
} coir_modifier;

typedef enum coir_pointer_button {
    COIR_BUTTON_LEFT, /* and every finger */
    COIR_BUTTON_MIDDLE,
    COIR_BUTTON_RIGHT,
    COIR_BUTTON_BACK,
    COIR_BUTTON_FORWARD,
} coir_pointer_button;

/* The four face buttons are named by place: south is A on an Xbox pad and cross on a PlayStation's. */
typedef enum coir_gamepad_button {
    COIR_GAMEPAD_SOUTH,
    COIR_GAMEPAD_EAST,
    COIR_GAMEPAD_WEST,
    COIR_GAMEPAD_NORTH,
    COIR_GAMEPAD_BACK,
    COIR_GAMEPAD_GUIDE,
    COIR_GAMEPAD_START,
    COIR_GAMEPAD_LEFT_STICK,
    COIR_GAMEPAD_RIGHT_STICK,
    COIR_GAMEPAD_LEFT_SHOULDER,
    COIR_GAMEPAD_RIGHT_SHOULDER,
    COIR_GAMEPAD_UP,
    COIR_GAMEPAD_DOWN,
    COIR_GAMEPAD_LEFT,
    COIR_GAMEPAD_RIGHT,
} coir_gamepad_button;

/* Sticks run from -1 to 1, with y up, and rest at exactly 0. Triggers run from 0 to 1. */
typedef enum coir_axis {
    COIR_AXIS_LEFT_X,
    COIR_AXIS_LEFT_Y,
    COIR_AXIS_RIGHT_X,
    COIR_AXIS_RIGHT_Y,
    COIR_AXIS_LEFT_TRIGGER,
    COIR_AXIS_RIGHT_TRIGGER,
} coir_axis;

/* Whose symbols are on a gamepad's buttons. */
typedef enum coir_gamepad_make {
    COIR_MAKE_UNKNOWN,
    COIR_MAKE_XBOX,
    COIR_MAKE_PLAYSTATION,
    COIR_MAKE_NINTENDO,
} coir_gamepad_make;

enum {
    COIR_MAX_GAMEPADS = 8
};

#ifdef __cplusplus
}
#endif
