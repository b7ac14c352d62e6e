#!/usr/bin/env bash
# The example clicker, as it stands, played with a mouse and a keyboard.
source "$(dirname "$0")/rig.sh"

# The example does not flush what it prints, and ASan must be told that it may come second.
launcher='stdbuf -oL'
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:verify_asan_link_order=0

play() {
    open_window --renderer sdl --fps 30 "$@"
}

test_clicks_score_and_misses_and_paused_clicks_do_not() {
    rm -rf data
    play --renderer gl
    shows '#ff8000' 200x200+380+170
    point 480 270 click 1
    hear 'score 1 at 480,270 with luck [0-9]+'
    point 20 20 click 1 key p
    point 470 260 click 1 key p
    point 500 300 click 1 key Escape
    ends
    same "$(sed 's/ with.*//' out | paste -sd ';')" 'score 1 at 480,270;score 2 at 500,240;goodbye'
}

test_score_is_there_on_the_next_run_also_after_sigterm() {
    local score
    rm -rf data
    for score in 1 2 3; do
        play
        point 480 270 click 1
        hear "score $score at .*"
        if ((score == 1)); then xdotool key Escape && ends; else terminate; fi
        same "$(said goodbye)" goodbye
    done
    [[ -s data/org.example.clicker/save.coir ]]
}

# A damaged save would be reported and moved aside by anything that read it.
test_headless_run_neither_reads_nor_writes_saved_data() {
    rm -rf data
    ends_with 0 --headless --frames 90
    [[ ! -e data ]]
    mkdir -p data/org.example.clicker
    echo damaged >data/org.example.clicker/save.coir
    ends_with 0 --headless --renderer sdl --frames 90
    same "$(<out)$(<err) $(find data -type f -exec cat {} +)" 'goodbye damaged'
    rm -rf data
}

# Leaves the luck of four clicks in `luck`.
try_luck() {
    play "$@"
    point 480 270 click --repeat 4 --delay 1 1 key Escape
    ends
    luck=$(sed -n 's/.*luck //p' out | xargs)
}

test_seed_repeats_the_luck_and_no_seed_does_not() {
    local luck first
    try_luck --seed 42
    same "$luck" '742 160 279 345'
    try_luck
    first=$luck
    try_luck
    [[ $luck != "$first" ]]
}

start_display
run_cases
