/* Gives Lua musl's math functions in place of the C library's, whose last bits differ between platforms. They get private names,
 * so the rest of the program keeps its own. IEEE 754 fixes the results of sqrt, floor, ceil and fabs. */
#pragma once

#include <float.h>
#include <math.h>

#if FLT_EVAL_METHOD != 0 && FLT_EVAL_METHOD != 16
#error "Lua needs arithmetic that rounds to double at each step. On 32-bit x86, use -msse2 -mfpmath=sse."
#endif

#define sin coir_musl_sin
#define cos coir_musl_cos
#define tan coir_musl_tan
#define asin coir_musl_asin
#define acos coir_musl_acos
#define atan coir_musl_atan
#define exp coir_musl_exp
#define log coir_musl_log
#define log2 coir_musl_log2
#define log10 coir_musl_log10
#define atan2 coir_musl_atan2
#define pow coir_musl_pow
#define fmod coir_musl_fmod
#define frexp coir_musl_frexp
#define scalbn coir_musl_scalbn

#define __sin coir_musl_inner_sin
#define __cos coir_musl_inner_cos
#define __tan coir_musl_inner_tan
#define __rem_pio2 coir_musl_inner_rem_pio2
#define __rem_pio2_large coir_musl_inner_rem_pio2_large
#define __math_divzero coir_musl_inner_math_divzero
#define __math_invalid coir_musl_inner_math_invalid
#define __math_oflow coir_musl_inner_math_oflow
#define __math_uflow coir_musl_inner_math_uflow
#define __math_xflow coir_musl_inner_math_xflow
#define __exp_data coir_musl_inner_exp_data
#define __log_data coir_musl_inner_log_data
#define __log2_data coir_musl_inner_log2_data
#define __pow_log_data coir_musl_inner_pow_log_data

double sin(double x);
double cos(double x);
double tan(double x);
double asin(double x);
double acos(double x);
double atan(double x);
double exp(double x);
double log(double x);
double log2(double x);
double log10(double x);
double atan2(double x, double y);
double pow(double x, double y);
double fmod(double x, double y);
double frexp(double x, int *exponent);
double scalbn(double x, int exponent);
