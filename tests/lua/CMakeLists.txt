add_library(test-lua-rig STATIC rig.c)
target_link_libraries(test-lua-rig PUBLIC test-game coir::lua)
coir_compile_options(test-lua-rig)

coir_test(numbers LIBRARIES test-lua-rig)
coir_test_with_german(lua/numbers)
