foreach(name loads paths zip watch reset cache reload files)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game SDL3::SDL3 coir-libraries)
endforeach()
foreach(name threads replay)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game SDL3::SDL3 LABELS threads)
endforeach()
set(names loads paths zip watch reset cache reload files threads replay)

# It takes the place of one of SDL's functions, with GNU's linker.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    coir_test(unthreaded SOURCES rig.c LIBRARIES test-game SDL3::SDL3)
    target_link_options(test-resource-unthreaded PRIVATE
        LINKER:--wrap=SDL_CreateThreadRuntime,--defsym=__wrap_SDL_CreateThreadRuntime=refuse_thread)
    list(APPEND names unthreaded)
endif()

foreach(name IN LISTS names)
    target_include_directories(test-resource-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-resource-${name} PRIVATE EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets"
        ZIPS="${CMAKE_CURRENT_SOURCE_DIR}/zips" SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch-${name}")
endforeach()

if(COMMAND app_test)
    add_executable(test-resource-gallery gallery.c)
    target_link_libraries(test-resource-gallery PRIVATE coir::main)
    coir_compile_options(test-resource-gallery)
    add_test(NAME resource/window COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:test-resource-gallery>)
    set_tests_properties(resource/window PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77)
endif()
