foreach(name nodes tree holds cameras retained_batches mixed_batches steady)
    coir_test(${name} LIBRARIES test-game)
endforeach()
target_compile_definitions(test-scene-mixed_batches PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
