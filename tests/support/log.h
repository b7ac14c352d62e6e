/* Keeps the messages that Coir logs, for a test to check. */
#pragma once

#include "support/support.h"

/* Each starts with no messages, and keeps only those of its level. */
void collect_errors(void);
void collect_warnings(void);

/* The messages since the last check, one on each line. */
const char *take_errors(void);

/* The messages since the last check contain `words`. If `words` is null, there were none. */
#define assert_warned(words) check_warned(words, __FILE__, __LINE__)
void check_warned(const char *words, const char *file, int line);
