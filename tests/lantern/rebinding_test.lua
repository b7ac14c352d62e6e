-- A key or a button that the player rebinds works in the level, shows on signs, and is saved.
local director = ...
local rig = require("rig").attach(director)

local function jumps_with(press)
    rig.frames(50)
    local floor = rig.get("hero").y
    press()
    return rig.get("hero").y > floor
end

rig.start()
rig.save_at(1, "meadow")
rig.tap("play", "slot 1")
rig.keys("escape")
rig.tap("settings", "controls", "jump 1")
rig.equal(rig.get("jump 1").text, "Press...")
rig.keys("escape")
rig.equal(rig.get("jump 1").text, "Space")

-- Of two buttons that two fingers press together, the last waits.
for _, type in ipairs({ "pointer_down", "pointer_up" }) do
    rig.finger(type, 1, rig.middle("left 1"))
    rig.finger(type, 2, rig.middle("right 1"))
end
rig.equal(rig.get("left 1").text, "Left")
rig.equal(rig.get("right 1").text, "Press...")
rig.keys("escape")

-- A key that another button has is swapped.
rig.tap("jump 1")
rig.keys("x")
rig.equal(rig.get("jump 1").text, "X")
rig.equal(rig.get("attack 1").text, "Space")
assert(director.store:has("coir.binding.0.jump.0"))

director:send({ type = "gamepad_connected", index = 1 })
rig.tap("jump 3")
rig.pad("north")
rig.equal(director:binding_source("jump", 3), "pad_north")
host.take_picture("rebinding")
rig.keys("escape", "escape", "escape")
assert(not director.paused)

assert(jumps_with(function() rig.keys("x") end))
assert(not jumps_with(function() rig.keys("space") end))
assert(jumps_with(function() rig.pad("north") end))
assert(not jumps_with(function() rig.pad("south") end))

rig.hold("right", true)
rig.frames(150)
rig.let_go()
rig.equal(rig.get("sign jump").text, "Press X to jump. Hold it to jump higher.")

rig.keys("escape")
rig.tap("settings", "controls", "reset")
rig.equal(rig.get("jump 1").text, "Space")
assert(not director.store:has("coir.binding.0.jump.0"))
