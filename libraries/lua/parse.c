#include "decimal.h"
#include "numbers.h"

#include <string.h>

enum {
    MAX_EXPONENT = 100000000, /* far past every double, and safe to add to */
};

/* The double nearest to `mantissa` times two to the power `exponent`. `more` says that the true value is a little larger. */
static double round_to_double(uint64_t mantissa, int64_t exponent, bool more)
{
    if (mantissa == 0) {
        return 0;
    }
    for (; mantissa >> 63 == 0; mantissa <<= 1) {
        exponent--;
    }
    int64_t field = exponent + 63 + 1023;
    int64_t dropped = field >= 1 ? 11 : 12 - field;
    uint64_t bits = 0;
    if (field >= 2047) {
        bits = (uint64_t)2047 << 52;
    } else if (dropped <= 64) {
        uint64_t kept = dropped < 64 ? mantissa >> dropped : 0, rest = mantissa << (64 - dropped);
        uint64_t half = (uint64_t)1 << 63;
        kept += rest > half || (rest == half && (more || kept % 2 == 1));

        /* The top bit of the mantissa adds one to the field, and so does a carry out of it. */
        bits = kept + (field >= 1 ? (uint64_t)(field - 1) << 52 : 0);
    }
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static int digit_value(char character, int base)
{
    int letter = character | 32;
    int value = character >= '0' && character <= '9' ? character - '0' : letter >= 'a' ? letter - 'a' + 10 : base;
    return value < base ? value : -1;
}

/* Leaves `*text` alone unless a whole exponent is there. */
static int read_exponent(const char **text, char letter)
{
    const char *at = *text;
    if ((*at++ | 32) != letter) {
        return 0;
    }
    int sign = *at == '-' ? -1 : 1, value = 0;
    at += *at == '-' || *at == '+';
    for (; digit_value(*at, 10) >= 0; *text = ++at) {
        value = value < MAX_EXPONENT ? value * 10 + digit_value(*at, 10) : value;
    }
    return sign * value;
}

/* Reads digits with one optional point among them. Returns whether there were any. */
static bool read_digits(const char **text, int base, coir_decimal *number)
{
    bool any = false, fraction = false;
    coir_decimal_set(number, 0);
    for (;; ++*text) {
        int digit = digit_value(**text, base);
        if (**text == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (digit < 0) {
            coir_decimal_trim(number);
            return any;
        }
        any = true;
        if (digit == 0 && number->count == 0) {
            number->point -= fraction;
            continue;
        }
        number->point += !fraction;
        if (number->count < COIR_DECIMAL_DIGITS) {
            number->digits[number->count++] = (uint8_t)digit;
        } else {
            number->inexact |= digit != 0;
        }
    }
}

static uint64_t leading_digits(const coir_decimal *number, int count, unsigned base)
{
    uint64_t value = 0;
    for (int i = 0; i < count; i++) {
        value = value * base + (unsigned)coir_decimal_digit(number, i);
    }
    return value;
}

static double from_decimal(coir_decimal *number, int exponent)
{
    int64_t point = (int64_t)number->point + exponent;
    if (number->count == 0 || point < -330) {
        return 0;
    }
    if (point > 310) {
        return round_to_double(1, MAX_EXPONENT, false);
    }
    number->point = (int)point;

    /* Both the digits and the power of ten are exact as doubles, so one operation rounds correctly. */
    int power = number->point - number->count;
    if (number->count <= 15 && !number->inexact && power >= -22 && power <= 22) {
        double digits = (double)leading_digits(number, number->count, 10), scale = 1;
        for (int i = 0; i < power || i < -power; i++) {
            scale *= 10;
        }
        return power < 0 ? digits / scale : digits * scale;
    }

    /* With 18 or 19 digits before the point, the whole part has all the bits that decide the rounding. */
    int shifted = 0;
    while (number->point < 18 || number->point > 19) {
        int bits = 3 * (number->point < 18 ? 18 - number->point : 19 - number->point);
        coir_decimal_shift(number, bits);
        shifted += bits;
    }
    return round_to_double(leading_digits(number, number->point, 10), -shifted,
                           number->inexact || number->count > number->point);
}

double coir_lua_parse_float(const char *text, char **end)
{
    const char *at = text + strspn(text, " \t\n\v\f\r");
    bool negative = *at == '-';
    at += *at == '-' || *at == '+';
    bool hexadecimal = at[0] == '0' && (at[1] | 32) == 'x';
    at += hexadecimal ? 2 : 0;

    coir_decimal number;
    if (!read_digits(&at, hexadecimal ? 16 : 10, &number)) {
        *end = (char *)text;
        return 0;
    }
    int exponent = read_exponent(&at, hexadecimal ? 'p' : 'e');
    double value = hexadecimal
                       ? round_to_double(leading_digits(&number, 16, 16), exponent + 4 * ((int64_t)number.point - 16),
                                         number.inexact || number.count > 16)
                       : from_decimal(&number, exponent);
    *end = (char *)at;
    return negative ? -value : value;
}
