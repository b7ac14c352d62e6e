coir_test(xml LIBRARIES coir::coir)
target_include_directories(test-io-xml PRIVATE ${PROJECT_SOURCE_DIR}/src)
coir_test_with_german(io/xml)
