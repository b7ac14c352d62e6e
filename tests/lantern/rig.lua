-- A player's hands and eyes: events in, and the names of nodes out.
local rig = {}

local director
local held = {}

function rig.attach(to)
    director = to
    return rig
end

function rig.frames(count)
    for _ = 1, count do
        host.run_frame()
    end
end

-- Runs frames until any transition has ended.
function rig.settle()
    rig.frames(2)
    while director.in_transition do
        rig.frames(1)
    end
    rig.frames(1)
end

function rig.start()
    host.start_game()
    rig.settle()
end

function rig.find(name)
    return director.scene:find(name)
end

function rig.get(name)
    return rig.find(name) or error(("the scene %q has no %q"):format(director.scene.name, name), 2)
end

-- The level's things that have this name.
function rig.all(name)
    local found = {}
    for _, node in ipairs(rig.get("things"):children()) do
        if node.name == name then
            found[#found + 1] = node
        end
    end
    return found
end

function rig.hold(key, down)
    if (held[key] or false) ~= down then
        held[key] = down
        director:send({ type = down and "key_down" or "key_up", code = key })
    end
end

function rig.let_go()
    for _, key in ipairs({ "left", "right", "down", "space", "x" }) do
        rig.hold(key, false)
    end
end

function rig.keys(...)
    for _, key in ipairs({ ... }) do
        rig.hold(key, true)
        rig.frames(2)
        rig.hold(key, false)
        rig.settle()
    end
end

function rig.pad(...)
    for _, button in ipairs({ ... }) do
        director:send({ type = "gamepad_down", index = 1, button = button })
        rig.frames(2)
        director:send({ type = "gamepad_up", index = 1, button = button })
        rig.settle()
    end
end

function rig.finger(type, id, position)
    director:send({ type = type, id = id, position = position })
    rig.frames(2)
end

function rig.middle(name)
    local bounds = rig.get(name).world_bounds
    return coir.vec2(bounds.x + bounds.width / 2, bounds.y + bounds.height / 2)
end

function rig.tap(...)
    for _, name in ipairs({ ... }) do
        rig.frames(10)
        local position = rig.middle(name)
        rig.finger("pointer_down", 1, position)
        rig.finger("pointer_up", 1, position)
        rig.settle()
    end
end

-- Fills the first slot, so that a test can begin at a lamp, counted from 1, or else at an area's start.
function rig.save_at(area, map, lamp)
    local slot = director:slot_open("game-1")
    slot:set_int("area", area)
    slot:set_int("furthest", area)
    slot:set_int("lamp", 0)
    for _, object in ipairs(coir.map.load(director, "levels/" .. map .. ".tmx"):describe().objects) do
        if object.type == "person" then
            slot:set_bool(map .. "." .. object.id, true)
        elseif object.type == "lamp" and lamp then
            lamp = lamp - 1
            if lamp == 0 then
                slot:set_int("lamp", object.id)
            end
        end
    end
end

function rig.equal(value, expected)
    if value ~= expected then
        error(("expected %s, and got %s"):format(expected, value), 2)
    end
end

return rig
