foreach(name nodes tree holds cameras child_order large_parents mixed_batches random_trees uploads steady
        camera_effects y_sort kinds)
    coir_test(${name} LIBRARIES test-game)
endforeach()
target_compile_definitions(test-scene-mixed_batches PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
