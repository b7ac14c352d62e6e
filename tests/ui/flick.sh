#!/usr/bin/env bash
# A flick in a real window is timed by the X server, and not by when the game reads its events. A busy machine
# stretches the time between xdotool's moves, so no case takes that time as known.
source "$(dirname "$0")/../app/rig.sh"

open_list() {
    open_window --renderer sdl "$@"
    point 40 390
    hear 'hover .*'
}

is_stopped() {
    [[ $(<"/proc/$game/stat") == *') T '* ]]
}

# So that the game reads all the events of a command in one frame.
while_stopped() {
    kill -STOP "$game"
    eventually is_stopped
    "$@"
    kill -CONT "$game"
}

now() {
    local seconds
    read -r seconds _ </proc/uptime
    echo $((10#${seconds/./} * 10))
}

heard_time() {
    hear "$1 .*"
    line=${line#* }
    time=${line%%.*}
}

test_events_that_are_read_together_keep_their_own_times() {
    open_list
    local began time down move
    began=$(now)
    while_stopped xdotool mousedown 1 sleep 0.1 mousemove_relative -- 0 -30 sleep 0.3 mouseup 1
    heard_time down && down=$time
    heard_time move && move=$time
    heard_time up
    ((move - down >= 99 && time - move >= 299 && time - down <= $(now) - began + 20)) || fail "times $down, $move, $time"
    terminate
}

# The speed in the last 60 ms of the latest drag, times the 0.35 s of a glide. It is 0 if the drag had a stop near its end.
expected_glide() {
    awk '$1 == "down" { count = 0 }
         $1 == "move" { time[++count] = $2; y[count] = $3 }
         $1 == "up" { lifted = $2 }
         END {
             begin = time[count] - 60
             for (i = count; i > 1 && time[i] > begin && time[i] - time[i - 1] < 50 && time[i] > time[i - 1]; i--);
             if (time[i] > begin || lifted - time[count] > 50) { print 0; exit }
             at = y[i] + (y[i + 1] - y[i]) * (begin - time[i]) / (time[i + 1] - time[i])
             printf "%.0f\n", (y[count] - at) / 0.06 * 0.35
         }' out
}

# It speeds up, so a wrong time would give a wrong distance. Fails if the machine was too busy to make it a flick.
flick() {
    local moves=() step
    for step in {1..20}; do
        moves+=(sleep 0.008 mousemove_relative -- 0 $((-4 - step)))
    done
    "$@" point 50 390 mousedown 1 "${moves[@]}" mouseup 1
    hear 'glided .*'
    expected=$(expected_glide)
    ((expected > 0))
}

glided_as_expected() {
    local glided=${line#glided }
    echo "glided $glided, and the times give $expected"
    glided=${glided%.*}
    (((glided - expected) ** 2 <= (2 + expected / 100) ** 2)) || fail "glided $glided, not $expected"
}

test_flick_goes_as_far_as_its_times_say_at_any_frame_rate() {
    local fps expected
    for fps in 30 60 144; do
        open_list --fps "$fps"
        eventually flick
        glided_as_expected
        if ((fps == 144)); then
            eventually flick while_stopped
            glided_as_expected
        fi
        terminate
    done
}

start_display
run_cases
