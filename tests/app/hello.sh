#!/usr/bin/env bash
# The example hello, as it stands.
source "$(dirname "$0")/rig.sh"

# The patrol takes five beats. A beat sees the ship as at some time in its frame, in which it covers
# at most 800 points a second.
test_beats_1200_times_in_600_seconds_with_the_ship_on_course() {
    local rate
    for rate in 30 60 144 240; do
        ends_with 0 --headless --renderer sdl --fps $rate --frames $((600 * rate))
        same "$(awk -F '[ =]' -v rate=$rate 'BEGIN {split("100 300 500 500 200", course)}
            $2 == NR && ($5 - course[NR % 5 + 1]) ^ 2 <= (400 / rate + 0.5) ^ 2 {good++}
            END {print good, NR}' out)$(<err)" '1200 1200'
    done
}

test_missing_or_damaged_ship_is_named_and_the_game_goes_on() {
    local original=$program program=$work/elsewhere/hello
    mkdir elsewhere
    cp "$original" "$program"
    ends_with 0 --headless --renderer sdl --frames 60 --screenshot empty.png
    complained ship.png
    head -c 100 "${original%/*}/assets/ship.png" >elsewhere/ship.png
    ends_with 0 --headless --renderer sdl --frames 60 --screenshot empty.png
    complained 'ship.png.*\(damaged\|cut\)'
}

# The middle of what is drawn is on the ship's line, and its x passes `$1`, as in "> 350".
ship_is() {
    photograph
    convert shot.png -trim -format "%[fx:w < 200 && abs(page.y + h / 2 - 270) < 30 && page.x + w / 2 $1]" info: \
        2>/dev/null | grep -qx 1
}

test_ship_moves_in_a_window_on_both_back_ends() {
    local renderer
    start_display
    for renderer in gl sdl; do
        open_window --renderer $renderer --fps 20
        same "$(xdotool getwindowname "$window") $(geometry)" 'Hello 960x540+160+130'
        eventually ship_is '> 400'
        eventually ship_is '< 300'
        terminate
    done
}

run_cases
