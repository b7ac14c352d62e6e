add_library(test-atlas-rig STATIC rig.c)
target_include_directories(test-atlas-rig PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-atlas-rig PUBLIC test-game)
coir_compile_options(test-atlas-rig)

foreach(name IN ITEMS animation aseprite formats life names pixels playing sequences)
    coir_test(${name} LIBRARIES test-atlas-rig)
endforeach()
coir_test_with_german(atlas/formats)
