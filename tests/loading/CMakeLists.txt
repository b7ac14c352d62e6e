foreach(name loads zip watch reset)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game SDL3::SDL3 PkgConfig::coir_libraries)
endforeach()
foreach(name threads replay)
    coir_test(${name} SOURCES rig.c LIBRARIES test-game SDL3::SDL3 LABELS threads)
endforeach()
set(names loads zip watch reset threads replay)

# It takes the place of one of SDL's functions, which only an ELF program can.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    coir_test(unthreaded SOURCES rig.c LIBRARIES test-game SDL3::SDL3)
    list(APPEND names unthreaded)
endif()

foreach(name IN LISTS names)
    target_include_directories(test-loading-${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(test-loading-${name} PRIVATE EXAMPLE_ASSETS="${PROJECT_SOURCE_DIR}/examples/assets"
        ZIPS="${CMAKE_CURRENT_SOURCE_DIR}/zips" SCRATCH="${CMAKE_CURRENT_BINARY_DIR}/scratch-${name}")
endforeach()
