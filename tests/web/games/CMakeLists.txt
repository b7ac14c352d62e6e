# The game that says what happens to it, as a page.
coir_add_game(probe SOURCES ../../app/probe.c)
target_link_libraries(probe PRIVATE SDL3::SDL3)
target_link_options(probe PRIVATE -O1)

# The game whose recordings are kept from release to release.
coir_add_game(kept SOURCES ../../replay/kept/game.c ASSETS ../../replay/kept)
target_link_options(kept PRIVATE -O1)
