#!/usr/bin/env bash
# A Lua game, made and packed by coir.exe, and the zip of Lantern that a player would get.
source "$(dirname "$0")/rig.sh"

coir_exe=$program

# Wine plays through ALSA, and this gives that a device.
export ALSA_CONFIG_PATH=$work/alsa.conf WINEDLLOVERRIDES=$WINEDLLOVERRIDES\;winepulse.drv=
echo 'pcm.default { type null }' >"$ALSA_CONFIG_PATH"

shows_art() {
    photograph && (($(convert shot.png -format %k info:) > 100))
}

test_a_new_game_is_run_packed_and_played() {
    program=$coir_exe
    ends_with 0 new --lua "Zoë's hop"
    ends_with 0 run "Zoë's hop\\" --headless --frames 120 --record first.rec
    ends_with 0 pack ".\\Zoë's hop"
    unpack "$work/zoës-hop-windows.zip" zoës-hop.exe
    ends_with 0 --headless --replay first.rec
    open_window --fps 20
    eventually shows_art
    terminate
}

test_lantern_is_seen() {
    unpack "$checkout/dist/windows/lantern.zip" lantern.exe
    open_window --fps 20
    eventually shows_art
    terminate
}

start_window_manager
run_cases
