# These start other programs, which only Wine lets a program for another system do.
if(CMAKE_CROSSCOMPILING AND NOT WIN32)
    return()
endif()

foreach(name IN ITEMS planted crasher)
    add_executable(monkey-${name} ${name}.c)
    target_link_libraries(monkey-${name} PRIVATE coir::main SDL3::SDL3)
    coir_compile_options(monkey-${name})
endforeach()

# Wine starts a process slowly, and macOS lets none read another's variables.
set(names command crashes)
if(NOT CMAKE_CROSSCOMPILING)
    list(APPEND names faults search)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    list(APPEND names variables)
endif()

foreach(name IN LISTS names)
    coir_test(${name} SOURCES shell.c LIBRARIES test-game SDL3::SDL3)
    add_dependencies(test-monkey-${name} coir-tool monkey-planted monkey-crasher)
    target_compile_definitions(test-monkey-${name} PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/${name}-scratch"
        COMMAND="$<TARGET_FILE:coir-tool>" PLANTED="$<TARGET_FILE:monkey-planted>" CRASHER="$<TARGET_FILE:monkey-crasher>")
endforeach()
if(COIR_SANITIZE MATCHES address AND TARGET test-monkey-faults)
    target_compile_definitions(test-monkey-faults PRIVATE HAS_ADDRESS_SANITIZER)
endif()

# What the monkey has found in the examples.
if(COIR_EXAMPLES)
    coir_add_replay_test(NAME monkey/two_fingers TARGET example-bindings RECORDING two_fingers.rec RENDERER sdl)
    set_tests_properties(monkey/two_fingers PROPERTIES FAIL_REGULAR_EXPRESSION "coir: ")
endif()
