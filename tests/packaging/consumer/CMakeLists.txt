# A user's project. It fetches Coir from COIR_URL if that is given, and otherwise finds an install.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(COIR_URL)
    include(FetchContent)
    FetchContent_Declare(coir GIT_REPOSITORY ${COIR_URL} GIT_TAG main)
    FetchContent_MakeAvailable(coir)
elseif(SCHEDULER_ONLY)
    find_package(coir 0.1 REQUIRED COMPONENTS scheduler)
else()
    find_package(coir 0.1 REQUIRED)
endif()

add_executable(timer timer.c)
target_link_libraries(timer PRIVATE coir::scheduler)

if(NOT SCHEDULER_ONLY)
    add_executable(hello hello.c)
    target_link_libraries(hello PRIVATE coir::main)
endif()
