# A static SDL3, without the parts that Coir never uses. Built alone, it can be installed for COIR_PREBUILT_SDL3.
cmake_minimum_required(VERSION 3.21)
project(coir-sdl3 LANGUAGES C)
include(../Sources.cmake)

# SDL's options then follow the variables here.
set(CMAKE_POLICY_DEFAULT_CMP0077 NEW)
set(CMAKE_POLICY_DEFAULT_CMP0126 NEW)
set(SDL_STATIC ON)
set(SDL_INSTALL ${PROJECT_IS_TOP_LEVEL})
foreach(part SHARED TEST_LIBRARY GPU RENDER_GPU VULKAN CAMERA DIALOG HAPTIC POWER SENSOR)
    set(SDL_${part} OFF)
endforeach()

# Debian's source lacks their compiled shaders.
foreach(renderer D3D D3D11 D3D12 METAL)
    set(SDL_RENDER_${renderer} OFF)
endforeach()

add_compile_definitions(SDL_LEAN_AND_MEAN SDL_VIDEO_RENDER_SW SDL_HAVE_BLIT_A SDL_HAVE_BLIT_N)
if(EMSCRIPTEN)
    # Without HIDAPI itself SDL leaves out its virtual joystick, and then does not link.
    set(SDL_HIDAPI_JOYSTICK OFF)
    set(SDL_HIDAPI_LIBUSB OFF)
    add_compile_options(-Oz)
else()
    add_compile_definitions(SDL_HAVE_BLIT_AUTO)
    set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

add_subdirectory(${COIR_SOURCES}/sdl3 build)
