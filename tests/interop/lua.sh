#!/usr/bin/env bash
# The example in Lua. Its PROGRAM is the prefix of a shared install.
source "$(dirname "$0")/../app/rig.sh"

export COIR_PREFIX=$program
examples=${script%/*}/../../examples/interop
program=luajit
big_bubble='#ff6b6b'

test_whole_api_binds() {
    LUA_PATH="$examples/?.lua" ends_with 0 "${script%/*}/binding.lua"
    same "$(<err)" ''
    cc -fsyntax-only -I"$COIR_PREFIX/include" agreement.c
}

test_bubbles_rise_headless() {
    needs convert
    ends_with 0 "$examples/bubbles.lua" --headless --frames 120 --screenshot bubbles.png
    same "$(<err)" ''
    [[ $(patch bubbles.png $big_bubble) == 13[89]x13[89]+51+201 ]]
    [[ $(patch bubbles.png '#4dabf7') == [1-9][0-9][0-9]x[1-9][0-9][0-9]+* ]]
}

big_bubble_is() {
    [[ $(patch_on_screen $big_bubble) =~ $1 ]]
}

test_click_pops_a_bubble() {
    start_display
    start_window_manager
    open_window "$examples/bubbles.lua"
    eventually big_bubble_is '^1(3.|40)x1(3.|40)'
    point 120 270 click 1
    eventually big_bubble_is '^[01]x[01]\+'
    close_window
    ends
}

needs luajit
run_cases
