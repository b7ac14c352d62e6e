#!/usr/bin/env bash
# The flags, the ways to end and the headless run, with the probe and no display.
source "$(dirname "$0")/rig.sh"

quick=(--headless --renderer sdl)

test_help_names_every_flag_and_starts_nothing() {
    local flag
    ends_with 0 --help
    for flag in headless frames fps size zoom screenshot expect renderer seed record replay pause-at stats trace help; do
        grep -q -- "^  --$flag " out
    done
    same "$(said '^arguments')$(<err)" ''
}

test_wrong_flag_is_named_and_gives_status_2() {
    local call
    for call in --frames={,-1,1.5,ten,+3,99999999999999999999} --fps={,-1,0.5,nan,inf,60Hz,10001} \
        --size={,640,640x,x480,0x480,640x-1,640x480x2,16385x1} --zoom={,0,-1,nan,17,half} --screenshot= \
        --renderer={,vulkan} --seed={,-1,1e3,18446744073709551616} --headless=yes --help=me; do
        ends_with 2 "$call"
        complained "${call%%=*} takes .*, not \"${call#*=}\""
        same "$(<out)" ''
    done
    for call in --frames --fps --size --zoom --screenshot --renderer --seed; do
        ends_with 2 "$call"
        complained "$call needs a value"
        ends_with 2 "$call" --headless
    done
}

test_other_arguments_reach_the_game_in_order() {
    ends_with 0 one --headless --level 3 --renderer=sdl 'two words' '' --frames 0 --framesx -- --fps fast
    same "$(said '^arguments')" 'arguments [one] [--level] [3] [two words] [] [--framesx] [--] [--fps] [fast]'
}

test_headless_frame_is_exactly_one_over_the_rate() {
    ends_with 0 "${quick[@]}" --frames 90 terminate:report
    same "$(said '^frames')$(<err)" 'frames 90 time 1.5000 date 946684801 offset 0'
    ends_with 0 "${quick[@]}" --frames 2 fps=10 start:steps
    same "$(said '^step')" 'step 0.1000;step 0.1000'
    ends_with 0 "${quick[@]}" --frames 3 fps=10 --fps 2 start:steps 1:fps=50 2:fps=0
    same "$(said '^step')" 'step 0.5000;step 0.0200;step 0.0167'
    ends_with 0 "${quick[@]}" --frames 1 --fps 0 start:steps
    same "$(said '^step')" 'step 0.0167'
    ends_with 0 "${quick[@]}" --frames 0 start:steps
    same "$(said '^(st|term)')" 'start;terminate'
}

luck() {
    ends_with 0 "${quick[@]}" --frames 0 start:luck "$@"
    said '^luck'
}

test_headless_seed_is_zero_unless_given() {
    same "$(luck)" 'luck e220a8397b1dcdaf'
    same "$(luck --seed 0)" "$(luck)"
    same "$(luck --seed 18446744073709551615)" "$(luck --seed=18446744073709551615)"
    [[ $(luck --seed 1) != "$(luck)" ]]
}

test_screenshot_has_the_frames_size_on_both_back_ends() {
    local renderer
    needs convert
    for renderer in gl sdl; do
        ends_with 0 --headless --renderer $renderer --frames 1 --size 640x600 --zoom 0.5 --screenshot 'é 1.png'
        same "$(size_of 'é 1.png') $(patch 'é 1.png' red) $(patch 'é 1.png' lime)$(<err)" \
            '640x600 640x400+0+100 80x80+120+160'
    done
}

test_screenshot_that_cannot_be_written_is_a_failure() {
    ends_with 1 "${quick[@]}" --frames 1 --screenshot nowhere/shot.png
    complained 'nowhere/shot.png: .*cannot be written'
    same "$(said '^(terminate|cleanup)')" 'terminate;cleanup'
    ends_with 7 "${quick[@]}" 1:quit=7 --screenshot .
}

test_start_that_fails_gives_status_1_and_no_frame() {
    ends_with 1 "${quick[@]}" refuse start:steps --screenshot refused.png
    complained 'could not start'
    same "$(said '^(st|term|clean)')" 'start;terminate;cleanup'
    [[ ! -e refused.png ]]
}

