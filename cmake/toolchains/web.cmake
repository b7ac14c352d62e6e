# Builds for the web, with Emscripten. `./dev setup web` gets all that this needs.
set(COIR_PLATFORM web)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

file(GLOB coir_emscripten "${coir_cache}/emscripten-*/lib/emscripten-*/cmake/Modules/Platform/Emscripten.cmake")
include("${coir_emscripten}")
