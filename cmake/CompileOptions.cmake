# A game must play the same on every processor and at every level of optimisation, so Coir is built with these flags and
# passes them on to whatever links with it. A fused multiply-add rounds differently. And when GCC 12 pairs numbers in a
# vector, it drops the rounding of (double)(float)x.
set(coir_exact_flags -ffp-contract=off -fno-tree-slp-vectorize)
set(coir_exact_options
    "$<$<OR:$<COMPILE_LANG_AND_ID:C,GNU>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:${coir_exact_flags}>"
    "$<$<OR:$<COMPILE_LANG_AND_ID:C,Clang,AppleClang>,$<COMPILE_LANG_AND_ID:CXX,Clang,AppleClang>>:-ffp-contract=off>")

# A target whose sources are C++ that needs no C++ library. CMake is told that they are C, so that a game's project links
# them without enabling C++.
function(coir_compile_as_cpp target sources)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE C)
    set_property(TARGET ${target} PROPERTY C_STANDARD)
    if(MSVC)
        target_compile_options(${target} PRIVATE /TP)
    else()
        target_compile_options(${target} PRIVATE -xc++ -std=c++14 -fno-exceptions -fno-rtti -fno-threadsafe-statics)
    endif()
endfunction()

# The flags that every target of this project is compiled with.
function(coir_compile_options target)
    get_property(cpp TARGET ${target} PROPERTY SOURCES)
    list(FILTER cpp INCLUDE REGEX "\\.cpp$")
    if(cpp)
        coir_compile_as_cpp(${target} "${cpp}")
        set(prototypes "")
    else()
        set_target_properties(${target} PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
        set(prototypes -Wstrict-prototypes -Wmissing-prototypes)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3 /utf-8 /experimental:c11atomics)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
        return()
    endif()

    target_compile_options(${target} PRIVATE ${coir_exact_options} -fno-math-errno
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion ${prototypes}
        -Wformat=2 -Wundef -Wvla -Wwrite-strings $<$<BOOL:${COIR_STRICT}>:-Werror>)
    if(CMAKE_C_COMPILER_ID MATCHES Clang)
        # Newer ones count a rule of C++ as a conversion.
        target_compile_options(${target} PRIVATE -Wno-enum-float-conversion)
    endif()
    if(MINGW)
        # Its own isnan sets off the first, and SDL's WinMain the second.
        target_compile_options(${target} PRIVATE -Wno-float-conversion $<$<NOT:$<BOOL:${cpp}>>:-Wno-missing-prototypes>)
    endif()
    if(EMSCRIPTEN)
        # Unlike the relaxed kind, this SIMD rounds as plain arithmetic does.
        target_compile_options(${target} PRIVATE -msimd128)
    endif()
    if(COIR_SANITIZE)
        target_compile_options(${target} PRIVATE -fsanitize=${COIR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
        target_link_options(${target} PRIVATE -fsanitize=${COIR_SANITIZE})
        if(cpp)
            # These two checks need the C++ library.
            target_compile_options(${target} PRIVATE -fno-sanitize=vptr $<$<C_COMPILER_ID:Clang,AppleClang>:-fno-sanitize=function>)
        endif()
    endif()

    get_target_property(type ${target} TYPE)
    if(COIR_SANITIZE MATCHES "address|leak" AND type STREQUAL "EXECUTABLE" AND NOT cpp)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/leak_check.c)
        # Where Linux randomises 32 bits of an address, a movable program can land on ASan's heap.
        if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
            target_link_options(${target} PRIVATE -no-pie)
        endif()
    endif()
endfunction()
