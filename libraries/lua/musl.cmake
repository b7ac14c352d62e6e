# The math functions of musl, under the names that exact_math.h gives them. Sets `musl_sources`.
set(names sin cos tan asin acos atan atan2 exp log log2 log10 pow fmod frexp scalbn
    __sin __cos __tan __rem_pio2 __rem_pio2_large __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow)
set(tables exp_data log_data log2_data pow_data)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/musl)

coir_edit_open(${COIR_SOURCES}/musl/src/internal/libm.h)
coir_edit(libm.h "#include <endian.h>\n#include \"fp_arch.h\"" "")
coir_edit(libm.h "#if LDBL_MANT_DIG == 53 && LDBL_MAX_EXP == 1024" "#if 1")
coir_edit(libm.h "hidden " "")
# These go unused, and other C libraries declare some of the same names.
string(REGEX REPLACE "\n[a-z ]+ __([a-z0-9_]+[fl]|lgamma[a-z_]+|signgam)(\\([^\n]*)?;" "" text_of_libm.h "${text_of_libm.h}")
coir_edit_save(libm.h ${folder})

foreach(table IN LISTS tables)
    coir_edit_open(${COIR_SOURCES}/musl/src/math/${table}.h)
    coir_edit(${table}.h "#include <features.h>" "")
    coir_edit(${table}.h "hidden " "")
    coir_edit_save(${table}.h ${folder})
endforeach()

set(musl_sources "")
foreach(function IN LISTS names tables)
    coir_edit_open(${COIR_SOURCES}/musl/src/math/${function}.c)
    # Only some processors have a fused multiply-add, and it rounds differently.
    string(PREPEND text_of_${function}.c "#include \"exact_math.h\"\n#undef __FP_FAST_FMA\n")
    coir_edit_save(${function}.c ${folder})
    list(APPEND musl_sources ${folder}/${function}.c)
endforeach()
