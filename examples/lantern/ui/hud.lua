-- Hearts, sparks and stars, the level's name, and the controls for a touch screen.
local app = require("app")
local widgets = require("ui.widgets")

local hud = {}

---@param level Level
local function add_counters(level)
    local left = coir.row(level.hud, { spacing = 1 })
    left:set_edge_anchor({ to = "safe_area", edges = { "left", "top" }, margin = 4 })
    left.name = "hearts"
    local hearts = {}
    for i = 1, level.hero.MAX_HEARTS do
        hearts[i] = coir.sprite(left, app.image("heart_full"))
    end

    local right = coir.row(level.hud, { spacing = 3 })
    right:set_edge_anchor({ to = "safe_area", edges = { "right", "top" }, margin = 4 })
    app.sprite(right, "spark")
    local sparks = widgets.label(right, "")
    sparks.name = "sparks"
    local stars ---@type coir.Node?

    local function refresh()
        for i, heart in ipairs(hearts) do
            local image = app.image(i <= level.hero.hearts and "heart_full" or "heart_empty")
            if heart.image ~= image then
                heart.image, heart.scale = image, 1.6
                coir.action(heart):scale_to(0.3, { 1, 1 }, "out_back")
            end
        end
        sparks.text = tostring(level.progress:count("sparks"))
        if stars then
            stars:destroy()
        end
        stars = widgets.stars(right, level.progress:count("stars." .. level.area.map), level.area.stars)
        stars.visible = level.area.stars > 0
    end
    refresh()
    level.hud:on("custom", "counters", refresh)
end

---@param level Level
local function add_touch_controls(level)
    local pad = coir.layer(level.hud, "parent")
    pad.name = "touch"

    ---@param name string
    ---@param radius number
    ---@param place coir.AnchorDesc
    local function add_button(name, radius, place)
        local button = coir.touch_button(pad, { name = name, radius = radius, image = app.image("touch_" .. name) })
        button.name, place.to = name, "safe_area"
        button:set_edge_anchor(place)
    end
    add_button("jump", 16, { edges = { "right", "bottom" }, right = 8, bottom = 24 })
    add_button("attack", 16, { edges = { "right", "bottom" }, right = 46, bottom = 8 })
    add_button("pause", 12, { edges = { "top" }, top = 2 })

    local stick = coir.touch_stick(pad, {
        name = "move",
        radius = 22,
        area = { 100, 80 },
        base = app.image("touch_base"),
        knob = app.image("touch_knob"),
    })
    stick.name = "stick"
    stick:set_edge_anchor({ to = "safe_area", edges = { "left", "bottom" } })

    local function show()
        pad.visible = app.director:player_device() == "touch" and not level.talking and not app.director.paused
    end
    show()
    coir.layer(level.hud, "ui"):each_frame(show)
end

---@param level Level
function hud.add(level)
    add_counters(level)
    add_touch_controls(level)
end

---@param level Level
function hud.show_title(level)
    local banner = coir.row(level.hud, { padding = 6, skin = widgets.skin("panel") })
    widgets.label(banner, level.area.title(), app.FLAME)
    banner.name, banner.position = "banner", coir.vec2(app.WIDTH / 2, app.HEIGHT + 14)
    coir.action(banner):move_by(0.5, { 0, -44 }, "out_back"):wait(1.6):fade_to(0.4, 0):destroy_node()
end

return hud
