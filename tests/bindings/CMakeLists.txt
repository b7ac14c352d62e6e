add_library(test-bindings-rig STATIC rig.c)
target_link_libraries(test-bindings-rig PUBLIC test-game)
coir_compile_options(test-bindings-rig)

foreach(name buttons players rebinding menus touch replay)
    coir_test(${name} LIBRARIES test-bindings-rig)
endforeach()
