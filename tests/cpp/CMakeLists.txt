# The toolchains of the other platforms are set up for C, and link no C++ library.
if(NOT UNIX OR CMAKE_CROSSCOMPILING)
    return()
endif()

# As the oldest C++ that the header supports. It is a library of its own, so that the program gets the C leak check.
add_library(test-cpp-objects OBJECT lambdas.cpp)
target_link_libraries(test-cpp-objects PRIVATE test-game)
coir_compile_options(test-cpp-objects)
target_compile_options(test-cpp-objects PRIVATE -std=c++11 -fexceptions)
target_compile_definitions(test-cpp-objects PRIVATE EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")

add_executable(test-cpp-lambdas)
target_link_libraries(test-cpp-lambdas PRIVATE test-cpp-objects test-game $<IF:$<PLATFORM_ID:Darwin>,c++,stdc++>)
coir_compile_options(test-cpp-lambdas)
add_test(NAME cpp/lambdas COMMAND ${launcher} $<TARGET_FILE:test-cpp-lambdas>)
add_test(NAME cpp/exception COMMAND ${launcher} $<TARGET_FILE:test-cpp-lambdas> throw)

add_test(NAME cpp/samples COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/samples.sh)
set_tests_properties(cpp/samples PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
