-- Tells the player when something has gone wrong with a saved game.
local app = require("app")
local widgets = require("ui.widgets")

local tr = app.tr
local notice = {}

---@param text string
local function show(text)
    local scene = app.director.scene
    if scene then
        local layer = coir.layer(scene, "ui")
        layer.z = 100
        local bar = coir.row(layer, { padding = 5, skin = widgets.skin("panel") })
        widgets.label(bar, text, app.FLAME).name = "notice"
        bar:set_edge_anchor({ to = "safe_area", edges = { "bottom" }, margin = 2 })
        coir.action(layer):wait(4):fade_to(0.5, 0):destroy_node()
    end
end

function notice.listen()
    app.director:on("save_failed", function() show(tr("Your progress could not be saved")) end)
    app.director:on("save_restored", function() show(tr("Your game was restored from its backup")) end)
    app.director:on("save_lost", function() show(tr("Your saved game could not be read")) end)
end

return notice
