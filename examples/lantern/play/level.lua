-- One level: its map, its camera and its lights, and a thing for each of the map's objects.
local Hero = require("play.hero")
local app = require("app")
local areas = require("areas")
local audio = require("audio")
local camera = require("play.camera")
local dialogue = require("ui.dialogue")
local ending = require("screens.ending")
local hud = require("ui.hud")
local pause = require("screens.pause")
local scenery = require("play.scenery")

---@alias Maker fun(level: Level, object: coir.MapObject): coir.Node?

---What to make for each class of object in Tiled.
---@type table<string, Maker>
local makers = {}
for _, module in ipairs({ "enemies", "moth", "pickups", "places", "platforms", "puzzles", "rope" }) do
    for class, make in pairs(require("play." .. module)) do
        makers[class] = make
    end
end

---@class Level
---@field progress Progress
---@field number integer
---@field area Area
---@field map coir.Map
---@field scene coir.Node
---@field world coir.Physics
---@field tiles coir.Tilemap
---@field things coir.Node the parent of all that moves, between the map's layers
---@field hud coir.Node
---@field hero Hero
---@field talking boolean
local Level = {}
Level.__index = Level

---@param name string
---@return coir.TileLayer
function Level:layer(name)
    return self.tiles:find(name) --[[@as coir.TileLayer]]
end

---@private
function Level:add_terrain()
    self.tiles = coir.tilemap(self.world, self.map)
    self.things = self:layer("things")
    coir.body.tiles(self:layer("ground"))
    coir.body.tiles(self:layer("planks"))

    local size = self.map:describe().size
    local sides = { { 0, 0 }, { 0, size.y * 2 }, { size.x, size.y * 2 }, { size.x, 0 } }
    coir.body(coir.node(self.world), { shapes = { { kind = "chain", points = sides } } })
end

---@private
---@param lamp integer the id of the object to start at
function Level:add_things(lamp)
    local info = self.map:describe()
    local start = self.map:object_with_id(lamp)
    for _, object in ipairs(info.objects) do
        if object.type == "start" then
            start = start or object
        end
    end
    self.hero = Hero.create(self, assert(start, "the map has no start").position)

    for _, object in ipairs(info.objects) do
        local thing = makers[object.type] and makers[object.type](self, object)
        if thing then
            thing.name = object.type
        end
    end
end

---Builds the level that `progress` has come to. Its scene is ready to be shown.
---@param progress Progress
---@return Level
function Level.create(progress)
    local number, lamp = progress:checkpoint()
    progress:set_checkpoint(number, lamp)
    local self = setmetatable({ progress = progress, number = number, area = areas[number], talking = false }, Level)
    self.map = app.map(self.area.map)
    self.scene = coir.scene(app.director)
    self.scene.name = self.area.map
    self.world = coir.physics(self.scene, { gravity = { 0, -900 }, clock = "own" })
    self.hud = coir.layer(self.scene, "parent")

    self:add_terrain()
    self:add_things(lamp)
    camera.follow_hero(self)
    scenery.add(self)
    hud.add(self)
    if lamp == 0 and self.area.stars > 0 then
        hud.show_title(self)
    end
    audio.music(self.area.music)

    self.scene:every(1, function() progress:add_one("seconds") end)
    self.scene:on("inactive", function() pause.open(self) end)
    self.scene:on("binding_down", "pause", function()
        pause.open(self)
        return true
    end)
    return self
end

---@param scene coir.Node
function Level:leave(scene)
    app.director:replace(scene, { kind = "iris", focus = self.hero.lantern, color = app.INK, seconds = 0.9 })
end

---Starts again from the last lamp.
function Level:restart()
    self:leave(Level.create(self.progress).scene)
end

function Level:finish()
    if self.number < #areas then
        self.progress:set_checkpoint(self.number + 1, 0)
        self:restart()
    else
        app.director:replace(ending.create(self.progress), { kind = "fade", color = app.CREAM, seconds = 2 })
    end
end

---Where to show text: over the ground, unless the hero is that low on the screen.
---@return number
function Level:text_height()
    return self.hero:to_world({ 0, 0 }).y > 56 and 29 or 136
end

---Stops the hero for a conversation. Call it from a coroutine.
---@param script Script
function Level:talk(script)
    local banner = self.hud:find("banner")
    if banner then
        banner:destroy()
    end
    self.talking = true
    dialogue.play(self.hud, script, self:text_height())
    self.talking = false
end

---Makes a hit felt: the world almost stops for a moment, and the screen shakes.
---@param strength number in points
function Level:impact(strength)
    if app.director.store:bool("shake", true) then
        self.world.camera:shake(strength, 0.25)
    end
    self.world.scheduler.time_scale = 0.1
    self.scene:after(0.05, function() self.world.scheduler.time_scale = 1 end)
end

return Level
