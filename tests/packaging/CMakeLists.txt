# Each test builds its own Coir from a copy of the working tree, as a user would, with no sanitizer.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
    return()
endif()

set(cases scheduler_alone)
if(COIR_ENGINE)
    list(APPEND cases install shared repository archive)
endif()

set(environment "")
foreach(name CMAKE_GENERATOR COIR_SOURCES COIR_PREBUILT_SDL3 COIR_PREBUILT_LIBRARIES)
    list(APPEND environment "${name}=${${name}}")
endforeach()
foreach(case IN LISTS cases)
    add_test(NAME packaging/${case} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/packaging.sh ${case})
    set_tests_properties(packaging/${case} PROPERTIES LABELS packaging PROCESSORS 2 TIMEOUT 1800 ENVIRONMENT "${environment}")
endforeach()

if(COIR_ENGINE AND COIR_EXAMPLES AND NOT BUILD_SHARED_LIBS)
    add_test(NAME packaging/modules
        COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/modules.sh $<TARGET_FILE:example-hello> $<TARGET_OBJECTS:coir-objects>
        COMMAND_EXPAND_LISTS)
endif()

# Compiled here too, to be held to the project's warnings.
add_library(test-packaging-timer OBJECT consumer/timer.c)
target_link_libraries(test-packaging-timer PRIVATE coir::scheduler)
coir_compile_options(test-packaging-timer)
if(COIR_ENGINE)
    coir_add_game(test-packaging-template SOURCES ${PROJECT_SOURCE_DIR}/tools/template/src/main.c)
    coir_compile_options(test-packaging-template)
    add_library(test-packaging-embed OBJECT consumer/embed.c)
    target_link_libraries(test-packaging-embed PRIVATE coir::lua)
    coir_compile_options(test-packaging-embed)
endif()
