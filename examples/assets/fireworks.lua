-- The show of examples/lua.c. That calls `begin` and `launch`, and gives this script `game.burst`.
---@diagnostic disable: lowercase-global, undefined-global

---@type coir.Node
local sky
local colors = { { 255, 107, 107 }, { 255, 196, 77 }, { 105, 219, 124 }, { 77, 171, 247 }, { 218, 119, 242 } }
local launched = 0

---Sends a rocket up to a point, where it bursts.
---@param x number
---@param y number
function launch(x, y)
    launched = launched + 1
    local color = colors[launched % #colors + 1]
    local rocket = coir.node(sky)
    rocket.position = coir.vec2(x + math.random(-60, 60), 60)
    coir.trail(rocket, 3, 0.3, { color = "#ffe3b0", taper = 1 })
    rocket:run(function()
        coir.wait(coir.action(rocket):move_to(0.7, coir.vec2(x, y), "out_quad"))
        game.burst(x, y, 160, table.unpack(color))
        rocket:destroy()
    end)
end

---@param parent coir.Node
local function add_city(parent)
    local city = coir.node(parent)
    city.z = 1
    local x = 0
    while x < 960 do
        local width, height = 12 * math.random(3, 6), 14 * math.random(5, 11)
        coir.rectangle(city, coir.vec2(width, height), "#1d2138").position = coir.vec2(x + width / 2, height / 2)
        for _ = 1, width * height // 500 do
            local window = coir.rectangle(city, coir.vec2(4, 6), "#c9a45c")
            window.position = coir.vec2(x + 12 * math.random(width // 12) - 6, 14 * math.random(height // 14) - 8)
        end
        x = x + width + 3
    end
end

---@param node coir.Node
function begin(node)
    sky = node
    add_city(sky)
    sky:run(function()
        while true do
            for _, x in ipairs { 200, 720, 460 } do
                launch(x + math.random(-70, 70), math.random(300, 430))
                coir.wait(0.35)
            end
            coir.wait(0.5)
        end
    end)
end
