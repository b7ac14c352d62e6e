/* A type that is aligned as the allocator's blocks are, for a header that goes before one. */
#pragma once

#include <stddef.h>

/* MSVC's C has no max_align_t. */
#ifdef _MSC_VER
typedef double coir_max_align;
#else
typedef max_align_t coir_max_align;
#endif
