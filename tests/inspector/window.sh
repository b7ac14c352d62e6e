#!/usr/bin/env bash
# The inspector in a real window, live and in a replay.
here=$(readlink -f "$(dirname "$0")")
source "$here/../app/rig.sh"
source "$here/cases.sh"

test_it_picks_and_takes_its_input_on_both_back_ends() {
    picks_and_takes_its_input sdl
    picks_and_takes_its_input gl
}

test_a_paused_game_steps_one_frame_and_its_recording_replays() {
    local first
    open_window --renderer sdl --fps 30 --inspect --record paused.replay --screenshot inspected.png
    is_open
    point 90 90 click 1
    xdotool key F8
    is_paused
    xdotool key f F9
    hear 'frame .*'
    first=${line#frame }
    xdotool key f F9
    hear 'frame .*'
    same "$line" "frame $((first + 1))"
    terminate

    ends_with 0 --headless --renderer sdl --replay paused.replay --expect inspected.png
}

test_it_looks_at_a_replay() {
    ends_with 0 --headless --renderer sdl --frames 600 --record plain.replay
    open_window --renderer sdl --replay plain.replay --pause-at 10 --inspect --dump last.json
    is_paused
    point 90 90 click 1
    shows_the_hero
    xdotool key F9 key Escape
    ends
    grep -Eq '^\{"frame": 1[01],' last.json
}

start_display
start_window_manager
run_cases
