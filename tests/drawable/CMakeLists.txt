coir_test(pixels LIBRARIES test-atlas-rig)
target_include_directories(test-drawable-pixels PRIVATE ${PROJECT_SOURCE_DIR}/tests)
coir_test(callback LIBRARIES test-game)
target_compile_definitions(test-drawable-callback PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}")
