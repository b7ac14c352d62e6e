-- Every member of the binding, with wrong types, wrong kinds of node, stale handles, extreme values and callbacks that misbehave.
-- The sanitizers judge much of this.
local api, samples = require("members"), require("samples")

local function arguments_for(member)
    local arguments = { n = 0 }
    local function add(type, name)
        arguments.n = arguments.n + 1
        arguments[arguments.n] = samples.make(type, name)
    end
    if member.owner then
        add(member.owner, "self")
    end
    for _, parameter in ipairs(member.parameters) do
        add(parameter.type, member.name == "add_file" and "name" or parameter.name) -- or it would hide a real file
    end
    return arguments
end

-- Finding the function is part of the test: the annotations name nothing that is not there.
local function function_of(member, object)
    if member.gets then
        return function(self) return self[member.name] end
    elseif member.sets then
        return function(self, value) self[member.name] = value end
    end
    return member.owner and object[member.name] or load("return " .. member.title)()
end

local function call(fn, arguments, place, value)
    local changed = table.move(arguments, 1, arguments.n, 1, {})
    changed[place or 0] = value
    local worked, message = pcall(fn, table.unpack(changed, 1, arguments.n))
    assert(worked or type(message) == "string")
    return worked, message
end

-- These would end the game, or stop it for the members that follow.
local last = { ["coir.Director:quit"] = true, ["coir.Director:pop"] = true, ["coir.Director:replace"] = true, ["coir.Director:push"] = true }

local function for_each_member(try)
    samples.start()
    for _, at_end in ipairs { false, true } do
        for _, member in ipairs(api.members) do
            if (last[member.title] or false) == at_end then
                local arguments = arguments_for(member)
                try(member, function_of(member, arguments[1]), arguments)
                samples.finish()
                director.paused, director.stopped, director.time_scale, director.stats_visible = false, false, 1, false
                director:set_design(32, 32, "show_all")
                take_errors()
            end
        end
    end
end

-- A capture is then quick.
director:send { type = "resize", width = 32, height = 32 }

test("the annotations have every call that is bound", function()
    local titles = {}
    for _, member in ipairs(api.members) do
        titles[member.title:gsub("^coir%.(%u)", "%1"):gsub("(%l)(%u)", "%1_%2"):lower()] = true
    end
    for title in assert(director:file_read("coverage.txt")):gmatch("\nbound\t%S+\t(%S+)") do
        assert(titles[title], title)
    end
end)

test("a value of the wrong type is refused, in every place", function()
    local thread = coroutine.create(print)
    for_each_member(function(member, fn, arguments)
        local first = member.owner and 2 or 1
        for place = (member.gets or member.sets) and 2 or 1, arguments.n do
            local parameter = member.parameters[place - first + 1]
            if not (parameter and (parameter.type == "any" or parameter.name == "fallback")) then
                assert(not call(fn, arguments, place, thread), member.title .. " took a thread as argument " .. place)
            end
        end
    end)
end)

test("a stale handle is refused", function()
    local answers = { alive = true, exists = true, cancel = true, stop = true, fade_out = true, get = true, extend = true }
    local parts = { body = true, character = true, camera = true, node = true, cross_fade = true, post = true }
    local lasting = { Director = true, Random = true, Vec2 = true, Rect = true, Circle = true, Color = true, MapObject = true }
    for_each_member(function(member, fn, arguments)
        samples.finish()
        local worked, result = call(fn, arguments)
        if member.owner and not lasting[member.owner:sub(6)] and not answers[member.name] and not parts[member.name] then
            assert(not worked, member.title .. " took a stale handle, and gave " .. tostring(result))
        end
    end)
end)

test("a node of the wrong kind is refused", function()
    local any_kind = { ["coir.Node"] = true, ["coir.Scope"] = true, ["coir.Radio"] = true }
    for_each_member(function(member, fn, arguments)
        if member.owner and not any_kind[member.owner] and not member.gets and not member.sets then
            local worked = call(fn, arguments, 1, coir.node(director.scene))
            assert(not worked, member.title .. " took a plain node")
            call(fn, arguments, 1, samples.make(samples.pick { "coir.Label", "coir.List", "coir.Tilemap", "coir.Camera" }))
        end
    end)
end)

