# Builds for the web, with Emscripten. `./dev setup web` gets all that this needs.
set(COIR_PLATFORM web)
include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)

set(coir_emscripten "${coir_cache}/emscripten-4.0.9/lib/emscripten-4.0.9")
if(NOT EXISTS "${coir_emscripten}")
    message(FATAL_ERROR "Emscripten is not in ${coir_cache}. Run `./dev setup web` in Coir's checkout.")
endif()
set(NODE_JS_EXECUTABLE "${coir_cache}/emscripten-4.0.9/bin/node" CACHE FILEPATH "Node.js, which packs a page")

# The libraries, and a Coir that is installed for the web, lie outside Emscripten's own folders.
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY BOTH)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
include("${coir_emscripten}/cmake/Modules/Platform/Emscripten.cmake")

# Emscripten takes PKG_CONFIG_LIBDIR for its own folder.
set(ENV{PKG_CONFIG_PATH} "${coir_folders}")

foreach(language C CXX)
    set(CMAKE_${language}_LINKER_LAUNCHER env "EM_BINARYEN_ROOT=${coir_cache}/binaryen-121")
endforeach()

# Its runtime and its C library are part of every page.
configure_file("${coir_emscripten}/LICENSE" ${CMAKE_BINARY_DIR}/licences/emscripten.txt COPYONLY)
configure_file("${coir_emscripten}/system/lib/libc/musl/COPYRIGHT" ${CMAKE_BINARY_DIR}/licences/musl.txt COPYONLY)
list(APPEND COIR_LIBRARY_LICENCES ${CMAKE_BINARY_DIR}/licences/emscripten.txt ${CMAKE_BINARY_DIR}/licences/musl.txt)
