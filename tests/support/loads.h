/* Background loads whose callbacks leave a trail, and waiting for them. */
#pragma once

#include "support/game.h"

/* Leaves a trail such as "50% 100% done ended", with the load's `word` before each. A failure is "failed", and
 * is kept in `last_failure`. */
coir_load_desc noting(const char *word, const char *const *paths, int count);
#define NOTING(word, ...) noting(word, (const char *[]){__VA_ARGS__}, COUNT(((const char *[]){__VA_ARGS__})))
coir_load start(coir_director *director, coir_load_desc desc);
extern char last_failure[1024];
extern int loads_ended;

/* Runs frames until one more load has ended. */
void run_until_ended(coir_director *director);
