# Examples that need another library. Each is left out where that is missing.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

function(interop_example name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(example-${name} ${arg_SOURCES})
    set_target_properties(example-${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples$<0:>")
    target_link_libraries(example-${name} PRIVATE ${arg_LIBRARIES})
    coir_compile_options(example-${name})
endfunction()

find_package(glfw3 3.3 QUIET)
if(glfw3_FOUND)
    interop_example(host SOURCES host.c host_game.c LIBRARIES coir::coir glfw)
else()
    message(STATUS "Leaving out the example host, which needs GLFW")
endif()
