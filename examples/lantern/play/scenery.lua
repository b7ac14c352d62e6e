-- What the hero cannot touch: the backdrop, the dark, and the ground that hides secret rooms.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")

local scenery = {}

---@param level Level
---@param name "sky"|"far"|"near"
---@param parallax number
local function add_backdrop(level, name, parallax)
    local rise = level.area.indoors and parallax or parallax / 4
    local layer = coir.layer(level.world, "parent")
    layer.z, layer.parallax = -1, coir.vec2(parallax, rise)

    local image = coir.image.load(app.director, ("backdrops/%s_%s.png"):format(level.area.backdrop, name))
    local size = level.map:describe().size
    local height = app.HEIGHT + (level.area.indoors and size.y * rise or 0)
    coir.pattern(layer, image, { app.WIDTH + size.x * parallax, height }).anchor = coir.vec2(0, 0)
end

---The layer "secrets" looks like ground, and fades while the hero is behind it.
---@param level Level
local function reveal_secrets(level)
    local cover = level:layer("secrets")
    local was_inside = false
    cover:each_step(function()
        local inside = cover:tile(level.map:cell_at(level.hero:middle())).id ~= 0
        if inside ~= was_inside then
            was_inside = inside
            coir.action(cover):fade_to(0.25, inside and 0.15 or 1)
            if inside then
                audio.play("door", 1.5)
            end
        end
    end)
end

---@param level Level
function scenery.add(level)
    add_backdrop(level, "sky", 0)
    add_backdrop(level, "far", 0.15)
    add_backdrop(level, "near", 0.4)
    reveal_secrets(level)
    if level.area.ambient then
        coir.lighting(level.world, level.area.ambient)
        coir.occluder.tiles(level:layer("ground"))
    else
        effects.fireflies(level.hero)
    end
end

return scenery
