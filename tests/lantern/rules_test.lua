-- How the hero moves and is hurt, and how the puzzles work. The test puts the hero where each case begins.
local director = ...
local rig = require("rig").attach(director)

local hero

local function enter(area, map, lamp)
    rig.let_go()
    rig.save_at(area, map, lamp)
    rig.keys("escape")
    rig.tap("retry")
    rig.equal(director.scene.name, map)
    hero = rig.get("hero")
end

local function put(x, y)
    rig.let_go()
    hero.position = coir.vec2(x, y) * 16
    rig.frames(3)
end

local function jump_height(frames_held)
    local floor, top = hero.y, hero.y
    for frame = 1, 50 do
        rig.hold("space", frame <= frames_held)
        rig.frames(1)
        top = math.max(top, hero.y)
    end
    rig.let_go()
    rig.frames(1)
    return top - floor
end

local function hearts()
    local full, count = coir.image.find(director, "heart_full_0"), 0
    for _, heart in ipairs(rig.get("hearts"):children()) do
        count = count + (heart.image == full and 1 or 0)
    end
    return count
end

rig.start()
rig.save_at(1, "meadow")
rig.tap("play", "slot 1")
hero = rig.get("hero")

-- A held jump clears three tiles and not four. A tap is much lower.
local full = jump_height(50)
assert(full > 48 and full < 64)
assert(jump_height(3) < full / 2)

-- Coyote time: a jump works just after running off a ledge, and not later.
for _, case in ipairs({ { 3, true }, { 9, false } }) do
    put(71, 13)
    rig.frames(10)
    rig.hold("right", true)
    while hero.character.on_floor do
        rig.frames(1)
    end
    rig.hold("right", false)
    rig.frames(case[1])
    rig.equal(jump_height(50) > 20, case[2])
end

-- The jump buffer: a press just before landing counts.
put(18, 6)
while hero.y > 4 * 16 + 12 do
    rig.frames(1)
end
assert(not hero.character.on_floor and jump_height(50) > 30)

-- A jump on a beetle beats it. One on a thorn costs a heart, and a lamp gives that back.
local beetle, thorn = rig.all("beetle")[1], rig.all("thorn")[1]
put(beetle.x / 16, 5)
rig.frames(15)
assert(not beetle.alive and hearts() == 4)
rig.frames(40)
put(thorn.x / 16, 12)
rig.frames(15)
assert(thorn.alive and hearts() == 3)
put(130, 5)
rig.equal(hearts(), 4)

-- Spikes take every heart in the end, and the hero is then back at that lamp.
for _ = 1, 400 do
    if hero.alive and hero.visible then
        hero.position = coir.vec2(178, 7) * 16
    end
    rig.frames(1)
end
rig.settle()
assert(not hero.alive and rig.get("hero").x == 130 * 16 and hearts() == 4)

-- The hero's own weight opens a gate, but it closes before the hero can get there.
enter(2, "forest")
local gate = rig.get("gate")
put(50, 4)
rig.frames(60)
assert(gate.y > 7 * 16)
rig.hold("right", true)
jump_height(10)
rig.hold("right", true)
rig.frames(60)
assert(gate.y == 5 * 16 and hero.x < gate.x)

-- A crate that is struck goes back.
local crate = rig.all("crate")[1]
put(17, 4)
rig.hold("right", true)
rig.frames(60)
rig.let_go()
assert(crate.x > 19 * 16)
rig.keys("x")
assert(math.abs(crate.x - 18 * 16) < 1)

-- So does one that has fallen into the water.
crate.position = coir.vec2(75, 5) * 16
rig.frames(90)
assert(math.abs(crate.x - 18 * 16) < 1)

-- The lake's gate needs all three braziers, which stay lit after a fall.
enter(3, "cave", 1)
for number, place in ipairs({ { 63.5, 6 }, { 79.5, 6 }, { 92.5, 9 } }) do
    put(place[1], place[2])
    rig.keys("x")
    enter(3, "cave", 1)
    rig.frames(60)
    rig.equal(rig.all("gate")[2].y > 6 * 16, number == 3)
end
