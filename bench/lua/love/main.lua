-- The sprites of ../sprites.lua in LÖVE. It prints the CPU time of a sprite in a frame, in nanoseconds.
---@param index integer
---@return integer
local function argument(index)
    return math.floor(assert(tonumber(arg[index])))
end

local style, count, warm_up, frames = arg[3], argument(4), argument(5), argument(6)
local balls = require("starts")(count)
local image = love.graphics.newImage(love.image.newImageData(16, 16))
local batch = love.graphics.newSpriteBatch(image, count, "stream")
local frame, start = 0, 0
assert(jit.status() == (arg[2] == "on"), "the JIT is not as asked")

function love.update()
    if frame == warm_up then
        start = os.clock()
    elseif frame == warm_up + frames then
        print((os.clock() - start) * 1e9 / frames / count)
        love.event.quit()
    end
    frame = frame + 1

    local dt = 1 / 60
    for _, ball in ipairs(balls) do
        ball.x = ball.x + ball.vx * dt
        ball.y = ball.y + ball.vy * dt
    end
end

-- LÖVE batches these calls by itself.
local function draw_each()
    for _, ball in ipairs(balls) do
        love.graphics.draw(image, ball.x, ball.y)
    end
end

local function draw_batch()
    batch:clear()
    for _, ball in ipairs(balls) do
        batch:add(ball.x, ball.y)
    end
    love.graphics.draw(batch)
end

love.draw = style == "batch" and draw_batch or draw_each
