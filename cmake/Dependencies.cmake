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
find_package(PkgConfig QUIET)
find_path(COIR_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb DOC "The folder that holds stb_image.h")

set(missing "")
if(NOT TARGET SDL3::SDL3)
    string(APPEND missing "  SDL 3.2 or later: install it, or add its prefix to CMAKE_PREFIX_PATH. On Debian 12,\n"
        "    `${PROJECT_SOURCE_DIR}/dev setup` builds it in ${coir_sdl_cache}\n")
endif()

# Adds a pkg-config module to `coir_modules`. An OPTION of AUTO lets it be absent, and becomes a
# macro COIR_HAVE_... of 1 or 0.
set(coir_modules "")
set(coir_features "")
macro(coir_need module package)
    set(wanted ON)
    if(${ARGC} GREATER 2)
        set(COIR_${ARGV2} AUTO CACHE STRING "Use ${module}: ON, OFF, or AUTO for where it is found")
        set(wanted ${COIR_${ARGV2}})
    endif()
    set(present 0)
    if(wanted AND PKG_CONFIG_FOUND)
        pkg_check_modules(coir_${module} QUIET ${module})
    endif()
    if(wanted AND coir_${module}_FOUND)
        set(present 1)
        list(APPEND coir_modules ${module})
    elseif(wanted AND NOT wanted STREQUAL "AUTO")
        string(APPEND missing "  ${module}, where pkg-config finds it: ${package} on Debian\n")
    endif()
    if(${ARGC} GREATER 2)
        list(APPEND coir_features COIR_HAVE_${ARGV2}=${present})
    endif()
endmacro()

coir_need(zlib zlib1g-dev)
coir_need(expat libexpat1-dev)
coir_need(libcjson libcjson-dev)
coir_need(libzstd libzstd-dev)
coir_need(freetype2 libfreetype-dev)
coir_need(harfbuzz libharfbuzz-dev)
coir_need(libunibreak libunibreak-dev)
coir_need(fribidi libfribidi-dev FRIBIDI)
coir_need(libmpg123 libmpg123-dev MPG123)
coir_need(libtiff-4 libtiff-dev TIFF)

find_file(COIR_FONT DejaVuSans.ttf DOC "The font that is built in"
    PATH_SUFFIXES share/fonts/truetype/dejavu share/fonts/dejavu-sans-fonts share/fonts/dejavu share/fonts/TTF)
find_file(COIR_FONT_LICENCE NAMES copyright LICENSE DOC "The licence of COIR_FONT, to install" NO_DEFAULT_PATH
    PATHS /usr/share/doc/fonts-dejavu-core /usr/share/licenses/dejavu-sans-fonts /usr/share/licenses/ttf-dejavu)
if(NOT COIR_FONT OR NOT COIR_FONT_LICENCE)
    string(APPEND missing "  DejaVu Sans: fonts-dejavu-core on Debian, or set COIR_FONT and COIR_FONT_LICENCE\n")
endif()
if(NOT COIR_STB_INCLUDE_DIR)
    string(APPEND missing "  stb's headers: libstb-dev on Debian, or set COIR_STB_INCLUDE_DIR\n")
endif()

if(missing AND COIR_ENGINE STREQUAL "AUTO")
    message(NOTICE "Coir is building only its scheduler. The engine (coir::coir and coir::main) needs:\n${missing}")
    set(COIR_ENGINE OFF)
elseif(missing)
    message(FATAL_ERROR "Coir's engine needs:\n${missing}-DCOIR_ENGINE=OFF builds only the scheduler.")
else()
    pkg_check_modules(coir_libraries REQUIRED QUIET IMPORTED_TARGET ${coir_modules})
endif()
