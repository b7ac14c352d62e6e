foreach(name IN ITEMS json xml)
    coir_test(${name} LIBRARIES coir::coir)
    target_include_directories(test-io-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    coir_test_with_german(io/${name})
endforeach()

coir_test(path_key LIBRARIES coir::coir coir-libraries)
target_include_directories(test-io-path_key PRIVATE ${PROJECT_SOURCE_DIR}/src)
