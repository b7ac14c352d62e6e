foreach(name nodes tree holds cameras retained_batches)
    coir_test(${name} LIBRARIES test-game)
endforeach()

foreach(name company steady)
    coir_test(${name} SOURCES ../resource/rig.c LIBRARIES test-game SDL3::SDL3)
    target_include_directories(test-scene-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-scene-${name} PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch-${name}")
endforeach()
