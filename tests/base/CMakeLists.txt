coir_test(math)
coir_test(random)

find_package(Threads REQUIRED)
foreach(name allocator errors handles)
    coir_test(${name} LIBRARIES Threads::Threads)
    target_include_directories(test-base-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
