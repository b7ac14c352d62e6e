#!/usr/bin/env bash
# The game, from the zip that a player would get.
source "$(dirname "$0")/rig.sh"

command=${program%/*}/coir.exe
unpack "$program" shooter.exe

# Wine plays through ALSA, and this has that write to a file.
export ALSA_CONFIG_PATH=$work/alsa.conf WINEDLLOVERRIDES=$WINEDLLOVERRIDES\;winepulse.drv=
echo "pcm.default { type file; slave.pcm { type null }; file \"$work/sound.raw\"; format raw }" >"$ALSA_CONFIG_PATH"

# fact FILE KEY
fact() {
    wine "$command" inspect "$1" | sed -n "s/^$2=\([^\r]*\).*/\1/p"
}

test_play_throughs_recorded_on_linux_replay_to_their_end() {
    local recording
    for recording in "$checkout"/tests/shooter/{win,lose}.rec; do
        ends_with 0 --headless --replay "$recording"
        cat err
    done
}

shows_art() {
    photograph && (($(convert shot.png -format %k info:) > 1000))
}

# A click there starts a flight, and does no harm in one. The score is saved when the plane is shot down.
has_flown() {
    point 270 437 click 1 key Up
    sleep 1
    compgen -G "$WINEPREFIX/drive_c/users/*/AppData/Roaming/org.coir.tradewind/save.coir" >/dev/null
}

test_game_is_seen_heard_and_played_and_keeps_its_score() {
    rm -rf "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/org.coir.tradewind
    open_window --fps 20 --record first.rec
    eventually shows_art
    PATIENCE=400 eventually has_flown
    terminate
    (($(tr -d '\0' <sound.raw | wc -c) > 100000))

    cp "$WINEPREFIX"/drive_c/users/*/AppData/Roaming/org.coir.tradewind/save.coir .
    same "$(fact first.rec saved_keys) $(fact save.coir keys)" '0 1'
    ends_with 0 --headless --replay first.rec
}

start_window_manager
run_cases
