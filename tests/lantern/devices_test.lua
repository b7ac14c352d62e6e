-- A gamepad alone, and fingers alone, can each start a game, talk, run, jump, strike and pause.
local director = ...
local rig = require("rig").attach(director)

local function play(device)
    local hero = rig.get("hero")
    device.tilt(1)
    rig.frames(60)
    device.tilt(0)
    assert(hero.x > 100 and rig.find("dialogue"))
    for _ = 1, 8 do
        device.next()
    end
    rig.frames(30)
    assert(not rig.find("dialogue"))

    -- A swing of the lantern makes Gran speak again.
    device.strike()
    assert(rig.find("dialogue"))
    for _ = 1, 8 do
        device.next()
    end
    rig.frames(30)

    local from = hero.position
    device.tilt(-1)
    rig.frames(10)
    device.jump()
    assert(hero.x < from.x and hero.y > from.y)
    host.take_picture(director:player_device())
    rig.equal(rig.get("touch").visible, director:player_device() == "touch")
    device.tilt(0)
    device.pause()
    assert(director.paused)
end

rig.start()
director:send({ type = "gamepad_connected", index = 1 })
rig.pad("south", "south")
play({
    tilt = function(x) director:send({ type = "gamepad_axis", index = 1, axis = "left_x", value = x }) end,
    next = function() rig.pad("south") end,
    jump = function() rig.pad("south") end,
    strike = function() rig.pad("west") end,
    pause = function() rig.pad("start") end,
})
rig.pad("east")
assert(not director.paused)
rig.pad("start", "down", "down", "down", "south")
rig.equal(director.scene.name, "title")

rig.tap("play", "slot 2")
local thumb = coir.vec2(50, 40)
play({
    tilt = function(x)
        if x == 0 then
            rig.finger("pointer_up", 2, thumb)
        else
            rig.finger("pointer_down", 2, thumb)
            rig.finger("pointer_move", 2, thumb + coir.vec2(22 * x, 0))
        end
    end,
    next = function() rig.tap("line") end,
    jump = function() rig.tap("jump") end,
    strike = function() rig.tap("attack") end,
    pause = function() rig.tap("pause") end,
})
rig.frames(10)
host.take_picture("pause")
rig.tap("resume")
assert(not director.paused)

-- Losing the focus pauses the game.
director:send({ type = "inactive" })
rig.frames(2)
assert(director.paused)
