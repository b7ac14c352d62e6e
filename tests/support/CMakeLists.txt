# For tests of the engine: a running game, its files and log, and pixel tests on every back end.
add_library(test-game STATIC files.c game.c loads.c log.c memory_disk.c picture.c scratch.c)
target_include_directories(test-game PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test-game PUBLIC test-support coir::coir PRIVATE SDL3::SDL3)
coir_compile_options(test-game)
