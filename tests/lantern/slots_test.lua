-- The three save slots keep separate games, come back at the last lamp, and can be erased.
local director = ...
local rig = require("rig").attach(director)
local bot = require("bot").attach(director)
local routes = require("routes")

rig.start()
rig.tap("play")
for number = 1, 3 do
    rig.equal(rig.get("slot " .. number).text, "New game")
    rig.equal(rig.get("erase " .. number).enabled, false)
end

-- The second slot gets as far as a star and a lamp.
rig.tap("slot 2")
bot.look()
routes.meadow[1]()
rig.let_go()
local sparks, sparks_left = rig.get("sparks").text, #rig.all("spark")
assert(tonumber(sparks) > 0)
rig.keys("escape")
rig.tap("leave", "play")
host.take_picture("slots")
rig.equal(rig.get("slot 1").text, "New game")
assert(rig.get("slot 2").text:find("Sunset Meadow · 1/15 · 0:", 1, true))

-- The third has none of that.
rig.tap("slot 3")
rig.equal(rig.get("hero").x, 4.5 * 16)
rig.equal(rig.get("sparks").text, "0")
rig.equal(#rig.all("star"), 3)
rig.keys("escape")
rig.tap("leave", "play", "slot 2")
rig.equal(rig.get("hero").x, 75.5 * 16)
rig.equal(rig.get("sparks").text, sparks)
rig.equal(#rig.all("spark"), sparks_left)
rig.equal(#rig.all("star"), 2)

-- Erasing asks first, and leaves the other slots alone.
rig.keys("escape")
rig.tap("leave", "play", "erase 2", "keep")
assert(director:slot_exists("game-2"))
rig.tap("erase 2", "erase")
rig.equal(rig.get("slot 2").text, "New game")
assert(not director:slot_exists("game-2") and director:slot_exists("game-3"))

-- A game that has come further offers the levels that it has seen, and no others.
rig.save_at(3, "cave")
rig.tap("back", "play", "slot 1")
rig.frames(10)
host.take_picture("levels")
rig.equal(director.focus.name, "cave")
assert(rig.find("meadow") and not rig.find("cliffs"))
rig.tap("forest")
rig.equal(director.scene.name, "forest")
rig.equal(director:slot_open("game-1"):int("furthest"), 3)

director:send({ type = "save_failed" })
rig.frames(2)
rig.equal(rig.get("notice").text, "Your progress could not be saved")
