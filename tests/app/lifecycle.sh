#!/usr/bin/env bash
# Focus, minimising, stopping, the rate and the date, in a managed window.
source "$(dirname "$0")/rig.sh"

# The key R asks for a report, which is left in these.
frames=0 time=0 date=0 offset=0

probe() {
    open_window --renderer sdl 'key-down r:report' 2:running "$@"
    hear running
}

hear_report() {
    hear 'frames .*'
    read -r _ frames _ time _ date _ offset <<<"$line"
}

report() {
    xdotool key r
    hear_report
}

frames_have_passed() {
    report
    ((frames > $1))
}

minimise() {
    xdotool windowminimize "$window"
    hear inactive background
}

restore() {
    xdotool windowactivate "$window"
    hear foreground active
}

# Another game, for the focus to go to.
start_neighbour() {
    open_window --renderer sdl width=100 1:stop
    xdotool windowmove "$window" 0 0
    mv out neighbour.out
    mv err neighbour.err
    servers+=("$game")
    neighbour=$window game=''
}

lose_focus() {
    xdotool windowactivate "$neighbour"
    hear inactive
}

clock_has_passed() {
    ((EPOCHSECONDS > $1))
}

test_losing_focus_releases_what_is_held_and_the_game_runs_on() {
    probe
    point 50 60 mousedown 1 keydown a
    hear 'down 0/0 .*' 'key-down a .*'
    xdotool windowactivate "$neighbour"
    hear 'cancel 0/0 .*' 'key-up . code 4 .*' inactive
    xdotool mouseup 1 keyup a windowactivate "$window"
    hear active
    report
    terminate
    same "$(grep -cE '^(up|cancel|key-up . code 4) ' out) $(said 'ground$')" '2 '
}

test_minimised_game_runs_no_frames_and_only_its_date_moves_on() {
    probe --renderer gl background:report foreground:report foreground:steps
    minimise
    hear_report
    local before="$frames $time" woken=$((EPOCHSECONDS + 3))
    eventually clock_has_passed $woken
    xdotool windowactivate "$window"
    hear foreground
    hear_report
    same "$frames $time" "$before"
    ((date >= woken - 1)) || fail "the date is $((woken - date)) s behind"
    hear 'step .*'
    same "$line" 'step 0.0000'
    shows lime 40x40+60+30
    terminate
    same "$(said '^(.*active|.*ground)$')" 'inactive;background;foreground;active'
}

# These are the events that SDL sends on Wayland, for a window that may keep the focus throughout.
test_occluded_game_goes_to_the_background_and_comes_back_when_exposed() {
    probe 'key-down o:occlude' background:report background:occlude=0 foreground:report active:steps
    xdotool key o
    hear inactive background
    hear_report
    local before="$frames $time"
    hear foreground
    hear_report
    same "$frames $time" "$before"
    hear active 'step .*'
    same "$line" 'step 0.0000'
    terminate
    same "$(said '^(.*active|.*ground)$')" 'inactive;background;foreground;active'
}

test_exposure_does_not_wake_a_minimised_game() {
    probe background:occlude background:occlude=0 background:low-memory
    minimise
    hear low-memory
    terminate
    same "$(said '^(.*active|.*ground)$')" 'inactive;background'
}

test_desc_may_ask_to_be_suspended_when_inactive() {
    probe suspends inactive:report active:report active:steps
    lose_focus
    hear_report
    local before="$frames $time"
    eventually clock_has_passed "$EPOCHSECONDS"
    xdotool windowactivate "$window"
    hear active
    hear_report
    same "$frames $time" "$before"
    hear 'step .*'
    same "$line" 'step 0.0000'
    terminate
}

test_fullscreen_game_comes_back_from_being_minimised() {
    probe fullscreen --fps 20
    minimise
    restore
    shows lime 160x160+240+120
    terminate
}

test_sigterm_ends_a_minimised_or_stopped_game() {
    probe --screenshot last.png
    minimise
    terminate
    same "$(said '^(terminate|cleanup)') $(patch last.png lime)" 'terminate;cleanup 40x40+60+30'
    probe 2:stop
    terminate
    same "$(said '^(terminate|cleanup)')" 'terminate;cleanup'
}

test_game_may_destroy_its_director_from_a_lifecycle_listener() {
    probe --renderer gl inactive:destroy
    xdotool windowminimize "$window"
    ends
    ends_with 0 --renderer gl 2:destroy
    same "$(said '^(terminate|cleanup)')$(<err)" 'terminate;cleanup'
}

test_event_pushed_in_a_frame_waits_for_its_end() {
    launch --renderer sdl 3:background 3:foreground 3:pushed background:report active:steps 5:low-memory \
        low-memory:terminate
    hear pushed inactive background 'frames 3 .*' foreground active 'step .*'
    same "$line" 'step 0.0000'
    hear low-memory terminate cleanup
    ends
}

test_stopped_loop_hears_input_and_restarts_with_no_time_lost() {
    probe 2:stop 'key-down g:stop=0' 'key-down g:steps'
    report
    local before=$time
    point 10 10 click 1
    hear 'up .*'
    report
    same "$frames $time" "2 $before"
    xdotool key g
    hear 'step .*'
    same "$line" 'step 0.0000'
    eventually frames_have_passed 5
    terminate
}

# A busy machine makes some steps longer, but never all of them.
test_rate_changes_while_running() {
    probe --fps 10 start:steps 'key-down a:fps=25' 'key-down b:fps=0'
    hear 'step 0.1000'
    xdotool key a
    hear 'step 0.0400'
    xdotool key b
    hear 'step 0.0167'
    terminate
}

test_frames_ends_a_window_with_or_without_a_limit() {
    local rate
    for rate in 0 100; do
        ends_with 0 --renderer sdl --fps $rate --frames 20 start:steps
        same "$(grep -c ^step out) $(grep -m 1 ^step out)" '20 step 0.0000'
    done
}

test_date_is_the_systems_from_the_start() {
    local before=$EPOCHSECONDS
    TZ=ABC-5:30 ends_with 0 --renderer sdl --frames 0 start:report
    seen=0
    hear_report
    ((date >= before - 1 && date <= EPOCHSECONDS && offset == 19800))
}

start_display
start_window_manager
start_neighbour
run_cases
