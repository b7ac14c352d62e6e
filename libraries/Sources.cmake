# Finds the libraries' sources, and sets COIR_SOURCES and `coir_licence_files`.

if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(coir_cache "$ENV{XDG_CACHE_HOME}/coir")
else()
    set(coir_cache "$ENV{HOME}/.cache/coir")
endif()

# The source archive has them. For a checkout, ./dev downloads them.
if(NOT COIR_SOURCES AND EXISTS ${CMAKE_CURRENT_LIST_DIR}/sources)
    set(COIR_SOURCES ${CMAKE_CURRENT_LIST_DIR}/sources)
elseif(NOT COIR_SOURCES)
    set(COIR_SOURCES ${coir_cache}/sources)
endif()

file(STRINGS ${CMAKE_CURRENT_LIST_DIR}/list.txt names REGEX "^[a-z]")
list(TRANSFORM names REPLACE " .*" "")
set(missing "")
set(coir_licence_files "")
foreach(name IN LISTS names)
    if(NOT EXISTS ${COIR_SOURCES}/${name}/licence/${name}.txt)
        string(APPEND missing " ${name}")
    elseif(NOT name STREQUAL "cmocka")
        list(APPEND coir_licence_files ${COIR_SOURCES}/${name}/licence/${name}.txt)
    endif()
endforeach()
if(missing)
    cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
    message(FATAL_ERROR "Coir cannot be built, because ${COIR_SOURCES} lacks the source of:${missing}.\n"
        "Build from Coir's source archive, which has them all. On Debian or Ubuntu, `${checkout}/dev setup` downloads them. "
        "-DCOIR_ENGINE=OFF builds only the scheduler, which needs none.")
endif()
