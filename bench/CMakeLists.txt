add_library(benchmark-support STATIC support/support.c)
target_include_directories(benchmark-support PUBLIC .)
target_link_libraries(benchmark-support PUBLIC coir::scheduler)
coir_compile_options(benchmark-support)

# Builds NAME.c, and any SOURCES, into the program bench-NAME.
function(coir_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(bench-${name} ${name}.c ${arg_SOURCES})
    target_link_libraries(bench-${name} PRIVATE benchmark-support ${arg_LIBRARIES})
    coir_compile_options(bench-${name})
endfunction()

# It gives libev a simulated clock, in a way that only Linux allows.
find_library(COIR_LIBEV ev)
if(COIR_LIBEV AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    coir_benchmark(scheduler LIBRARIES ${COIR_LIBEV})
else()
    message(STATUS "Leaving out the scheduler's benchmark, which needs Linux and libev")
endif()

if(COIR_ENGINE)
    add_library(benchmark-screen STATIC support/screen.c)
    target_link_libraries(benchmark-screen PUBLIC benchmark-support coir::coir PRIVATE SDL3::SDL3)
    coir_compile_options(benchmark-screen)

    coir_benchmark(actions LIBRARIES coir::coir)
    coir_benchmark(audio LIBRARIES coir::coir)
    coir_benchmark(events LIBRARIES coir::coir)
    coir_benchmark(particles LIBRARIES benchmark-screen)
    coir_benchmark(profile LIBRARIES benchmark-screen)
    coir_benchmark(replay LIBRARIES benchmark-screen)
    coir_benchmark(sprites LIBRARIES benchmark-screen)
    coir_benchmark(text LIBRARIES benchmark-screen)
endif()

if(COIR_ENGINE AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    coir_benchmark(loop LIBRARIES coir::main SDL3::SDL3)
endif()
