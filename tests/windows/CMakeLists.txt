# Whole Windows programs, run under Wine as a player would run them.
if(NOT WIN32 OR NOT CMAKE_CROSSCOMPILING)
    return()
endif()

coir_add_game(test-windows-probe SOURCES ../app/probe.c)
target_link_libraries(test-windows-probe PRIVATE SDL3::SDL3)
coir_compile_options(test-windows-probe)

function(windows_test name subject)
    add_test(NAME windows/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${subject})
    set_tests_properties(windows/${name} PROPERTIES TIMEOUT 900 SKIP_RETURN_CODE 77 RUN_SERIAL ON)
endfunction()

windows_test(app $<TARGET_FILE:test-windows-probe>)

foreach(edition IN ITEMS 1 2)
    coir_add_game(test-windows-traveller${edition} SOURCES ../app/traveller.c)
    target_compile_definitions(test-windows-traveller${edition} PRIVATE EDITION=${edition})
    coir_compile_options(test-windows-traveller${edition})
endforeach()
windows_test(rewind $<TARGET_FILE:test-windows-traveller1>)

# `./dev build windows` makes these.
windows_test(game ${PROJECT_SOURCE_DIR}/dist/windows/shooter.zip)
windows_test(new_game ${PROJECT_BINARY_DIR}/prefix/bin/coir.exe)
windows_test(lua ${PROJECT_BINARY_DIR}/prefix/bin/coir.exe)
