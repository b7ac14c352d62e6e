#!/usr/bin/env bash
# Edit and continue, on traveller.c. SECOND names its second edition.
source "$(dirname "$0")/rig.sh"
source "$(dirname "$script")/travel.sh"

first=$program
program=$work/game
from=0 to=0

# As a linker does it.
link() {
    rm -f game
    cp "$1" game
}

play() {
    link "$first"
    open_window --watch "$@"
    hear 'frame 5'
}

# No frame was left out or printed again.
frames_are_in_order() {
    diff <(grep '^frame' out) <(seq -f 'frame %g' "$(last_frame)")
}

stop() {
    kill -TERM "$game"
    exits_with 0
    sanitizers_are_silent
}

# Waits until the frame numbers have gone back this many times, and sets `from` and `to` for the last of those.
goes_back() {
    eventually eval "read -r from to < <(awk '/^frame/ {if (\$2 <= last && ++jumps == $1) print last, \$2; last = \$2}' out)"
}

test_game_continues_from_the_same_moment_after_a_rebuild() {
    local walked
    forget_saves
    play --record session.rec
    xdotool key c keydown Right
    play_for 10
    xdotool keyup Right
    hear 'up 79'
    walked=$(patch_on_screen '#00ff00')
    link "$SECOND"
    shows_edition 2
    shows '#00ff00' "$walked"
    xdotool key c
    state 'edition 2, launch 1, coins 2 2 2, * replaying 0'

    link "$first"
    shows_edition 1
    xdotool key c
    state 'edition 1, launch 1, coins 3 3 3, *'
    same "$(xdotool getwindowfocus)" "$window"
    stop
    frames_are_in_order
    same "$(grep -c '^start\|^bye' out)" 2

    # Its recording is one play-through of the last program, and all was saved once.
    tail -n 1 out >played
    ends_with 0 --headless --replay session.rec
    same "$(<err) $(tail -n 1 out)" " $(<played)"
    open_window
    state 'edition 1, launch 2, coins 0 3 3, *'
    terminate
}

test_broken_build_leaves_the_game_running() {
    play
    rm game
    play_for 20
    head -c 5000 "$SECOND" >game
    chmod +x game
    eventually grep -q 'the edited game does not run' err
    play_for 5
    shows_edition 1
    link "$SECOND"
    shows_edition 2
    stop
    frames_are_in_order
}

test_session_outlives_an_edit_that_crashes_quits_or_fails_on_the_way() {
    forget_saves
    echo fine >script
    play scripted
    xdotool key c
    echo 'crash 3' >script
    eventually grep -q 'the edited game crashed (signal 9) while it ran ahead' err
    grep -q 'last words' err
    echo 'quit 4' >script
    eventually grep -q 'the edited game quit at frame 4' err
    echo 'fail 0' >script
    eventually grep -q 'the edited game could not start' err
    complained 'script:1: unexpected symbol'
    link "$SECOND"
    echo fine >script
    shows_edition 2
    state 'edition 2, launch 1, coins 1 1 1, *'
    stop
    frames_are_in_order
}

test_edit_may_read_other_saves_and_load_other_files_and_loses_no_save() {
    forget_saves
    echo fine >script
    play scripted
    xdotool key c c
    state '* coins 2 2 2, *'
    stop

    # The first program has not read the coins when it is replaced, and then the second one earns none.
    play scripted
    echo 'other 0' >script
    link "$SECOND"
    shows_edition 2
    xdotool key c
    state 'edition 2, launch 2, coins 1 3 3, secret 2, loaded 1, *'
    echo poor >script
    link "$first"
    shows_edition 1
    state 'edition 1, launch 2, coins 0 3 3, *'
    stop
    same "$(grep -c 'frame rate' err)" 1
}

# Its message is on a panel with a red top.
shows_failure() {
    shows '#ff6b6b' 400x4+0+0
}

