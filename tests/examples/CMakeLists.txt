# Every example runs for two seconds on each back end, draws, and has nothing to complain of.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source IN LISTS sources ITEMS shooter)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME examples/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:example-${name}>
        ${CMAKE_CROSSCOMPILING_EMULATOR})
endforeach()
