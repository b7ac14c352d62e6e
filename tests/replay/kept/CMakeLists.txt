# Recordings made on Linux: looks.rec, languages.rec, lua.rec and physics.rec have format 2, and the rest format 1. Every platform and every later release must replay them,
# so nothing here is ever recorded again: a new version of the format adds files.
foreach(asset IN ITEMS frames.json level.tmx tiles.png tone.wav)
    configure_file(${asset} assets/${asset} COPYONLY)
endforeach()

add_executable(test-replay-kept game.c)
set_target_properties(test-replay-kept PROPERTIES OUTPUT_NAME kept RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}$<0:>")
target_link_libraries(test-replay-kept PRIVATE coir::main)
coir_compile_options(test-replay-kept)

coir_add_replay_test(NAME replay/kept-random TARGET test-replay-kept RECORDING random.rec RENDERER sdl
    ARGUMENTS "kept since 0.1")
coir_add_replay_test(NAME replay/kept-killed TARGET test-replay-kept RECORDING killed.rec RENDERER sdl)

add_executable(test-replay-clocks clocks.c)
target_link_libraries(test-replay-clocks PRIVATE coir::main)
coir_compile_options(test-replay-clocks)
coir_add_replay_test(NAME replay/kept-clocks TARGET test-replay-clocks RECORDING clocks.rec RENDERER sdl)

add_executable(test-replay-physics physics.c)
target_link_libraries(test-replay-physics PRIVATE coir::main)
coir_compile_options(test-replay-physics)
coir_add_replay_test(NAME replay/kept-physics TARGET test-replay-physics RECORDING physics.rec RENDERER sdl)

add_executable(test-replay-lua lua.c)
target_link_libraries(test-replay-lua PRIVATE coir::main coir::lua)
target_compile_definitions(test-replay-lua PRIVATE LUA_GAME="${CMAKE_CURRENT_SOURCE_DIR}/lua")
coir_compile_options(test-replay-lua)
coir_add_replay_test(NAME replay/kept-lua TARGET test-replay-lua RECORDING lua.rec RENDERER sdl)

add_custom_target(kept-games DEPENDS test-replay-kept test-replay-clocks test-replay-physics test-replay-lua)

find_file(COIR_TEST_CHINESE_FONT wqy-microhei.ttc NO_CMAKE_FIND_ROOT_PATH PATHS /usr/share/fonts PATH_SUFFIXES truetype/wqy wqy-microhei)
if(COIR_TEST_CHINESE_FONT)
    configure_file(${COIR_TEST_CHINESE_FONT} assets/chinese.ttc COPYONLY)
    configure_file(../../audio/sounds/sweep.mp3 assets/sweep.mp3 COPYONLY)
    add_executable(test-replay-languages languages.c)
    target_link_libraries(test-replay-languages PRIVATE coir::main)
    coir_compile_options(test-replay-languages)
    add_dependencies(kept-games test-replay-languages)
    coir_add_replay_test(NAME replay/kept-languages TARGET test-replay-languages RECORDING languages.rec RENDERER sdl)
endif()

if(COIR_EXAMPLES)
    add_dependencies(kept-games example-clicker)
    coir_add_replay_test(NAME replay/kept-clicker TARGET example-clicker RECORDING clicker.rec PICTURE clicker.png RENDERER sdl)
endif()
