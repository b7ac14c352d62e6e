#include "decimal.h"

#include <string.h>

enum {
    MAX_SHIFT = 60, /* a digit that is shifted this far, and a carry, fit in 64 bits */
    MAX_CARRY = 20, /* the digits of a 64-bit number */
};

void coir_decimal_trim(coir_decimal *number)
{
    for (; number->count > COIR_DECIMAL_DIGITS; number->count--) {
        number->inexact |= number->digits[number->count - 1] != 0;
    }
    while (number->count > 0 && number->digits[number->count - 1] == 0) {
        number->count--;
    }
}

static void prepend(coir_decimal *number, uint64_t value)
{
    uint8_t digits[MAX_CARRY];
    int count = 0;
    for (; value > 0; value /= 10) {
        digits[MAX_CARRY - ++count] = (uint8_t)(value % 10);
    }
    memmove(number->digits + count, number->digits, (size_t)number->count);
    memcpy(number->digits, digits + MAX_CARRY - count, (size_t)count);
    number->count += count;
    number->point += count;
    coir_decimal_trim(number);
}

void coir_decimal_set(coir_decimal *number, uint64_t value)
{
    number->count = number->point = 0;
    number->inexact = false;
    prepend(number, value);
}

static void multiply(coir_decimal *number, int bits)
{
    uint64_t carry = 0;
    for (int i = number->count - 1; i >= 0; i--) {
        carry += (uint64_t)number->digits[i] << bits;
        number->digits[i] = (uint8_t)(carry % 10);
        carry /= 10;
    }
    prepend(number, carry);
}

/* Long division, in place: the digit that is written is never ahead of the one that is read. */
static void divide(coir_decimal *number, int bits)
{
    uint64_t rest = 0;
    int read = 0, written = 0;
    while (rest >> bits == 0) {
        rest = rest * 10 + (uint64_t)coir_decimal_digit(number, read++);
    }
    number->point -= read - 1;
    while ((rest > 0 || read < number->count) && written < COIR_DECIMAL_DIGITS) {
        number->digits[written++] = (uint8_t)(rest >> bits);
        rest = (rest & (((uint64_t)1 << bits) - 1)) * 10 + (uint64_t)coir_decimal_digit(number, read++);
    }
    number->inexact |= rest > 0;
    number->count = written;
    coir_decimal_trim(number);
}

void coir_decimal_shift(coir_decimal *number, int bits)
{
    while (bits != 0 && number->count > 0) {
        int step = bits > MAX_SHIFT ? MAX_SHIFT : bits < -MAX_SHIFT ? -MAX_SHIFT : bits;
        if (step > 0) {
            multiply(number, step);
        } else {
            divide(number, -step);
        }
        bits -= step;
    }
}

void coir_decimal_round(coir_decimal *number, int count)
{
    if (count >= number->count) {
        return;
    }
    int next = coir_decimal_digit(number, count);
    bool tie = next == 5 && count + 1 == number->count;
    bool up = tie ? coir_decimal_digit(number, count - 1) % 2 == 1 : next >= 5;
    number->count = count > 0 ? count : 0;
    while (up && number->count > 0 && number->digits[number->count - 1] == 9) {
        number->count--;
    }
    if (up && number->count == 0) {
        prepend(number, 1);
    } else if (up) {
        number->digits[number->count - 1]++;
    }
    coir_decimal_trim(number);
}
