coir_test(command LIBRARIES coir::coir SDL3::SDL3)
add_dependencies(test-tools-command coir-tool)
target_compile_definitions(test-tools-command PRIVATE
    COMMAND="$<TARGET_FILE:coir-tool>" VERSION="${PROJECT_VERSION}" FONT="${COIR_FONT}"
    TESTS="${PROJECT_SOURCE_DIR}/tests" SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME tools/new COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/new.sh $<TARGET_FILE:coir-tool>)
    foreach(name run pack)
        add_test(NAME tools/${name} COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/${name}.py)
        set_tests_properties(tools/${name} PROPERTIES TIMEOUT 600 ENVIRONMENT COIR=$<TARGET_FILE:coir-tool>)
    endforeach()
endif()

# Lantern's win, on other platforms and compilers. The build with sanitizers replays it in tests/lantern.
if(NOT COIR_SANITIZE)
    add_dependencies(kept-games coir-tool)
    add_test(NAME replay/kept-lantern COMMAND coir-tool run ${PROJECT_SOURCE_DIR}/examples/lantern
        --headless --renderer sdl --replay ${PROJECT_SOURCE_DIR}/tests/lantern/win.rec)
endif()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME tools/view COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/view.sh $<TARGET_FILE:coir-tool>)
    set_tests_properties(tools/view PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT FONT=${COIR_FONT})
endif()
