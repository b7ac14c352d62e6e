/* Numbers in the text of an asset, which read the same in any locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Reads the whole of `text`, which need not end in a zero, as a decimal number with an optional sign,
 * point and exponent, and with any blanks around it. False, with no report, if it is anything else,
 * has over 64 digits or is too large for a double. */
bool coir_number_read(const char *text, size_t size, double *value);

enum {
    COIR_NUMBER_SIZE = 32
};

/* With the fewest of 15 to 17 digits that read back as the same number. */
void coir_number_write(char text[COIR_NUMBER_SIZE], double value);

/* With up to `digits` significant digits, from 1 to 17. */
void coir_number_write_rounded(char text[COIR_NUMBER_SIZE], double value, int digits);
