-- Floors that move, fall away or bounce.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")
local thing = require("play.thing")

local PLATFORM_SPEED, SPRING_SPEED = 48, 490

---@type table<string, Maker>
local make = {}

---Goes to and fro along a line that was drawn in Tiled. An action moves it, and its body carries the hero.
function make.platform(level, object)
    local from, to = table.unpack(object:outline())
    local platform = app.sprite(level.things, "platform")
    platform.anchor, platform.position = coir.vec2(0.5, 1), from
    coir.body(platform, { kind = "kinematic", one_way = true })
    coir.light(platform, 36, "#b09070").shadows = false

    local seconds = (to - from):length() / PLATFORM_SPEED
    coir.action(platform):move_to(seconds, to, "in_out_sine"):wait(0.5):move_to(seconds, from, "in_out_sine"):wait(0.5):loop()
    return platform
end

---Falls soon after the hero stands on it, and comes back.
function make.crumble(level, object)
    local ledge = thing.create(level, object.position - coir.vec2(0, 8), "crumble")
    local sprite = ledge.sprite

    ledge:run(function()
        while true do
            local body = coir.body(ledge, { shapes = { thing.box(16, 8) }, one_way = true })
            repeat
                local event = coir.wait("contact_begin")
            until event.other == level.hero
            audio.play_from("crumble", ledge)
            coir.wait(coir.action(sprite):move_by(0.05, { 1, 0 }):move_by(0.05, { -1, 0 }):loop(6))

            body:remove()
            effects.dust(level, ledge.position, 0)
            coir.wait(coir.action(sprite):move_by(0.5, { 0, -48 }, "in_quad"):with():fade_to(0.5, 0):wait(1.5))
            sprite.y = 0
            coir.wait(coir.action(sprite):fade_to(0.2, 1))
        end
    end)
    return ledge
end

function make.spring(level, object)
    local spring = thing.standing(level, object.position, "spring_idle", 10, 10)
    function spring.on_touch(hero)
        if hero.velocity.y <= 0 then
            hero:bounce(SPRING_SPEED)
            spring.sprite:play(app.art:animation("spring_bounce"), 1):call(function() thing.show(spring, "spring_idle") end)
            audio.play("spring")
        end
    end
    return spring
end

return make
