# shellcheck shell=bash
# What rewind.sh and edit.sh share, for traveller.c.

# The square of that frame is on the screen.
stands_at() {
    shows '#ff0000' "10x10+$(($1 % 300))+0"
}

shows_edition() {
    shows '#0000ff' "$(($1 * 20))x10+0+70"
}

# state PATTERN asks a game that is played for its state.
state() {
    xdotool key s
    hear 'state: .*'
    # shellcheck disable=SC2053,SC2154
    [[ $line == "state: "$1 ]] || fail "got '$line', expected '$1'"
}

workers() {
    # shellcheck disable=SC2154
    pgrep -P "$game" || true
}

are_gone() {
    local id
    for id; do
        [[ ! -e /proc/$id || $(awk '/^State/ {print $2}' "/proc/$id/status" 2>/dev/null) == Z ]] || return
    done
}

last_frame() {
    sed -n 's/^frame //p' out | tail -n 1
}

has_run() {
    local frame
    frame=$(last_frame)
    ((${frame:-0} >= $1))
}

# Waits for this many more frames.
play_for() {
    local frame
    frame=$(last_frame)
    eventually has_run $((${frame:-0} + $1))
}

forget_saves() {
    rm -rf "$XDG_DATA_HOME"
}
