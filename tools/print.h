/* What the command prints. Whatever text it is given, each call makes one line of valid UTF-8. */
#pragma once

#include <stdint.h>

/* key=value, on standard output. */
void coir_print_text(const char *key, const char *text);
void coir_print_count(const char *key, int64_t count);
void coir_print_number(const char *key, double number);

/* On standard error. */
void coir_print_message(const char *message);
