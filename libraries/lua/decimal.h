/* A decimal number that is long enough to hold any double exactly. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    COIR_DECIMAL_DIGITS = 800
};

/* Its value is 0.DIGITS times ten to the power `point`. Neither the first digit nor the last is a zero, so zero has none. */
typedef struct coir_decimal {
    int count, point;
    bool inexact;                             /* digits that were not all zero did not fit */
    uint8_t digits[COIR_DECIMAL_DIGITS + 20]; /* with room for the carry of one shift */
} coir_decimal;

void coir_decimal_set(coir_decimal *number, uint64_t value);

/* Multiplies by two to the power `bits`, which may be negative. */
void coir_decimal_shift(coir_decimal *number, int bits);

/* Keeps the first `count` digits, which may be none or fewer than none. A tie goes to the even digit. */
void coir_decimal_round(coir_decimal *number, int count);

/* Drops the zeros at the end. */
void coir_decimal_trim(coir_decimal *number);

/* Zero outside the digits that it has. */
static inline int coir_decimal_digit(const coir_decimal *number, int index)
{
    return index >= 0 && index < number->count ? number->digits[index] : 0;
}