test("no value crashes the engine", function()
    local loop = {}
    loop[1] = loop
    local extremes = {
        false, 0, -1, 0 / 0, math.huge, -1e30, 1e-40, math.mininteger, (1 << 31) - 1, -(1 << 31), "", "\0", "\255%n%s", ("a"):rep(2000),
        {}, loop, { 0 / 0, math.huge }, { 3e38, -3e38 }, { -1, -1, -1, -1 }, rawequal, director, n = 22,
    }
    for_each_member(function(member, fn, arguments)
        for place = member.owner and 2 or 1, arguments.n do
            for i = 1, extremes.n do
                call(fn, arguments, place, extremes[i])
            end

            -- The same in each field of a desc.
            local given = arguments[place]
            local struct = type(given) == "table" and (type(given[1]) == "table" and given[1] or given) or {}
            for key, value in pairs(struct) do
                for _ = 1, 4 do
                    struct[key] = samples.pick(extremes)
                    call(fn, arguments)
                end
                struct[key] = value
            end
        end
        frames(arguments.n > 1 and 1 or 0)
    end)
end)

-- Calls that no plausible arguments satisfy. The last test, or another script, makes them.
local particular = {}
for title in ([[
    coir.Atlas:image coir.Atlas:animation coir.Bus:duck coir.Director.language coir.Director.source_language
    coir.Director:binding_direction coir.Director:send coir.Director:push coir.Director:replace coir.Node.parent coir.Node:set_art
    coir.Node:set_mask coir.Node:set_focus coir.Sound:play_at coir.Drawable:submit coir.image coir.wait coir.image.find
    coir.animation.find coir.animation.numbered coir.touch_stick coir.body.tiles coir.font.load coir.font.load_face
    coir.font.load_weight coir.joint coir.occluder.tiles
]]):gmatch("%S+") do
    particular[title] = true
end

test("every member works, and no callback can harm the call that runs it", function()
    local never = {}
    for_each_member(function(member, fn, arguments)
        local wanted, message = 1, nil
        for _, parameter in ipairs(member.parameters) do
            wanted = (parameter.type:match("^fun") or parameter.type:match("Fn$") or parameter.type:match("Desc$")) and 6 or wanted
        end
        local successes = 0
        for _ = 1, 40 do
            local worked, result = call(fn, arguments)
            successes, message = successes + (worked and 1 or 0), result
            if worked and wanted > 1 then
                for _, type in ipairs { "pointer_down", "pointer_up", "key_down", "key_up" } do
                    director:send { type = type, code = type:match("^key") and "enter" or nil }
                end
                frames(2, 1.5)
            end
            if successes == wanted then
                break
            end
            samples.finish()
            arguments = arguments_for(member)
        end
        never[#never + 1] = successes == 0 and not particular[member.title] and member.title .. " " .. message or nil
    end)
    equal(table.concat(never, "\n"), "")
end)

test("the calls that need particular arguments work too", function(scene)
    samples.start()
    local atlas = coir.atlas.load(director, "robot.json")
    local image_name, animation_name = atlas:image_name(1), atlas:animation_name(1)
    equal(atlas:image(image_name), coir.image.find(director, image_name))
    equal(atlas:animation(animation_name), coir.animation.find(director, animation_name))
    fails('"none_3"', coir.animation.numbered, director, "none_%d", 3, 4, 0.1)
    for _, load_font in ipairs { coir.font.load, coir.font.load_face, coir.font.load_weight } do
        fails("not a TrueType font", load_font, director, "ship.png", 1)
    end

    director:bus("music"):duck(director:bus("effects"), 0.5, 0.1, 0.1)
    assert(samples.make("coir.Sound"):play_at(director.scheduler, 1).alive)
    director.source_language = "fr"
    equal(director.language, "fr")

    director:bindings_add { { name = "b", sources = { "b" } }, { name = "move", left = "a", right = "b", down = "a", up = "b" } }
    equal(director:binding_direction("move"), coir.vec2(0, 0))
    assert(coir.touch_stick(scene, { name = "move" }).alive)

    local button = coir.button(scene)
    button:set_art("background", { skin = { image = atlas.sheet } })
    button:set_focus()
    local hole = box(button)
    button:set_mask(hole, { inverted = true })
    equal(button.mask, hole)
    assert(coir.body.tiles(samples.make("coir.TileLayer")).exists and coir.occluder.tiles(samples.make("coir.TileLayer")).alive)

    local next_scene, submitted = coir.scene(director), false
    coir.drawable(next_scene, { draw = function(node)
        node:submit { vertices = { {}, { position = { 9, 0 } }, { position = { 0, 9 } } }, indices = { 1, 2, 3 }, clip = { 0, 0, 5, 5 } }
        submitted = true
    end })
    director:push(coir.scene(director))
    director:replace(next_scene)
    frames(2)
    assert(submitted and director.scene == next_scene)
end)
