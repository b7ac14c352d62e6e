-- Sprites that each move at a velocity of their own, in the ways that a Coir script would move them. lua.c runs this.
---@type coir.Director
local director = ...
local scene = director.scene
local image = coir.image(director, 16, 16, ("\255"):rep(16 * 16 * 4))

---@class Ball: coir.Sprite
---@field velocity coir.Vec2

local styles = {}

-- The same loop as LÖVE's, over the game's own tables.
---@param starts {x: number, y: number, vx: number, vy: number}[]
function styles.tables(starts)
    local balls = {}
    for i, start in ipairs(starts) do
        balls[i] = { sprite = coir.sprite(scene, image), x = start.x, y = start.y, vx = start.vx, vy = start.vy }
    end
    scene:each_frame(function(dt)
        for _, ball in ipairs(balls) do
            ball.x = ball.x + ball.vx * dt
            ball.y = ball.y + ball.vy * dt
            ball.sprite.position = coir.vec2(ball.x, ball.y)
        end
    end)
end

---@param start {x: number, y: number, vx: number, vy: number}
---@return Ball
local function add_ball(start)
    local ball = coir.sprite(scene, image) --[[@as Ball]]
    ball.position = coir.vec2(start.x, start.y)
    ball.velocity = coir.vec2(start.vx, start.vy)
    return ball
end

---@param starts {x: number, y: number, vx: number, vy: number}[]
function styles.vectors(starts)
    local balls = {}
    for i, start in ipairs(starts) do
        balls[i] = add_ball(start)
    end
    scene:each_frame(function(dt)
        for _, ball in ipairs(balls) do
            ball.position = ball.position + ball.velocity * dt
        end
    end)
end

---@param starts {x: number, y: number, vx: number, vy: number}[]
function styles.callbacks(starts)
    for _, start in ipairs(starts) do
        local ball, vx, vy = add_ball(start), start.vx, start.vy
        ball:each_frame(function(dt)
            ball.x = ball.x + vx * dt
            ball.y = ball.y + vy * dt
        end)
    end
end

---@param style string
---@param count integer
function Build(style, count)
    styles[style](dofile("love/starts.lua")(count))
end
