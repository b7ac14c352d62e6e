# The examples share assets/ beside the programs, so the game's own go in a folder within it.
file(GLOB assets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/assets assets/*)
foreach(asset IN LISTS assets)
    configure_file(assets/${asset} ../assets/shooter/${asset} COPYONLY)
endforeach()

# The tests play the same objects with a loop of their own.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(shooter-game OBJECT ${sources})
target_link_libraries(shooter-game PUBLIC coir::coir)
coir_compile_options(shooter-game)

add_executable(example-shooter)
set_target_properties(example-shooter PROPERTIES
    OUTPUT_NAME shooter RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/examples$<0:>")
if(EMSCRIPTEN)
    # Its page is built as a game that is shipped, with no inspector to download.
    target_link_libraries(example-shooter PRIVATE shooter-game coir::main-shipped)
else()
    target_link_libraries(example-shooter PRIVATE shooter-game coir::main)
endif()
coir_compile_options(example-shooter)
_coir_suit_windows(example-shooter)
if(EMSCRIPTEN)
    _coir_add_page(example-shooter ASSETS ${CMAKE_CURRENT_SOURCE_DIR}/assets)
endif()
