# Finds what the engine needs. If something is missing, that is an error when COIR_ENGINE is ON;
# when it is AUTO, it becomes OFF.

# Where ./dev builds SDL3 on a system that has none.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(coir_sdl_cache "$ENV{XDG_CACHE_HOME}/coir/sdl3")
else()
    set(coir_sdl_cache "$ENV{HOME}/.cache/coir/sdl3")
endif()

# A project that includes this one may bring its own. PATHS are searched after the system's.
if(NOT TARGET SDL3::SDL3)
    find_package(SDL3 3.2 CONFIG QUIET PATHS "${coir_sdl_cache}")
endif()
find_package(ZLIB QUIET)
find_path(COIR_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder that holds stb_image.h")

set(missing "")
if(NOT TARGET SDL3::SDL3)
    string(APPEND missing "  SDL 3.2 or later: install it, or add its prefix to CMAKE_PREFIX_PATH. On Debian 12,\n"
        "    `${PROJECT_SOURCE_DIR}/dev setup` builds it in ${coir_sdl_cache}\n")
endif()
if(NOT ZLIB_FOUND)
    string(APPEND missing "  zlib: zlib1g-dev on Debian\n")
endif()
if(NOT COIR_STB_INCLUDE_DIR)
    string(APPEND missing "  stb's headers: libstb-dev on Debian, or set COIR_STB_INCLUDE_DIR\n")
endif()

if(missing AND COIR_ENGINE STREQUAL "AUTO")
    message(NOTICE "Coir is building only its scheduler. The engine (coir::coir and coir::main) needs:\n${missing}")
    set(COIR_ENGINE OFF)
elseif(missing)
    message(FATAL_ERROR "Coir's engine needs:\n${missing}-DCOIR_ENGINE=OFF builds only the scheduler.")
endif()
