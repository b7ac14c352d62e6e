# The examples that use other libraries. The one in Lua needs a shared Coir, so packaging/shared runs lua.sh.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()

foreach(name IN ITEMS host physics)
    if(TARGET example-${name})
        add_test(NAME interop/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh $<TARGET_FILE:example-${name}>)
        set_tests_properties(interop/${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
    endif()
endforeach()
