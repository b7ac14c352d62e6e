-- What every screen shares: the director, the art and the translations.

---@class App
---@field director coir.Director
---@field art coir.Atlas
---@field font coir.Font
local app = {
    WIDTH = 320,
    HEIGHT = 180,
    INK = coir.color("#14101f"),
    CREAM = coir.color("#fff4d8"),
    FLAME = coir.color("#ffc44d"),
}

---@param director coir.Director
function app.load(director)
    app.director = director
    director.pixel_art = true
    director.background = app.INK
    app.art = coir.atlas.load(director, "sprites.json")
    app.font = coir.font.load(director, "font.fnt")
    director:set_theme({ font = app.font, text_size = 8, text = app.CREAM, focus = app.FLAME, radius = -1 })
    coir.language.load(director, "languages")
end

---The text in the player's language, with a value in place of each "{name}".
---@param text string
---@param values? table<string, string|number>
---@return string
function app.tr(text, values)
    return coir.text_format(app.director:translate(text), values or {})
end

---@param name string
---@return coir.Map
function app.map(name)
    return coir.map.load(app.director, "levels/" .. name .. ".tmx")
end

---The first image of one of the atlas's animations.
---@param name string
---@return coir.Image
function app.image(name)
    return app.art:image(name .. "_0")
end

---A sprite that loops one of the atlas's animations.
---@param parent coir.Node
---@param name string
---@return coir.Sprite
function app.sprite(parent, name)
    local sprite = coir.sprite(parent, app.image(name))
    sprite:play(app.art:animation(name))
    return sprite
end

---The same, with its feet at its position.
---@param parent coir.Node
---@param name string
---@return coir.Sprite
function app.figure(parent, name)
    local sprite = app.sprite(parent, name)
    sprite.anchor = coir.vec2(0.5, 0)
    return sprite
end

return app
