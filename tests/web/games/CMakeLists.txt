# The game that says what happens to it, as a page.
coir_add_game(probe SOURCES ../../app/probe.c)
target_link_libraries(probe PRIVATE SDL3::SDL3)
target_link_options(probe PRIVATE -O1)

coir_add_game(form SOURCES form.c)
target_link_options(form PRIVATE -O1)

coir_add_game(lists SOURCES lists.c)
target_link_options(lists PRIVATE -O1)

coir_add_game(traveller SOURCES ../../app/traveller.c)
target_link_options(traveller PRIVATE -O1)

include(kept.cmake)
