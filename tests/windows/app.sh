#!/usr/bin/env bash
# What Windows does its own way: arguments, paths, the console, the window and the timer. The probe's design is 320 x 200.
source "$(dirname "$0")/rig.sh"

quick=(--headless --renderer sdl)

# There is no ASan here, but Wine's heap can report an overrun or a second free.
export WINEDEBUG=-all,warn+heap,err+heap
sanitizers_are_silent() {
    ! grep -q ':heap:' err || fail "the heap was misused"
}

test_arguments_are_utf8() {
    ends_with 0 "${quick[@]}" 'żółć 日本 🎮' --frames 0 '' 'a "b" \c\ d'
    same "$(said ^arguments)" 'arguments [żółć 日本 🎮] [] [a "b" \c\ d]'
}

test_paths_are_utf8_with_either_slash() {
    mkdir 'é 日本'
    ends_with 0 "${quick[@]}" --frames 5 --screenshot 'é 日本\絵.png' --trace 'é 日本/跡.json' \
        --record "$(winepath -w "$work")\\é 日本\\録.replay" ゲーム
    same "$(patch 'é 日本/絵.png' lime) $(grep -c '"name":"frame"' 'é 日本/跡.json')" '40x40+60+30 5'
    ends_with 0 "${quick[@]}" --replay 'é 日本/録.replay' ゲーム
    same "$(said ^arguments)" 'arguments [ゲーム]'
    ends_with 1 "${quick[@]}" --replay 無.replay
    complained '無.replay'
}

test_exit_status_is_the_games() {
    ends_with 42 "${quick[@]}" 3:quit=42
    ends_with 2 --fps fast
    complained '--fps takes'
}

test_window_draws_and_hears_the_mouse_and_keys() {
    local renderer
    for renderer in gl sdl; do
        open_window --renderer $renderer --fps 30 start:text 2:running
        hear running
        same "$(xdotool getwindowname "$window")" 'Probe é'
        shows lime 40x40+60+30
        point 50 60 click 1 click 4 key a Left
        hear {down,up}' 0/0 at 50,140 .*' 'wheel 0/0 at 50,140 by 0,1' 'key-down a code 4 with 0' "text 'a' .*" \
            'key-down - code 80 with 0'
        terminate
        hear terminate cleanup
    done
}

test_window_is_resized_and_minimised() {
    open_window --renderer gl --fps 30 resizable 2:running
    hear running
    xdotool windowsize "$window" 640 400
    hear 'view 640x400 shows 320x200'
    shows lime 80x80+120+60
    xdotool windowminimize "$window"
    hear background
    xdotool windowactivate "$window"
    hear foreground active
    terminate
}

test_stopped_game_wakes_for_a_key() {
    open_window --renderer sdl 2:stop 2:stopped 'key-down g:stop=0' 3:running
    hear stopped
    xdotool key g
    hear running
    terminate
}

# A busy machine makes some steps longer, but never all of them.
test_frames_can_be_shorter_than_the_default_timers_tick() {
    open_window --renderer sdl --fps 144 start:steps
    hear 'step 0.0069'{,,}
    terminate
}

has_title() {
    window=$(xdotool search --onlyvisible --name "^$1\$" 2>/dev/null || true)
    [[ -n $window ]] && prints "$window" xdotool getwindowfocus
}

# `start` gives it no console and no streams, as a double click does.
test_failure_with_no_console_is_shown_in_a_box() {
    wine start /wait /unix "$program" --renderer sdl width=-1 >out 2>err &
    game=$!
    eventually has_title 'Probe é'
    xdotool key Return
    exits_with 1
}

start_window_manager
run_cases
