#include "io/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_DIGITS = 64,
    MAX_EXPONENT = 9999, /* far past what a double holds */
};

typedef struct cursor {
    const char *at, *end;
} cursor;

static bool take(cursor *text, char wanted)
{
    bool found = text->at < text->end && *text->at == wanted;
    text->at += found;
    return found;
}

static void skip_blanks(cursor *text)
{
    while (take(text, ' ') || take(text, '\t') || take(text, '\r') || take(text, '\n')) {
    }
}

static bool at_digit(const cursor *text)
{
    return text->at < text->end && *text->at >= '0' && *text->at <= '9';
}

static int take_sign(cursor *text)
{
    return !take(text, '+') && take(text, '-') ? -1 : 1;
}

static int take_digits(cursor *text, char *digits, int room)
{
    int count = 0;
    while (count < room && at_digit(text)) {
        digits[count++] = *text->at++;
    }
    return count;
}

static bool take_exponent(cursor *text, int *exponent)
{
    if (!take(text, 'e') && !take(text, 'E')) {
        return true;
    }
    int sign = take_sign(text);
    bool found = at_digit(text);
    for (; at_digit(text); text->at++) {
        *exponent = *exponent > MAX_EXPONENT ? *exponent : *exponent * 10 + (*text->at - '0');
    }
    *exponent *= sign;
    return found;
}

bool coir_number_read(const char *text, size_t size, double *value)
{
    cursor rest = {text, text + size};
    char digits[MAX_DIGITS + 16];
    int exponent = 0;

    skip_blanks(&rest);
    int sign = take_sign(&rest);
    int whole = take_digits(&rest, digits, MAX_DIGITS);
    int fraction = take(&rest, '.') ? take_digits(&rest, digits + whole, MAX_DIGITS - whole) : 0;
    if (whole + fraction == 0 || !take_exponent(&rest, &exponent)) {
        return false;
    }
    skip_blanks(&rest);

    /* The point is all that strtod takes from the locale, so it is given 1.25 as 125e-2. */
    char *end = digits + whole + fraction;
    *end = '\0';
    if (exponent != fraction) {
        (void)snprintf(end, sizeof digits - MAX_DIGITS, "e%d", exponent - fraction);
    }
    double magnitude = strtod(digits, NULL);
    if (rest.at != rest.end || isinf(magnitude)) {
        return false;
    }
    *value = magnitude == 0 ? 0 : sign * magnitude;
    return true;
}

void coir_number_write_rounded(char text[COIR_NUMBER_SIZE], double value, int digits)
{
    /* Platforms spell these in different ways. */
    if (!isfinite(value)) {
        (void)snprintf(text, COIR_NUMBER_SIZE, "%s", isnan(value) ? "nan" : value > 0 ? "inf" : "-inf");
        return;
    }

    /* The locale's point may have several bytes. */
    (void)snprintf(text, COIR_NUMBER_SIZE, "%.*g", digits, value + 0.0);
    char *point = text + strspn(text, "-0123456789");
    if (*point != '\0' && *point != 'e') {
        const char *fraction = point + strcspn(point, "0123456789");
        memmove(point + 1, fraction, strlen(fraction) + 1);
        *point = '.';
    }
}

void coir_number_write(char text[COIR_NUMBER_SIZE], double value)
{
    double back = (double)NAN;
    for (int digits = 15; digits <= 17 && back != value; digits++) {
        coir_number_write_rounded(text, value, digits);
        coir_number_read(text, strlen(text), &back);
    }
}