test_wrong_desc_gives_status_1() {
    local field
    for field in width=-1 fit=9 samples=-2 fps=-5; do
        ends_with 1 "${quick[@]}" $field
        complained '\(width\|fit\|samples\|rate\)'
        same "$(said '^(start|cleanup)')" cleanup
    done
}

test_quit_finishes_the_frame_and_its_first_status_stands() {
    ends_with 42 "${quick[@]}" 3:quit=42 3:quit=5 terminate:quit=6 terminate:report
    [[ $(said '^frames') == 'frames 3 '* ]]
    ends_with 2 "${quick[@]}" start:quit=2 start:steps
    same "$(said '^step')" ''
}

test_game_may_destroy_its_director_from_any_callback() {
    local cue
    for cue in start 2 low-memory terminate; do
        ends_with 0 "${quick[@]}" --frames 5 3:low-memory $cue:destroy
        same "$(said '^(terminate|cleanup)')$(<err)" 'terminate;cleanup'
    done
    ends_with 9 "${quick[@]}" 2:quit=9 2:destroy
    ends_with 1 "${quick[@]}" 2:destroy --screenshot late.png
    complained destroyed
}

test_sigterm_ends_a_headless_run_with_its_screenshot() {
    launch "${quick[@]}" 10:running --screenshot last.png
    hear running
    terminate
    hear terminate cleanup
    [[ -s last.png ]]
}

test_pushed_lifecycle_events_reach_a_headless_game_after_the_frame() {
    ends_with 0 "${quick[@]}" 2:background 2:foreground 2:pushed background:report 3:low-memory 5:terminate
    same "$(said '^(pushed|[a-z]*active|[a-z]*ground|low|term|frames)' | sed 's/ time[^;]*//')" \
        'pushed;inactive;background;frames 2;foreground;active;low-memory;terminate'
}

test_headless_game_that_nothing_can_wake_fails_and_does_not_hang() {
    ends_with 1 "${quick[@]}" --frames 9 2:stop
    complained 'nothing can wake it'
    ends_with 1 "${quick[@]}" --frames 9 2:background
    complained 'nothing can wake it'
}

test_scene_that_was_never_pushed_is_a_warning_unless_the_game_has_ended() {
    ends_with 0 "${quick[@]}" --frames 3 unpushed
    complained 'pushed none.*coir_director_push'
    ends_with 2 "${quick[@]}" unpushed start:quit=2
    same "$(<err)" ''
    ends_with 0 "${quick[@]}" unpushed start:destroy
    same "$(<err)" ''
}

test_no_display_is_one_clear_line() {
    SDL_VIDEO_DRIVER=x11 ends_with 1
    complained 'cannot open a window.*--headless'
    same "$(wc -l <err) $(said '^(start|cleanup)')" '1 cleanup'
}

test_headless_without_opengl_falls_back_unless_gl_was_asked_for() {
    SDL_EGL_LIBRARY=$work/none ends_with 0 --headless --frames 1 --screenshot fallback.png
    complained 'no OpenGL.*sdl back end draws instead'
    same "$(patch fallback.png lime)" 40x40+60+30
    SDL_EGL_LIBRARY=$work/none ends_with 1 --headless --renderer gl
    complained 'gl back end needs OpenGL'
}

test_stats_and_trace_watch_a_run_and_change_nothing() {
    ends_with 0 "${quick[@]}" --frames 30 --screenshot plain.png start:luck terminate:report
    cp out plain
    ends_with 0 "${quick[@]}" --frames 30 --screenshot stats.png --stats --trace 'a trace.json' start:luck terminate:report
    same "$(<out)$(<err)" "$(<plain)"
    same "$(grep -c '"name":"frame"' 'a trace.json') $(grep -c '"name":"start"' 'a trace.json')" '30 1'
    same "$(tail -n 1 'a trace.json')" ']'
    same "$(cmp -s plain.png stats.png || echo differ)" differ

    ends_with 1 "${quick[@]}" --trace nowhere/trace.json
    complained 'nowhere/trace.json: the trace cannot be written'
}

run_cases
