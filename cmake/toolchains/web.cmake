# Builds for the web, with Emscripten. `./dev setup web` gets all that this needs.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(coir_cache "$ENV{XDG_CACHE_HOME}/coir")
else()
    set(coir_cache "$ENV{HOME}/.cache/coir")
endif()

set(coir_emscripten "${coir_cache}/emscripten-4.0.9/lib/emscripten-4.0.9")
if(NOT EXISTS "${coir_emscripten}")
    message(FATAL_ERROR "Emscripten is not in ${coir_cache}. Run `./dev setup web` in Coir's checkout.")
endif()
set(NODE_JS_EXECUTABLE "${coir_cache}/emscripten-4.0.9/bin/node" CACHE FILEPATH "Node.js, which packs a page")

# A Coir that is installed for the web lies outside Emscripten's own folders.
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY BOTH)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE BOTH)
include("${coir_emscripten}/cmake/Modules/Platform/Emscripten.cmake")

foreach(language C CXX)
    set(CMAKE_${language}_LINKER_LAUNCHER env "EM_BINARYEN_ROOT=${coir_cache}/binaryen-121")
endforeach()

# Its runtime and its C library are part of every page.
configure_file("${coir_emscripten}/LICENSE" ${CMAKE_BINARY_DIR}/licences/emscripten.txt COPYONLY)
configure_file("${coir_emscripten}/system/lib/libc/musl/COPYRIGHT" ${CMAKE_BINARY_DIR}/licences/musl.txt COPYONLY)
set(COIR_TOOLCHAIN_LICENCES ${CMAKE_BINARY_DIR}/licences/emscripten.txt ${CMAKE_BINARY_DIR}/licences/musl.txt)
