-- Text, controls and pages in the game's own art.
local app = require("app")
local audio = require("audio")

local widgets = {}

---@param name string
---@param border? number
---@return coir.Skin
function widgets.skin(name, border)
    border = border or 4
    return { image = app.image(name), left = border, top = border, right = border, bottom = border }
end

---@param parent coir.Node
---@param text string
---@param color? coir.Color
---@return coir.Label
function widgets.label(parent, text, color)
    return coir.label(parent, text, { font = app.font, color = color or app.CREAM })
end

---@param parent coir.Node
---@param name string the node's, which is the same in every language
---@param text string
---@param on_click fun(button: coir.Button)
---@param width? number
---@return coir.Button
function widgets.button(parent, name, text, on_click, width)
    local button = coir.button(parent, {
        text = text,
        size = { width or 100, 16 },
        skin = widgets.skin("button"),
        focused = app.image("button_focus"),
        pressed = app.image("button_down"),
        on_click = function(button)
            audio.play("menu_ok")
            on_click(button)
        end,
    })
    button.name = name
    return button
end

---A row that begins with a label of a fixed width, so that the controls after it line up.
---@param parent coir.Node
---@param text string
---@param width number
---@return coir.Node
function widgets.row(parent, text, width)
    local row = coir.row(parent, { spacing = 2 })
    local cell = coir.row(row, { size = { width, 14 }, justify = "start" })
    widgets.label(cell, text)
    return row
end

---A row of stars, of which the first `found` are lit.
---@param parent coir.Node
---@param found integer
---@param all integer
---@return coir.Node
function widgets.stars(parent, found, all)
    local row = coir.row(parent, { spacing = 1, size = { 32, 10 } })
    for i = 1, all do
        app.sprite(row, i <= found and "star_full" or "star_empty")
    end
    return row
end

---A panel in the middle of the screen, in place of all that `menu` held. Add controls to the column that it returns.
---@param menu coir.Node
---@param heading string
---@param back fun() called for Escape, and for a pad's east button
---@return coir.Node
function widgets.page(menu, heading, back)
    menu:destroy_children()
    local shade = coir.rectangle(menu, { 1, 1 }, app.INK:with_alpha(140))
    shade:set_edge_anchor({ to = "view", edges = "all" })
    local page = coir.column(menu, { spacing = 2, padding = 7, skin = widgets.skin("panel") })
    page.position = coir.vec2(app.WIDTH / 2, app.HEIGHT / 2 - 4)
    coir.action(page):move_by(0.15, { 0, 4 }, "out_quad")
    widgets.label(coir.row(page, { size = { 0, 13 }, align = "start" }), heading, app.FLAME).name = "heading"
    page:on("binding_down", "back", function()
        audio.play("menu_back")
        back()
        return true
    end)
    return page
end

return widgets
