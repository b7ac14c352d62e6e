#include "event/input.h"

#include <SDL3/SDL_stdinc.h>

#include <string.h>

/* ---- Characters ---- */

uint32_t coir_password_next(const char **text)
{
    for (;;) {
        uint32_t code = SDL_StepUTF8(text, NULL);
        if (code == 0 || (code >= 0x20 && (code < 0x7F || code >= 0xA0) && code != 0x2028 && code != 0x2029)) {
            return code;
        }
    }
}

int coir_password_length(const char *text, int most)
{
    int length = 0;
    while (length < most && coir_password_next(&text)) {
        length++;
    }
    return length;
}

char *coir_password_copy(char *to, const char **from, int count)
{
    for (uint32_t code; count > 0 && (code = coir_password_next(from)) != 0; count--) {
        to = SDL_UCS4ToUTF8(code, to);
    }
    return to;
}

static const char *stand_ins(coir_passwords *passwords, int length)
{
    memset(passwords->stand_ins, '*', (size_t)length);
    passwords->stand_ins[length] = 0;
    return passwords->stand_ins;
}

const char *coir_password_exchange(coir_input *input, const char *text, int most)
{
    const char *sent = stand_ins(&input->passwords, coir_password_length(text, most));
    const char *recorded = input->exchange(input, sent);
    return recorded == sent ? text : recorded;
}

/* ---- When an event is sent ---- */

bool coir_passwords_have_focus(const coir_input *input)
{
    return input->passwords.fields > 0 && input->passwords.has_focus(input, false);
}

/* Shift and Caps Lock count too, since they tell where the capitals are. */
static bool key_types(coir_key key)
{
    return key != COIR_KEY_ENTER && key != COIR_KEY_KEYPAD_ENTER && key != COIR_KEY_ESCAPE && key != COIR_KEY_BACK &&
           key != COIR_KEY_BACKSPACE && key != COIR_KEY_TAB && (key < COIR_KEY_F1 || key > COIR_KEY_UP);
}

bool coir_passwords_is_typing(const coir_event *event)
{
    coir_event_kind kind = coir_event_kind_of(event->type);
    if (kind != COIR_KIND_KEY) {
        return kind == COIR_KIND_TEXT;
    }

    /* Control with Alt is AltGr, which types. */
    uint32_t modifiers = event->key.modifiers;
    bool shortcut = (modifiers & (COIR_MODIFIER_CONTROL | COIR_MODIFIER_COMMAND)) && !(modifiers & COIR_MODIFIER_ALT);
    return key_types(event->key.code) && (!shortcut || event->type == COIR_EVENT_KEY_UP);
}

bool coir_passwords_drop(coir_input *input, const coir_event *event)
{
    /* A blank key has no code, and comes from a recording. */
    if (coir_event_kind_of(event->type) != COIR_KIND_KEY || event->key.code == COIR_KEY_UNKNOWN ||
        (unsigned)event->key.code > COIR_KEY_LAST) {
        return false;
    }
    bool *hidden = &input->passwords.hidden_keys[event->key.code], was_hidden = *hidden;
    if (event->type == COIR_EVENT_KEY_DOWN) {
        *hidden = coir_passwords_have_focus(input) && !input->waiting.may_move_focus && coir_passwords_is_typing(event);
        return *hidden;
    }
    *hidden = was_hidden && event->type == COIR_EVENT_KEY_REPEAT;
    return was_hidden;
}

void coir_passwords_blank(const coir_input *input, coir_event *event)
{
    if (!input->waiting.guarded || !coir_passwords_is_typing(event)) {
        return;
    }
    if (coir_event_kind_of(event->type) == COIR_KIND_KEY) {
        event->key = (coir_key_event){0};
    } else {
        event->text.utf8 = "";
    }
}

/* ---- When it is dispatched ---- */

bool coir_passwords_get_typing(const coir_input *input)
{
    return input->passwords.fields > 0 && input->passwords.has_focus(input, true);
}

bool coir_passwords_resolve_key(coir_input *input, coir_event *event)
{
    coir_key_event *key = &event->key;
    bool secret = coir_passwords_get_typing(input), down = event->type == COIR_EVENT_KEY_DOWN;
    bool shown = down ? !secret : input->keys[key->code].down;
    if (event->type != COIR_EVENT_KEY_REPEAT) {
        input->passwords.hidden_keys[key->code] = down && !shown;
    }

    char text[40] = "";
    if (shown) {
        SDL_snprintf(text, sizeof text, "%u %u %u", (unsigned)key->code, (unsigned)key->character,
                     (unsigned)key->modifiers);
    }
    const char *recorded = input->exchange(input, text);
    char *rest = NULL;
    unsigned long code = SDL_strtoul(recorded, &rest, 10);
    if (rest == recorded || code > COIR_KEY_LAST) {
        return false;
    }
    key->code = (coir_key)code;
    key->character = (uint32_t)SDL_strtoul(rest, &rest, 10);
    key->modifiers = (uint32_t)SDL_strtoul(rest, NULL, 10);
    return true;
}

bool coir_passwords_resolve_text(coir_input *input, coir_event *event)
{
    coir_passwords *passwords = &input->passwords;
    if (!coir_passwords_get_typing(input)) {
        event->text.utf8 = input->exchange(input, event->text.utf8);
        return true;
    }
    if (event->type == COIR_EVENT_TEXT_COMPOSITION) {
        return false;
    }
    passwords->typed = coir_password_exchange(input, event->text.utf8, COIR_MAX_PASSWORD_LENGTH);
    event->text.utf8 = stand_ins(passwords, coir_password_length(passwords->typed, COIR_MAX_PASSWORD_LENGTH));
    return true;
}
