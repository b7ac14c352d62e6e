# The programs of this system that the tests compare pages with.
cmake_minimum_required(VERSION 3.21)
project(coir-web-tests LANGUAGES C)
find_package(coir REQUIRED)

include(../games/kept.cmake)
coir_add_game(form SOURCES ../games/form.c)
coir_add_game(lists SOURCES ../games/lists.c)
coir_add_game(traveller SOURCES ../../app/traveller.c)
