cmake_minimum_required(VERSION 3.21)
project(new-game VERSION 0.1.0 LANGUAGES C)

find_package(coir REQUIRED)
coir_add_game(game NAME new-game SOURCES src/main.c ASSETS assets)
coir_package_game(game)

# Ten seconds of play, with no display. Any error or warning from Coir fails it.
if(NOT EMSCRIPTEN)
    enable_testing()
endif()
add_test(NAME plays COMMAND game --headless --renderer sdl --frames 600 --screenshot plays.png)
set_tests_properties(plays PROPERTIES FAIL_REGULAR_EXPRESSION "coir: ")

# Five seconds of random input, on all cores. A crash, a hang, an error or a run that does not replay fails it.
coir_add_monkey_test(NAME monkey TARGET game SECONDS 5)
