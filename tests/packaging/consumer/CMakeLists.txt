# A user's project. It takes Coir from a source archive or a repository if one is given, and otherwise finds an install.
cmake_minimum_required(VERSION 3.21)
project(consumer VERSION 1.0 LANGUAGES C)

include(FetchContent)
if(COIR_ARCHIVE)
    FetchContent_Declare(coir URL ${COIR_ARCHIVE})
    FetchContent_MakeAvailable(coir)
elseif(COIR_REPOSITORY)
    FetchContent_Declare(coir GIT_REPOSITORY ${COIR_REPOSITORY} GIT_TAG main)
    FetchContent_MakeAvailable(coir)
elseif(SCHEDULER_ONLY)
    find_package(coir 0.1 REQUIRED COMPONENTS scheduler)
else()
    find_package(coir 0.1 REQUIRED)
endif()

add_executable(timer timer.c)
target_link_libraries(timer PRIVATE coir::scheduler)

if(NOT SCHEDULER_ONLY)
    coir_add_game(hello SOURCES hello.c ASSETS assets)
    coir_package_game(hello)

    coir_add_game(embed SOURCES embed.c)
    target_link_libraries(embed PRIVATE coir::lua)
endif()
