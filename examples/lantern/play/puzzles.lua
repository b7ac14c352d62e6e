-- Crates, and the plates and braziers that open gates. In Tiled, the property "opens" points from a switch to its gate.
local app = require("app")
local audio = require("audio")
local categories = require("play.categories")
local controls = require("controls")
local effects = require("play.effects")
local thing = require("play.thing")

---@type table<string, Maker>
local make = {}

function make.crate(level, object)
    local home = object.position + coir.vec2(0, 8)
    local crate = thing.create(level, home, "crate")
    crate.sprite.anchor = coir.vec2(0.5, 0.5)
    local body = coir.body(crate, {
        kind = "dynamic",
        shapes = { { kind = "box", size = { 15.5, 15.5 } } },
        category = categories.CRATE,
    })
    coir.occluder(crate, { { -8, -8 }, { 8, -8 }, { 8, 8 }, { -8, 8 } })

    function crate.on_touch(hero)
        hero.pushing = hero.y < crate.y and (crate.x - hero.x) * controls.way() > 0
    end

    -- A crate can be pushed into a corner or into the water, so there must be a way to get it back.
    local function go_home()
        effects.play(level, "poof", crate.position)
        effects.play(level, "poof", home)
        audio.play("hit")
        crate.position, crate.rotation, body.velocity, body.angular_velocity = home, 0, coir.vec2(0, 0), 0
    end
    crate.on_strike = go_home
    crate:every(0.3, function()
        if crate.y < 0 then
            go_home()
        elseif math.abs(body.velocity.x) > 20 then
            audio.play_from("push", crate)
        end
    end)
    return crate
end

---Opens while all of its switches are on.
function make.gate(level, object)
    local gate = thing.create(level, object.position, "gate")
    coir.body(gate, { kind = "kinematic", shapes = { thing.box(12, 48) } })

    local off = 0
    for _, other in ipairs(level.map:describe().objects) do
        off = off + (other.properties.opens == object.id and 1 or 0)
    end
    gate:on("custom", "switched", function(event)
        if event.data.gate == object.id then
            local was_open = off == 0
            off = off + (event.data.on and -1 or 1)
            if off == 0 or was_open then
                local lift = coir.vec2(0, was_open and 0 or 44)
                coir.action(gate):move_to(was_open and 0.25 or 0.7, object.position + lift, "in_out_quad")
                audio.play_from("gate", gate)
            end
        end
    end)
    return gate
end

---@param object coir.MapObject
---@param on boolean
local function switch(object, on)
    app.director:emit("switched", { gate = object.properties.opens, on = on })
end

---On while the hero or a crate is on it.
function make.plate(level, object)
    local plate = thing.standing(level, object.position, "plate_up", 22, 4)
    local weights = 0

    ---@param change integer
    local function weigh(change)
        local was_down = weights > 0
        weights = weights + change
        if plate.running and (weights > 0) ~= was_down then
            thing.show(plate, was_down and "plate_up" or "plate_down")
            audio.play_from("plate", plate)
            switch(object, not was_down)
        end
    end
    plate:on("contact_begin", function() weigh(1) end)
    plate:on("contact_end", function() weigh(-1) end)
    return plate
end

---On from the first swing of the lantern. One that is named "lit" burns from the start.
function make.brazier(level, object)
    local brazier = thing.standing(level, object.position, "brazier_off", 14, 16)
    local embers = coir.light(brazier, 26, "#c05030")
    embers.y = 10

    local function light()
        brazier.on_strike = nil
        thing.show(brazier, "brazier_on")
        effects.light(brazier, 130).y = 14
        switch(object, true)
    end
    function brazier.on_strike()
        light()
        level.progress:set_done(level.area, object.id)
        effects.embers(level, brazier.position + embers.position, 16)
        audio.play("ignite")
    end
    if object.name == "lit" or level.progress:done(level.area, object.id) then
        brazier:after(0, light) -- once the scene runs, so that the gate is listening
    end
    return brazier
end

return make
