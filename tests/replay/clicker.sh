#!/usr/bin/env bash
# The example clicker, recorded with a mouse. CLICKER_179 is a build of it that turns by 179 degrees.
source "$(dirname "$0")/../app/rig.sh"

# The example does not flush what it prints, and ASan must be told that it may come second.
launcher='stdbuf -oL'
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0

saved_data() {
    find data -type f -printf '%p %T@ ' -exec cksum {} \;
}

test_recording_replays_to_the_same_output_and_picture_and_a_change_diverges() {
    local before frame
    open_window --renderer sdl
    point 480 270 click --repeat 2 --delay 1 1 key Escape
    ends

    open_window --record play.rec --screenshot played.png
    point 480 270 click 1
    hear 'score 3 .*'
    point 20 20 click 1 key p
    point 470 260 click 1 key p
    point 500 300 click 1
    hear 'score 4 .*'
    point 490 280 click 1 sleep 0.1 key Escape
    ends
    mv out played
    before=$(saved_data)

    ends_with 0 --headless --replay play.rec --screenshot replayed.png
    diff played out
    cmp played.png replayed.png
    same "$(<err)$(saved_data)" "$before"

    program=$CLICKER_179 ends_with 3 --headless --replay play.rec
    complained 'play.rec: the replay diverged at frame [0-9]* of [0-9]*: a node differs'
    frame=$(sed -n 's/.*at frame \([0-9]*\).*/\1/p' err)
    program=$CLICKER_179 ends_with 0 --headless --replay play.rec --frames $((frame - 1))
    program=$CLICKER_179 ends_with 3 --headless --replay play.rec --frames "$frame"
    same "$(saved_data)" "$before"
}

start_display
run_cases
