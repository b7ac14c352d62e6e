-- The levels, in order. Each has a map of the same name in assets/levels.
local tr = require("app").tr

---@class Area
---@field map string
---@field title fun(): string
---@field backdrop string
---@field music string
---@field stars integer
---@field indoors? boolean the backdrop repeats upwards too
---@field ambient? string the colour of the dark, where there are lights and shadows

---@type Area[]
return {
    {
        map = "meadow",
        title = function() return tr("Sunset Meadow") end,
        backdrop = "meadow",
        music = "meadow",
        stars = 3,
    },
    {
        map = "forest",
        title = function() return tr("Miller's Wood") end,
        backdrop = "forest",
        music = "forest",
        stars = 3,
    },
    {
        map = "cave",
        title = function() return tr("The Old Mine") end,
        backdrop = "cave",
        music = "cave",
        stars = 3,
        indoors = true,
        ambient = "#2b2e50",
    },
    {
        map = "cliffs",
        title = function() return tr("Gull Cliffs") end,
        backdrop = "cliffs",
        music = "cliffs",
        stars = 3,
    },
    {
        map = "tower",
        title = function() return tr("The Lighthouse") end,
        backdrop = "tower",
        music = "tower",
        stars = 3,
        indoors = true,
        ambient = "#8a82a8",
    },
    {
        map = "summit",
        title = function() return tr("The Great Lamp") end,
        backdrop = "summit",
        music = "boss",
        stars = 0,
    },
}
