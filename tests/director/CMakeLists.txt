foreach(name frame scenes transitions view random_callbacks memory)
    coir_test(${name} LIBRARIES test-game)
endforeach()
target_compile_definitions(test-director-memory PRIVATE EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")
set_tests_properties(director/frame PROPERTIES ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data)

find_package(Threads REQUIRED)
coir_test(threads LIBRARIES test-game SDL3::SDL3 Threads::Threads LABELS threads)
