#include "modules/ui/password.h"

#include "base/memory.h"
#include "event/passwords.h"

#include <string.h>

#define BULLET "\xE2\x80\xA2"

enum {
    BULLET_SIZE = sizeof BULLET - 1,
    MOST_BYTES = 4, /* in a code point */
};

/* The text has room for all that it can hold twice over. The second half is where new text is put together. */
bool coir_password_open(coir_password *password, int max_length)
{
    size_t length = (size_t)max_length, text_size = 2 * (MOST_BYTES * length + 1);
    password->text = coir_alloc(text_size + BULLET_SIZE * length + 1);
    if (!password->text) {
        return false;
    }
    password->text[0] = 0;
    password->bullets = password->text + text_size;
    for (size_t i = 0; i < length; i++) {
        memcpy(password->bullets + BULLET_SIZE * i, BULLET, sizeof BULLET);
    }
    return true;
}

void coir_password_free(coir_password *password)
{
    if (password->text) {
        memset(password->text, 0, (size_t)(password->bullets - password->text));
    }
    coir_free(password->text);
}

int coir_password_room(const coir_line *line, int from, int to)
{
    return line->max_length - (line->size - (to - from)) / BULLET_SIZE;
}

bool coir_password_replace(coir_password *password, coir_line *line, int from, int to, const char *text, bool *changed)
{
    int added = coir_password_length(text, coir_password_room(line, from, to));
    const char *bullets = password->bullets + (size_t)(line->max_length - added) * BULLET_SIZE;
    if (!coir_line_replace(line, from, to, bullets, changed)) {
        return false;
    }
    *changed |= from < to;

    const char *old = password->text;
    char *draft = password->text + (password->bullets - password->text) / 2;
    char *end = coir_password_copy(coir_password_copy(draft, &old, from / BULLET_SIZE), &text, added);
    for (int i = from; i < to; i += BULLET_SIZE) {
        coir_password_next(&old);
    }
    end = coir_password_copy(end, &old, line->max_length);
    *end = 0;
    memcpy(password->text, draft, (size_t)(end - draft) + 1);
    return true;
}
