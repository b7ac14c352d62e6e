-- The title screen.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")
local saves = require("screens.saves")
local settings = require("screens.settings")
local widgets = require("ui.widgets")

local tr = app.tr
local title = {}

---@param menu coir.Node
local function open_menu(menu)
    local function back() open_menu(menu) end

    menu:destroy_children()
    local logo = coir.sprite(menu, coir.image.load(app.director, "logo.png"))
    logo.position = coir.vec2(108, 132)
    coir.action(logo):move_by(1.6, { 0, 3 }, "in_out_sine"):move_by(1.6, { 0, -3 }, "in_out_sine"):loop()

    local column = coir.column(menu, { spacing = 4 })
    column.position = coir.vec2(108, 66)
    widgets.button(column, "play", tr("Play"), function() saves.open(menu, back) end, 80):set_focus()
    widgets.button(column, "settings", tr("Settings"), function() settings.open(menu, back) end, 80)
    widgets.button(column, "quit", tr("Quit"), function() app.director:quit(0) end, 80)
end

---@return coir.Node
function title.create()
    local scene = coir.scene(app.director)
    scene.name = "title"
    coir.sprite(scene, coir.image.load(app.director, "backdrops/title.png")).anchor = coir.vec2(0, 0)
    effects.fireflies(scene).position = coir.vec2(app.WIDTH / 2, 60)
    open_menu(coir.layer(scene, "parent"))
    audio.music("title")
    return scene
end

return title
