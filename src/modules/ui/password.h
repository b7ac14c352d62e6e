/* The text of a password field. The field's line has only a bullet for each code point, so nothing that is drawn,
 * measured or checked by a replay depends on what the password is. */
#pragma once

#include "modules/ui/line.h"

typedef struct coir_password {
    char *text;    /* null if the field is not for a password */
    char *bullets; /* as many as the line can have */
} coir_password;

bool coir_password_open(coir_password *password, int max_length);
void coir_password_free(coir_password *password);

/* How many characters fit in place of `from` to `to`, which are offsets in the line. */
int coir_password_room(const coir_line *line, int from, int to);

/* As coir_line_replace. It counts as a change even if the same text is put back, since a replay could not tell. */
bool coir_password_replace(coir_password *password, coir_line *line, int from, int to, const char *text, bool *changed);
