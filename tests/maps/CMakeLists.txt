add_library(test-maps-rig STATIC rig.c)
target_include_directories(test-maps-rig PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-maps-rig PUBLIC test-game)
coir_compile_options(test-maps-rig)

foreach(name IN ITEMS formats objects pixels play refusals seams)
    coir_test(${name} LIBRARIES test-maps-rig PkgConfig::coir_libraries)
endforeach()
coir_test(real LIBRARIES test-maps-rig SDL3::SDL3)

coir_test(life SOURCES ../loading/rig.c LIBRARIES test-maps-rig SDL3::SDL3)
target_compile_definitions(test-maps-life PRIVATE SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch"
    SEEDS="${PROJECT_SOURCE_DIR}/fuzz/seeds")
