-- The ending: the beam turns, the boats come home, and the player sees how they did.
local app = require("app")
local audio = require("audio")
local dialogue = require("ui.dialogue")
local effects = require("play.effects")
local story = require("story")
local widgets = require("ui.widgets")

local tr = app.tr
local ending = {}

local LAMP = coir.vec2(256, 132)

---@param scene coir.Node
local function add_beam(scene)
    local beam = app.sprite(scene, "beam")
    beam.anchor, beam.position, beam.blend, beam.color = coir.vec2(0, 0.5), LAMP, "add", app.FLAME
    beam.scale = coir.vec2(-1.4, 1)
    coir.action(beam):scale_to(3, { 1.4, 1 }, "in_out_sine"):scale_to(3, { -1.4, 1 }, "in_out_sine"):loop()
    effects.glow(scene, app.FLAME, 0.9, 0.9).position = LAMP
    effects.glow(scene, app.CREAM, 0.3, 1).position = LAMP

    local moth = app.sprite(scene, "moth_fly")
    moth.position, moth.scale = LAMP + coir.vec2(22, 4), 0.25
    coir.action(moth):move_by(1.2, { 4, 6 }, "in_out_sine"):move_by(1.2, { -4, -6 }, "in_out_sine"):loop()
end

---@param scene coir.Node
local function add_boats(scene)
    for i, y in ipairs({ 55, 48, 41 }) do
        local boat = app.figure(scene, "boat")
        boat.position = coir.vec2(70 - 30 * i, y)
        coir.action(boat):move_by(16, { 130, 0 }, "out_sine")
        coir.action(boat):move_by(0.7 + 0.1 * i, { 0, 1.5 }, "in_out_sine"):move_by(0.8, { 0, -1.5 }, "in_out_sine"):loop()
    end
end

---Call it from a coroutine.
---@param scene coir.Node
---@param progress Progress
local function show_results(scene, progress)
    local panel = coir.column(scene, { spacing = 2, padding = 8, skin = widgets.skin("panel") })
    panel.name, panel.position, panel.opacity = "results", coir.vec2(108, 120), 0
    coir.action(panel):fade_to(0.6, 1)

    local found, all = progress:stars()
    widgets.label(panel, found == all and tr("The end, with every star!") or tr("The end"), app.FLAME)
    widgets.label(panel, tr("Stars: {found} of {all}", { found = found, all = all })).name = "stars"
    found, all = progress:sparks()
    widgets.label(panel, tr("Sparks: {found} of {all}", { found = found, all = all }))
    widgets.label(panel, tr("Time: {time}", { time = progress:time() }))
    local button = widgets.button(panel, "title", tr("Thanks for playing"), function()
        app.director:replace(require("screens.title").create(), { kind = "cross_fade", seconds = 1 })
    end, 120)

    -- A player who is hurrying through the conversation must not leave by accident.
    button.enabled = false
    coir.wait(1.5)
    button.enabled = true
    button:set_focus()
end

---@param progress Progress
---@return coir.Node
function ending.create(progress)
    local scene = coir.scene(app.director)
    scene.name = "ending"
    coir.sprite(scene, coir.image.load(app.director, "backdrops/title.png")).anchor = coir.vec2(0, 0)
    add_boats(scene)
    add_beam(scene)
    audio.music("ending")
    scene:run(function()
        coir.wait(6)
        dialogue.play(scene, story.scripts.ending, 28)
        show_results(scene, progress)
    end)
    return scene
end

return ending
