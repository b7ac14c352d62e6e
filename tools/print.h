/* What the command prints. Whatever text it is given, each call makes one line of valid UTF-8. */
#pragma once

/* key=value, on standard output. */
void coir_print_fact(const char *key, const char *text);

/* `lead` and then `text`, on standard output. */
void coir_print_line(const char *lead, const char *text);

/* On standard error. */
void coir_print_message(const char *message);
