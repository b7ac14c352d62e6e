-- A rope to swing on: a chain of light bodies on hinges, with a heavy knot at its end.
local app = require("app")
local audio = require("audio")
local categories = require("play.categories")

local LINKS, LINK_LENGTH = 10, 8
local LENGTH = LINKS * LINK_LENGTH

---@type table<string, Maker>
local make = {}

---@param node coir.Node
---@param shape coir.Collider
---@param density number
local function add_body(node, shape, density)
    coir.body(node, {
        kind = "dynamic",
        shapes = { shape },
        density = density,
        damping = 0.3,
        angular_damping = 4,
        category = categories.ROPE,
        ignored_categories = ~0,
    })
end

function make.rope(level, object)
    local hook = object.position
    local knot = coir.node(level.things)
    knot.position = hook - coir.vec2(0, LENGTH)
    add_body(knot, { kind = "circle", radius = 3 }, 30)

    -- Hinges stretch under a weight. This joint takes the load, and is slack when the knot is nearer.
    coir.joint({ kind = "distance", body = knot, other_anchor = hook }):set_limits(0, LENGTH)

    -- The hero must be off the rope for a moment before taking it again.
    local held_at = -1.0
    ---@param hero Hero
    local function grab(hero)
        local now = level.world.scheduler.now
        if not hero.knot and not hero.character.on_floor and hero:in_control() and now > held_at + 0.5 then
            hero.knot, hero.buffer = knot, 0
            knot.body.velocity = coir.vec2(hero.velocity.x * 1.3, 0)
            audio.play("rope")
        end
    end

    local above ---@type coir.Node?
    for i = 1, LINKS do
        local link = coir.sprite(level.things, app.image("rope")) --[[@as Thing]]
        link.position = hook - coir.vec2(0, (i - 0.5) * LINK_LENGTH)
        link.size = coir.vec2(4, LINK_LENGTH + 1) -- links overlap, so that a bend shows no gap
        add_body(link, { kind = "box", size = { 6, LINK_LENGTH } }, 2)
        coir.joint({ kind = "hinge", body = link, other = above, anchor = { 0, LINK_LENGTH / 2 } })
        link.on_touch = i > 2 and grab or nil
        above = link
    end
    coir.joint({ kind = "hinge", body = knot, other = above })
    app.sprite(level.things, "rope_hook").position = hook - coir.vec2(0, 2)

    knot:each_step(function()
        if level.hero.knot == knot then
            held_at = level.world.scheduler.now
        else
            local breeze = 14 * coir.sin(100 * level.world.scheduler.now + hook.x)
            knot.body:apply_force(coir.vec2(breeze - knot.body.velocity.x, 0) * knot.body.mass)
        end
    end)
    return knot
end

return make
