# Every example runs for two seconds on each back end, logs nothing, and draws what pictures/ shows.
file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/*.c)
foreach(source IN LISTS sources ITEMS shooter)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME examples/${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${name} $<TARGET_FILE:example-${name}>
        ${CMAKE_CROSSCOMPILING_EMULATOR})
endforeach()
