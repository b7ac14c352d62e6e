-- The game starts in the saved language, changes it at once, and has a translation for all of its text.
local director = ...
local rig = require("rig").attach(director)

director.store:set_string("language", "es")
rig.start()
rig.equal(rig.get("play").text, "Jugar")
rig.tap("settings")
rig.frames(10)
host.take_picture("settings-es")
rig.tap("controls")
rig.frames(10)
host.take_picture("rebinding-es")
rig.equal(rig.get("jump 1").text, "Espacio")
rig.tap("back", "language")
rig.frames(10)
host.take_picture("settings")
rig.equal(rig.get("heading").text, "Settings")
rig.equal(director.store:string("language"), "en")
rig.tap("language", "back", "play", "slot 1")

rig.hold("right", true)
rig.frames(60)
rig.let_go()
rig.equal(rig.get("line").text, "¡Mecha! El faro se ha apagado y las barcas siguen en el mar.")

-- Each call of `tr` in the source has an entry. A line of the story fits the three rows of its box in both languages.
local po = director:file_read("languages/es.po")
local style = { font = coir.font.load(director, "font.fnt"), width = 228 }
local row = director:text_measure("A", style).y
local count = 0
for _, folder in ipairs({ "", "play", "screens", "ui" }) do
    for _, file in ipairs(director:folder_list(folder)) do
        local source = file:find("%.lua$") and not file:find("_test") and director:file_read(file) or ""
        for text in source:gmatch('%f[%w]tr%("([^"]*)"') do
            assert(po:find('msgid "' .. text .. '"', 1, true), "es.po lacks: " .. text)
            for _, shown in ipairs({ text, director:translate(text) }) do
                assert(director:text_measure(shown:gsub("%b[]", ""), style).y <= 3 * row, "too long: " .. shown)
            end
            count = count + 1
        end
    end
end
assert(count > 80)
