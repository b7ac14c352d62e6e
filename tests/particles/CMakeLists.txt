foreach(name emitters looks files)
    coir_test(${name} LIBRARIES test-game SDL3::SDL3 ZLIB::ZLIB)
    target_compile_definitions(test-particles-${name} PRIVATE ${coir_features} FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
endforeach()

coir_test(exact LIBRARIES test-game)
target_include_directories(test-particles-exact PRIVATE ${PROJECT_SOURCE_DIR}/src)

coir_test(unpack LIBRARIES coir::coir PkgConfig::coir_libraries)
target_include_directories(test-particles-unpack PRIVATE ${PROJECT_SOURCE_DIR}/src)
