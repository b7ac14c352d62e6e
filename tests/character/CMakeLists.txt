add_library(test-character-rig STATIC rig.c ../tilemap/rig.c)
target_include_directories(test-character-rig PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-character-rig PUBLIC test-game)
coir_compile_options(test-character-rig)

foreach(name IN ITEMS bodies maps outline random terrain)
    coir_test(${name} LIBRARIES test-character-rig)
endforeach()
target_compile_definitions(test-character-maps PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch")
