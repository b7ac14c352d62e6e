# Rigid bodies. Box2D is compiled as one file, in a namespace of its own, so that a game may still link another copy.

# Sets RESULT to a file of Box2D, with these edits:
# - Virtual destructors and pure virtual functions would need the C++ library.
# - Its global counters, and a table that is filled on first use, would be shared by directors on different threads.
# - A contact gets a field for Coir.
# - Static bodies stay out of the world's list, which each step walks several times. So a large level costs a step nothing.
# - The limits that are not scaled with its unit of length are set in coir_box2d.h.
function(coir_read_box2d file result)
    file(READ ${file} text)
    string(REGEX REPLACE "#include <[^>]*>" "" text "${text}")
    string(REGEX REPLACE "virtual ~b2[A-Za-z]+\\(\\) {}" "" text "${text}")
    string(REGEX REPLACE "(\\)|\\) const) = 0;" "\\1 { abort(); }" text "${text}")
    string(REGEX REPLACE "\n[^\n]*b2_(gjk|toi)(Calls|Iters|Max|Root|Time)[^\n]*" "" text "${text}")
    string(REPLACE "::s_initialized = false;" "::s_initialized = (InitializeRegisters(), true);" text "${text}")
    string(REPLACE "b2Manifold* GetManifold();" "b2Manifold* GetManifold(); int32 coirState = 0;" text "${text}")
    string(REPLACE "b2Body(def, this);" "b2Body(def, this); if (def->type == b2_staticBody) { ++m_bodyCount; return b; }"
        text "${text}")
    string(REPLACE "float alpha0 = bA->m_sweep.alpha0;" [[
        if (typeA == b2_staticBody) bA->m_sweep.alpha0 = 0;
        if (typeB == b2_staticBody) bB->m_sweep.alpha0 = 0;
        float alpha0 = bA->m_sweep.alpha0;]] text "${text}")
    string(REGEX REPLACE "#define (b2Assert\\(|b2_maxTranslation\t|b2_linearSleepTolerance)[^\n]*" "" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB files ${COIR_SOURCES}/box2d/include/box2d/*.h)
foreach(file IN LISTS files)
    coir_read_box2d(${file} text)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT include/box2d/${name} CONTENT "@text@" @ONLY)
endforeach()

file(CONFIGURE OUTPUT include/box2d/b2_user_settings.h @ONLY CONTENT [[
/* Lengths are points. */
#define b2_lengthUnitsPerMeter 25.0f
#define b2_maxTranslation 1000.0f
#define b2_linearSleepTolerance 1.0f
#define b2_maxPolygonVertices 8

/* Assertions are on in every build, and become errors. */
#define b2Assert(condition) ((condition) ? (void)0 : coir_box2d_fail(#condition))

struct b2BodyUserData {
    void *pointer = nullptr;
    bool awake = false, retired = false;
};

struct b2FixtureUserData {
    bool one_way = false;
};

struct b2JointUserData {
    bool retired = false;
};

inline void *b2Alloc(int32 size)
{
    return coir_box2d_alloc((size_t)size);
}

inline void b2Free(void *memory)
{
    coir_box2d_free(memory);
}

#define b2Log(...) (void)0

/* The C library's sine differs between platforms. This is Taylor's series about the nearest right angle. */
inline float b2Sine(float radians, uint64_t quarters)
{
    /* A double this large has no fraction, so the sum rounds, and leaves the count in its low bits. */
    const double whole = 6755399441055744.0;
    double rounded = (double)radians * 0.63661977236758134308 + whole;
    uint64_t count;
    memcpy(&count, &rounded, sizeof count);
    float x = (float)((double)radians - (rounded - whole) * 1.57079632679489661923), q = x * x, qq = q * q;
    float sine = x + x * q * ((q * (1.0f / 120) - 1.0f / 6) + qq * (q * (1.0f / 362880) - 1.0f / 5040));
    float cosine = 1 + q * ((q * (1.0f / 24) - 0.5f) + qq * (q * (1.0f / 40320) - 1.0f / 720));
    const float values[4] = {sine, cosine, 0 - sine, 0 - cosine};
    return values[(count + quarters) & 3];
}
]])

file(CONFIGURE OUTPUT include/coir_box2d.h @ONLY CONTENT [[
#pragma once

#include <float.h>
#include <limits.h>
#include <math.h>
#include <new>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* In src/modules/physics/solver_heap.c. */
extern "C" void *coir_box2d_alloc(size_t size);
extern "C" void coir_box2d_free(void *memory);
extern "C" void coir_box2d_fail(const char *assertion);

#define B2_USER_SETTINGS
#define sinf(x) b2Sine(x, 0)
#define cosf(x) b2Sine(x, 1)
namespace coir_box2d {
#include <box2d/box2d.h>
#include <box2d/b2_distance.h>
}
]])

# Its timer would read a clock, and its dump would write a file.
set(source [[
#include <coir_box2d.h>
namespace coir_box2d {
b2Timer::b2Timer() {}
void b2Timer::Reset() {}
float b2Timer::GetMilliseconds() const { return 0; }
void b2OpenDump(const char *) {}
void b2CloseDump() {}
void b2Dump(const char *, ...) {}
#define b2Dump(...) (void)0
]])
file(GLOB files ${COIR_SOURCES}/box2d/src/c*/*.cpp ${COIR_SOURCES}/box2d/src/dynamics/*.cpp)
list(FILTER files EXCLUDE REGEX "/b2_(settings|timer).cpp$")
foreach(file IN LISTS files)
    coir_read_box2d(${file} text)
    string(APPEND source "${text}\n")
endforeach()

# As with HarfBuzz, CMake is told that it is C.
file(CONFIGURE OUTPUT box2d/box2d.c CONTENT "@source@}\n" @ONLY)
coir_third_party(box2d FOLDER src INCLUDE . dynamics)
target_sources(coir-box2d PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/box2d/box2d.c)
set_property(TARGET coir-box2d PROPERTY C_STANDARD)
if(MSVC)
    target_compile_options(coir-box2d PRIVATE /TP)
else()
    target_compile_options(coir-box2d PRIVATE -xc++ -std=c++14 -O2 -fno-math-errno -fno-exceptions -fno-rtti
        -fno-threadsafe-statics $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
endif()
