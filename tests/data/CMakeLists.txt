foreach(name IN ITEMS formats life values)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game)
    target_compile_definitions(test-data-${name} PRIVATE SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples"
        EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets" SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch-${name}")
endforeach()
coir_test_with_german(data/formats)
