foreach(name bodies nodes contacts sensors joints queries errors random_calls replay exact)
    coir_test(${name} LIBRARIES test-game)
endforeach()
target_include_directories(test-physics-nodes PRIVATE ${PROJECT_SOURCE_DIR}/src)
