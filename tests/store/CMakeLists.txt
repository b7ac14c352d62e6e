# Wine's name for this system's root. On Windows, SDL makes folders within folders only on a named drive.
if(WIN32 AND CMAKE_CROSSCOMPILING)
    set(drive Z:)
endif()

function(store_test name)
    coir_test(${name} LIBRARIES test-game SDL3::SDL3 coir-libraries ${ARGN})
    target_include_directories(test-store-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-store-${name} PRIVATE
        FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}" SCRATCH="${drive}${CMAKE_CURRENT_BINARY_DIR}/${name}-scratch")
endfunction()

store_test(values)
store_test(files)
store_test(sharing)
store_test(copies)
store_test(slots)

# These fork, limit the size of files, and set the environment.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    store_test(background LABELS threads)
    store_test(crashes)
    store_test(folder)
    store_test(events)

    add_executable(test-store-endings ending.c)
    target_link_libraries(test-store-endings PRIVATE coir::main)
    coir_compile_options(test-store-endings)
    add_test(NAME store/endings COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/endings.sh $<TARGET_FILE:test-store-endings>)
    set_tests_properties(store/endings PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
