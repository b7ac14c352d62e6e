foreach(name listeners pointers input polling)
    coir_test(${name} LIBRARIES test-game)
endforeach()

# It needs SDL's dummy display and virtual gamepads.
if(NOT EMSCRIPTEN)
    coir_test(devices SOURCES ${PROJECT_SOURCE_DIR}/src/app/devices.c LIBRARIES test-game SDL3::SDL3)
    target_include_directories(test-event-devices PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
