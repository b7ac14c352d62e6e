# Makes share/coir/runtimes/PLATFORM: the program `game` or the templates of a page, the licences, and version.txt.
string(TOLOWER ${CMAKE_SYSTEM_NAME} platform)
string(REPLACE emscripten web platform ${platform})
set(folder ${PROJECT_BINARY_DIR}/share/coir/runtimes/${platform})

add_executable(coir-player EXCLUDE_FROM_ALL main.c)
set_target_properties(coir-player PROPERTIES OUTPUT_NAME game)
link_whole_engine(coir-player)
_coir_suit_windows(coir-player)

if(EMSCRIPTEN)
    _coir_add_page(coir-player)
    set_target_properties(coir-player_page PROPERTIES EXCLUDE_FROM_ALL ON)
    file(GLOB scripts CONFIGURE_DEPENDS page.mjs ${PROJECT_SOURCE_DIR}/cmake/web/*)
    set(place ${NODE_JS_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/page.mjs)
else()
    set(scripts "")
    set(place ${CMAKE_COMMAND} -E copy)
    if(NOT WIN32)
        target_link_options(coir-player PRIVATE $<$<CONFIG:Release,MinSizeRel>:-s>)
    endif()
endif()

# The version comes last, and shows that the rest is there.
file(CONFIGURE OUTPUT version.txt CONTENT "${PROJECT_VERSION}\n")
add_custom_command(OUTPUT ${folder}/version.txt VERBATIM
    DEPENDS coir-player ${scripts} ${CMAKE_CURRENT_BINARY_DIR}/version.txt ${coir_licence_files}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${coir_licence_folder} ${folder}/licenses/coir
    COMMAND ${place} $<TARGET_FILE:coir-player> ${folder}
    COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/version.txt ${folder})
add_custom_target(coir-runtime ALL DEPENDS ${folder}/version.txt)

# A game's project that includes Coir has no use for it.
if(NOT COIR_INSTALL)
    set_target_properties(coir-runtime PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
