if(NOT COIR_EXAMPLES)
    return()
endif()

coir_add_replay_test(NAME shooter/win TARGET example-shooter RECORDING win.rec)
coir_add_replay_test(NAME shooter/lose TARGET example-shooter RECORDING lose.rec)

add_library(test-shooter-rig STATIC rig.c bot.c)
target_link_libraries(test-shooter-rig PUBLIC test-game shooter-game)
target_compile_definitions(test-shooter-rig PRIVATE SHOOTER_ASSETS="${PROJECT_SOURCE_DIR}/examples/shooter/assets")
coir_compile_options(test-shooter-rig)

coir_test(play LIBRARIES test-shooter-rig)
coir_test(phone LIBRARIES test-shooter-rig)
coir_test(soak LIBRARIES test-shooter-rig)

# Building the target shooter-recordings plays both again, into this folder.
add_executable(shooter-recorder recorder.c)
target_link_libraries(shooter-recorder PRIVATE test-shooter-rig)
coir_compile_options(shooter-recorder)
add_custom_target(shooter-recordings COMMAND shooter-recorder WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} USES_TERMINAL)
