# Shows CMake and pkg-config the libraries that ./dev built for COIR_PLATFORM, and hides this system's own.
if(NOT "$ENV{XDG_CACHE_HOME}" STREQUAL "")
    set(coir_cache "$ENV{XDG_CACHE_HOME}/coir")
else()
    set(coir_cache "$ENV{HOME}/.cache/coir")
endif()

file(GLOB coir_folders "${coir_cache}/${COIR_PLATFORM}/*/lib/pkgconfig")
list(JOIN coir_folders ":" coir_folders)
set(ENV{PKG_CONFIG_LIBDIR} "${coir_folders}:")
set(ENV{PKG_CONFIG_PATH} "")
set(SDL3_DIR "${coir_cache}/${COIR_PLATFORM}/sdl3/lib/cmake/SDL3" CACHE PATH "The folder that holds SDL3Config.cmake")
set(ZLIB_ROOT "${coir_cache}/${COIR_PLATFORM}/zlib")
file(GLOB COIR_LIBRARY_LICENCES "${coir_cache}/${COIR_PLATFORM}/*/licences/*.txt")
list(FILTER COIR_LIBRARY_LICENCES EXCLUDE REGEX "/cmocka.txt$")

# These are the same on every platform.
set(COIR_STB_INCLUDE_DIR /usr/include/stb CACHE PATH "The folder that holds stb_image.h")
set(COIR_FONT /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf CACHE FILEPATH "The font that is built in")
set(COIR_FONT_LICENCE /usr/share/doc/fonts-dejavu-core/copyright CACHE FILEPATH "The licence of COIR_FONT, to install")
