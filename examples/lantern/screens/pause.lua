-- The pause menu. It is on the UI clock, so it moves while the level does not.
local app = require("app")
local audio = require("audio")
local settings = require("screens.settings")
local widgets = require("ui.widgets")

local tr = app.tr
local pause = {}

---@param level Level
function pause.open(level)
    local menu = coir.layer(level.scene, "ui")
    menu.name, menu.modal = "paused", true
    app.director.paused = true
    audio.muffle(true)

    local function resume()
        menu:destroy()
        app.director.paused = false
        audio.muffle(false)
    end

    local function open_page()
        local page = widgets.page(menu, tr("Paused"), resume)
        widgets.button(page, "resume", tr("Resume"), resume, 130):set_focus()
        widgets.button(page, "retry", tr("Back to the last lamp"), function()
            resume()
            level:restart()
        end, 130)
        widgets.button(page, "settings", tr("Settings"), function() settings.open(menu, open_page) end, 130)
        widgets.button(page, "leave", tr("Save and leave"), function()
            resume()
            -- The title screen requires the level, so this cannot be at the top of the file.
            level:leave(require("screens.title").create())
        end, 130)
    end
    open_page()

    menu:on("binding_down", "pause", function()
        resume()
        return true
    end)
end

return pause
