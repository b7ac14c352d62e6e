-- A conversation: a portrait, a name, and text that appears letter by letter.
local app = require("app")
local audio = require("audio")
local story = require("story")
local widgets = require("ui.widgets")

local dialogue = {}

local PITCHES = { wick = 1.4, gran = 1.1, miller = 0.8, miner = 0.7, keeper = 0.9, moth = 0.5 }
local NEXT = { next = true, jump = true }
local COLD = coir.color("#b9a8ff")

---Colours the words that the markup has tagged, and makes the cold ones shiver.
---@param character coir.TextCharacter
---@param effect coir.GlyphEffect
local function style_glyph(character, effect)
    if character.tag == "warm" then
        effect.tint = app.FLAME
    elseif character.tag == "cold" then
        effect.tint = COLD
        effect.offset = coir.vec2(0, coir.sin(app.director.time * 400 + character.index * 50))
    end
end

---Shows one line, and waits until the player has read it.
---@param box coir.Node
---@param who string
---@param markup string
local function say(box, who, markup)
    box:destroy_children()
    local panel = coir.panel(box, { size = { 288, 52 }, skin = widgets.skin("panel") })
    app.sprite(panel, "face_" .. who).position = coir.vec2(-120, 0)
    local name = widgets.label(panel, story.name_of(who), app.FLAME)
    name.anchor, name.position = coir.vec2(0, 1), coir.vec2(-98, 22)
    local arrow = app.sprite(panel, "arrow_down")
    arrow.position = coir.vec2(134, -17)
    coir.action(arrow):move_by(0.3, { 0, -2 }):move_by(0.3, { 0, 2 }):loop()

    local line = coir.label(panel, "", { font = app.font, color = app.CREAM, width = 228 })
    line.name, line.anchor, line.position = "line", coir.vec2(0, 1), coir.vec2(-98, 11)
    line.markup = markup
    line:on_glyph(style_glyph)
    line.revealed, arrow.visible = 0, false
    coir.action(line)
        :reveal({
            speed = 45,
            fn = function(character)
                if character.index % 3 == 1 then
                    audio.play("talk", PITCHES[who])
                end
                return (".!?"):find(utf8.char(character.code), 1, true) and 0.15 or 0
            end,
        })
        :call(function() arrow.visible = true end)

    -- The first press shows the rest of the line, and the next one goes on.
    while true do
        if NEXT[coir.wait("binding_down").name] then
            if line.revealed == line.length then
                return
            end
            line.revealed = line.length
            coir.wait() -- one key may be bound to two of these
        end
    end
end

---Plays a script from the story. Call it from a coroutine, which waits until the conversation is over.
---@param parent coir.Node
---@param script Script
---@param y number of the box's middle
function dialogue.play(parent, script, y)
    local box = coir.node(parent)
    box.name, box.position, box.opacity = "dialogue", coir.vec2(app.WIDTH / 2, y), 0
    coir.action(box):fade_to(0.15, 1)
    script(function(who, markup) say(box, who, markup) end)
    coir.wait(coir.action(box):fade_to(0.15, 0):destroy_node())
end

return dialogue
