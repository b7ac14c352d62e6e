foreach(name changes controls field focus hover layout scroll property pixels)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game LABELS ui)
endforeach()
target_include_directories(test-ui-changes PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(test-ui-pixels PRIVATE ${PROJECT_SOURCE_DIR}/src)

coir_test(menus SOURCES rig.c ${PROJECT_SOURCE_DIR}/examples/menus.c LIBRARIES test-game LABELS ui)
target_compile_definitions(test-ui-menus PRIVATE COIR_EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets")

if(COIR_EXAMPLES AND COMMAND app_test)
    add_test(NAME ui/window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:example-menus>)
    set_tests_properties(ui/window PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
