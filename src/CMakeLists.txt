# Declares the library coir::NAME, made of the C files in FOLDERS.
function(coir_library target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" TYPE FOLDERS)
    list(TRANSFORM arg_FOLDERS APPEND /*.c)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${arg_FOLDERS})
    add_library(${target} ${arg_TYPE} ${sources})
    add_library(coir::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name} WINDOWS_EXPORT_ALL_SYMBOLS ON
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
    coir_compile_options(${target})
endfunction()

coir_library(coir-scheduler scheduler FOLDERS base scheduler)
target_compile_options(coir-scheduler INTERFACE ${coir_exact_options})
if(UNIX)
    target_link_libraries(coir-scheduler PUBLIC m)
endif()

if(COIR_ENGINE)
    # An install may carry its own SDL3, so the package decides what coir::sdl3 is.
    set(sdl $<BUILD_INTERFACE:SDL3::SDL3> $<INSTALL_INTERFACE:coir::sdl3>)

    coir_library(coir coir FOLDERS store io codec resource render audio scene action event modules director replay debug)
    target_link_libraries(coir PUBLIC coir-scheduler PRIVATE ${sdl} PkgConfig::coir_libraries)
    target_compile_definitions(coir PRIVATE ${coir_features})
    # stb is compiled in, and GL is loaded at run time, so neither is linked.
    target_include_directories(coir SYSTEM PRIVATE ${COIR_STB_INCLUDE_DIR})

    set(font ${CMAKE_CURRENT_BINARY_DIR}/default_font.c)
    add_custom_command(OUTPUT ${font} DEPENDS ${COIR_FONT} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DNAME=coir_default_font -DFROM=${COIR_FONT} -DTO=${font}
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    target_sources(coir PRIVATE ${font})

    # It holds `main`, which has to be in the program itself.
    coir_library(coir-main main TYPE STATIC FOLDERS app)
    target_link_libraries(coir-main PUBLIC coir PRIVATE ${sdl})
    if(MINGW)
        # The C library asks for it only after the linker has passed this archive.
        target_link_options(coir-main INTERFACE LINKER:--undefined=WinMain)
    endif()
endif()
