# Each NAME.c here becomes the target example-NAME and the program examples/NAME.

# A game looks for assets/ beside its executable.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} assets/*)
foreach(asset IN LISTS assets)
    configure_file(${asset} ${asset} COPYONLY)
endforeach()

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example-${name} ${source})
    # The empty expression keeps a multi-configuration generator from adding a folder of its own.
    set_target_properties(example-${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}$<0:>")
    target_link_libraries(example-${name} PRIVATE coir::main)
    coir_compile_options(example-${name})
    if(EMSCRIPTEN)
        _coir_add_page(example-${name} ASSETS ${CMAKE_CURRENT_SOURCE_DIR}/assets)
        # Optimising the whole engine again for each example would take minutes.
        target_link_options(example-${name} PRIVATE -O1 -sASSERTIONS=0 -g0)
    endif()
endforeach()

# The program takes the name that its build folder would have had.
add_subdirectory(shooter shooter-build)

add_subdirectory(interop)
