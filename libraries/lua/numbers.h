/* Floats to and from text, correctly rounded, and the same in every locale and with every C library. */
#pragma once

#include <stddef.h>

/* As snprintf, for one conversion of a, e, f or g, in either case, whose width and precision are at most 99. The text must fit.
 * A NaN has no sign. */
int coir_lua_format_float(char *text, size_t size, const char *format, double value);

/* The same for "%p", and a result of coir_lua_identity. */
int coir_lua_format_identity(char *text, size_t size, const char *format, const void *identity);

/* As strtod, for decimal and hexadecimal numbers. It reads no "inf" or "nan". */
double coir_lua_parse_float(const char *text, char **end);
