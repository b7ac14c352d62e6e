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
