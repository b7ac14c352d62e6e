#!/usr/bin/env bash
# However ending.c ends, it hears of it and its last save is written.
source "$(dirname "$0")/../app/rig.sh"

# A game that ends by exit() has freed nothing.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_leaks=0

# Shows that the run before saved once, and starts afresh.
saved_once() {
    ends_with 0 --frames 1
    same "$(<out)" 'gold 1'
    rm -r data
}

test_closed_terminal_ends_the_game_politely() {
    launcher='env --default-signal=HUP' launch
    hear 'gold 0'
    kill -HUP "$game"
    ends
    saved_once
}

test_closed_pipe_ends_the_game_politely() {
    env --default-signal=PIPE "$program" chatter | head -n 1 >out
    saved_once
}

test_exit_saves_and_finishes_the_recording() {
    ends_with 0 --record exit.rec exit
    saved_once
    ends_with 0 --headless --replay exit.rec mended
    same "$(<err)" ''
}

test_last_save_that_fails_gives_the_status_1() {
    touch data
    ends_with 1 --frames 1
    complained "cannot save the game's data"
    ends_with 1 exit
    complained "cannot save the game's data"
    rm data
}

# Runs the game with no id, as a program of this name.
unnamed() {
    (exec -a "$1" "$program" --frames 1 unnamed)
}

test_games_with_no_id_and_no_title_have_a_save_each() {
    same "$(unnamed one)" 'gold 0'
    same "$(unnamed one)" 'gold 1'
    same "$(unnamed two)" 'gold 0'
    same "$(unnamed /moved/ONE.exe)" 'gold 2'
    same "$(unnamed 'un jeu vidéo')" 'gold 0'
    same "$(unnamed two)" 'gold 1'
    rm -r data
}

test_unnamed_games_with_one_file_name_keep_their_own_saves_when_rebuilt_or_moved() {
    mkdir first second
    cp "$program" first/a.out
    cp "$program" second/a.out
    echo 'another game' >>second/a.out
    same "$(first/a.out --frames 1 unnamed)" 'gold 0'
    same "$(first/a.out --frames 1 unnamed)" 'gold 1'
    same "$(second/a.out --frames 1 unnamed)" 'gold 0'

    echo 'rebuilt' >>first/a.out
    same "$(cd first && ./a.out --frames 1 unnamed)" 'gold 2'

    mv first third
    mv second fourth
    same "$(fourth/a.out --frames 1 unnamed)" 'gold 1'
    same "$(third/a.out --frames 1 unnamed)" 'gold 3'
    rm -r data third fourth
}

test_slot_is_saved_at_exit() {
    ends_with 0 exit
    [[ -s data/ending/slots/last/save.coir ]]
    rm -r data
}

test_unnamed_game_starts_from_the_save_that_the_first_release_shared() {
    local shared=data/Coir-game+a4860f156d7da7ca
    ends_with 0 --frames 1
    mv data/ending "$shared"
    rm "$shared/save.backup.coir"
    cp "$shared/save.coir" before.coir
    same "$(unnamed one)" 'gold 1'
    same "$(unnamed one)" 'gold 2'
    same "$(unnamed two)" 'gold 1'
    cmp before.coir "$shared/save.coir"

    rm data/coir-game.one.*/save.coir
    same "$(unnamed one)" 'gold 0'
    rm -r data
}

test_game_that_loses_its_x_server_saves() {
    launch
    hear 'gold 0'
    kill "${servers[0]}"
    exits_with 1
    rm display
    start_display
    saved_once
}

start_display
run_cases
