#!/usr/bin/env bash
# Going back in a replay, taking over and --keep-going, on traveller.c. SECOND names its second edition, and
# KEPT the game of the kept recordings.
source "$(dirname "$0")/rig.sh"
source "$(dirname "$script")/travel.sh"

# The timeline's track runs from 10 to 390 along this row.
track=169

record() {
    ends_with 0 --headless --record "$1" --frames "$2" "${@:3}"
}

leave() {
    xdotool key Escape
    ends
}

test_replay_steps_back_in_the_same_window_and_prints_nothing_twice() {
    local place others
    record long.rec 1000
    open_window --replay long.rec --pause-at 700
    stands_at 700
    place=$(geometry)
    xdotool key Left
    stands_at 699
    xdotool key Left Left Left
    stands_at 696
    xdotool key shift+Left
    stands_at 636
    xdotool key 1 7 Return
    stands_at 17
    xdotool key Home
    stands_at 0
    xdotool key 7 0 2 Return
    stands_at 702
    same "$(geometry) $(xdotool getwindowfocus)" "$place $window"
    same "$(xdotool search --onlyvisible --name Traveller)" "$window"

    others=$(workers)
    leave
    # shellcheck disable=SC2086
    are_gone $others
    diff out <(echo 'start of edition 1' && seq -f 'frame %g' 702 && echo 'bye from edition 1, after walking 0')
}

test_timeline_is_clicked_and_dragged_and_has_buttons() {
    record track.rec 380
    open_window --replay track.rec --pause-at 0
    stands_at 0
    point 260 "$track" click 1
    stands_at 250
    point 110 "$track" mousedown 1
    stands_at 100

    # The game follows before the button is let go, and wherever the mouse is.
    point 50 40
    stands_at 40
    point 300 40
    stands_at 290
    xdotool mouseup 1
    point 20 186 click 1
    stands_at 289
    point 74 186 click 1
    stands_at 290

    # Once it has gone back, it stays at the end.
    point 48 186 click 1
    stands_at 380
    xdotool key Left
    stands_at 379
    leave
}

# Photographs the screen until the file `enough` is there. Each gives the colours of the blue bar and of the background.
film() {
    until [[ -e enough ]]; do
        xwd -silent -root | convert xwd:- -format "%[hex:p{$(($1 + 5)),$(($2 + 75))}] %[hex:p{$(($1 + 390)),$(($2 + 120))}]\n" -depth 8 info:
    done
}

test_window_never_flashes() {
    local x y camera
    record flash.rec 3000
    open_window --replay flash.rec --pause-at 2999
    stands_at 2999
    IFS=+ read -r _ x y < <(geometry)
    film "$x" "$y" >seen &
    camera=$!
    eventually test -s seen
    xdotool key Left
    stands_at 2998
    xdotool key 5 Return
    stands_at 5
    touch enough
    wait "$camera"
    same "$(sort -u seen)" '0000FF 282828'
    leave
}

test_canvas_that_keeps_its_pixels_is_as_it_was() {
    local renderer
    record paint.rec 200 paint
    for renderer in sdl gl; do
        open_window --replay paint.rec --pause-at 150 --renderer "$renderer" paint
        shows '#ffff00' 159x10+1+90
        xdotool key 9 0 Return
        shows '#ffff00' 99x10+1+90
        xdotool key Escape
        exits_with 0
    done
}

test_flags_for_the_end_apply_to_the_frame_that_is_shown() {
    record end.rec 100
    ends_with 0 --headless --replay end.rec --frames 30 --screenshot thirty.png
    open_window --replay end.rec --pause-at 60 --expect thirty.png --screenshot shown.png
    stands_at 60
    xdotool key 3 0 Return
    stands_at 30
    terminate
    cmp shown.png thirty.png
}

test_no_worker_outlives_a_killed_game() {
    local others
    record killed.rec 600
    open_window --replay killed.rec --pause-at 500
    stands_at 500
    xdotool key Left
    stands_at 499
    others=$(workers)
    [[ -n $others ]]
    kill -KILL "$game"
    exits_with 137
    # shellcheck disable=SC2086
    eventually are_gone $others
}

