-- Where the hero stops: lamps, signs, people and the way out.
local app = require("app")
local audio = require("audio")
local effects = require("play.effects")
local story = require("story")
local thing = require("play.thing")
local widgets = require("ui.widgets")

---@type table<string, Maker>
local make = {}

---A checkpoint. Its sensor is tall, so that the hero cannot jump over it.
function make.lamp(level, object)
    local lamp = thing.standing(level, object.position, "lamp_off", 12, 80)
    local flame = effects.light(lamp, 100)
    flame.y, flame.visible = 26, false

    local function light()
        thing.show(lamp, "lamp_on")
        flame.visible, lamp.on_touch = true, nil
    end
    function lamp.on_touch(hero)
        light()
        level.progress:set_checkpoint(level.number, object.id)
        hero:set_hearts(hero.MAX_HEARTS)
        effects.embers(level, lamp.position + flame.position, 20)
        audio.play("checkpoint")
    end
    if select(2, level.progress:checkpoint()) == object.id then
        light()
    end
    return lamp
end

---Shows its text while the hero is near.
function make.sign(level, object)
    local sign = thing.standing(level, object.position, "sign", 56, 64)
    local bubble = coir.row(level.hud, { padding = 5, skin = widgets.skin("panel") })
    bubble.position, bubble.opacity = coir.vec2(app.WIDTH / 2, 0), 0
    local label = coir.label(bubble, "", { font = app.font, color = app.CREAM, width = 260, align = "center" })
    label.name = "sign " .. object.name

    sign:on("contact_begin", function(event)
        if event.other == level.hero then
            label.markup = story.sign(object.name)
            bubble.y = app.director:player_device() == "touch" and 140 or 20
            bubble:cancel_actions()
            coir.action(bubble):fade_to(0.15, 1)
        end
    end)
    sign:on("contact_end", function(event)
        if event.other == level.hero and bubble.alive then
            coir.action(bubble):wait(1.2):fade_to(0.3, 0)
        end
    end)
    return sign
end

---Speaks when the hero first comes by, and again for a swing of the lantern.
function make.person(level, object)
    local person = thing.standing(level, object.position, object.name .. "_idle", 48, 80)
    local bubble = app.sprite(person, "talk")
    bubble.y = 32
    person:each_step(function()
        person.sprite.flip_x = level.hero.x < person.x
        bubble.visible = not level.talking and math.abs(level.hero.x - person.x) < 48
    end)

    function person.on_strike(hero)
        if hero:in_control() then
            person.on_touch = nil
            level.progress:set_done(level.area, object.id)
            person:run(function() level:talk(story.scripts[object.name]) end)
        end
    end
    if not level.progress:done(level.area, object.id) then
        person.on_touch = person.on_strike
    end
    return person
end

function make.door(level, object)
    local door = thing.standing(level, object.position, "door", 4, 36)
    effects.light(door, 80).y = 18
    function door.on_touch(hero)
        hero.state, door.on_touch = "cheering", nil
        audio.play("door")
        door:after(0.7, function() level:finish() end)
    end
    return door
end

---The cold light of a crystal or a window.
function make.glow(level, object)
    local glow = effects.light(level.things, 64, coir.color("#6cc0e8"))
    glow.position = object.position
    return glow
end

return make
