-- The settings page. Its values are in the director's own store, so they belong to no save slot.
local app = require("app")
local audio = require("audio")
local rebinding = require("screens.rebinding")
local widgets = require("ui.widgets")

local tr = app.tr
local settings = {}

local LABEL_WIDTH, CONTROL_WIDTH = 104, 80

---Applies what was saved.
function settings.apply()
    local director = app.director
    director:set_volume("music", director.store:number("music", 0.7))
    director:set_volume("effects", director.store:number("effects", 0.8))
    director.language = director.store:string("language")
    if director.store:bool("fullscreen", false) then
        director.fullscreen = true
    end
end

---@param page coir.Node
---@param text string
---@param group "music"|"effects"
---@return coir.Slider
local function add_volume(page, text, group)
    local slider = coir.slider(widgets.row(page, text, LABEL_WIDTH), {
        size = { CONTROL_WIDTH, 14 },
        value = app.director:volume(group),
        step = 0.1,
        track = widgets.skin("slider_track", 2),
        fill = widgets.skin("slider_fill", 2),
        knob = app.image("slider_thumb"),
        on_change = function(slider)
            app.director:set_volume(group, slider.value)
            app.director.store:set_number(group, slider.value)
            audio.play("menu_move")
        end,
    })
    slider.name = group
    return slider
end

---@param page coir.Node
---@param name string
---@param text string
---@param value boolean
---@param apply? fun(value: boolean)
local function add_switch(page, name, text, value, apply)
    coir.toggle(page, {
        text = text,
        size = { LABEL_WIDTH + CONTROL_WIDTH + 2, 14 },
        value = value,
        skin = { image = app.image("check_off") },
        fill = { image = app.image("check_on") },
        on_change = function(toggle)
            app.director.store:set_bool(name, toggle.value)
            audio.play("menu_ok")
            if apply then
                apply(toggle.value)
            end
        end,
    }).name = name
end

---@param menu coir.Node
---@param back fun()
---@param focus? string the name of the control to begin on
function settings.open(menu, back, focus)
    local director = app.director
    local page = widgets.page(menu, tr("Settings"), back)
    add_volume(page, tr("Music"), "music")
    add_volume(page, tr("Sounds"), "effects")
    add_switch(page, "fullscreen", tr("Full screen"), director.fullscreen, function(on) director.fullscreen = on end)
    add_switch(page, "shake", tr("Screen shake"), director.store:bool("shake", true))

    -- Each language's file translates "English" as its own name. The page is then built again, in the new language.
    widgets.button(widgets.row(page, tr("Language"), LABEL_WIDTH), "language", tr("English"), function()
        local codes = director:languages()
        for i, code in ipairs(codes) do
            if code == director.language then
                director.language = codes[i % #codes + 1]
                break
            end
        end
        director.store:set_string("language", director.language)
        settings.open(menu, back, "language")
    end, CONTROL_WIDTH)

    widgets.button(widgets.row(page, tr("Controls"), LABEL_WIDTH), "controls", tr("Change"), function()
        rebinding.open(menu, function() settings.open(menu, back, "controls") end)
    end, CONTROL_WIDTH)
    widgets.button(page, "back", tr("Back"), back, 60)
    page:find(focus or "music"):set_focus()
end

return settings
