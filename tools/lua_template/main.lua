-- Bounce from cloud to cloud, and collect the stars. Try `coir run . --watch`, and change these numbers while you play.
local WIDTH, HEIGHT = 960, 540
local GRAVITY, BOUNCE, SPEED = 1700, 860, 520 -- in points and seconds
local GAP = 130 -- from one cloud up to the next

---@class Cloud: coir.Node
---@field half_width number
---@field star coir.Sprite?

---@param director coir.Director
---@param parent coir.Node
---@param position coir.Vec2
---@param puffs integer
---@return Cloud
local function add_cloud(director, parent, position, puffs)
    local cloud = coir.node(parent) --[[@as Cloud]]
    cloud.position = position
    cloud.half_width = 15 * puffs + 20

    local shape = coir.shape(cloud)
    for i = 1, puffs do
        local center = coir.vec2(30 * i - 15 * (puffs + 1), -16)
        shape:add_circle(coir.circle(center, director.random:float(19, 25)), { fill = "#dfe8ff" })
    end

    cloud.star = nil
    if position.y > 100 and director.random:float(0, 1) < 0.6 then
        cloud.star = coir.sprite(cloud, coir.image.load(director, "star.png"))
        cloud.star.y = 45
        coir.action(cloud.star):rotate_by(4, 360):loop()
    end
    return cloud
end

-- Returns a function that says which way the player steers, from -1 to 1.
---@param director coir.Director
---@param scene coir.Node
---@return fun(x: number): number
local function add_controls(director, scene)
    local pointer_x = nil ---@type number?
    local function follow(event)
        pointer_x = event.position.x
    end
    scene:on("pointer_down", follow)
    scene:on("pointer_move", follow)
    scene:on("binding_down", function()
        pointer_x = nil
    end)
    return function(x)
        return pointer_x and coir.clamp((pointer_x - x) / 40, -1, 1) or director:binding_value("steer")
    end
end

---@param director coir.Director
---@return coir.Node
local function new_round(director)
    local scene = coir.scene(director)
    coir.gradient(scene, { WIDTH, HEIGHT }, "#181b2b", "#4a68b8", 0).position = coir.vec2(WIDTH / 2, HEIGHT / 2)
    local world = coir.node(scene)
    local clouds = coir.node(world)
    local hero = coir.sprite(world, coir.image.load(director, "hero.png"))
    hero.anchor = coir.vec2(0.5, 0)
    hero.position = coir.vec2(WIDTH / 2, 200)

    local title = coir.label(world, "New Game", { size = 48, outline_width = 3, outline_color = "#181b2b" })
    title.position = coir.vec2(WIDTH / 2, 490)
    local help = coir.label(world, "Steer with the arrows, the mouse or a finger", { size = 20, color = "#26335f" })
    help.position = coir.vec2(WIDTH / 2, 34)

    local score, best = 0, director.store:int("best", 0)
    local counter = coir.label(scene, "", { outline_width = 2, outline_color = "#181b2b" })
    counter.position = coir.vec2(110, HEIGHT - 35)
    local function show_score()
        counter.text = ("Stars %d   Best %d"):format(score, best)
    end
    show_score()

    local chime = coir.sound.load(director, "chime.wav")
    local steering = add_controls(director, scene)
    local top = add_cloud(director, clouds, coir.vec2(WIDTH / 2, 50), 33).position
    local rise = 0 -- the hero's speed upwards

    ---@param star coir.Sprite
    local function collect(star)
        coir.action(star):scale_to(0.25, { 0, 0 }, "in_back"):destroy_node()
        chime:play { pitch = 1 + score % 8 / 8 }
        score = score + 1
        best = math.max(best, score)
        director.store:set_int("best", best)
        show_score()
    end

    ---@param cloud Cloud
    ---@param last_y number
    local function meet(cloud, last_y)
        if last_y >= cloud.y and hero.y < cloud.y and math.abs(hero.x - cloud.x) < cloud.half_width then
            rise = BOUNCE
            hero.scale = coir.vec2(1.3, 0.7)
            coir.action(hero):scale_to(0.3, { 1, 1 }, "out_back")
        end
        if cloud.star and (hero.position - cloud.position - coir.vec2(0, 15)):length() < 50 then
            collect(cloud.star)
            cloud.star = nil
        end
    end

    -- A fixed timestep, so a bounce has the same height at any frame rate.
    local step
    step = scene:every(1 / 120, function(dt)
        local last_y, way = hero.y, steering(hero.x)
        rise = rise - GRAVITY * dt
        hero.position = coir.vec2(coir.clamp(hero.x + SPEED * way * dt, 0, WIDTH), hero.y + rise * dt)
        hero.rotation = hero.rotation + (15 * way - hero.rotation) * 12 * dt
        world.y = math.min(world.y, 0.6 * HEIGHT - hero.y)

        for _, cloud in ipairs(clouds:children()) do
            meet(cloud --[[@as Cloud]], last_y)
            if cloud.y + world.y < -80 then
                cloud:destroy()
            end
        end
        while top.y + world.y < HEIGHT do
            local x = coir.clamp(top.x + director.random:float(-260, 260), 90, WIDTH - 90)
            top = add_cloud(director, clouds, coir.vec2(x, top.y + GAP), math.max(2, 5 - score // 8)).position
        end

        if hero.y + world.y < -100 then
            step:cancel()
            chime:play { pitch = 0.3 }
            director:replace(new_round(director), { kind = "fade", seconds = 0.6 })
        end
    end)
    return scene
end

---@param director coir.Director
local function start(director)
    director:bindings_add {
        { name = "left", sources = { "left", "a", "pad_left", "left_stick_left" } },
        { name = "right", sources = { "right", "d", "pad_right", "left_stick_right" } },
        { name = "steer", left = "left", right = "right" },
    }
    director:push(new_round(director))
end

return {
    title = "New Game",
    id = "New Game", -- saves and recordings go by this, so keep it when the title changes
    width = WIDTH,
    height = HEIGHT,
    resizable = true,
    start = start,
}
