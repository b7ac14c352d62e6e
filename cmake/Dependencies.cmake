# Provides the targets SDL3::SDL3 and coir-libraries, from the sources of libraries/list.txt.
option(COIR_SYSTEM_SDL "Use the system's SDL3 instead of building one" OFF)
set(COIR_PREBUILT_SDL3 "$ENV{COIR_PREBUILT_SDL3}" CACHE PATH "Where libraries/sdl3 is installed, to save building it")
set(COIR_PREBUILT_LIBRARIES "$ENV{COIR_PREBUILT_LIBRARIES}" CACHE PATH "Where libraries/ is installed, to save building it")

include(libraries/Sources.cmake)
set(COIR_FONT "" CACHE FILEPATH "A font to build in, instead of DejaVu Sans")
set(COIR_FONT_LICENCE "" CACHE FILEPATH "The licence of COIR_FONT, to install")
if(NOT COIR_FONT)
    set(COIR_FONT ${COIR_SOURCES}/font/DejaVuSans.ttf)
    set(COIR_FONT_LICENCE ${COIR_SOURCES}/font/licence/font.txt)
elseif(NOT EXISTS "${COIR_FONT}" OR NOT EXISTS "${COIR_FONT_LICENCE}")
    message(FATAL_ERROR "COIR_FONT and COIR_FONT_LICENCE must both name a file")
endif()

# What a game has to be shipped with. A toolchain file adds the licences of its own runtime.
set(coir_licence_folder ${PROJECT_BINARY_DIR}/package/licences)
list(FILTER coir_licence_files EXCLUDE REGEX "/font.txt$")
file(REMOVE_RECURSE ${coir_licence_folder})
file(COPY LICENSE libraries/licences/unicode.txt ${coir_licence_files} ${COIR_TOOLCHAIN_LICENCES}
    DESTINATION ${coir_licence_folder} NO_SOURCE_PERMISSIONS)
configure_file(${COIR_FONT_LICENCE} ${coir_licence_folder}/default-font.txt COPYONLY NO_SOURCE_PERMISSIONS)

# A project that includes this one may bring its own.
if(TARGET SDL3::SDL3)
    set(COIR_SYSTEM_SDL ON)
elseif(COIR_SYSTEM_SDL)
    find_package(SDL3 3.2 CONFIG REQUIRED)
elseif(COIR_PREBUILT_SDL3)
    include(${COIR_PREBUILT_SDL3}/lib/cmake/SDL3/SDL3Config.cmake)
else()
    add_subdirectory(libraries/sdl3)
endif()

if(COIR_PREBUILT_LIBRARIES)
    add_library(coir-libraries STATIC IMPORTED)
    set_target_properties(coir-libraries PROPERTIES
        IMPORTED_LOCATION ${COIR_PREBUILT_LIBRARIES}/lib/${CMAKE_STATIC_LIBRARY_PREFIX}coir-libraries${CMAKE_STATIC_LIBRARY_SUFFIX}
        INTERFACE_INCLUDE_DIRECTORIES ${COIR_PREBUILT_LIBRARIES}/include)
else()
    add_subdirectory(libraries)
endif()
if(UNIX)
    target_link_libraries(coir-libraries INTERFACE m)
endif()
