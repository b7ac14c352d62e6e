# Compiles every library of list.txt but SDL into one archive, coir-libraries. Most are a few files, which compile in less time
# than their own build takes to examine the compiler. Built alone, it can be installed for COIR_PREBUILT_LIBRARIES.
cmake_minimum_required(VERSION 3.21)
project(coir-libraries LANGUAGES C)
include(Sources.cmake)

set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
add_library(coir-libraries STATIC)
set_property(TARGET coir-libraries PROPERTY LINKER_LANGUAGE C)
target_include_directories(coir-libraries SYSTEM INTERFACE ${headers})

# coir_third_party(NAME FOLDER folder SOURCES file... [HEADERS file...] [INCLUDE folder...] [DEFINE macro...]) adds a library.
# FOLDER is relative to its source, and the other paths to FOLDER. HEADERS are those that Coir includes.
function(coir_third_party name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER "SOURCES;HEADERS;INCLUDE;DEFINE")
    set(folder ${COIR_SOURCES}/${name}/${arg_FOLDER})
    foreach(paths arg_SOURCES arg_HEADERS arg_INCLUDE)
        list(TRANSFORM ${paths} PREPEND ${folder}/)
    endforeach()
    file(COPY ${arg_HEADERS} DESTINATION ${headers} NO_SOURCE_PERMISSIONS)

    set(target coir-${name})
    add_library(${target} OBJECT ${arg_SOURCES})
    target_sources(coir-libraries PRIVATE $<TARGET_OBJECTS:${target}>)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${name} ${headers} ${arg_INCLUDE})
    target_compile_definitions(${target} PRIVATE ${arg_DEFINE})

    # A graphics driver or a window's decorations may load the system's copy of a library, and must not find this one.
    set_property(TARGET ${target} PROPERTY C_VISIBILITY_PRESET hidden)
    if(MSVC)
        target_compile_options(${target} PRIVATE /w /utf-8)
    elseif(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -w -ffp-contract=off -Oz)
    else()
        target_compile_options(${target} PRIVATE -w -ffp-contract=off -O2)
        set_property(TARGET ${target} PROPERTY POSITION_INDEPENDENT_CODE ON)
    endif()
endfunction()

# coir_header(PATH [FROM file] [DEFINE macro...] [REMOVE regex]) writes a header at PATH in the build folder. It has the
# macros, and then the text of a file of the sources, less what matches.
function(coir_header path)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FROM;REMOVE" DEFINE)
    set(text "")
    if(arg_FROM)
        file(READ ${COIR_SOURCES}/${arg_FROM} text)
    endif()
    if(arg_REMOVE)
        string(REGEX REPLACE "${arg_REMOVE}" "" text "${text}")
    endif()
    list(TRANSFORM arg_DEFINE REPLACE "(.+)" "#define \\1\n")
    list(JOIN arg_DEFINE "" macros)
    file(CONFIGURE OUTPUT ${path} CONTENT "@macros@@text@" @ONLY)
endfunction()

include(box2d.cmake)
include(data.cmake)
include(images.cmake)
include(sound.cmake)
include(text.cmake)

if(PROJECT_IS_TOP_LEVEL)
    install(TARGETS coir-libraries ARCHIVE DESTINATION lib)
    install(DIRECTORY ${headers}/ DESTINATION include)
endif()
