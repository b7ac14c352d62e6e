#!/usr/bin/env bash
# --record and --replay on watched.c, with a window and a keyboard.
source "$(dirname "$0")/../app/rig.sh"

# record FILE FRAMES FPS
record() {
    ends_with 0 --headless --record "$1" --frames "$2" --fps "$3"
}

# The square of that frame is on the screen, and no later frame has run.
stands_at() {
    shows '#ff0000' "10x10+$(($1 % 200))+0"
    same "$(tail -n 1 out)" "frame $1"
}

milliseconds() {
    date +%s%3N
}

test_replay_can_be_paused_stepped_and_run_ahead() {
    record hour.rec 3600 1
    open_window --replay hour.rec --pause-at 50
    stands_at 50
    xdotool key Right
    stands_at 51
    xdotool key Right Right x
    stands_at 53
    xdotool key 1 2 3 9 BackSpace 4 Return
    stands_at 1234

    xdotool key Right
    stands_at 1235
    xdotool key space
    hear 'frame 1236'
    xdotool key space 2 0 0 0 Return
    stands_at 2000
    xdotool key Escape
    ends
    same "$(said key)" ''
}

# A busy machine can only make these slower, so each bound on that side is wide.
test_replay_keeps_the_recorded_pace_times_its_speed() {
    local began
    record second.rec 31 30
    began=$(milliseconds)
    ends_with 0 --replay second.rec
    (($(milliseconds) - began >= 1000))

    open_window --replay second.rec --pause-at 0
    began=$(milliseconds)
    xdotool key Down space
    ends
    (($(milliseconds) - began >= 2000))

    record minute.rec 60 1
    open_window --replay minute.rec --pause-at 0
    began=$(milliseconds)
    xdotool key Up Up Up Up space
    ends
    (($(milliseconds) - began >= 3600 && $(milliseconds) - began < 45000))
}

test_crash_leaves_the_input_that_caused_it() {
    local fatal
    open_window --record crash.rec
    hear 'frame 5'
    xdotool key a x
    exits_with 137
    mv out played
    fatal=$(sed -n 's/key x before frame //p' played)

    ends_with 137 --headless --replay crash.rec 2>/dev/null
    diff played out
    ends_with 0 --headless --replay crash.rec mended
    same "$(tail -n 1 out)" "frame $fatal"
    complained "crash.rec: the recording is cut short.* to frame $fatal$"
}

test_any_frame_can_be_captured_at_the_size_that_it_had() {
    open_window --record resized.rec --screenshot played.png
    hear 'frame 5'
    xdotool windowsize "$window" 800 300
    eventually prints 20x20 eval 'patch_on_screen "#ff0000" | cut -d+ -f1'
    terminate

    ends_with 0 --headless --replay resized.rec --frames 3 --screenshot third.png
    same "$(size_of third.png) $(patch third.png '#ff0000')" '400x150 10x10+3+0'
    ends_with 0 --replay resized.rec --screenshot watched.png
    same "$(size_of watched.png)" 800x300
    cmp played.png watched.png
}

test_stats_and_trace_on_either_side_change_nothing() {
    ends_with 0 --record observed.rec --frames 20 --stats --trace played.json
    ends_with 0 --headless --replay observed.rec --screenshot plain.png
    ends_with 0 --replay observed.rec --stats --trace replayed.json --expect plain.png
    same "$(grep -c '"name":"frame"' replayed.json)" 20
}

test_picture_that_is_not_the_expected_one_fails() {
    ends_with 0 --headless --frames 10 --record ten.rec --screenshot ten.png
    ends_with 0 --headless --replay ten.rec --expect ten.png
    ends_with 1 --headless --replay ten.rec --frames 9 --expect ten.png
    complained 'ten.png: the last frame is not this image: 20 pixels differ, from column 9 of row 0'
    ends_with 1 --headless --frames 10 --size 200x75 --expect ten.png
    complained 'the image is 400 x 150, and the last frame is 200 x 75'
    ends_with 1 --headless --replay ten.rec --expect new.png --screenshot found.png
    complained 'new.png: the expected image is missing'
    cmp found.png ten.png

    # Saving a frame over the picture must not make it pass.
    ends_with 1 --headless --replay ten.rec --frames 9 --expect ten.png --screenshot ten.png
}

test_bad_files_and_flags_have_their_statuses() {
    record good.rec 100 60
    cp good.rec damaged.rec
    printf oops | dd of=damaged.rec bs=1 seek=150 conv=notrunc status=none
    ends_with 1 --headless --replay damaged.rec
    complained 'damaged.rec: .*the recording is damaged'
    same "$(<out)" ''

    cp good.rec newer.rec
    printf '\3' | dd of=newer.rec bs=1 seek=8 conv=notrunc status=none
    ends_with 1 --replay newer.rec
    complained 'newer version of Coir'
    ends_with 1 --replay "$(dirname "$script")/kept/clicker.rec"
    complained 'of another game, "org.example.clicker", and this is "Watched"'
    ends_with 1 --headless --replay missing.rec
    ends_with 1 --headless --record nowhere/a.rec
    ends_with 2 --headless --replay good.rec --pause-at 3
}

test_recorded_arguments_reach_the_game_only_when_they_are_given_again() {
    ends_with 0 --headless --frames 3 --record args.rec mended 'two words' $'\e[2J'
    ends_with 2 --headless --replay args.rec
    same "$(<out)" ''
    grep -qF "They are: mended 'two words' \$'\\x1b[2J'" err
    ends_with 0 --headless --replay args.rec mended
    ends_with 0 --headless --replay args.rec --
}

test_replay_is_recorded_again_only_if_it_gets_to_its_end() {
    record old.rec 100 60
    cp old.rec before.rec
    ends_with 0 --headless --replay old.rec --record old.rec
    cmp old.rec before.rec

    open_window --replay old.rec --record old.rec --pause-at 5
    stands_at 5
    xdotool key Escape
    exits_with 1
    complained 'old.rec: the recording is not written'
    cmp old.rec before.rec
    same "$(echo old.rec*)" old.rec
}

# The limit stands for a disk that fills while the game is played.
test_game_outlives_its_recording_and_what_was_written_plays() {
    (
        trap '' XFSZ
        ulimit -f 1
        "$program" --headless --frames 2000 --record full.rec 2>err | tail -n 1 >out
    ) && fail 'a lost recording was not reported'
    same "$(<out)" 'frame 2000'
    complained 'full.rec: the recording cannot be written'
    ends_with 0 --headless --replay full.rec
    complained 'cut short'
}

start_display
run_cases
