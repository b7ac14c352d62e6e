#!/usr/bin/env bash
# The inspector, --dump and `coir compare` under Wine. COIR is the command.
here=$(readlink -f "$(dirname "$0")")
source "$here/../windows/rig.sh"
source "$here/cases.sh"

test_it_picks_and_takes_its_input_on_both_back_ends() {
    picks_and_takes_its_input sdl
    picks_and_takes_its_input gl
}

test_compare_names_the_property() {
    mkdir 'é 日本'
    cp "$program" good.exe
    cp "$program" 'é 日本/nudged.exe'
    ends_with 0 --headless --renderer sdl --frames 60 --record run.replay --dump 'é 日本/木.json'
    grep -q '"name": "hero"' 'é 日本/木.json'
    program=$COIR ends_with 3 compare run.replay good.exe 'é 日本/nudged.exe'
    grep -q '^/level/crowd: rotation' out
}

start_window_manager
run_cases
