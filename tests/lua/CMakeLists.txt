add_library(test-lua-rig STATIC rig.c)
target_link_libraries(test-lua-rig PUBLIC test-game coir::lua)
coir_compile_options(test-lua-rig)

string(COMPARE NOTEQUAL "${COIR_SANITIZE}" "" sanitized)
foreach(name IN ITEMS collector embedding game numbers sandbox)
    coir_test(${name} LIBRARIES test-lua-rig)
    target_compile_definitions(test-lua-${name} PRIVATE
        SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch-${name}" SANITIZED=${sanitized})
endforeach()
coir_test_with_german(lua/numbers)

if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME lua/app COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/app.sh $<TARGET_FILE:coir-tool>)
    set_tests_properties(lua/app PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
