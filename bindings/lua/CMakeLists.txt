# The library coir::lua: Lua itself, the sandbox in vm/, and the binding in api/. It uses only the engine's public API.
add_subdirectory(${PROJECT_SOURCE_DIR}/libraries/lua ${PROJECT_BINARY_DIR}/libraries/lua)
set(lua_headers ${PROJECT_BINARY_DIR}/libraries/lua/include)

file(GLOB sources CONFIGURE_DEPENDS vm/*.c api/*.c)
add_library(coir-lua-objects OBJECT ${sources})
target_include_directories(coir-lua-objects PRIVATE . ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/libraries)
target_include_directories(coir-lua-objects SYSTEM PRIVATE ${lua_headers})
if(BUILD_SHARED_LIBS)
    set_target_properties(coir-lua-objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
coir_compile_options(coir-lua-objects)
include(${PROJECT_SOURCE_DIR}/bindings/generate/Generate.cmake)

coir_library(coir-lua lua TYPE STATIC OBJECTS coir-lua-objects coir-lua-vm coir-lua-numbers)
target_include_directories(coir-lua SYSTEM INTERFACE $<BUILD_INTERFACE:${lua_headers}>)
target_link_libraries(coir-lua PUBLIC coir)
