#!/usr/bin/env bash
# A Lua game under `coir run`: its errors, and saving a script while it plays.
source "$(dirname "$0")/../app/rig.sh"

mkdir game
write_main() {
    cat >game/main.lua <<END
local look = require "look"
print("top level")
local function start(director)
    local scene, frame, presses = coir.scene(director), 0, 0
    coir.rectangle(scene, coir.vec2(look.width, 10), "#0000ff").position = coir.vec2(look.width / 2, 195)
    scene:each_frame(function()
        frame = frame + 1
        print("frame " .. frame)
    end)
    scene:on("key_down", function(event)
        presses = presses + 1
        print(look.describe(event.code, presses))
    end)
    director:push(scene)
end
return { title = "Scripted", width = 400, height = 200, start = start $* }
END
}

# write_look WIDTH [STATEMENT]
write_look() {
    cat >game/look.lua <<END
return { width = $1, describe = function(key, presses)
    ${2:-}
    return ("%s is press %d at width $1"):format(key, presses)
end }
END
}

shows_width() {
    shows '#0000ff' "$1x10+0+0"
}

# The message's panel has a red bar along its top.
shows_error() {
    eventually complained_of "$1"
    shows '#ff6b6b' 400x4+0+0
}

complained_of() {
    grep -q -- "^coir: $1" err
}

test_error_ends_a_headless_run_with_a_traceback() {
    write_look 20
    write_main ', start = function() look.describe() end'
    ends_with 1 run game --headless
    same "$(<out)" 'top level'
    same "$(head -n 1 err)" "coir: look.lua:3: bad argument #2 to 'format' (number expected, got nil)"
    grep -q $'^\tmain.lua:16: in function' err
}

# write_start STATEMENTS, which are on line 2.
write_start() {
    printf 'return { start = function(director) local scene = coir.scene(director) director:push(scene)\n%s\nend }\n' "$1" >game/main.lua
}

test_failed_call_is_logged_once_and_a_caught_one_not_at_all() {
    local gone='local node = coir.node(scene) node:destroy()' call
    for call in 'coir.image.load(director, "no.png")' "$gone node.x = 1" "scene:after(0, function() $gone node.rotation = 1 end)"; do
        write_start "$call"
        ends_with 1 run game --headless --frames 3
        same "$(grep -c 'no such file\|is stale' err)" 1
        complained 'main.lua:2: '
    done
    write_start 'scene:each_frame(function() assert(not pcall(coir.image.load, director, "no.png")) end)'
    ends_with 0 run game --headless --frames 3
    same "$(<err)" ''

    # A warning is still logged.
    write_start 'scene:after(0, function() coir.label(scene, "").markup = "[b" end)'
    ends_with 0 run game --headless --frames 3
    complained 'no closing bracket'
}

test_likely_mistakes_get_one_warning_with_their_line() {
    write_start 'for _ = 1, 3 do local n = coir.node(scene) n.postion = 1 n.colors, n.state, n.weight = 1, 2, 3 n.color = { 1, 0.5, 0 } end'
    ends_with 0 run game --headless --frames 1
    same "$(<err)" "coir: main.lua:2: 'postion' is now a field of your own; did you mean 'position'?
coir: main.lua:2: this colour is almost black; its parts go from 0 to 255, not from 0 to 1"
}

test_endless_loop_is_named_and_ends_on_a_signal() {
    write_start 'scene:after(0, function() while true do pcall(function() repeat until false end) end end)'
    launch run game --headless
    eventually complained_of 'main.lua:2: the script has run for 3 s'
    kill -TERM "$game"
    exits_with 1
    complained 'main.lua:2: the script was interrupted'
    sanitizers_are_silent
}

test_endless_loop_of_a_routine_or_of_tail_calls_ends_on_a_signal() {
    local loop
    for loop in 'scene:run(function() for _ in function() return 1 end do end end)' 'local function f(...) return f(...) end f(1)'; do
        write_start "print('looping') $loop"
        launch run game --headless
        hear looping
        kill -TERM "$game"
        exits_with 1
        complained 'main.lua:2: the script was interrupted'
        sanitizers_are_silent
    done
}

# The first loop is in the process that has the window, and the second in the one that runs the edited game.
test_saving_the_fix_ends_an_endless_loop() {
    write_look 20 'if key == "x" then print("looping") for _ = 1, math.huge do end end'
    write_main
    open_window run game --renderer sdl --watch
    xdotool key x
    hear looping
    write_look 40 'if key == "y" then print("looping") while true do end end'
    shows_width 40
    xdotool key y
    hear looping
    write_look 60
    shows_width 60
    xdotool key a
    hear 'a is press 3 at width 60'
    same "$(grep -c '^coir: look.lua:2: the script was interrupted' err)" 2

    # An edit that hangs while it runs ahead is named too.
    write_look 70 'while true do end'
    eventually complained_of 'look.lua:2: the script has run for 3 s'
    write_look 80
    shows_width 80
    kill -TERM "$game"
    exits_with 0
    sanitizers_are_silent
}

test_monkey_takes_an_error_for_a_fault() {
    write_look 20 'assert(presses < 3, "too many")'
    write_main
    ends_with 1 monkey game --jobs 1 --seed 1 --seconds 300 --out found.rec
    grep -q 'look.lua:2: too many' out err
    ends_with 1 run game --headless --replay found.rec
    complained 'look.lua:2: too many'
}

test_error_stays_in_the_window() {
    write_look 20 'error("stuck")'
    write_main
    open_window run game --renderer sdl
    shows_width 20
    xdotool key a
    shows_error 'look.lua:2: stuck'
    xdotool key Escape
    exits_with 1
}

test_saved_script_lands_at_the_same_moment_and_an_error_waits_for_its_fix() {
    write_look 20
    write_main
    open_window run game --renderer sdl --watch
    xdotool key a
    hear 'a is press 1 at width 20'
    write_look 40 'assert(key ~= "x", "no x")'
    shows_width 40
    xdotool key b
    hear 'b is press 2 at width 40'

    xdotool key x
    shows_error 'look.lua:2: no x'
    write_look 60
    shows_width 60

    # A main.lua that does not compile, and a module that is not there yet, leave the old game running.
    write_main ', ,'
    eventually complained_of 'main.lua:16: unexpected symbol'
    write_main ', id = require "wider"'
    eventually complained_of "main.lua:16: module 'wider' not found"
    shows_width 60
    echo 'require("look").width = 80 return "Scripted"' >game/wider.lua
    shows_width 80
    xdotool key c
    hear 'c is press 4 at width 60'

    kill -TERM "$game"
    exits_with 0
    sanitizers_are_silent
    same "$(grep -c '^top level' out)" 1
    sed -n 's/^frame //p' out | sort --check --numeric-sort --unique
}

start_display
start_window_manager
run_cases