test_game_that_fails_waits_for_its_fix() {
    forget_saves
    echo 'fail 0' >script
    link "$first"
    open_window --watch scripted
    shows_failure
    echo 'fail 30' >script
    hear 'start of edition 1' 'frame 30'
    shows_failure
    echo fine >script
    hear 'frame 31'

    # A crash of the new program is waited out too.
    xdotool key c x
    shows_failure
    link "$SECOND"
    shows_edition 2
    state 'edition 2, launch 1, *'
    stop
    frames_are_in_order
}

# crash_with KEY. The process stays, and has a new window.
crash_with() {
    local place
    place=$(geometry)
    xdotool key "$1"
    eventually grep -q '^coir: the game .* after frame .*; waiting for the next edit' err
    eventually find_window
    shows_failure
    same "$(geometry)" "$place"
    xdotool windowfocus "$window"
}

test_session_outlives_a_crash_before_any_edit() {
    forget_saves
    play --record session.rec
    xdotool windowmove --sync "$window" 70 90 key c
    state '* coins 1 1 1, *'
    crash_with a
    complained 'crashed (signal 6)'
    link "$SECOND"
    shows_edition 2
    state 'edition 2, launch 1, coins 1 1 1, * replaying 0'
    stop
    frames_are_in_order
    same "$(grep -c '^start\|^bye' out)" 2
    ends_with 0 --headless --replay session.rec

    play
    crash_with a
    xdotool key Escape
    exits_with 134
}

# Under a sanitizer, this crash is the sanitizer's to report.
test_scripts_are_still_watched_after_such_a_crash() {
    echo fine >script
    play scripted
    crash_with v
    echo 'quit 2' >script
    eventually grep -q 'the edited game quit at frame 2' err
    link "$SECOND"
    echo fine >script
    shows_edition 2
    kill -TERM "$game"
    exits_with 0
    frames_are_in_order
}

test_next_edit_ends_a_hang_of_the_edited_game() {
    forget_saves
    play
    link "$SECOND"
    shows_edition 2
    link "$first"
    shows_edition 1
    xdotool key c
    state '* coins 1 1 1, *'
    xdotool key h
    hear hanging
    link "$SECOND"
    shows_edition 2
    complained 'the game hung after frame'
    state 'edition 2, launch 1, coins 1 1 1, *'
    stop
    frames_are_in_order
}

test_failure_stays_on_the_screen_without_watch_too() {
    echo 'fail 5' >script
    link "$first"
    ends_with 1 --headless scripted
    complained 'script:7: no such field'
    open_window scripted
    shows_failure
    xdotool key Escape
    exits_with 1
}

test_rewind_goes_back_those_seconds_and_undoes_their_saves() {
    forget_saves
    play --rewind 600
    xdotool key c
    state '* coins 1 1 1, *'
    link "$SECOND"
    goes_back 1
    same "$to" 1
    state 'edition 2, launch 1, coins 0 0 0, *'
    stop
    open_window
    state '* launch 2, coins 0 0 0, *'
    terminate

    play --rewind 0.5
    play_for 60
    link "$SECOND"
    goes_back 1
    ((to > 1 && from - to < 32))
    stop
}

test_loop_repeats_on_every_edit_until_it_is_taken_over() {
    local range
    play --loop 0.4
    play_for 40
    link "$SECOND"
    goes_back 1
    range="$from $to"
    goes_back 2
    same "$from $to" "$range"

    # A link that fails does not end it.
    rm game
    goes_back 5
    link "$first"
    shows_edition 1
    xdotool key t
    eventually has_run $((from + 5))
    state 'edition 1, * replaying 0'
    stop
}

test_replay_stays_at_its_frame_after_a_rebuild() {
    link "$first"
    ends_with 0 --headless --record watched.rec --frames 100
    open_window --replay watched.rec --pause-at 60 --watch
    stands_at 60
    link "$SECOND"
    shows_edition 2
    stands_at 60
    xdotool key Left
    stands_at 59
    shows_edition 2
    terminate
}

start_display
run_cases
