-- How the hero runs, jumps and swings. The numbers here are the feel of the game, in points and seconds.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")

local RUN_SPEED, PUSH_SPEED = 105, 50
local GROUND_ACCELERATION, AIR_ACCELERATION, AIR_DRAG = 1000, 750, 60
local JUMP_SPEED, FALL_SPEED = 320, 330
local RISING_GRAVITY, FALLING_GRAVITY = 900, 1150
local JUMP_CUT = 0.5 -- the part of the speed that is left when the button is let go early
local COYOTE_TIME = 0.1 -- a jump still works for this long after running off a ledge
local JUMP_BUFFER = 0.12 -- a press counts for this long before landing
local SWING_ACCELERATION, SWING_SPEED = 300, 165
local HANDS = coir.vec2(0, 20)

local movement = {}

---@param value number
---@param target number
---@param step number
---@return number
local function approach(value, target, step)
    return value < target and math.min(value + step, target) or math.max(value - step, target)
end

---@param hero Hero
---@param velocity coir.Vec2
local function jump(hero, velocity)
    hero.velocity, hero.jumping, hero.coyote, hero.buffer = velocity, true, 0, 0
    hero:squash(0.75, 1.25)
    audio.play("jump")
end

---@param hero Hero
---@param way integer
---@param dt number
---@return number
local function run_speed(hero, way, dt)
    local speed = hero.velocity.x
    if hero.character.on_floor then
        return approach(speed, way * (hero.pushing and PUSH_SPEED or RUN_SPEED), GROUND_ACCELERATION * dt)
    end

    -- Speed from a rope lasts for as long as the player holds that way.
    return approach(speed, way * RUN_SPEED, (speed * way > RUN_SPEED and AIR_DRAG or AIR_ACCELERATION) * dt)
end

---@param hero Hero
---@param way integer
---@param dt number
local function walk(hero, way, dt)
    local character = hero.character
    local rise = hero.velocity.y
    if hero.jumping and (rise <= 0 or not app.director:binding_down("jump")) then
        rise, hero.jumping = math.min(rise, rise * JUMP_CUT), false
    end
    rise = math.max(rise - (rise > 0 and RISING_GRAVITY or FALLING_GRAVITY) * dt, -FALL_SPEED)
    hero.velocity = coir.vec2(run_speed(hero, way, dt), rise)

    hero.coyote = character.on_floor and rise <= 0 and COYOTE_TIME or hero.coyote - dt
    if hero.buffer > 0 and hero.coyote > 0 then
        jump(hero, coir.vec2(hero.velocity.x, JUMP_SPEED))
        effects.dust(hero.level, hero.position, -4 * way)
    elseif hero:in_control() and app.director:binding_direction("move").y < -0.8 then
        character:drop_through()
    end

    local was_on_floor = character.on_floor
    hero.velocity = character:move(hero.velocity)
    if character.on_floor and not was_on_floor and rise < -150 then
        hero:squash(1.3, 0.75)
        effects.dust(hero.level, hero.position, -8)
        effects.dust(hero.level, hero.position, 8)
        audio.play("land")
    end
end

---The rope's knot is a rigid body. The player pushes it, and the hero follows it.
---@param hero Hero
---@param knot coir.Node
---@param way integer
---@param dt number
local function swing(hero, knot, way, dt)
    local body = knot.body
    if body.velocity:length() < SWING_SPEED then
        body:apply_force(coir.vec2(way * SWING_ACCELERATION * body.mass, 0))
    end
    local gap = knot.position - HANDS - hero.position
    hero.velocity = body.velocity
    hero.character:move(body.velocity + gap * math.min(1 / dt, 200 / math.max(gap:length(), 1)))

    if hero.buffer > 0 then
        hero.knot = nil
        jump(hero, coir.vec2(body.velocity.x * 1.1 + 65 * way, 285 + math.max(0, body.velocity.y) * 0.6))
        hero.jumping = false -- so that even a tap gives the whole leap
    elseif app.director:binding_direction("move").y < -0.8 then
        hero.knot = nil
    end
end

---Moves the hero for one step of the physics.
---@param hero Hero
---@param way integer
---@param dt number
function movement.step(hero, way, dt)
    hero.buffer = hero:in_control() and app.director:binding_pressed("jump") and JUMP_BUFFER or hero.buffer - dt
    if hero.knot then
        swing(hero, hero.knot, way, dt)
    else
        walk(hero, way, dt)
    end
end

return movement
