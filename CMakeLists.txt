cmake_minimum_required(VERSION 3.21)
project(coir VERSION 0.1.0 LANGUAGES C DESCRIPTION "A 2D game engine with exact time")

option(COIR_ENGINE "Build the engine, which needs SDL3 and stb; off leaves only the scheduler" ON)
option(COIR_TESTS "Build the tests" OFF)
option(COIR_EXAMPLES "Build the examples" OFF)
option(COIR_BENCHMARKS "Build the benchmarks" OFF)
option(COIR_STRICT "Treat warnings as errors" OFF)
set(COIR_SANITIZE "" CACHE STRING "Sanitizers for everything that is built, such as address,undefined")

include(cmake/CompileOptions.cmake)

add_subdirectory(src)

if(COIR_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
