-- Wick: the lantern, hearts, animations, and meeting things. play/movement.lua does the running and jumping.
local app = require("app")
local audio = require("audio")
local categories = require("play.categories")
local controls = require("controls")
local effects = require("play.effects")
local movement = require("play.movement")
local thing = require("play.thing")

local WIDTH, HEIGHT = 10, 16
local STRIKE_SECONDS, STUN_SECONDS, SAFE_SECONDS = 0.26, 0.25, 1.4
local THINGS = { sensors = true, ignored_categories = categories.TERRAIN | categories.HERO }

---@class Hero: Thing
---@field level Level
---@field lantern coir.Node
---@field velocity coir.Vec2
---@field facing integer
---@field hearts integer
---@field state "playing"|"cheering"|"fallen"
---@field knot coir.Node? the end of the rope that the hero holds
---@field pushing boolean
---@field jumping boolean rising in a jump, which letting go cuts short
---@field struck table<coir.Node, boolean> what this swing has reached
---@field coyote number this and the rest are the seconds that are left
---@field buffer number
---@field striking number
---@field stunned number
---@field safe number
local Hero = { MAX_HEARTS = 4 }

---@return coir.Vec2
function Hero:middle()
    return self.position + coir.vec2(0, HEIGHT / 2)
end

---@return boolean
function Hero:in_control()
    return self.state == "playing" and self.stunned <= 0 and not self.level.talking
end

---@param x number
---@param y number
function Hero:squash(x, y)
    self.sprite.scale = coir.vec2(x, y)
    coir.action(self.sprite):scale_to(0.18, { 1, 1 }, "out_quad")
end

---Throws the hero up, as a spring or a stomped enemy does.
---@param speed number
function Hero:bounce(speed)
    self.velocity, self.jumping, self.coyote = coir.vec2(self.velocity.x, speed), false, 0
    self:squash(0.7, 1.35)
end

---@param hearts integer
function Hero:set_hearts(hearts)
    self.hearts = math.min(hearts, self.MAX_HEARTS)
    app.director:emit("counters")
end

---Ends this try, and goes back to the last lamp.
---@param effect string
---@param sound string
function Hero:fall(effect, sound)
    self.state, self.visible = "fallen", false
    effects.play(self.level, effect, self:middle() + coir.vec2(0, 8))
    effects.embers(self.level, self:middle(), 24)
    audio.play(sound)
    controls.rumble(1)
    self.level.scene:after(0.5, function() self.level:restart() end)
end

---@param from coir.Vec2 where the blow came from
function Hero:hurt(from)
    if self.safe > 0 or not self:in_control() then
        return
    end
    self:set_hearts(self.hearts - 1)
    self.level:impact(4)
    if self.hearts == 0 then
        return self:fall("poof", "die")
    end
    self.knot = nil
    self.velocity = coir.vec2(self.x < from.x and -110 or 110, 210)
    self.stunned, self.safe, self.jumping = STUN_SECONDS, SAFE_SECONDS, false
    self.sprite:flash("#ffffff", 0.3)
    coir.action(self.sprite):wait(STUN_SECONDS):blink(SAFE_SECONDS - STUN_SECONDS, 8)
    audio.play("hurt")
    controls.rumble(0.7)
end

---Calls one of a thing's functions, if it has it.
---@param node coir.Node
---@param name "on_touch"|"on_strike"
function Hero:meet(node, name)
    local fn = node.alive and node:get(name)
    if fn then
        fn(self)
    end
end

function Hero:use_lantern()
    if self.striking <= 0 and self:in_control() and not self.knot and app.director:binding_pressed("attack") then
        self.striking, self.struck = STRIKE_SECONDS, {}
        local slash = coir.sprite(self, app.image("slash"))
        slash.position, slash.flip_x = coir.vec2(14 * self.facing, 10), self.facing < 0
        coir.action(slash):animate(app.art:animation("slash")):destroy_node()
        audio.play("swing")
    end
    if self.striking > STRIKE_SECONDS / 3 then
        local reach = coir.rect(self.x + 11 * self.facing - 15, self.y + 1, 30, 24)
        for _, node in ipairs(self.level.world:query_rect(reach, THINGS)) do
            if not self.struck[node] then
                self.struck[node] = true
                self:meet(node, "on_strike")
            end
        end
    end
end

function Hero:touch_things()
    self.pushing = false
    for _, node in ipairs(self.level.world:query_rect({ self.x - WIDTH / 2 - 1, self.y, WIDTH + 2, HEIGHT }, THINGS)) do
        self:meet(node, "on_touch")
    end
end

---Spikes and water are tiles, with a class from Tiled.
function Hero:touch_hazards()
    local map = self.level.map
    local tile = self.level:layer("hazards"):tile(map:cell_at(self.position + coir.vec2(0, 10)))
    local class = tile.id ~= 0 and map:describe_tile(tile.id).type
    if class == "hazard" then
        self:hurt(self.position + coir.vec2(self.facing, 0))
    elseif class == "water" or self.y < -HEIGHT then
        self:fall("splash", "splash")
    end
end

---@param way integer
---@return string
function Hero:pose(way)
    if self.state == "cheering" then
        return "hero_cheer"
    elseif self.stunned > 0 then
        return "hero_hurt"
    elseif self.knot then
        return "hero_hang"
    elseif self.striking > 0 then
        return "hero_swing"
    elseif not self.character.on_floor then
        return self.velocity.y > 0 and "hero_jump" or "hero_fall"
    end
    return way == 0 and "hero_idle" or self.pushing and "hero_push" or "hero_run"
end

---@param dt number
function Hero:step(dt)
    if self.state == "fallen" then
        return
    end
    self.striking, self.stunned, self.safe = self.striking - dt, self.stunned - dt, self.safe - dt

    local way = self:in_control() and controls.way() or 0
    if way ~= 0 and way ~= self.facing and self.striking <= 0 then
        self.facing, self.sprite.flip_x, self.lantern.x = way, way < 0, 6 * way
    end
    movement.step(self, way, dt)
    self:use_lantern()
    self:touch_things()
    if self.state == "playing" then
        self:touch_hazards()
    end
    thing.show(self, self:pose(way))
end

---@param level Level
---@param position coir.Vec2
---@return Hero
function Hero.create(level, position)
    local self = thing.create(level, position, "hero_idle"):extend(Hero)
    self.name, self.z = "hero", 1
    self.level, self.state, self.hearts, self.facing = level, "playing", Hero.MAX_HEARTS, 1
    self.velocity, self.knot, self.pushing, self.jumping = coir.vec2(0, 0), nil, false, false
    self.coyote, self.buffer, self.striking, self.stunned, self.safe = 0, 0, 0, 0, 0

    self.lantern = effects.light(self, 125)
    self.lantern.position = coir.vec2(6, 7)

    coir.character(self, {
        shape = thing.box(WIDTH, HEIGHT),
        category = categories.HERO,
        ignored_categories = categories.ENEMY | categories.ROPE,
    })
    self:each_step(function(dt) self:step(dt) end)
    self:every(0.22, function()
        if self.character.on_floor and math.abs(self.velocity.x) > 60 and self.visible then
            effects.dust(level, self.position, -5 * self.facing)
            audio.play("step")
        end
    end)
    return self
end

return Hero
