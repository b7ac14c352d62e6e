/* Keeps what is typed into a password field from recordings, and from the game's listeners.
 *
 * An event is recorded when it is sent, but which field gets it is known only when it is dispatched: a Tab may be waiting
 * before it. So while a password field exists, an event that types is recorded blank. Its content is recorded as a result
 * at its dispatch, and for a password that is only a stand-in for each character.
 *
 * An event may also create the field. So the same is done for typing that waits behind another key or a click. Any other
 * text has been recorded as it is, and so a password field does not get it. */
#pragma once

#include <coir/event.h>

#include <stddef.h>

typedef struct coir_input coir_input;

enum {
    COIR_MAX_PASSWORD_LENGTH = 4096
};

typedef struct coir_passwords {
    uint32_t fields;

    /* Set with the first field. With `settle`, it first moves a focus that is out of date. */
    bool (*has_focus)(const coir_input *input, bool settle);

    bool hidden_keys[COIR_KEY_LAST + 1]; /* their downs were dropped, so their repeats and ups must be */
    const char *typed;                   /* what the text event that is being dispatched stands for, or null */
    char stand_ins[COIR_MAX_PASSWORD_LENGTH + 1];
} coir_passwords;

bool coir_passwords_have_focus(const coir_input *input);

/* Whether the event can tell what a player types. */
bool coir_passwords_is_typing(const coir_event *event);

/* Whether an event that is being sent must be dropped, and not even recorded blank. */
bool coir_passwords_drop(coir_input *input, const coir_event *event);

/* Turns an event that has just been queued into what is recorded for it. */
void coir_passwords_blank(const coir_input *input, coir_event *event);

/* Whether the event that is being dispatched would go to a password field. */
bool coir_passwords_get_typing(const coir_input *input);

/* For an event that was recorded blank. These give it what listeners may see, and return false if it is to be dropped. */
bool coir_passwords_resolve_key(coir_input *input, coir_event *event);
bool coir_passwords_resolve_text(coir_input *input, coir_event *event);

/* Takes the next character off `text`, or gives 0 at its end. It skips control characters and line breaks. */
uint32_t coir_password_next(const char **text);

/* Counts the characters that the above gives, up to `most`. */
int coir_password_length(const char *text, int most);

/* Copies up to `count` of them, with no zero. It moves `from` past them, and returns the end of what it wrote. */
char *coir_password_copy(char *to, const char **from, int count);

/* Records a stand-in for each character of `text`, up to `most`. Returns `text` or, in a replay, the stand-ins. */
const char *coir_password_exchange(coir_input *input, const char *text, int most);
