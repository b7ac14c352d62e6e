coir_test(outline SOURCES ../tilemap/rig.c LIBRARIES test-game)
target_include_directories(test-character-outline PRIVATE ${PROJECT_SOURCE_DIR}/src)
