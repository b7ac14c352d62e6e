-- What enemies have in common: hurting the hero, being beaten, and walking.
local app = require("app")
local audio = require("audio")
local categories = require("play.categories")
local effects = require("play.effects")
local thing = require("play.thing")

local enemy = {}

---@class Walker: Thing
---@field velocity coir.Vec2

---Whether the hero is coming down on something whose middle is at the height `y`.
---@param hero Hero
---@param y number
---@return boolean
function enemy.stomped(hero, y)
    return hero.velocity.y < 0 and hero.y > y - 2
end

---@param hero Hero
function enemy.bounce_off(hero)
    hero:bounce(app.director:binding_down("jump") and 330 or 230)
    audio.play("stomp")
end

---Makes a thing hurt the hero. The lantern beats it, and so does a jump on it, unless it has thorns.
---@param level Level
---@param node Thing
---@param thorns? boolean
function enemy.arm(level, node, thorns)
    local function middle() return node.position + coir.vec2(0, node.sprite.anchor.y == 0 and 6 or 0) end

    ---@param hero Hero
    local function beat(hero)
        -- A white copy is knocked away, so that the enemy itself can be destroyed at once, with all of its tasks.
        local ghost = coir.sprite(level.things, node.sprite.image)
        ghost.position, ghost.flip_x, ghost.flash_color = middle(), node.sprite.flip_x, coir.color("#ffffff")
        coir.action(ghost)
            :move_by(0.1, { node.x < hero.x and -8 or 8, 3 }, "out_quad")
            :call(function() effects.play(level, "poof", ghost.position) end)
            :destroy_node()
        effects.embers(level, middle(), 10)
        level:impact(2)
        node:destroy()
    end

    function node.on_strike(hero)
        audio.play("hit")
        beat(hero)
    end
    function node.on_touch(hero)
        if not thorns and enemy.stomped(hero, middle().y) then
            enemy.bounce_off(hero)
            beat(hero)
        else
            hero:hurt(node.position)
        end
    end
end

---An enemy that has weight, and that the ground stops. Steer it by its `velocity`.
---@param level Level
---@param position coir.Vec2
---@param animation string
---@return Walker
function enemy.walker(level, position, animation)
    local node = thing.create(level, position, animation) --[[@as Walker]]
    local character = coir.character(node, {
        shape = thing.box(10, 10),
        category = categories.ENEMY,
        ignored_categories = categories.ENEMY | categories.HERO,
    })
    character.push_force = 0
    node.velocity = coir.vec2(0, 0)
    node:each_step(function(dt) node.velocity = character:move(node.velocity + level.world.gravity * dt) end)
    return node
end

---Whether there is ground to stand on, some way to one side.
---@param level Level
---@param node coir.Node
---@param distance number
---@return boolean
function enemy.ground_ahead(level, node, distance)
    local from = node.position + coir.vec2(distance, 8)
    return level.world:cast_ray(from, from - coir.vec2(0, 12), { ignored_categories = ~categories.TERRAIN }, 1)[1] ~= nil
end

---Makes a coroutine wait until the hero is within a box around a node.
---@param level Level
---@param node coir.Node
---@param across number
---@param up number
function enemy.wait_for_hero(level, node, across, up)
    while math.abs(level.hero.x - node.x) > across or math.abs(level.hero.y - node.y) > up do
        coir.wait(0.1)
    end
end

---A seed that flies straight until it hits the ground. The lantern burns it.
---@param level Level
---@param position coir.Vec2
---@param velocity coir.Vec2
function enemy.shoot(level, position, velocity)
    local seed = thing.floating(level, position, "seed", 2)
    seed.name, seed.body.velocity = "seed", velocity
    seed.body:set_categories(categories.ENEMY, ~categories.TERRAIN)

    local function burst()
        effects.dust(level, seed.position, 0)
        seed:destroy()
    end
    seed.on_strike = burst
    seed:on("contact_begin", burst)
    seed:after(2.2, burst)
    function seed.on_touch(hero)
        hero:hurt(seed.position)
        burst()
    end
end

return enemy
