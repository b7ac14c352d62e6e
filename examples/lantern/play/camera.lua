-- The camera looks ahead of the hero. It stays at the height of the last floor, so that a jump does not hide where it will land.
local camera = {}

local LOOK_AHEAD, LOOK_SPEED = 28, 80
local ABOVE_FEET = 26
local HIGHEST_JUMP = 60

---@param level Level
function camera.follow_hero(level)
    local hero = level.hero
    local focus = coir.node(level.world)
    local ahead, floor = LOOK_AHEAD, hero.y

    ---@param dt number
    local function place(dt)
        ahead = coir.clamp(ahead + hero.facing * LOOK_SPEED * dt, -LOOK_AHEAD, LOOK_AHEAD)
        floor = hero.character.on_floor and hero.y or coir.clamp(floor, hero.y - HIGHEST_JUMP, hero.y)
        local look_down = math.min(hero.velocity.y + 200, 0) / 4
        focus.position = coir.vec2(hero.x + ahead, floor + ABOVE_FEET + (floor == hero.y and look_down or 0))
    end
    place(0)
    focus:each_frame(place)
    level.world.camera:set({ follow = focus, lag = 0.11, bounds = level.map:describe().bounds })
end

return camera
