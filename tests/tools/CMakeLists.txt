coir_test(command LIBRARIES coir::coir SDL3::SDL3)
add_dependencies(test-tools-command coir-tool)
target_compile_definitions(test-tools-command PRIVATE ${coir_features}
    COMMAND="$<TARGET_FILE:coir-tool>" VERSION="${PROJECT_VERSION}" FONT="${COIR_FONT}"
    TESTS="${PROJECT_SOURCE_DIR}/tests" SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")

if(UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME tools/new COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/new.sh $<TARGET_FILE:coir-tool>)
endif()
