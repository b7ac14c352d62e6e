cmake_minimum_required(VERSION 3.21)
project(coir VERSION 0.1.0 LANGUAGES C DESCRIPTION "A 2D game engine with exact time")

option(COIR_ENGINE "Build the engine as well as the scheduler" ON)
option(COIR_TESTS "Build the tests" OFF)
option(COIR_EXAMPLES "Build the examples" OFF)
option(COIR_BENCHMARKS "Build the benchmarks" OFF)
option(COIR_FUZZ "Build the fuzzers, which takes clang" OFF)
option(COIR_INSTALL "Add the rules that install Coir" ${PROJECT_IS_TOP_LEVEL})
option(COIR_STRICT "Treat warnings as errors" OFF)
set(COIR_SANITIZE "" CACHE STRING "Sanitizers for everything that is built, such as address,undefined")

# CMake's own default is no optimisation at all.
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()

include(cmake/CompileOptions.cmake)
if(COIR_ENGINE)
    include(cmake/Dependencies.cmake)
endif()

add_subdirectory(src)
if(COIR_ENGINE)
    add_subdirectory(bindings/lua)
endif()

if(COIR_ENGINE)
    set_property(TARGET coir-main PROPERTY COIR_LICENCES ${coir_licence_folder})
    include(cmake/Game.cmake)
    add_subdirectory(tools)
endif()

if(COIR_INSTALL)
    include(cmake/Install.cmake)
endif()

if(COIR_EXAMPLES AND COIR_ENGINE)
    add_subdirectory(examples)
endif()

if((COIR_TESTS OR COIR_FUZZ) AND COIR_ENGINE)
    add_subdirectory(fuzz)
endif()

if(COIR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

if(COIR_BENCHMARKS)
    add_subdirectory(bench)
endif()

# The tests for the web drive pages from outside, and have only these to build.
if(COIR_EXAMPLES AND COIR_ENGINE AND EMSCRIPTEN)
    add_subdirectory(tests/web/games EXCLUDE_FROM_ALL)
endif()
