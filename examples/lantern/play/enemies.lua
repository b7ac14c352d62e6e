-- Each kind of enemy. A coroutine is its mind, and ends when its node is destroyed.
local app = require("app")
local audio = require("audio")
local enemy = require("play.enemy")
local thing = require("play.thing")

---@type table<string, Maker>
local make = {}

---Walks to and fro near its start, and turns at walls and ledges.
---@param level Level
---@param object coir.MapObject
---@param speed number
---@return Thing
local function patrol(level, object, speed)
    local walker = enemy.walker(level, object.position, object.type .. "_walk")
    local way = -1
    walker:each_step(function()
        local too_far = (walker.x - object.position.x) * way > 44
        if too_far or walker.character.on_wall or not enemy.ground_ahead(level, walker, 7 * way) then
            way = -way
        end
        walker.velocity, walker.sprite.flip_x = coir.vec2(speed * way, walker.velocity.y), way < 0
    end)
    return walker
end

function make.beetle(level, object)
    local beetle = patrol(level, object, 24)
    enemy.arm(level, beetle)
    return beetle
end

function make.thorn(level, object)
    local thorn = patrol(level, object, 32)
    enemy.arm(level, thorn, true)
    return thorn
end

---Crouches, and then hops at the hero.
function make.frog(level, object)
    local frog = enemy.walker(level, object.position, "frog_idle")
    enemy.arm(level, frog)
    frog.sprite.flip_x = true
    frog:run(function()
        while true do
            enemy.wait_for_hero(level, frog, 100, 40)
            local way = level.hero.x < frog.x and -1 or 1
            frog.sprite.flip_x = way < 0
            coir.wait(coir.action(frog.sprite):scale_to(0.35, { 1.25, 0.7 }):scale_to(0.05, { 1, 1 }))

            frog.velocity = coir.vec2(enemy.ground_ahead(level, frog, 40 * way) and 65 * way or 0, 230)
            thing.show(frog, "frog_jump")
            audio.play_from("frog", frog)
            repeat
                coir.wait(0.05)
            until frog.character.on_floor
            frog.velocity = coir.vec2(0, 0)
            thing.show(frog, "frog_idle")
            coir.wait(0.8)
        end
    end)
    return frog
end

---A plant that spits seeds to the left, or to the right if that is its name.
function make.spitter(level, object)
    local plant = thing.standing(level, object.position, "spitter_idle", 10, 13)
    enemy.arm(level, plant)
    local way = object.name == "right" and 1 or -1
    plant.sprite.flip_x = way < 0
    plant:run(function()
        while true do
            enemy.wait_for_hero(level, plant, 170, 64)
            coir.wait(plant.sprite:play(app.art:animation("spitter_spit"), 1))
            enemy.shoot(level, plant.position + coir.vec2(8 * way, 9), coir.vec2(70 * way, 0))
            audio.play_from("spit", plant)
            thing.show(plant, "spitter_idle")
            coir.wait(1.9)
        end
    end)
    return plant
end

---Sleeps until the lantern comes near, and then swoops at it again and again.
function make.bat(level, object)
    local bat = thing.floating(level, object.position + coir.vec2(0, 8), "bat_sleep", 5)
    enemy.arm(level, bat)
    coir.light(bat, 20, "#d06070").shadows = false
    bat:run(function()
        while true do
            enemy.wait_for_hero(level, bat, 64, 90)
            thing.show(bat, "bat_fly")
            audio.play_from("bat", bat)
            coir.wait(coir.action(bat):move_by(0.5, { 0, -14 }, "out_quad"))

            local target = level.hero:middle()
            bat.sprite.flip_x = target.x < bat.x
            local across = (target.x < bat.x and -1 or 1) * 40
            coir.wait(coir.action(bat):spline_to(2.2, { target, { target.x + across, target.y + 40 } }, "in_out_sine"))
        end
    end)
    return bat
end

---Glides to and fro, and dips in the middle.
function make.gull(level, object)
    local gull = thing.floating(level, object.position + coir.vec2(40, 8), "gull_fly", 6)
    enemy.arm(level, gull)
    gull:run(function()
        local way = -1
        while true do
            gull.sprite.flip_x = way < 0
            coir.wait(coir.action(gull):spline_by(2.2, { { 40 * way, -16 }, { 80 * way, 0 } }, "in_out_sine"))
            way = -way
        end
    end)
    return gull
end

return make
