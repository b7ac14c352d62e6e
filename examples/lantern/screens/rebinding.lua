-- The page on which the player changes keys and buttons.
local app = require("app")
local controls = require("controls")
local widgets = require("ui.widgets")

local tr = app.tr
local rebinding = {}

---@type coir.InputDevice[] by slot
local DEVICES = { "keyboard", "keyboard", "gamepad" }

---@param parent coir.Node
---@param name string
---@param slot integer
local function add_slot(parent, name, slot)
    local button = widgets.button(parent, name .. " " .. slot, "", function(button)
        button:rebind_start({
            name = name,
            slot = slot,
            device = DEVICES[slot],
            -- A key that was in use is swapped, so any of the buttons may have changed.
            on_done = function() app.director:emit("rebound") end,
        })
        button.text = tr("Press...")
    end, 72)

    local function show() button.text = controls.source_name(app.director:binding_source(name, slot)) end
    show()
    button:on("custom", "rebound", show)
end

---@param menu coir.Node
---@param back fun()
function rebinding.open(menu, back)
    local page = widgets.page(menu, tr("Controls"), back)
    local headings = widgets.row(page, "", 64)
    for _, text in ipairs({ tr("Key"), tr("Other key"), tr("Gamepad") }) do
        widgets.label(coir.row(headings, { size = { 72, 11 } }), text)
    end

    local actions = {
        { "left", tr("Run left") },
        { "right", tr("Run right") },
        { "down", tr("Drop") },
        { "jump", tr("Jump") },
        { "attack", tr("Strike") },
    }
    for _, action in ipairs(actions) do
        local row = widgets.row(page, action[2], 64)
        for slot = 1, #DEVICES do
            add_slot(row, action[1], slot)
        end
    end

    local row = coir.row(page, { spacing = 4 })
    widgets.button(row, "reset", tr("Reset"), function()
        app.director:bindings_reset()
        app.director:emit("rebound")
    end, 72)
    widgets.button(row, "back", tr("Back"), back, 72)
    page:find("left 1"):set_focus()
end

return rebinding
