-- Dust, embers and glows. Each destroys itself, or is destroyed with its parent.
local app = require("app")

local effects = {}

---Plays one of the atlas's animations once.
---@param level Level
---@param name string
---@param position coir.Vec2
---@return coir.Sprite
function effects.play(level, name, position)
    local sprite = coir.sprite(level.things, app.image(name))
    sprite.position, sprite.z = position, 2
    coir.action(sprite):animate(app.art:animation(name)):destroy_node()
    return sprite
end

---@param level Level
---@param feet coir.Vec2
---@param drift number how far it moves sideways
function effects.dust(level, feet, drift)
    coir.action(effects.play(level, "dust", feet + coir.vec2(0, 3))):move_by(0.3, { drift, 2 }, "out_quad")
end

---@param level Level
---@param position coir.Vec2
---@param count integer
function effects.embers(level, position, count)
    local emitter = coir.emitter(level.things, {
        image = app.image("dot"),
        burst = count,
        life = { 0.5, 0.2 },
        size = 2,
        end_size = 1,
        direction = { 0, 180 },
        speed = { 60, 35 },
        gravity = { 0, -90 },
        color = app.CREAM,
        end_color = "#ff702000",
    })
    emitter.position, emitter.z = position, 2
end

---Specks of light that drift over an area the size of the screen.
---@param parent coir.Node
---@return coir.Node
function effects.fireflies(parent)
    return coir.emitter(parent, {
        image = app.image("dot"),
        rate = 7,
        life = { 3, 1 },
        size = 1,
        position_variance = { app.WIDTH * 0.7, app.HEIGHT / 2 },
        direction = { 0, 180 },
        speed = { 5, 3 },
        gravity = { -1, 2 },
        color = "#fff0b0",
    })
end

---A halo that breathes.
---@param parent coir.Node
---@param color coir.Color
---@param scale number
---@param opacity number
---@return coir.Sprite
function effects.glow(parent, color, scale, opacity)
    local glow = coir.sprite(parent, app.image("glow"))
    glow.blend, glow.color, glow.scale, glow.opacity = "add", color, scale, opacity
    coir.action(glow):fade_to(0.7, opacity * 0.7, "in_out_sine"):fade_to(0.5, opacity, "in_out_sine"):loop()
    return glow
end

---A halo, with a light that flickers. The light shows only in a level that has lighting.
---@param parent coir.Node
---@param radius number
---@param color? coir.Color
---@return coir.Node
function effects.light(parent, radius, color)
    local source = coir.node(parent)
    effects.glow(source, color or app.FLAME, radius / 160, 0.3)
    local light = coir.light(source, radius, color or "#ffd9a0")
    light.intensity = 1.5
    coir.action(light):scale_to(0.23, { 0.96, 0.96 }):scale_to(0.31, { 1, 1 }):loop()
    return source
end

return effects
