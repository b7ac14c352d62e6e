coir_test(pacer SOURCES ${PROJECT_SOURCE_DIR}/src/app/pacer.c)
target_include_directories(test-app-pacer PRIVATE ${PROJECT_SOURCE_DIR}/src)

# The rest run whole games, most of them in an X server of their own.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux" OR CMAKE_CROSSCOMPILING)
    return()
endif()

coir_test(driver SOURCES ${PROJECT_SOURCE_DIR}/src/app/driver_sdl.c LIBRARIES SDL3::SDL3)
target_include_directories(test-app-driver PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-app-driver PRIVATE SDL_EnterAppMainCallbacks=fake_enter SDL_WaitEventTimeout=fake_wait)

add_executable(test-app-probe probe.c)
target_link_libraries(test-app-probe PRIVATE coir::main SDL3::SDL3)
coir_compile_options(test-app-probe)

function(app_test name)
    add_test(NAME app/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN})
    set_tests_properties(app/${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endfunction()

foreach(name IN ITEMS display flags input lifecycle window)
    app_test(${name} $<TARGET_FILE:test-app-probe>)
endforeach()

foreach(edition IN ITEMS 1 2)
    add_executable(test-app-traveller${edition} traveller.c)
    target_link_libraries(test-app-traveller${edition} PRIVATE coir::main)
    target_compile_definitions(test-app-traveller${edition} PRIVATE EDITION=${edition})
    coir_compile_options(test-app-traveller${edition})
endforeach()
foreach(name IN ITEMS edit rewind)
    app_test(${name} $<TARGET_FILE:test-app-traveller1>)
    set_property(TEST app/${name} APPEND PROPERTY ENVIRONMENT
        SECOND=$<TARGET_FILE:test-app-traveller2> KEPT=$<TARGET_FILE:test-replay-kept>)
endforeach()

if(COIR_EXAMPLES)
    app_test(hello $<TARGET_FILE:example-hello>)
    app_test(clicker $<TARGET_FILE:example-clicker>)
endif()
