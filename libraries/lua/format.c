#include "decimal.h"
#include "numbers.h"

#include <stdio.h>
#include <string.h>

enum {
    FRACTION_BITS = 52,
    BIAS = 1023,
    NOT_FINITE = 2047,
    MAX_TEXT = 420, /* "%.99f" of the largest double */
};

typedef struct conversion {
    bool left, zeros, alternate, capitals;
    char sign;            /* for a number that is not negative, or zero */
    char kind;            /* in lower case */
    int width, precision; /* a precision of -1 is none */
} conversion;

typedef struct output {
    int length;
    char text[MAX_TEXT];
} output;

static int read_count(const char **format)
{
    int count = 0;
    for (; **format >= '0' && **format <= '9'; ++*format) {
        count = count * 10 + (**format - '0');
    }
    return count;
}

static conversion read_conversion(const char *format)
{
    conversion result = {.precision = -1};
    for (format++; *format != '\0' && strchr("-+ #0", *format); format++) {
        result.left |= *format == '-';
        result.zeros |= *format == '0';
        result.alternate |= *format == '#';
        if (*format == '+' || (*format == ' ' && !result.sign)) {
            result.sign = *format;
        }
    }
    result.width = read_count(&format);
    if (*format == '.') {
        format++;
        result.precision = read_count(&format);
    }
    result.capitals = *format < 'a';
    result.kind = (char)(*format | 32);
    return result;
}

static void put(output *out, int character)
{
    out->text[out->length++] = (char)character;
}

static void put_text(output *out, const char *text)
{
    for (; *text != '\0'; text++) {
        put(out, *text);
    }
}

static void put_exponent(output *out, char letter, int exponent, int digits)
{
    out->length += snprintf(out->text + out->length, 8, "%c%+0*d", letter, digits + 1, exponent);
}

/* `point` is the number of digits before the point. */
static void put_digits(output *out, const coir_decimal *number, int point, int precision, bool alternate)
{
    for (int i = point > 0 ? 0 : point - 1; i < point + precision; i++) {
        put(out, '0' + coir_decimal_digit(number, i));
        if (i == point - 1 && (precision > 0 || alternate)) {
            put(out, '.');
        }
    }
}

static void put_decimal(output *out, const conversion *format, uint64_t mantissa, int exponent)
{
    for (; mantissa > 0 && mantissa % 2 == 0; mantissa /= 2) {
        exponent++;
    }
    coir_decimal number;
    coir_decimal_set(&number, mantissa);
    coir_decimal_shift(&number, exponent - FRACTION_BITS);

    int precision = format->precision < 0 ? 6 : format->precision;
    bool general = format->kind == 'g', scientific = format->kind == 'e';
    precision = general && precision == 0 ? 1 : precision;
    coir_decimal_round(&number, general ? precision : scientific ? precision + 1 : number.point + precision);
    int point = number.count > 0 ? number.point : 1;
    if (general) {
        scientific = point < -3 || point > precision;
        precision = (format->alternate ? precision : number.count) - (scientific ? 1 : point);
        precision = precision > 0 ? precision : 0;
    }
    put_digits(out, &number, scientific ? 1 : point, precision, format->alternate);
    if (scientific) {
        put_exponent(out, 'e', point - 1, 2);
    }
}

/* A subnormal number begins with "0.", as glibc writes it. */
static void put_hexadecimal(output *out, const conversion *format, uint64_t mantissa, int exponent)
{
    int digits = FRACTION_BITS / 4;
    exponent = mantissa > 0 ? exponent : 0;
    if (format->precision < 0) {
        for (; digits > 0 && mantissa % 16 == 0; digits--) {
            mantissa /= 16;
        }
    } else if (format->precision < digits) {
        int dropped = 4 * (digits - format->precision);
        mantissa = (mantissa + ((uint64_t)1 << (dropped - 1)) - 1 + (mantissa >> dropped & 1)) >> dropped;
        digits = format->precision;
    }
    for (int i = 0; i <= digits || i <= format->precision; i++) {
        put(out, i <= digits ? "0123456789abcdef"[mantissa >> 4 * (digits - i) & 15] : '0');
        if (i == 0 && (digits > 0 || format->alternate)) {
            put(out, '.');
        }
    }
    put_exponent(out, 'p', exponent, 1);
}

/* Zeros go after the first `prefix` characters. */
static int pad(char *text, size_t size, const conversion *format, const output *out, int prefix)
{
    int padding = format->width > out->length ? format->width - out->length : 0;
    int place = format->left ? out->length : format->zeros ? prefix : 0;
    int length = out->length + padding < (int)size ? out->length + padding : (int)size - 1;
    int filler = format->zeros && !format->left ? '0' : ' ';
    for (int i = 0; i < length; i++) {
        int character = i < place ? out->text[i] : i < place + padding ? filler : out->text[i - padding];
        text[i] = (char)(format->capitals && character >= 'a' ? character - 32 : character);
    }
    text[length] = '\0';
    return length;
}

int coir_lua_format_float(char *text, size_t size, const char *format, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint64_t fraction = bits & (((uint64_t)1 << FRACTION_BITS) - 1);
    int field = (int)(bits >> FRACTION_BITS & NOT_FINITE);
    uint64_t mantissa = field > 0 ? fraction | (uint64_t)1 << FRACTION_BITS : fraction;
    int exponent = (field > 0 ? field : 1) - BIAS;

    conversion wanted = read_conversion(format);
    output out = {0};
    bool negative = bits >> 63 && !(field == NOT_FINITE && fraction > 0);
    if (negative || wanted.sign) {
        put(&out, negative ? '-' : wanted.sign);
    }
    int prefix = out.length;
    if (field == NOT_FINITE) {
        wanted.zeros = false;
        put_text(&out, fraction > 0 ? "nan" : "inf");
    } else if (wanted.kind == 'a') {
        put_text(&out, "0x");
        prefix = out.length;
        put_hexadecimal(&out, &wanted, mantissa, exponent);
    } else {
        put_decimal(&out, &wanted, mantissa, exponent);
    }
    return pad(text, size, &wanted, &out, prefix);
}

int coir_lua_format_identity(char *text, size_t size, const char *format, const void *identity)
{
    conversion wanted = read_conversion(format);
    output out = {0};
    if (identity) {
        out.length = snprintf(out.text, sizeof out.text, "0x%08x", (unsigned)(uintptr_t)identity);
    } else {
        put_text(&out, "builtin");
    }
    return pad(text, size, &wanted, &out, 0);
}
