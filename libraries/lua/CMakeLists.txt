# Lua, made to give the same results on every platform. It is built with the engine, and not with the other libraries, so that
# it gets the sanitizers and only a game that uses it links it.
include(Edits.cmake)
include(lua.cmake)
include(musl.cmake)

add_library(coir-lua-vm OBJECT ${lua_sources} ${musl_sources})
set_target_properties(coir-lua-vm PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_include_directories(coir-lua-vm PRIVATE . ${CMAKE_CURRENT_BINARY_DIR}/src ${CMAKE_CURRENT_BINARY_DIR}/include/coir/lua)
if(MSVC)
    target_compile_definitions(coir-lua-vm PRIVATE _CRT_SECURE_NO_WARNINGS)
else()
    target_compile_options(coir-lua-vm PRIVATE ${coir_exact_options} -fno-math-errno -Werror=implicit-function-declaration)
endif()
if(COIR_SANITIZE)
    target_compile_options(coir-lua-vm PRIVATE -fsanitize=${COIR_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
endif()

# Coir's own code, which the edits call.
add_library(coir-lua-numbers OBJECT decimal.c format.c parse.c)
coir_compile_options(coir-lua-numbers)

if(BUILD_SHARED_LIBS)
    set_target_properties(coir-lua-vm coir-lua-numbers PROPERTIES POSITION_INDEPENDENT_CODE ON)
endif()
