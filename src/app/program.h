/* What a game with scripts has told the app: which files are part of its program, and why it has failed. */
#pragma once

#include <coir/app.h>

/* Gets each path that the game gives to coir_app_watch_file. Null stops that. */
typedef bool coir_program_file_fn(const char *path);
void coir_program_listen(coir_program_file_fn *listener);

/* Whether an app is running, and not a host with a loop of its own. */
bool coir_program_is_app(void);

/* Draws a failure, as coir_notice_draw_failure. It is null until coir_app_fail is called, so that other games do not link it. */
extern void (*coir_program_draw_failure)(coir_director *director, const char *text, const char *advice, int bottom);

/* The message of the first call of coir_app_fail, or the empty text. */
const char *coir_program_failure(void);
