-- A thing is a node that the hero can meet. The hero calls whichever of these functions it has been given.
local app = require("app")
local categories = require("play.categories")

---@class Thing: coir.Node
---@field sprite coir.Sprite a child, so that it can bob and squash while the body does not
---@field on_touch? fun(hero: Hero) in each step in which the hero overlaps it
---@field on_strike? fun(hero: Hero) once for each swing of the lantern that reaches it

local thing = {}

---A thing with no body yet. Its position is at its feet.
---@param level Level
---@param position coir.Vec2
---@param animation string
---@return Thing
function thing.create(level, position, animation)
    local node = coir.node(level.things) --[[@as Thing]]
    node.position = position
    node.sprite = app.figure(node, animation)
    return node
end

---A box that stands on its node's position.
---@param width number
---@param height number
---@return coir.Collider
function thing.box(width, height)
    return { kind = "box", size = { width, height }, offset = { 0, height / 2 } }
end

---Lets the hero touch a node, and pass through it.
---@param node coir.Node
---@param shape coir.Collider
function thing.add_sensor(node, shape)
    coir.body(node, {
        kind = "sensor",
        shapes = { shape },
        category = categories.TRIGGER,
        ignored_categories = ~(categories.HERO | categories.CRATE),
    })
end

---A thing that the hero can touch, and that stands on its position.
---@param level Level
---@param position coir.Vec2
---@param animation string
---@param width number
---@param height number
---@return Thing
function thing.standing(level, position, animation, width, height)
    local node = thing.create(level, position, animation)
    thing.add_sensor(node, thing.box(width, height))
    return node
end

---The same, with its middle at its position.
---@param level Level
---@param position coir.Vec2
---@param animation string
---@param radius number
---@return Thing
function thing.floating(level, position, animation, radius)
    local node = thing.create(level, position, animation)
    node.sprite.anchor = coir.vec2(0.5, 0.5)
    thing.add_sensor(node, { kind = "circle", radius = radius })
    return node
end

---Loops an animation on a thing's sprite, unless that is playing already.
---@param node Thing
---@param animation string
function thing.show(node, animation)
    node.sprite:play(app.art:animation(animation))
end

return thing
