-- The last fight: the Gloom Moth, and the great lamp that it has put out.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")
local enemy = require("play.enemy")
local story = require("story")
local thing = require("play.thing")
local widgets = require("ui.widgets")

local HEALTH = 5
local FLYING_HEIGHT, RESTING_HEIGHT = 140, 51

---@class Moth: Thing
---@field health integer
---@field diving boolean
---@field resting boolean

---@type table<string, Maker>
local make = {}

---@param moth Moth
---@param seconds number
---@param target coir.Vec2
---@param ease coir.Ease
local function fly(moth, seconds, target, ease)
    moth.sprite.flip_x = target.x < moth.x
    coir.wait(coir.action(moth):move_to(seconds, target, ease))
end

---Throws a fan of seeds from one side. The fan grows as the moth weakens.
---@param level Level
---@param moth Moth
local function scatter(level, moth)
    thing.show(moth, "moth_fly")
    fly(moth, 1.1, coir.vec2(level.hero.x < app.WIDTH / 2 and 230 or 90, FLYING_HEIGHT), "in_out_sine")
    local spread = (HEALTH - moth.health + 1) // 2
    local aim = (level.hero:middle() - moth.position):normalize() * 85
    for i = -spread, spread do
        enemy.shoot(level, moth.position, aim:rotate(24 * i))
    end
    audio.play("spit", 0.7)
    coir.wait(1.2)
end

---Warns, dives to where the hero was, and rests there until it is struck or has recovered.
---@param level Level
---@param moth Moth
local function dive(level, moth)
    audio.play("moth_cry")
    moth.sprite:flash("#ff6080", 0.6)
    local target = coir.vec2(coir.clamp(level.hero.x, 24, app.WIDTH - 24), RESTING_HEIGHT)
    coir.wait(coir.action(moth):move_by(0.5, { 0, 10 }, "out_quad"))
    thing.show(moth, "moth_dive")
    audio.play("moth_dive")
    moth.diving = true
    fly(moth, 0.4 + 0.05 * moth.health, target, "in_quad")

    level:impact(4)
    effects.dust(level, target - coir.vec2(10, 19), -20)
    effects.dust(level, target - coir.vec2(-10, 19), 20)
    thing.show(moth, "moth_rest")
    moth.diving, moth.resting = false, true
    for _ = 1, 20 do
        if moth.resting then
            coir.wait(0.1)
        end
    end
    moth.resting = false
end

---@param level Level
---@param moth Moth
local function fight(level, moth)
    local bar = coir.progress(level.hud, {
        size = { 100, 6 },
        value = 1,
        track = widgets.skin("slider_track", 2),
        fill = widgets.skin("slider_fill", 2),
    })
    bar.name, bar.position = "health", coir.vec2(app.WIDTH / 2, 12)

    function moth.on_strike()
        if moth.resting then
            moth.resting, moth.health = false, moth.health - 1
            bar.value = moth.health / HEALTH
            moth.sprite:flash("#ffffff", 0.4)
            effects.embers(level, moth.position, 24)
            level:impact(5)
            audio.play("hit", 0.7)
        end
    end

    -- Only the dive hurts, so the hero can walk up to a moth that rests.
    function moth.on_touch(hero)
        if moth.resting and enemy.stomped(hero, moth.y) then
            enemy.bounce_off(hero)
            moth.on_strike(hero)
        elseif moth.diving then
            hero:hurt(moth.position)
        end
    end

    while moth.health > 0 do
        scatter(level, moth)
        dive(level, moth)
    end
    bar:destroy()
end

function make.moth(level, object)
    local moth = thing.floating(level, object.position, "moth_fly", 13) --[[@as Moth]]
    moth.health, moth.resting, moth.diving, moth.z = HEALTH, false, false, 1
    moth.sprite.flip_x = true
    moth:run(function()
        coir.wait(0.5)
        if not level.progress:done(level.area, object.id) then
            level.progress:set_done(level.area, object.id)
            level:talk(story.scripts.moth)
        end
        fight(level, moth)

        audio.music("title")
        coir.wait(0.8)
        level:talk(story.scripts.moth_beaten)
        app.director:emit("moth beaten")
        thing.show(moth, "moth_fly")
        fly(moth, 1.5, object.position + coir.vec2(48, 0), "in_out_sine")
        moth.sprite.flip_x = true
    end)
    return moth
end

function make.beacon(level, object)
    local beacon = thing.standing(level, object.position, "beacon_off", 32, 40)

    ---@param hero Hero
    local function light(hero)
        beacon.on_strike, hero.state = nil, "cheering"
        beacon:destroy_children()
        app.figure(beacon, "beacon_on")
        local glow = effects.glow(beacon, app.FLAME, 0.5, 0.9)
        glow.y = 28
        coir.action(glow):scale_to(2, { 5, 5 }, "out_quad"):call(function() level:finish() end)
        effects.embers(level, beacon.position + glow.position, 120)
        level:impact(5)
        audio.play("ignite")
        audio.play("star")
    end
    beacon:on("custom", "moth beaten", function()
        beacon.on_strike = light
        local arrow = app.sprite(beacon, "arrow_down")
        arrow.y = 58
        coir.action(arrow):move_by(0.3, { 0, -3 }):move_by(0.3, { 0, 3 }):loop()
    end)
    return beacon
end

return make
