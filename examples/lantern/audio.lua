-- Sound effects by name, and one tune at a time.
local app = require("app")

local audio = {}

---@type table<string, coir.Sound>
local sounds = {}

---@type coir.Voice?, string?
local voice, playing

function audio.load()
    for _, file in ipairs(app.director:folder_list("sounds")) do
        local sound = coir.sound.load(app.director, file)
        sound.limit = 4
        sounds[file:match("([^/]*)%.ogg$")] = sound
    end
    app.director:on("focus_changed", function()
        if app.director.focus then
            audio.play("menu_move")
        end
    end)
end

---@param name string
---@param pitch? number
function audio.play(name, pitch)
    sounds[name]:play({ pitch = pitch })
end

---Plays a sound that is panned, and fades with the node's distance from the camera.
---@param name string
---@param node coir.Node
function audio.play_from(name, node)
    sounds[name]:play_from(node, app.WIDTH)
end

---Cross-fades to a tune, unless it is playing already.
---@param name string
function audio.music(name)
    if name ~= playing then
        local tune = coir.music.load(app.director, "music/" .. name .. ".ogg")
        voice = voice and voice:cross_fade(tune, 1.5, { loop = true }) or tune:play({ loop = true })
        playing = name
    end
end

---@param muffled boolean
function audio.muffle(muffled)
    app.director:bus("music"):fade_low_pass(0.3, muffled and 700 or coir.LOW_PASS_OFF)
end

return audio