test_replay_stops_before_a_crash_and_outlives_it() {
    local fatal
    open_window --record crash.rec
    hear 'frame 20'
    xdotool key x
    exits_with 137
    fatal=$(($(last_frame) + 1))

    open_window --replay crash.rec --pause-at 1
    stands_at 1
    xdotool key space
    stands_at $((fatal - 1))
    xdotool key Right
    eventually grep -q "crashed (signal 9) on its way to frame $fatal" err
    same "$(grep -c 'last words' err)" 1
    xdotool key Left
    stands_at $((fatal - 2))
    xdotool key Escape
    exits_with 0
}

# The first time it happens in the first process, and the second time in a worker.
test_take_over_records_a_whole_play_through_and_leaves_saves_alone() {
    local back frame saves
    forget_saves
    open_window --record held.rec
    xdotool key c keydown Right
    play_for 30
    frame=$(last_frame)
    play_for 10
    xdotool keyup Right
    terminate
    saves=$(find data -type f -exec cksum {} + | sort)

    for back in 0 1; do
        open_window --replay held.rec --pause-at $((frame + back))
        stands_at $((frame + back))
        ((back == 0)) || xdotool key Left
        stands_at "$frame"
        xdotool key t
        hear 'up 79'
        xdotool key c
        point 100 150 click 1
        hear 'text c' 'click 100 50'
        state 'edition 1, launch 1, coins 2 2 2, * replaying 0'
        kill -TERM "$game"
        exits_with 0
        complained "took over at frame $frame; the new recording is held-$((back + 2)).rec"
        same "$(find data -type f -exec cksum {} + | sort)" "$saves"

        tail -n 1 out >played
        ends_with 0 --headless --replay "held-$((back + 2)).rec"
        same "$(<err) $(tail -n 1 out)" " $(<played)"
        same "$(said '^state')" 'state: edition 1, launch 1, coins 2 2 2, secret 0, loaded 0, replaying 1'
    done
}

test_recording_of_format_1_is_taken_over() {
    local program=$KEPT arguments=(--renderer sdl 'kept since 0.1')
    open_window --replay "$(dirname "$script")/../replay/kept/random.rec" --pause-at 40 "${arguments[@]}"
    xdotool key t
    eventually grep -q 'took over at frame 40' err
    kill -TERM "$game"
    exits_with 0
    mv out played
    ends_with 0 --headless --replay random-2.rec "${arguments[@]}"
    same "$(grep -c 'format 1' err || true)" 0
    diff played out
}

test_keep_going_reports_the_first_divergence_and_plays_to_the_end() {
    record first.rec 50
    program=$SECOND ends_with 3 --headless --replay first.rec --keep-going
    same "$(grep -c diverged err) $(last_frame)" '1 50'
    complained 'diverged at frame 1 of 50'
    ends_with 0 --headless --replay first.rec --keep-going
    ends_with 2 --headless --keep-going

    program=$SECOND open_window --replay first.rec --keep-going --pause-at 40
    stands_at 40
    xdotool key Left
    stands_at 39
    xdotool key Home
    stands_at 0
    xdotool key Escape
    exits_with 3
    same "$(grep -c diverged err)" 1
}

new_window_stands_at() {
    window=$(xdotool search --onlyvisible --name Traveller) && prints "10x10+$1+0" patch_on_screen '#ff0000'
}

test_breakpoints_stay_after_going_back_under_gdb() {
    command -v gdb >/dev/null || return 0
    record debugged.rec 100
    : >out
    ASAN_OPTIONS=detect_leaks=0 gdb -q -nx -batch -iex 'set debuginfod enabled off' -ex 'break coir_main' \
        -ex 'run --replay debugged.rec --pause-at 50' -ex continue -ex continue "$program" >out 2>err &
    game=$!
    hear 'frame 50'
    window=$(xdotool search --onlyvisible --name Traveller)
    stands_at 50
    xdotool key Left
    eventually prints 2 grep -c 'Breakpoint 1, ' out
    eventually new_window_stands_at 49
    eventually prints "$window" xdotool getwindowfocus
    xdotool key Escape
    exits_with 0
    same "$(grep -c '^frame 1$' out)" 1
}

start_display
run_cases
