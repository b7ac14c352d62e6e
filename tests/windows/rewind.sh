#!/usr/bin/env bash
# Going back, taking over, and edit and continue, on tests/app/traveller.c. Its second edition is beside it.
source "$(dirname "$0")/rig.sh"
source "$checkout/tests/app/travel.sh"

first=$program
second=${program/traveller1/traveller2}

# How many processes run this program.
copies() {
    pgrep -c -f "^[A-Z]:.*${program##*/}" || true
}

test_replay_steps_back_and_is_taken_over() {
    ends_with 0 --headless --record long.rec --frames 380
    open_window --replay long.rec --pause-at 250
    stands_at 250
    xdotool key Left
    stands_at 249
    point 110 169 click 1
    stands_at 100
    same "$(xdotool getwindowfocus) $(grep -c '^frame' out)" "$window 250"
    xdotool key t
    eventually grep -q 'took over at frame 100' err
    xdotool key c s
    hear 'state: edition 1, launch 1, coins 1 1 1, .*'
    xdotool key alt+F4
    exits_with 0
    ends_with 0 --headless --replay long-2.rec
    grep -q 'coins 1 1 1' out
}

# The linker writes over the file of the program that is running.
test_game_continues_after_a_rebuild_and_leaves_nothing_behind() {
    mkdir built
    program=$work/built/travelling.exe
    cp "$first" "$program"
    open_window --watch
    shows_edition 1
    xdotool key c
    wine cmd /c copy /y "$(winepath -w "$second")" 'built\travelling.exe' >/dev/null
    shows_edition 2
    wine cmd /c copy /y "$(winepath -w "$first")" 'built\travelling.exe' >/dev/null
    shows_edition 1
    xdotool key s
    hear 'state: edition 1, launch 1, coins 1 1 1, .*'
    kill -KILL "$game"
    exits_with 137
    eventually prints 0 copies
    eventually prints travelling.exe ls built
}

start_window_manager
run_cases
