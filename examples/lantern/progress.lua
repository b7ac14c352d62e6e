-- One saved game. It is a save slot, which Coir writes to the disk by itself.
local app = require("app")
local areas = require("areas")

---@class Progress
---@field private name string
---@field private store coir.Store
local Progress = {}
Progress.__index = Progress

---@param number integer from 1 to 3
---@return Progress
function Progress.open(number)
    local name = "game-" .. number
    return setmetatable({ name = name, store = app.director:slot_open(name) }, Progress)
end

---@return boolean
function Progress:started()
    return self.store:has("area")
end

function Progress:erase()
    if not app.director:slot_delete(self.name) then
        app.director:send({ type = "save_failed" })
    end
end

---The number of the area to play, and the id of the lamp to start at, or 0 for the area's start.
---@return integer area, integer lamp
function Progress:checkpoint()
    return math.max(1, math.min(self.store:int("area", 1), #areas)), self.store:int("lamp", 0)
end

---@param area integer
---@param lamp integer
function Progress:set_checkpoint(area, lamp)
    self.store:set_int("area", area)
    self.store:set_int("lamp", lamp)
    self.store:set_int("furthest", math.max(area, self:count("furthest")))
end

---@param name string such as "sparks" or "seconds"
---@return integer
function Progress:count(name)
    return self.store:int(name, 0)
end

---@param name string
function Progress:add_one(name)
    self.store:set_int(name, self:count(name) + 1)
end

---Whether an object of a map has been collected, lit or talked to.
---@param area Area
---@param id integer
---@return boolean
function Progress:done(area, id)
    return self.store:bool(area.map .. "." .. id, false)
end

---@param area Area
---@param id integer
function Progress:set_done(area, id)
    self.store:set_bool(area.map .. "." .. id, true)
end

---@return integer found, integer all
function Progress:stars()
    local found, all = 0, 0
    for _, area in ipairs(areas) do
        found, all = found + self:count("stars." .. area.map), all + area.stars
    end
    return found, all
end

---@return integer found, integer all
function Progress:sparks()
    local all = 0
    for _, area in ipairs(areas) do
        for _, object in ipairs(app.map(area.map):describe().objects) do
            all = all + (object.type == "spark" and 1 or 0)
        end
    end
    return self:count("sparks"), all
end

---The time played, as in "12:05".
---@return string
function Progress:time()
    local seconds = self:count("seconds")
    return ("%d:%02d"):format(seconds // 60, seconds % 60)
end

return Progress
