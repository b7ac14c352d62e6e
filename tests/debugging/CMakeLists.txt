# The game and the recordings of docs/debugging.md.
if(CMAKE_CROSSCOMPILING)
    return()
endif()

foreach(build IN ITEMS old fixed)
    add_executable(test-debugging-${build} coins.c)
    target_link_libraries(test-debugging-${build} PRIVATE coir::main)
    coir_compile_options(test-debugging-${build})
endforeach()
target_compile_definitions(test-debugging-fixed PRIVATE FIXED)

coir_add_replay_test(NAME debugging/fixed TARGET test-debugging-fixed RECORDING double-click.rec)
coir_add_replay_test(NAME debugging/old TARGET test-debugging-old RECORDING double-click.rec)
set_tests_properties(debugging/old PROPERTIES PASS_REGULAR_EXPRESSION "the replay diverged at frame")
