#!/usr/bin/env bash
# Text fields in a real window, with the system's clipboard and a real keyboard. The game is tests/web/games/form.c.
source "$(dirname "$0")/../app/rig.sh"
needs xclip

put_on_clipboard() {
    printf %s "$1" | xclip -quiet -selection clipboard >/dev/null 2>&1 &
    eventually prints "$1" xclip -o -selection clipboard
}

open_form() {
    open_window --renderer sdl --fps 30 --record form.rec
    xdotool key "$1"
    hear 'focus [01]'
}

# Leaves what the replay says in out, and what the game said in played.
replay() {
    terminate
    cp out played
    ends_with 0 --headless --replay form.rec
}

test_text_goes_to_and_from_other_programs_and_replays() {
    put_on_clipboard $'Zoë\nПривет'
    open_form F9
    xdotool key ctrl+v
    hear 'field 1 \[Zoë' 'Привет\]'
    xdotool key Return a ctrl+z ctrl+shift+z shift+Up shift+Home ctrl+x
    eventually prints $'Привет\na' xclip -o -selection clipboard
    replay
    cmp out played
}

test_a_password_replays_as_stand_ins() {
    put_on_clipboard 'Secret'
    open_form F8
    xdotool key ctrl+v
    hear 'field 1 \[Secret\]'
    xdotool type 'Xy 7!'
    xdotool key ctrl+a ctrl+c Right BackSpace shift+Tab o k
    hear 'field 1 \[SecretXy 7!\]' 'field 1 \[SecretXy 7\]' 'field 0 \[ok\]'
    prints Secret xclip -o -selection clipboard
    replay
    same "$(said '^field 1' | tr -d '*' | tr ';' '\n' | sort -u)" 'field 1 []'
    grep -qF 'field 0 [ok]' out
}

start_display
run_cases
