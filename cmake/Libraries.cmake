# The functions that src/CMakeLists.txt builds Coir's libraries with.

function(coir_objects_options target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    coir_compile_options(${target})
endfunction()

# Adds the C files in FOLDERS to a set of objects, which the first call declares.
function(coir_compile target)
    if(NOT TARGET ${target})
        add_library(${target} OBJECT)
        coir_objects_options(${target})
    endif()
    list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
endfunction()

# coir_module(NAME [RESOURCES type...]) adds the folder modules/NAME to the engine. Each type is the name of a
# coir_resource_type, which background loads and `coir inspect` then know. If the folder has a properties.c, that defines
# coir_NAME_describer for the inspector.
function(coir_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" RESOURCES)
    coir_compile(coir-objects modules/${name})
    set_property(TARGET coir-objects APPEND PROPERTY COIR_RESOURCE_TYPES ${arg_RESOURCES})
    file(GLOB properties CONFIGURE_DEPENDS modules/${name}/properties.c)
    if(properties)
        set_property(TARGET coir-objects APPEND PROPERTY COIR_DESCRIBERS coir_${name}_describer)
    endif()

    # C++ has other flags, so it is a set of objects of its own, which goes wherever the engine's go.
    file(GLOB cpp CONFIGURE_DEPENDS modules/${name}/*.cpp)
    if(cpp)
        add_library(coir-${name}-objects OBJECT ${cpp})
        coir_objects_options(coir-${name}-objects)
        target_link_libraries(coir-${name}-objects PRIVATE coir-libraries)
        target_sources(coir-objects INTERFACE $<TARGET_OBJECTS:coir-${name}-objects>)
    endif()
endfunction()

# Has Clang make C files small, except in a debug build. Each argument is a folder, or a pattern that ends in ".c".
function(coir_optimise_for_size)
    list(TRANSFORM ARGN APPEND /*.c REGEX "^[^.]*$" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources ${patterns})
    set_property(SOURCE ${sources} APPEND PROPERTY COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-Oz>)
endfunction()

# Generates coir_module_resource_types, from the calls of coir_module so far.
function(coir_list_resource_types)
    get_target_property(types coir-objects COIR_RESOURCE_TYPES)
    list(JOIN types ", " names)
    list(JOIN types ", &" addresses)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/resource_types.c)
    file(CONFIGURE OUTPUT ${file} @ONLY CONTENT [[
#include "resource/types.h"

extern const coir_resource_type @names@;
const coir_resource_type *const coir_module_resource_types[] = {&@addresses@, NULL};
]])
    target_sources(coir-objects PRIVATE ${file})
endfunction()

# The same for coir_describers.
function(coir_list_describers)
    get_target_property(describers coir-objects COIR_DESCRIBERS)
    list(JOIN describers ", " names)
    list(JOIN describers ", &" addresses)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/describers.c)
    file(CONFIGURE OUTPUT ${file} @ONLY CONTENT [[
#include "scene/properties.h"

extern const coir_describer @names@;
const coir_describer *const coir_describers[] = {&@addresses@, NULL};
]])
    target_sources(coir-objects PRIVATE ${file})
endfunction()

# Has a shared library export the functions that the public HEADERS declare, and nothing else.
function(coir_export_only target)
    set(names "")
    foreach(header IN LISTS ARGN)
        file(STRINGS ${header} lines REGEX "^[a-z][a-z0-9_ ]*[ *]coir_[a-z0-9_]+\\(")
        list(FILTER lines EXCLUDE REGEX "^typedef| coir_main\\(")
        string(REGEX MATCHALL "coir_[a-z0-9_]+\\(" found "${lines}")
        list(APPEND names ${found})
    endforeach()
    list(TRANSFORM names REPLACE "\\($" "")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})

    set(file ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
    if(WIN32)
        list(JOIN names "\n" text)
        set(text "EXPORTS\n${text}\n")
        target_sources(${target} PRIVATE ${file})
    elseif(APPLE)
        list(JOIN names "\n_" text)
        set(text "_${text}\n")
        target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${file})
    else()
        list(JOIN names "; " text)
        set(text "{ global: ${text}; local: *; };\n")
        target_link_options(${target} PRIVATE LINKER:--version-script=${file})
    endif()
    file(CONFIGURE OUTPUT ${file} CONTENT "${text}" @ONLY)
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS ${file})
endfunction()

# coir_library(TARGET NAME [TYPE type] [OBJECTS target...] [HEADERS file...]) declares the library coir::NAME.
function(coir_library target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" TYPE "OBJECTS;HEADERS")
    set(objects "")
    foreach(set IN LISTS arg_OBJECTS)
        get_property(others TARGET ${set} PROPERTY INTERFACE_SOURCES)
        list(APPEND objects $<TARGET_OBJECTS:${set}> ${others})
    endforeach()
    add_library(${target} ${arg_TYPE} ${objects})
    add_library(coir::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
    target_compile_options(${target} INTERFACE ${coir_exact_options})

    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
        set_target_properties(${target} PROPERTIES
            VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
        coir_compile_options(${target})
        coir_export_only(${target} ${arg_HEADERS})
    endif()
endfunction()
