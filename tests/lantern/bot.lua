-- The moves that a route is made of. The bot holds keys, and watches the nodes. Places are in tiles, as in make_levels.py.
local rig = require("rig")

local TILE, PATIENCE = 16, 60 * 40
local ENEMIES = { beetle = true, thorn = true, frog = true, spitter = true, bat = true, gull = true, seed = true }

local bot = { FAILED = {} }
local director, hero, last, speed, facing, frames, struck_at

function bot.attach(to)
    director = to
    return bot
end

-- Call it in each new scene.
function bot.look()
    hero = rig.get("hero")
    last, speed, facing, frames, struck_at = hero.position, coir.vec2(0, 0), 1, 0, -99
end

function bot.fail(why)
    print(("%s: %s at %.1f, %.1f"):format(director.scene.name, why, last.x / TILE, last.y / TILE))
    error(bot.FAILED)
end

function bot.read()
    rig.let_go()
    while rig.find("dialogue") do
        rig.frames(75)
        host.take_picture(("%05d-talk"):format(director.frame_count))
        rig.keys("enter")
        rig.frames(10)
    end
end

local function enemy_ahead()
    for _, node in ipairs(hero.parent:children()) do
        if ENEMIES[node.name] then
            local ahead, up = (node.x - hero.x) * facing, node.y - hero.y
            if ahead > -4 and ahead < 34 and up > -10 and up < 30 then
                return true
            end
        end
    end
end

local function frame(way)
    rig.hold("left", way < 0)
    rig.hold("right", way > 0)
    facing = way ~= 0 and way or facing
    if frames > struck_at + 17 and enemy_ahead() then
        struck_at = frames + 1
    end
    frames = frames + 1
    rig.hold("x", frames == struck_at)
    rig.frames(1)

    speed, last = (hero.position - last) * 60, hero.position
    if not hero.visible then
        bot.fail("fell")
    elseif frames > PATIENCE * 3 then
        bot.fail("gave up")
    elseif rig.find("dialogue") then
        bot.read()
    end
    if director.frame_count % 90 == 0 then
        host.take_picture(("%05d-%s"):format(director.frame_count, director.scene.name))
    end
end

local function sign(value)
    return value > 0 and 1 or -1
end

-- The way to hold, so as to come to rest at x.
local function towards(x)
    local gap = x * TILE - (hero.x + speed.x / 40 + speed.x * math.abs(speed.x) / 1600)
    return math.abs(gap) > 2 and sign(gap) or 0
end

local function steer_until(done, way)
    for _ = 1, PATIENCE / 4 do
        if done() then
            return
        end
        frame(way())
    end
    bot.fail("stuck")
end

local function still()
    return 0
end

local function held_rope()
    for _, knot in ipairs(rig.all("rope")) do
        if (knot.position - hero.position - coir.vec2(0, 20)):length() < 4 then
            return knot
        end
    end
end

function bot.wait(seconds)
    for _ = 1, seconds * 60 // 1 do
        frame(0)
    end
end

-- Runs until it passes x.
function bot.run(x)
    local way = sign(x * TILE - hero.x)
    steer_until(function() return (hero.x - x * TILE) * way >= 0 end, function() return way end)
end

function bot.stop(x)
    steer_until(
        function() return math.abs(hero.x - x * TILE) < 5 and math.abs(speed.x) < 20 and hero.character.on_floor end,
        function() return towards(x) end
    )
end

-- Steers through the air, until it is on a floor or a rope.
function bot.land(x)
    frame(towards(x))
    frame(towards(x))
    steer_until(function() return hero.character.on_floor or held_rope() end, function() return towards(x) end)
end

local function press_jump(way)
    rig.hold("space", true)
    for _ = 1, 3 do
        frame(way)
    end
end

-- Jumps to each x in turn.
function bot.jump(...)
    for _, x in ipairs({ ... }) do
        press_jump(towards(x))
        bot.land(x)
        rig.hold("space", false)
        frame(0)
    end
end

-- Runs to an edge, and jumps from it.
function bot.leap(edge, x)
    bot.run(edge)
    bot.jump(x)
end

function bot.drop()
    rig.hold("down", true)
    bot.wait(0.2)
    rig.hold("down", false)
    bot.land(hero.x / TILE)
end

function bot.strike()
    steer_until(function() return frames > struck_at + 17 end, still)
    struck_at = frames + 1
    bot.wait(0.2)
end

-- Walks into the spring at `at`, and lands at x.
function bot.spring(at, x)
    steer_until(function() return speed.y > 300 end, function() return towards(at) end)
    steer_until(function() return speed.y < 260 end, function() return towards(at) end)
    bot.land(x)
end

-- Waits until a platform is near a place.
function bot.platform_at(x, y)
    steer_until(function()
        for _, platform in ipairs(rig.all("platform")) do
            if (platform.position - coir.vec2(x, y) * TILE):length() < 3 then
                return true
            end
        end
    end, still)
end

-- Swings the rope that hangs at `hook`, and leaps off it to the right. `lead` is how far past the hook it lets go.
function bot.swing(hook, x, lead)
    local knot = held_rope() or bot.fail("missed the rope")
    steer_until(function()
        local past = knot.x - hook * TILE - (lead or 24)
        return past > 0 and past < 6 and knot.body.velocity.x > 95
    end, function() return sign(knot.body.velocity.x) end)
    press_jump(1)
    bot.jump(x)
end

-- Checks that this many of the level's stars are left.
function bot.stars_left(count)
    bot.wait(0.05)
    if #rig.all("star") > count then
        bot.fail("missed a star")
    end
end

-- Walks right until the level ends.
function bot.leave()
    local scene = director.scene
    steer_until(function() return director.scene ~= scene end, function() return 1 end)
    rig.let_go()
    rig.settle()
end

-- Keeps moving while the moth flies, and strikes it when it rests.
function bot.fight()
    local moth, goal = rig.get("moth"), 16
    steer_until(function() return rig.find("health") end, still)
    while rig.find("health") do
        if moth.y > 52 then
            goal = hero.x > 15 * TILE and 4 or hero.x < 5 * TILE and 16 or goal
            frame(towards(goal))
        elseif math.abs(moth.x - hero.x) > 28 or sign(moth.x - hero.x) ~= facing then
            frame(sign(moth.x - hero.x))
        else
            bot.strike()
        end
    end
    bot.wait(2)
    bot.stop(10)
    bot.strike()
    bot.leave()
end

return bot
