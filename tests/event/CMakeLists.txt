foreach(name listeners pointers input polling)
    coir_test(${name} LIBRARIES test-game)
endforeach()

# It needs SDL's dummy display and virtual gamepads.
if(NOT EMSCRIPTEN)
    set(app ${PROJECT_SOURCE_DIR}/src/app)
    coir_test(devices SOURCES ${app}/devices.c ${app}/gamepad_device.c ${app}/x11_times.c
        LIBRARIES test-game SDL3::SDL3)
    target_include_directories(test-event-devices PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()
