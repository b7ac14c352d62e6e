-- Sparks, stars and hearts. The saved game remembers each spark and star that has been taken.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")
local thing = require("play.thing")

---@type table<string, Maker>
local make = {}

---@param level Level
---@param object coir.MapObject
---@param radius number
---@param on_take fun(hero: Hero)
---@return Thing
local function pickup(level, object, radius, on_take)
    local node = thing.floating(level, object.position, object.type, radius)

    -- Neighbours begin at different times, so a row of them moves as a wave.
    local bob = coir.action(node.sprite):wait(object.id % 6 * 0.2):begin_group()
    bob:move_by(0.6, { 0, 2 }, "in_out_sine"):move_by(0.6, { 0, -2 }, "in_out_sine"):end_group():loop()

    function node.on_touch(hero)
        effects.play(level, "twinkle", node.position)
        node:destroy()
        on_take(hero)
        app.director:emit("counters")
    end
    return node
end

local SCALE = { 1, 9 / 8, 5 / 4, 3 / 2, 5 / 3, 2 }
local streak, last_spark = 0, 0

function make.spark(level, object)
    if level.progress:done(level.area, object.id) then
        return nil
    end
    local spark = pickup(level, object, 6, function()
        level.progress:set_done(level.area, object.id)
        level.progress:add_one("sparks")

        -- Sparks that are taken quickly play a rising scale.
        streak = app.director.time - last_spark < 0.7 and math.min(streak + 1, #SCALE) or 1
        last_spark = app.director.time
        audio.play("spark", SCALE[streak])
    end)
    effects.glow(spark.sprite, app.FLAME, 0.3, 0.3)
    if level.area.ambient then
        coir.light(spark, 22, "#e8ffa0").shadows = false
    end
    return spark
end

function make.star(level, object)
    if level.progress:done(level.area, object.id) then
        return nil
    end
    local star = pickup(level, object, 8, function()
        level.progress:set_done(level.area, object.id)
        level.progress:add_one("stars." .. level.area.map)
        effects.embers(level, object.position, 40)
        level:impact(1)
        audio.play("star")
    end)
    effects.light(star, 56, app.CREAM)
    return star
end

function make.heart(level, object)
    return pickup(level, object, 7, function(hero)
        hero:set_hearts(hero.hearts + 1)
        audio.play("heart")
    end)
end

return make
