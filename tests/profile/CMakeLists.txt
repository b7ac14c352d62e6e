find_package(Threads REQUIRED)
coir_test(trace LIBRARIES test-game SDL3::SDL3 Threads::Threads LABELS threads)
coir_test(stats LIBRARIES test-game SDL3::SDL3)
foreach(name trace stats)
    target_include_directories(test-profile-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-profile-${name} PRIVATE
        SCRATCH="${CMAKE_CURRENT_BINARY_DIR}" EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")
endforeach()
