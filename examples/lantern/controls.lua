-- The game's buttons, and their names for the player. Coir saves what the player rebinds.
local app = require("app")

local controls = {}

function controls.add()
    app.director:bindings_add({
        -- The slots are: a key, another key, a pad's button, and its stick.
        { name = "left", sources = { "left", "a", "pad_left", "left_stick_left" } },
        { name = "right", sources = { "right", "d", "pad_right", "left_stick_right" } },
        { name = "down", sources = { "down", "s", "pad_down", "left_stick_down" } },
        { name = "jump", sources = { "space", "z", "pad_south" } },
        { name = "attack", sources = { "x", "j", "pad_west" } },

        -- These have a group of their own, so that rebinding the others never takes their keys.
        { name = "up", sources = { "up", "w", "pad_up", "left_stick_up" }, group = 1 },
        { name = "next", sources = { "enter", "mouse_left", "touch" }, group = 1 },
        { name = "back", sources = { "escape", "pad_east", "back" }, group = 1 },
        { name = "pause", sources = { "escape", "pad_start" }, group = 2 },

        { name = "move", left = "left", right = "right", down = "down", up = "up" },
    })
    app.director:bindings_set_menu({ left = "left", right = "right", down = "down", up = "up", accept = "jump" })
end

---Which way the player wants to run: -1, 0 or 1.
---@return integer
function controls.way()
    local x = app.director:binding_direction("move").x
    return x > 0.3 and 1 or x < -0.3 and -1 or 0
end

---What is printed on a key or a button. Coir gives that in English, so the common words have translations.
---@param source coir.InputSource
---@return string
function controls.source_name(source)
    return app.director:translate_context("key", app.director:source_name(source))
end

---Markup that names a binding's key or button, on the device that the player used last.
---@param name string
---@return string
function controls.prompt(name)
    if app.director:player_device() == "touch" then
        local names = { jump = app.tr("the arrow"), attack = app.tr("the lantern"), down = app.tr("down on the stick") }
        return "[color=#ffc44d]" .. names[name] .. "[/color]"
    end
    return "[color=#ffc44d]" .. coir.markup_escape(controls.source_name(app.director:binding_prompt(name))) .. "[/color]"
end

---@param strength number
function controls.rumble(strength)
    local pad = app.director:player_gamepad()
    if pad then
        app.director:gamepad_rumble(pad, strength, strength, 0.15)
    end
end

return controls
