coir_test(host LIBRARIES test-lua-rig)

# Each script is a test of its own, which scripts.c runs.
add_executable(test-binding-scripts scripts.c)
target_link_libraries(test-binding-scripts PRIVATE test-lua-rig)
target_compile_definitions(test-binding-scripts PRIVATE SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}"
    EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets" GENERATED="${PROJECT_BINARY_DIR}/bindings/generated"
    SHARE="${PROJECT_BINARY_DIR}/share/coir")
coir_compile_options(test-binding-scripts)
foreach(name values nodes calls subjects routines memory coverage misuse)
    add_test(NAME binding/${name} COMMAND ${launcher} ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:test-binding-scripts> ${name}.lua)
    set_tests_properties(binding/${name} PROPERTIES TIMEOUT 300)
    add_custom_target(test-binding-${name} DEPENDS test-binding-scripts)
endforeach()

if(NOT CMAKE_CROSSCOMPILING)
    add_test(NAME binding/generator COMMAND ${COIR_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/generator.py)
endif()
