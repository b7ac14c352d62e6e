-- Lantern, a platformer: carry the last flame to the lighthouse. docs/lantern.md is a tour of its source.
local app = require("app")
local audio = require("audio")
local controls = require("controls")
local notice = require("ui.notice")
local settings = require("screens.settings")
local title = require("screens.title")

---@param director coir.Director
local function start(director)
    app.load(director)
    audio.load()
    controls.add()
    settings.apply()
    notice.listen()
    director:push(title.create())
end

return {
    title = "Lantern",
    id = "org.coir.lantern",
    width = app.WIDTH,
    height = app.HEIGHT,
    frame_width = app.WIDTH * 4,
    frame_height = app.HEIGHT * 4,
    resizable = true,
    start = start,
}
