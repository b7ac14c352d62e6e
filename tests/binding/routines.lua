-- node:run and coir.wait.

local function closer(fn)
    return setmetatable({}, { __close = fn })
end

test("waits end at the same times at any frame rate", function(scene)
    for _, rate in ipairs { 7, 30, 60, 144 } do
        local node, other, times = box(scene), box(scene), {}
        local start = node.scheduler.now
        local function note() times[#times + 1] = ("%.6f"):format(node.scheduler.now - start) end
        node:run(function(seconds)
            coir.wait(seconds)
            note()
            coir.wait(coir.action(other):move_by(0.1, { 10, 0 }):loop(3))
            note()
            equal(other.x, 30)
            coir.wait(other:run(coir.wait, 0.21))
            note()
            other:after(0.07, function() director:emit("go", 5) end)
            equal(coir.wait("custom", "go").data, 5)
            note()
        end, 0.11)
        frames(rate, rate)
        equal(table.concat(times, " "), "0.110000 0.410000 0.620000 0.690000")
    end
end)

test("a bare wait, or a yield, is one frame", function(scene)
    local count, dt = 0, nil
    scene:run(function()
        while true do
            dt = coir.wait()
            count = count + 1
            coroutine.yield()
            count = count + 1
        end
    end)
    frames(5, 4)
    assert(count == 5 and dt == 0.25)
end)

test("a routine pauses with its node", function(scene)
    local node, other, trail = box(scene), box(scene), {}
    node:run(function()
        coir.wait(0.5)
        trail[#trail + 1] = "time"
    end)
    node:run(function()
        coir.wait(coir.action(other):wait(0.3))
        trail[#trail + 1] = "action"
    end)
    node:run(function()
        local event = coir.wait("resize")
        trail[#trail + 1] = event.type
    end)
    frames(15)
    node.paused = true
    director:set_design(100, 100, "show_all")
    frames(60)
    node:cancel_actions()
    equal(#trail, 0)
    node.paused = false
    frames(14)
    equal(table.concat(trail, " "), "resize action")
    frames(1)
    equal(trail[3], "time")
end)

test("a routine ends with its node, and closes its variables", function(scene)
    local parent, other = box(scene), box(scene)
    local node, closed, routines = box(parent), 0, {}
    local forever = other:run(coir.wait, 1000)
    for _, what in ipairs { 1, "key_down", forever, coir.action(other):wait(1), coir.action(box(node)):wait(1) } do
        routines[#routines + 1] = node:run(function()
            local _ <close> = closer(function() closed = closed + 1 end)
            coir.wait(what)
            error("it went on")
        end)
    end
    parent:destroy()
    equal(closed, 5)
    for _, routine in ipairs(routines) do
        assert(not routine.alive and not routine:cancel())
    end
    assert(forever:cancel())
    director:send { type = "key_down", code = "a" }
    frames(120)
    fails("stale", node.run, node, print)
end)

test("a routine that destroys its node goes on to its next wait", function(scene)
    local node, trail = box(scene), {}
    node:run(function()
        local _ <close> = closer(function() trail[#trail + 1] = "closed" end)
        coir.wait(0.1)
        node:destroy()
        trail[#trail + 1] = "after"
        coir.wait(0.1)
        trail[#trail + 1] = "too late"
    end)
    frames(60)
    equal(table.concat(trail, " "), "after closed")
end)

test("waiting for what has ended takes no time, and a cancelled action wakes", function(scene)
    local ended, done = coir.action(scene), 0
    ended:cancel()
    local action = coir.action(box(scene)):wait(1):loop()
    scene:run(function()
        coir.wait(ended)
        coir.wait(scene:run(function() end))
        done = 1
        coir.wait(action)
        done = 2
    end)
    frames(100)
    equal(done, 1)
    action:cancel()
    frames(1)
    equal(done, 2)
end)

test("a loop gets every event, and none twice", function(scene)
    local sum = 0
    scene:run(function()
        while true do
            local event = coir.wait("custom", "coin")
            sum = sum + event.data
        end
    end)
    for value = 1, 4 do
        director:emit("coin", value)
    end
    equal(sum, 10)
end)

test("an error has the routine's traceback, and closes its variables", function(scene)
    local closed = false
    local function explode() error("bang") end
    local routine = scene:run(function()
        local _ <close> = closer(function() closed = true end)
        coir.wait(0.1)
        explode()
    end)
    frames(10)
    assert(take_errors():match("^routines.lua:%d+: bang.*in function 'explode'") and closed and not routine.alive)

    scene:run(function()
        local _ <close> = closer(function() error("in close") end)
        coir.wait(1)
    end):cancel()
    contains(take_errors(), "in close")
end)

test("cancelling a node's tasks ends a wait for time", function(scene)
    local routine = scene:run(coir.wait, 1)
    scene.scope:cancel_all()
    assert(not routine.alive)
end)

test("a script that resumes or closes a routine's thread does no harm", function(scene)
    local thread
    local function start()
        return scene:run(function()
            thread = coroutine.running()
            coir.wait(0.1)
            error("it went on")
        end)
    end
    local resumed = start()
    contains(select(2, coroutine.resume(thread)), "only the engine may resume")
    local closed = start()
    coroutine.close(thread)
    frames(10)
    assert(not resumed.alive and not closed.alive)

    scene:run(function()
        fails("only in a function that node:run", coroutine.wrap(coir.wait), 1)
        fails("cannot wait inside", table.sort, { 1, 2 }, function() coir.wait(1) end)
        fails("expected seconds, an action, a routine or a type of event", coir.wait, {})
        fails("outside 0 to 100 years", coir.wait, -1)
    end)
end)

test("endless recursion is an error", function(scene)
    local function again() scene:run(again) end
    again()
    contains(take_errors(), "stack overflow")
    scene:on("custom", "echo", function() director:emit("echo") end)
    director:emit("echo")
    assert(take_errors() ~= "")
end)
