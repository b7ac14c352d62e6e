find_package(Threads REQUIRED)

add_library(test-probe STATIC probe.c)
target_include_directories(test-probe PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-probe PUBLIC test-support)
coir_compile_options(test-probe)

foreach(name timing endings tasks children engine memory)
    coir_test(${name} LIBRARIES test-probe)
endforeach()
coir_test(property SOURCES model.c LIBRARIES test-probe)
coir_test(threads LIBRARIES Threads::Threads LABELS threads)
