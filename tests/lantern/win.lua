-- Plays from the title to the ending by keyboard, and takes every star. The target lantern-recordings records this.
local director = ...
local rig = require("rig").attach(director)
local bot = require("bot").attach(director)
local routes = require("routes")

local function next_try()
    rig.let_go()
    rig.frames(40)
    rig.settle()
end

-- After a mistake it begins again at the lamp, a little later each time, so that the enemies are somewhere else.
local function play_part(part)
    for try = 1, 6 do
        local scene = director.scene
        local ok, why = xpcall(function()
            bot.look()
            bot.wait((try - 1) * 0.3)
            part()
        end, debug.traceback)
        if ok then
            return
        elseif why ~= bot.FAILED then
            error(why, 0)
        end
        host.take_picture(("%05d-failed"):format(director.frame_count))
        next_try()
        if director.scene == scene then
            rig.keys("escape", "down", "enter")
        end
    end
    error("the bot cannot get through " .. director.scene.name)
end

local function change_language()
    rig.keys("escape", "down", "down", "enter", "down", "down", "down", "down", "enter")
    rig.frames(30)
    rig.keys("escape", "escape")
end

-- The recording also has a fall into the water, and one level in Spanish.
table.insert(routes.meadow, 2, function()
    rig.hold("right", true)
    rig.frames(75)
    next_try()
end)
table.insert(routes.cave, 1, change_language)
table.insert(routes.cliffs, 1, change_language)

rig.start()
rig.frames(150)
host.take_picture("00000-title")
rig.keys("enter")
rig.frames(30)
rig.keys("enter")
for _, level in ipairs({ "meadow", "forest", "cave", "cliffs", "tower", "summit" }) do
    rig.equal(director.scene.name, level)
    rig.equal(director.language, level == "cliffs" and "es" or "en")
    for _, part in ipairs(routes[level]) do
        play_part(part)
    end
    print(("%s is done at %.0f s"):format(level, director.time))
end

rig.equal(director.scene.name, "ending")
rig.frames(380)
bot.read()
rig.frames(120)
host.take_picture("99999-ending")
rig.equal(rig.get("stars").text, "Stars: 15 of 15")
