if(EMSCRIPTEN)
    return()
endif()

add_executable(monkey-planted planted.c)
target_link_libraries(monkey-planted PRIVATE coir::main SDL3::SDL3)
target_compile_definitions(monkey-planted PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
coir_compile_options(monkey-planted)
