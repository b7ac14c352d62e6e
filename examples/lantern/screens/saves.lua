-- The three save slots, and the choice of a level in one that has been played.
local Level = require("play.level")
local Progress = require("progress")
local app = require("app")
local areas = require("areas")
local widgets = require("ui.widgets")

local tr = app.tr
local saves = {}

---@param progress Progress
local function play(progress)
    app.director:replace(Level.create(progress).scene, { kind = "fade", color = app.INK, seconds = 0.8 })
end

---@param menu coir.Node
---@param progress Progress
---@param back fun()
local function choose_level(menu, progress, back)
    local page = widgets.page(menu, tr("Where to?"), back)
    local current = progress:checkpoint()
    for number = 1, math.min(progress:count("furthest"), #areas) do
        local area = areas[number]
        local row = coir.row(page, { spacing = 6 })
        local button = widgets.button(row, area.map, area.title(), function()
            if number ~= current then
                progress:set_checkpoint(number, 0)
            end
            play(progress)
        end, 120)
        widgets.stars(row, progress:count("stars." .. area.map), area.stars)
        if number == current then
            button:set_focus()
        end
    end
    widgets.button(page, "back", tr("Back"), back, 60)
end

---@param menu coir.Node
---@param progress Progress
---@param back fun()
local function confirm_erase(menu, progress, back)
    local page = widgets.page(menu, tr("Erase this game for ever?"), back)
    local row = coir.row(page, { spacing = 4 })
    widgets.button(row, "keep", tr("Keep it"), back, 70):set_focus()
    widgets.button(row, "erase", tr("Erase"), function()
        progress:erase()
        back()
    end, 70)
end

---@param progress Progress
---@return string
local function summary(progress)
    if not progress:started() then
        return tr("New game")
    end
    local found, all = progress:stars()
    return ("%s · %d/%d · %s"):format(areas[progress:checkpoint()].title(), found, all, progress:time())
end

---@param menu coir.Node
---@param back fun()
function saves.open(menu, back)
    local function reopen() saves.open(menu, back) end

    local page = widgets.page(menu, tr("Choose a game"), back)
    for number = 1, 3 do
        local progress = Progress.open(number)
        local row = widgets.row(page, tostring(number), 8)
        local button = widgets.button(row, "slot " .. number, summary(progress), function()
            if progress:count("furthest") > 1 then
                choose_level(menu, progress, reopen)
            else
                play(progress)
            end
        end, 190)
        local function erase() confirm_erase(menu, progress, reopen) end
        widgets.button(row, "erase " .. number, tr("Erase"), erase, 48).enabled = progress:started()
        if number == 1 then
            button:set_focus()
        end
    end
    widgets.button(page, "back", tr("Back"), back, 60)
end

return saves
