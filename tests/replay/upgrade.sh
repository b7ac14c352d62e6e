#!/usr/bin/env bash
# Recordings of version 1, of the games in kept/, are upgraded to ones that are checked in full.
source "$(dirname "$0")/../app/rig.sh"

kept=$(dirname "$script")/kept

version_of() {
    od -A n -t u1 -j 8 -N 1 "$1" | xargs
}

# upgrades NAME [ARGUMENTS]
upgrades() {
    ends_with 0 --headless --renderer sdl --replay "$kept/$1" --screenshot old.png "${@:2}"
    complained 'has format 1, so its nodes are not checked'
    ends_with 0 --headless --renderer sdl --replay "$kept/$1" --record new.rec "${@:2}"
    same "$(version_of "$kept/$1") $(version_of new.rec)" '1 2'
    ends_with 0 --headless --renderer sdl --replay new.rec --screenshot new.png "${@:2}"
    same "$(sed '/no font has the character/d' err)" '' # the kept game has one that its font lacks
    cmp old.png new.png
}

test_whole_recording_is_upgraded() {
    upgrades random.rec 'kept since 0.1'
}

test_recording_of_a_crash_is_upgraded() {
    upgrades killed.rec
}

test_upgrade_keeps_the_order_of_timers_that_format_1_had() {
    program=$CLOCKS upgrades clocks.rec
}

test_replay_that_diverges_writes_nothing() {
    ends_with 3 --headless --replay "$kept/random.rec" --record diverged.rec 'another argument'
    same "$(echo diverged.*)" 'diverged.*'
}

run_cases
