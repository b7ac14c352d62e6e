/* Settings for Lua's own sources. The end of luaconf.h includes this, but not for a game that embeds Lua. */
#pragma once

#include "exact_math.h"
#include "numbers.h"

#include <string.h>

/* ---- Nothing follows an address or a clock ---- */

#define luai_makeseed(L) 0u
#define l_randomizePivot() 0u

/* ---- Nothing follows the locale or the C library ---- */

#undef lua_getlocaledecpoint
#undef lua_number2str
#undef lua_number2strx
#undef lua_str2number
#undef lua_strx2number
#undef lua_pointer2str
#define lua_getlocaledecpoint() '.'
#define lua_number2str(text, size, number) coir_lua_format_float(text, size, LUA_NUMBER_FMT, number)
#define lua_number2strx(L, text, size, format, number) coir_lua_format_float(text, size, format, number)
#define lua_str2number coir_lua_parse_float
#define lua_strx2number coir_lua_parse_float
#define lua_pointer2str(text, size, pointer) coir_lua_format_identity(text, size, "%p", pointer)
#define strcoll strcmp

#define COIR_BETWEEN(c, first, last) ((unsigned)(c) - (first) <= (unsigned)((last) - (first)))

/* clang-format off */
static inline int ascii_isdigit(int c) { return COIR_BETWEEN(c, '0', '9'); }
static inline int ascii_islower(int c) { return COIR_BETWEEN(c, 'a', 'z'); }
static inline int ascii_isupper(int c) { return COIR_BETWEEN(c, 'A', 'Z'); }
static inline int ascii_isgraph(int c) { return COIR_BETWEEN(c, '!', '~'); }
static inline int ascii_iscntrl(int c) { return c < ' ' || c == 127; }
static inline int ascii_isspace(int c) { return c == ' ' || COIR_BETWEEN(c, '\t', '\r'); }
static inline int ascii_isalpha(int c) { return ascii_islower(c) || ascii_isupper(c); }
static inline int ascii_isalnum(int c) { return ascii_isalpha(c) || ascii_isdigit(c); }
static inline int ascii_ispunct(int c) { return ascii_isgraph(c) && !ascii_isalnum(c); }
static inline int ascii_isxdigit(int c) { return ascii_isdigit(c) || COIR_BETWEEN(c | 32, 'a', 'f'); }
static inline int ascii_tolower(int c) { return ascii_isupper(c) ? c + 32 : c; }
static inline int ascii_toupper(int c) { return ascii_islower(c) ? c - 32 : c; }
/* clang-format on */

/* ---- Nothing follows the size of a pointer ----
 *
 * The collector is paced by the bytes that Lua asks for. So on every platform Lua asks for what a 64-bit one needs. A type that
 * is not listed does not compile, and additions.h checks that each size is enough. */

/* clang-format off */
#define COIR_SIZE_OF(pointer)                                                                                              \
    ((size_t)_Generic((pointer),                                                                                           \
         char *: 1,                                                                                                        \
         signed char *: 1,                                                                                                 \
         unsigned *: 4,                                                                                                    \
         struct AbsLineInfo *: 8,                                                                                          \
         struct TString **: 8,                                                                                             \
         struct Proto **: 8,                                                                                               \
         struct TValue *: 16,                                                                                              \
         union StackValue *: 16,                                                                                           \
         struct Upvaldesc *: 16,                                                                                           \
         struct LocVar *: 16,                                                                                              \
         struct Labeldesc *: 24,                                                                                           \
         union Vardesc *: 24,                                                                                              \
         union Node *: 24,                                                                                                 \
         struct UpVal *: 48,                                                                                               \
         struct CallInfo *: 64,                                                                                            \
         struct Table *: 64,                                                                                               \
         struct Proto *: 136,                                                                                              \
         struct LX *: 224,                                                                                                 \
         struct LG *: 2048))
/* clang-format on */
#define COIR_SIZE(type) COIR_SIZE_OF((type *)0)

enum {
    COIR_STRING_HEADER = 32,
    COIR_CLOSURE_HEADER = 40,
    COIR_USERDATA_HEADER = 48,

    /* A C struct has a different size on each platform, so a userdata's bytes count only in whole blocks of this size. */
    COIR_USERDATA_BLOCK = 1024,
};
