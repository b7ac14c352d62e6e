include(${PROJECT_SOURCE_DIR}/libraries/Sources.cmake)
add_library(cmocka STATIC ${COIR_SOURCES}/cmocka/src/cmocka.c)
target_include_directories(cmocka SYSTEM PUBLIC ${COIR_SOURCES}/cmocka/include)
target_compile_definitions(cmocka PRIVATE CMOCKA_STATIC HAVE_GCC_THREAD_LOCAL_STORAGE HAVE_INTTYPES_H HAVE_MALLOC_H HAVE_SIGNAL_H
    HAVE_STRINGS_H HAVE_STRUCT_TIMESPEC $<$<BOOL:${UNIX}>:HAVE_SIGLONGJMP HAVE_STRSIGNAL>)
target_compile_options(cmocka PRIVATE -w)

# The presets for other platforms optimise the engine, and most of their time would go to optimising the tests.
if(CMAKE_CROSSCOMPILING)
    add_compile_options(-O0)
endif()

add_library(test-support STATIC support/support.c)
target_include_directories(test-support PUBLIC .)
target_link_libraries(test-support PUBLIC coir::scheduler cmocka)
coir_compile_options(test-support)

# TSan expects memory at certain addresses, and newer kernels randomise too widely for it.
set(launcher "")
if(COIR_SANITIZE MATCHES thread)
    execute_process(COMMAND setarch -R true RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
    if(NOT refused)
        set(launcher setarch -R)
    endif()
endif()

# Builds NAME.c, and any SOURCES, into a program that CTest runs as FOLDER/NAME.
# Each of its LABELS is also a target, tests-LABEL, that builds the tests which carry it.
function(coir_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LABELS")
    get_filename_component(folder ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    set(target test-${folder}-${name})
    add_executable(${target} ${name}.c ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE test-support ${arg_LIBRARIES})
    coir_compile_options(${target})
    add_test(NAME ${folder}/${name} COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${target}>)
    set_tests_properties(${folder}/${name} PROPERTIES LABELS "${arg_LABELS}" TIMEOUT 300)
    foreach(label IN LISTS arg_LABELS)
        if(NOT TARGET tests-${label})
            add_custom_target(tests-${label})
        endif()
        add_dependencies(tests-${label} ${target})
    endforeach()
endfunction()

# Offers the test a locale with a decimal comma, which few machines have installed.
function(coir_test_with_german test)
    set(folder ${PROJECT_BINARY_DIR}/tests/locales)
    if(NOT EXISTS ${folder}/de_DE.UTF-8/LC_NUMERIC AND NOT CMAKE_CROSSCOMPILING)
        file(MAKE_DIRECTORY ${folder})
        execute_process(COMMAND localedef -i de_DE -f UTF-8 ${folder}/de_DE.UTF-8 OUTPUT_QUIET ERROR_QUIET)
    endif()
    set_property(TEST ${test} APPEND PROPERTY ENVIRONMENT LOCPATH=${folder})
endfunction()

add_subdirectory(base)
add_subdirectory(scheduler)
add_subdirectory(packaging)

if(COIR_ENGINE)
    add_subdirectory(support)
    file(GLOB subjects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
    list(TRANSFORM subjects REPLACE /CMakeLists.txt "")
    list(REMOVE_ITEM subjects base scheduler packaging support examples)
    foreach(subject IN LISTS subjects)
        add_subdirectory(${subject})
    endforeach()
endif()

if(COIR_ENGINE AND COIR_EXAMPLES AND CMAKE_HOST_UNIX AND NOT EMSCRIPTEN)
    add_subdirectory(examples)
endif()
