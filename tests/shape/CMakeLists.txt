coir_test(shapes LIBRARIES test-game)
coir_test(triangulate LIBRARIES test-game)
target_include_directories(test-shape-triangulate PRIVATE ${PROJECT_SOURCE_DIR}/src)
