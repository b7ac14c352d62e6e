#!/usr/bin/env bash
# Input through a real window. A pixel X,Y is the probe's point X,200-Y.
source "$(dirname "$0")/rig.sh"

probe() {
    open_window --renderer sdl "$@"
    hear start
}

test_mouse_hovers_clicks_drags_and_scrolls() {
    probe
    point 50 60
    hear 'hover 0/0 at 50,140 .*'
    point 55 50
    hear 'hover 0/0 at 55,150 by 5,10'
    xdotool click 1 click 2 click 3 click 8 click 9
    hear {down,up}' 0/0 at 55,150 by 0,0' {down,up}' 0/1 .*' {down,up}' 0/2 .*' {down,up}' 0/3 .*' {down,up}' 0/4 .*'
    xdotool click 4 click 5 click 6 click 7
    hear 'wheel 0/0 at 55,150 by '{'0,1','0,-1','-1,0','1,0'}
    xdotool mousedown 1
    point 85 70
    hear 'down .*' 'move 0/0 at 85,130 by 30,-20'
    point 400 70
    hear 'move 0/0 at 400,130 by 315,0'
    xdotool mouseup 1
    hear 'up 0/0 at 400,130 .*'
    terminate
}

test_keys_have_codes_modifiers_and_repeats() {
    probe
    xdotool key a Left shift+b ctrl+alt+c super+d
    hear key-{down,up}' a code 4 with 0' 'key-down - code 80 with 0' 'key-down b code 5 with 1' \
        'key-down c code 6 with 6' 'key-down d code 7 with 8'
    xdotool keydown z
    hear 'key-down z .*' 'key-repeat z .*' 'key-repeat z .*'
    xdotool keyup z
    hear 'key-up z .*'
    terminate
    same "$(said '^text')" ''
}

test_composition_and_text_arrive_in_order() {
    probe start:text 2:compose
    hear "composition 'にほ' 1\+1" "composition '' 0\+0" "text '日本' 0\+0"
    terminate
}

# keyboard_is STATE, a few frames from now.
keyboard_is() {
    xdotool key F1
    hear 'keyboard .*'
    same "$line" "keyboard $1"
}

# F2 does what SDL does when a player closes a phone's keyboard.
close_keyboard() {
    xdotool key F2
    keyboard_is closed
}

keyboard_keys=('key-down - code 58:keyboard' 'key-down - code 59:close-keyboard')

test_closed_keyboard_stays_closed_until_its_text_is_tapped_or_asked_for_afresh() {
    probe "${keyboard_keys[@]}" start:text 'key-down a:text' 'key-down s:text=0'
    keyboard_is open
    close_keyboard
    point 200 50 click 1 key a
    keyboard_is closed
    point 50 180 click 1
    keyboard_is open
    close_keyboard
    xdotool key s
    keyboard_is closed
    xdotool key a
    keyboard_is open
    terminate
}

test_closed_keyboard_comes_back_for_the_same_field_or_another() {
    probe "${keyboard_keys[@]}" start:field=150 start:field=50
    keyboard_is closed
    local step
    for step in 'point 160 50 click 1' 'point 160 50 click 1' 'point 160 150 click 1' 'xdotool key shift+Tab'; do
        $step
        keyboard_is open
        close_keyboard
    done
    terminate
}

test_each_finger_takes_the_lowest_free_id() {
    probe 2:touch
    hear 'up 1/0 at 0,0 .*'
    terminate
    same "$(said '^(down|move|up|cancel)' | sed 's|/0 at||g; s/ by 0,0//g')" \
        'down 1 80,150;down 2 240,100;move 2 160,50 by -80,-50;up 1 80,150;down 1 0,0;cancel 2 160,50;up 1 0,0'
}

test_gamepad_is_plugged_played_and_unplugged_while_held() {
    probe 'key-down a:plug' 'key-down a:tilt=0' connected:press pad-down:tilt=-32768 'pad-axis 0/1 at 100%:squeeze=32767' \
        'key-down b:tilt=2000' 'key-down c:tilt=18350' 'key-down d:press=0' 'key-down e:plug=0'
    xdotool key a
    hear 'connected 0/0' 'pad-down 0/14' 'pad-axis 0/1 at 100%' 'pad-axis 0/5 at 100%'
    xdotool key b
    hear 'pad-axis 0/1 at 0%'
    xdotool key c
    hear 'pad-axis 0/1 at -50%'
    xdotool key d
    hear 'pad-up 0/14'
    xdotool key e
    hear 'pad-axis 0/1 at 0%' 'pad-axis 0/5 at 0%' 'disconnected 0/0'
    xdotool key a
    hear 'connected 0/0' 'pad-down 0/14'
    terminate
    same "$(said '^(dis)?connected')" 'connected 0/0;disconnected 0/0;connected 0/0'
}

# xdotool would borrow a key for a letter that the layout lacks, and give it back too soon.
test_typed_text_is_utf8_in_the_players_layout() {
    needs setxkbmap
    xdotool key shift
    setxkbmap de
    probe start:text 2:ready
    hear ready
    xdotool key 29 47 shift+48 21 26
    hear 'key-down z code 28 .*' "text 'z' .*" "text 'ö' .*" "text 'Ä' .*" "text 'é' .*"
    terminate
    setxkbmap us
}

start_display
run_cases
