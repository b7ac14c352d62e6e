add_library(test-tilemap-rig STATIC rig.c)
target_include_directories(test-tilemap-rig PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-tilemap-rig PUBLIC test-game)
coir_compile_options(test-tilemap-rig)

foreach(name IN ITEMS formats objects pixels play refusals seams sorting)
    coir_test(${name} LIBRARIES test-tilemap-rig coir-libraries)
endforeach()
coir_test(real LIBRARIES test-tilemap-rig SDL3::SDL3)

coir_test(life SOURCES ../resource/rig.c LIBRARIES test-tilemap-rig SDL3::SDL3)
target_compile_definitions(test-tilemap-life PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch"
    SEEDS="${PROJECT_SOURCE_DIR}/fuzz/seeds")
