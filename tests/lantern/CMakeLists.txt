if(NOT COIR_EXAMPLES OR NOT TARGET coir::lua OR CMAKE_CROSSCOMPILING)
    return()
endif()

set(game ${PROJECT_SOURCE_DIR}/examples/lantern)
add_test(NAME lantern/win COMMAND coir-tool run ${game} --headless --replay ${CMAKE_CURRENT_SOURCE_DIR}/win.rec)

add_executable(test-lantern-host host.c)
target_link_libraries(test-lantern-host PRIVATE coir::lua SDL3::SDL3)
target_compile_definitions(test-lantern-host PRIVATE LANTERN_GAME="${game}" LANTERN_TESTS="${CMAKE_CURRENT_SOURCE_DIR}")
coir_compile_options(test-lantern-host)

foreach(script slots rebinding language devices rules)
    add_test(NAME lantern/${script} COMMAND test-lantern-host ${script}_test.lua)
endforeach()

# The bot plays the game again. This fails, and keeps the old recording, unless it wins with every star.
add_custom_target(lantern-recordings
    COMMAND test-lantern-host win.lua --record win.rec
    COMMAND ${CMAKE_COMMAND} -E copy win.rec ${CMAKE_CURRENT_SOURCE_DIR}
    USES_TERMINAL)
