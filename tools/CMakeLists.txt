# The command `coir`, and the runtime that `coir pack` gives to players. The build folder has share/coir, as an install does.

# Each is one file, and uses what a shared library does not export.
function(link_whole_engine target)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    if(BUILD_SHARED_LIBS)
        target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/libraries/lua/include)
        target_link_libraries(${target} PRIVATE
            coir-lua-objects coir-lua-vm coir-lua-numbers coir-objects coir-scheduler-objects)
    else()
        target_link_libraries(${target} PRIVATE coir-lua)
    endif()
    target_link_libraries(${target} PRIVATE SDL3::SDL3 coir-libraries)
    coir_compile_options(${target})
endfunction()

if(NOT EMSCRIPTEN)
    file(GLOB sources CONFIGURE_DEPENDS *.c monkey/*.c pack/*.c)
    add_executable(coir-tool ${sources})
    set_target_properties(coir-tool PROPERTIES OUTPUT_NAME coir RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    target_include_directories(coir-tool PRIVATE . ${PROJECT_SOURCE_DIR}/bindings/lua)
    # Under clang-tidy, SDL would replace its string functions with some that C11 lacks.
    target_compile_definitions(coir-tool PRIVATE COIR_VERSION="${PROJECT_VERSION}" SDL_DISABLE_ANALYZE_MACROS)
    link_whole_engine(coir-tool)

    include(${PROJECT_SOURCE_DIR}/cmake/Template.cmake)
    file(GLOB assets CONFIGURE_DEPENDS template/assets/*)
    file(GLOB code CONFIGURE_DEPENDS template/src/*.[ch])
    coir_embed_template(coir-tool coir_template template/.gitignore template/CMakeLists.txt template/README.md ${code} ${assets})
    coir_embed_template(coir-tool coir_lua_template
        lua_template/.gitignore lua_template/.luarc.json lua_template/README.md lua_template/main.lua ${assets})
endif()

# A player would not have the system's SDL.
if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Windows|Emscripten)$" AND NOT COIR_SYSTEM_SDL)
    add_subdirectory(runtime)
endif()
