# The examples that use other libraries.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

if(TARGET example-host)
    add_test(NAME interop/host COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/host.sh $<TARGET_FILE:example-host>)
    set_tests_properties(interop/host PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
