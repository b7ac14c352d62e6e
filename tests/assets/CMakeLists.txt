coir_test(bitmap LIBRARIES coir::coir ZLIB::ZLIB)
target_include_directories(test-assets-bitmap PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(test-assets-bitmap PRIVATE PICTURES="${CMAKE_CURRENT_SOURCE_DIR}/pictures")

foreach(name bmfont xml)
    coir_test(${name} LIBRARIES coir::coir)
    target_include_directories(test-assets-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
coir_test_with_german(assets/xml)
