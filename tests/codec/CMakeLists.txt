coir_test(bitmap LIBRARIES coir::coir coir-libraries)
target_include_directories(test-codec-bitmap PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-codec-bitmap PRIVATE PICTURES="${CMAKE_CURRENT_SOURCE_DIR}/pictures")
