#!/usr/bin/env bash
# --dump, and `coir compare` on builds of GAME, which is game.c.
source "$(dirname "$0")/../app/rig.sh"

for build in good added nudged random own slow quit crash hang; do ln -s "${GAME:?}" $build; done
quick=(--headless --renderer sdl)
./good "${quick[@]}" --frames 60 --record run.replay
ulimit -c 0

printed() {
    same "$(<out)" "$(printf '%s\n' "$@")"
}

test_dump_is_the_last_frame_also_at_a_divergence() {
    program=./good ends_with 0 "${quick[@]}" --frames 5 --dump live.json
    program=./added ends_with 3 "${quick[@]}" --replay run.replay --dump diverged.json
    cat >read.cmake <<'END'
file(READ live.json LIVE)
file(READ diverged.json DIVERGED)
string(JSON frame GET "${LIVE}" frame)
string(JSON y GET "${LIVE}" nodes 0 children 0 position 1)
string(JSON last GET "${DIVERGED}" frame)
string(JSON crowd LENGTH "${DIVERGED}" nodes 0 children 1 children)
message("${frame} ${y} ${last} ${crowd}")
END
    cmake -P read.cmake 2>out
    printed '5 300 31 11'
    program=./good ends_with 1 "${quick[@]}" --frames 1 --dump no/folder.json
    complained 'no/folder.json: the dump cannot be written'
}

test_equal_builds_agree() {
    ends_with 0 compare run.replay good good
    printed 'The builds agree in all 60 frames.'
}

test_the_frame_the_node_and_both_values_are_named() {
    ends_with 3 compare run.replay good nudged
    printed 'The builds first differ at frame 31 of 60.' '/level/crowd: rotation' '    GOOD  1' '    BAD   1.0000001'
    ends_with 3 compare run.replay good added
    printed 'The builds first differ at frame 31 of 60.' '/level/crowd/rectangle[0]: added in BAD'
    ends_with 3 compare run.replay good slow
    same "$(said director)" 'the director: time_scale'
    ends_with 3 compare run.replay good quit
    same "$(said 'director|BAD')" 'the director: status;    BAD   7'
}

test_what_is_in_no_node_is_named() {
    ends_with 3 compare run.replay good random
    same "$(said 'random|node')" 'The count of random numbers differs: BAD drew 1 more than GOOD.;No node differs yet.'
    ends_with 3 compare run.replay good own
    grep -q "own state differs" out
}

test_a_good_build_that_diverges_is_named() {
    ends_with 3 compare run.replay added added
    printed 'GOOD itself diverges from the recording at frame 31.' 'The builds agree in all 60 frames.'
    ends_with 3 compare run.replay added good
    same "$(said GOOD\|BAD)" 'GOOD itself diverges from the recording at frame 31.;/level/crowd/rectangle[0]: removed in BAD'
}

test_a_crash_and_a_hang_are_named() {
    ends_with 3 compare run.replay good crash
    printed 'The builds agree up to frame 30.' 'BAD crashed in frame 31, with SIGABRT.' '    last words'

    # A busy machine may take longer than this to start a game, which is then a hang too.
    ends_with 3 compare --timeout 2 run.replay good hang
    grep -q ' hangs .*nothing came for 2 s' out
}

test_an_interrupted_comparison_leaves_no_files() {
    mkdir temporary
    TMPDIR=$work/temporary launch compare run.replay good hang
    eventually compgen -G 'temporary/*/BAD-first.checks' >/dev/null
    kill -TERM "$game"
    exits_with 1
    same "$(ls temporary)" ''
}

test_lua_games_are_compared() {
    mkdir old new
    cat >old/main.lua <<'END'
return {
    title = "Compared",
    start = function(director)
        local scene = coir.scene(director)
        coir.node(scene).rotation = 10
        director:push(scene)
    end,
}
END
    sed 's/= 10/= 20/' old/main.lua >new/main.lua
    ends_with 0 run old "${quick[@]}" --frames 3 --record lua.replay
    ends_with 3 compare lua.replay old new
    printed 'The builds first differ at frame 1 of 3.' '/scene/group: rotation' '    GOOD  10' '    BAD   20'
}

test_a_recordings_arguments_are_never_passed_unseen() {
    ./good "${quick[@]}" --frames 3 --record hard.replay hard
    ends_with 2 compare hard.replay good good
    complained 'recorded with arguments.*hard'
    ends_with 0 compare hard.replay good good hard
    ends_with 0 compare hard.replay good good -- hard
    ends_with 3 compare hard.replay good good --
    grep -q 'GOOD itself diverges' out
}

test_wrong_calls_and_files_are_refused() {
    ends_with 2 compare run.replay good
    ends_with 2 compare --timeout soon run.replay good good
    ends_with 1 compare missing.replay good good
    complained missing.replay
    ends_with 1 compare run.replay good missing
    complained missing
    ends_with 1 compare run.replay good "$(type -P false)"
    printed 'BAD ended before its first frame was over, with the status 1.'
}

run_cases
