# A test that needs one of these says so, and skips, if it is missing.
find_file(COIR_TEST_CHINESE_FONT wqy-microhei.ttc PATH_SUFFIXES share/fonts/truetype/wqy share/fonts/wqy-microhei)
if(CMAKE_CROSSCOMPILING)
    set(COIR_TEST_HB_SHAPE NOTFOUND) # the test could not run this system's
else()
    find_program(COIR_TEST_HB_SHAPE hb-shape)
endif()

add_library(test-text-rig STATIC rig.c)
target_include_directories(test-text-rig PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-text-rig PUBLIC test-game)
target_compile_definitions(test-text-rig PUBLIC
    DEFAULT_FONT="${COIR_FONT}" CHINESE_FONT="${COIR_TEST_CHINESE_FONT}" HB_SHAPE="${COIR_TEST_HB_SHAPE}"
    REFERENCE="${CMAKE_CURRENT_SOURCE_DIR}/scripts.png" VARIABLE_FONTS="${CMAKE_CURRENT_SOURCE_DIR}/variable"
    COLOR_FONTS="${CMAKE_CURRENT_SOURCE_DIR}/color")
coir_compile_options(test-text-rig)

foreach(name IN ITEMS atlas bitmap blending bmfont color fitting fonts layout links markup memory motion pictures property
        reveal rich shaping)
    coir_test(${name} LIBRARIES test-text-rig)
endforeach()

coir_test(bidi LIBRARIES coir::coir coir-libraries)
target_include_directories(test-text-bidi PRIVATE ${PROJECT_SOURCE_DIR}/src)
