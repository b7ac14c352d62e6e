#!/usr/bin/env bash
# A game that is linked with coir::main-shipped has nothing of the inspector. GAME is the same game with coir::main.
here=$(readlink -f "$(dirname "$0")")
source "$here/../app/rig.sh"

inspector_symbols() {
    nm --format=just-symbols "$1" | grep -cE '^coir_(inspector_|dump|put_|properties_of|check_file|[a-z]+_describer)' || true
}

test_its_code_is_not_linked() {
    same "$(inspector_symbols "$program")" 0
    ldd "${GAME:?}" | grep -q libcoir || (($(inspector_symbols "$GAME") > 40))
}

test_its_flags_are_refused() {
    ends_with 2 --inspect
    complained 'built without the inspector'
    ends_with 2 --headless --frames 1 --dump tree.json
}

test_the_game_gets_its_key() {
    start_display
    start_window_manager
    open_window --renderer sdl --fps 30
    xdotool key ctrl+shift+F8
    point 500 150 click 1
    hear 'key-down 65' 'key-up 65' 'down 500'
    terminate
}

run_cases
