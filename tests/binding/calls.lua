-- Callbacks, events and failures.

test("steps chain, and timers are exact", function(scene)
    local node, beats = box(scene), {}
    local action = coir.action(node):named("hop"):begin_group():move_by(0.25, { 10, 0 }):with():fade_to(0.25, 0):end_group():loop(2)
    node:every(0.2, function() beats[#beats + 1] = node.x end)
    equal(node:find_action("hop"), action)
    frames(6, 10)
    equal(table.concat(beats, " "), "8.0 16.0 20.0")
    equal(action:cancel(), false)

    local kept, named = coir.action(node):wait(1):loop(), coir.action(node):wait(1):named("a")
    node:cancel_actions("a")
    node:cancel_actions("a")
    assert(kept.alive and not named.alive)
end)

test("an error in a callback is reported with its line, and the engine goes on", function(scene)
    local later = false
    scene:after(0.1, function() error("broken") end)
    scene:after(0.1, function() later = true end)
    frames(10)
    assert(take_errors():match("^calls.lua:%d+: broken\nstack traceback") and later)
end)

test("a callback cannot yield", function(scene)
    local returned = false
    scene:on("custom", "go", function() coroutine.yield() end)
    scene:on("custom", "wait", function() coir.wait(1) end)
    scene:run(function()
        director:emit("go")
        contains(take_errors(), "yield")
        director:emit("wait")
        contains(take_errors(), "only in a function that node:run has started")
        returned = true
    end)
    assert(returned)
end)

test("a callback's result is checked", function(scene)
    local node = box(scene)
    coir.action(node):move_by(1, { 100, 0 }):curve(function(progress) return progress / 2 end)
    frames(30)
    near(node.x, 25)
    ---@diagnostic disable-next-line: missing-return
    coir.action(node):move_by(1, { 1, 0 }):curve(function() end)
    frames(1)
    assert(take_errors():match("calls.lua:%d+: the callback's result: .*expected number, got nil"))
end)

test("an event is a flat table that can be kept", function(scene)
    local events = {}
    for _, type in ipairs { "key_down", "pointer_down" } do
        scene:on(type, function(event) events[#events + 1] = event end)
    end
    director:send { type = "key_down", code = "space", modifiers = "shift", time = 2 }
    director:send { type = "pointer_down", position = { 3, 4 }, button = "right" }
    director:send { type = "key_down", code = 200 }
    frames(2)
    local key, pointer = events[1], events[2]
    assert(key.type == "key_down" and key.node == scene and key.code == "space" and key.time == 2)
    assert(key.modifiers.shift and not key.modifiers.alt and key.position == nil and key.data == nil)
    assert(pointer.position == coir.vec2(3, 4) and pointer.button == "right" and events[3].code == 200)
    assert(director:key_down("space") and director:key_down(200))
    fails("coir.Event has no 'cod'; did you mean 'code'?", function() return key.cod end)
    fails("coir.KeyEvent has no 'position'", director.send, director, { type = "key_up", position = { 0, 0 } })
    pointer.type = "pointer_up"
    director:send(pointer)
end)

test("true stops an event, and a custom one carries any value", function(scene)
    local trail, data = {}, {}
    director:listen { type = "custom", name = "outer", priority = -1, fn = function(event)
        director:emit("inner")
        trail[#trail + 1] = event.data == data and "first"
    end }
    director:on("custom", "inner", function(event) trail[#trail + 1] = tostring(event.data) end)
    scene:on("custom", "outer", function(event)
        trail[#trail + 1] = event.data == data and "second"
        return true
    end)
    scene:on("custom", "outer", function() trail[#trail + 1] = "third" end)
    director:emit("outer", data)
    equal(table.concat(trail, " "), "nil first second")
end)

test("a failure has the engine's message, and an expected one is a result", function()
    fails("calls.lua:", function() coir.image.load(director, "missing.png") end)
    fails("coir.image.load: ", coir.image.load, director, "missing.png")
    fails("missing.png", coir.image.load, director, "missing.png")
    local bytes, message = director:file_read("missing.txt")
    assert(bytes == nil and message:find("missing.txt"))
    equal(director:file_read("ship.png"):sub(2, 4), "PNG")
    equal(director.store:flush(), true)
    equal(director:file_exists("missing.txt"), false)
end)

test("a failure that a callback has caught does not fail the call around it", function(scene)
    local list = coir.list(scene, {
        count = 1, item_size = { 0, 20 }, fill = function() pcall(coir.image.load, director, "missing.png") end,
    })
    equal(list:item(1).parent.parent, list)
    list:refresh()
    equal(list.offset, 0)
end)

test("no path leaves the search paths", function()
    for _, path in ipairs { "/etc/passwd", "../CMakeLists.txt", "a/../../b" } do
        fails("outside the search paths", coir.image.load, director, path)
        fails("outside the search paths", coir.atlas.load_with_sheet, director, "robot.json", path)
        for _, name in ipairs { "file_read", "file_exists", "folder_list", "add_search_path" } do
            fails("outside the search paths", director[name], director, path)
        end
        fails("outside the search paths", director.add_file, director, path, "")
        for _, key in ipairs { "paths", "music", "data" } do
            fails("outside the search paths", coir.load, director, { [key] = { "ship.png", path } })
        end
    end
end)

test("a scheduler is stale once its layer is destroyed", function(scene)
    local layer = coir.layer(scene, "own")
    local clock = layer.scheduler
    clock.time_scale = 2
    frames(30)
    equal(clock.now, 1)
    fails("belongs to the director or to a node", clock.destroy, clock)
    layer:destroy()
    fails("the scheduler has been destroyed", function() return clock.now end)
    assert(coir.layer(scene, "own").scheduler ~= clock)
end)

test("a script's own scheduler ends with the game at the latest", function(scene)
    local turns, count = coir.scheduler(), 0
    coir.scope(turns):every(1, function()
        count = count + 1
        if count == 3 then turns:destroy() end
    end)
    turns:advance(10)
    equal(count, 3)
    fails("destroyed", turns.advance, turns, 1)
    coir.scope(coir.scheduler.child(scene)):every(1, function() count = count + 1 end)
    coir.scope(coir.scheduler()):every(1, print)
    frames(1, 1)
    equal(count, 4)
end)

test("a callback may empty the desc that the engine is reading", function(scene)
    local desc = { count = 1 }
    function desc.fill()
        desc.fill = nil
        collectgarbage()
    end
    assert(coir.list(scene, desc):item(1))
    scene:timer_start { name = ("a name "):rep(20), interval = 1, fn = function() end }
    collectgarbage()
    frames(61)
end)
