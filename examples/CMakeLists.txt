# Each NAME.c here becomes the target example-NAME and the program examples/NAME.

# A game looks for assets/ beside its executable.
file(GLOB_RECURSE assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} assets/*)
foreach(asset IN LISTS assets)
    configure_file(${asset} ${asset} COPYONLY)
endforeach()

# These two stay as small as a game can be, and draw no text. So their pages have the help.
set(page_help_hello "Just watch. The ship spins and patrols, and prints each beat to the console.")
set(page_help_clicker
    "Click or tap the square. The score is saved, and printed to the console. With a keyboard, P pauses and Escape quits.")

# Sets `page` to the default page, with the example's help if it has any there.
function(choose_page name)
    set(page ${PROJECT_SOURCE_DIR}/cmake/web/index.html)
    if(DEFINED page_help_${name})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} gallery/help.html)
        file(READ ${page} html)
        file(READ gallery/help.html help)
        string(REPLACE "&" "&amp;" text "${page_help_${name}}")
        string(REPLACE "<" "&lt;" text "${text}")
        string(REPLACE "{{help}}" "${text}" help "${help}")
        string(REPLACE "</html>" "${help}</html>" html "${html}")
        set(page ${CMAKE_CURRENT_BINARY_DIR}/${name}-page.html)
        file(WRITE ${page} "${html}")
    endif()
    set(page ${page} PARENT_SCOPE)
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.c)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(example-${name} ${source})
    # The empty expression keeps a multi-configuration generator from adding a folder of its own.
    set_target_properties(example-${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}$<0:>")
    target_link_libraries(example-${name} PRIVATE coir::main)
    if(name STREQUAL "lua")
        target_link_libraries(example-lua PRIVATE coir::lua)
    endif()
    coir_compile_options(example-${name})
    if(EMSCRIPTEN)
        choose_page(${name})
        _coir_add_page(example-${name} ASSETS ${CMAKE_CURRENT_SOURCE_DIR}/assets PAGE ${page})
        # Optimising the whole engine again for each example would take minutes.
        target_link_options(example-${name} PRIVATE -O1 -sASSERTIONS=0 -g0)
    endif()
endforeach()

# The program takes the name that its build folder would have had.
add_subdirectory(shooter shooter-build)

add_subdirectory(interop)
