coir_test(porting LIBRARIES test-game)
target_compile_definitions(test-docs-porting PRIVATE EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")

if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

add_test(NAME docs/samples COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/samples.sh)
add_test(NAME docs/extraction COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/extraction.sh)
add_test(NAME docs/reference COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/reference.sh)
set_tests_properties(docs/samples docs/extraction docs/reference PROPERTIES
    ENVIRONMENT "CC=${CMAKE_C_COMPILER};LUA_HEADERS=${PROJECT_BINARY_DIR}/libraries/lua/include")

add_test(NAME docs/lua_samples COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/lua_samples.py $<TARGET_FILE:coir-tool>)
add_test(NAME docs/lua_extraction COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/lua_extraction.sh $<TARGET_FILE:coir-tool>)
