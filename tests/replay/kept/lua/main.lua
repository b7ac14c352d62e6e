-- Runs one hazard a frame, and puts all that it shows into the replay's check.
--
-- With the argument "fresh" it also checks what is the same on every platform, but may change in another release: when the
-- collector runs by itself, how deep calls may go, and the words of the engine's errors. That is not in the kept recording.
local hazards = require "hazards"
local fresh = ... == "fresh"

local function check(director, name, run, ...)
    local parts = {}
    local function show(...)
        for i = 1, select("#", ...) do
            local value = select(i, ...)
            parts[#parts + 1] = math.type(value) == "float" and ("%a"):format(value) or tostring(value)
        end
    end
    run(show, ...)

    local text = table.concat(parts, " ")
    director:replay_add_state(text)
    local hash = 0
    text = text .. ("\0"):rep(8)
    for at = 1, #text - 7, 8 do hash = (hash ~ hash >> 29 ~ string.unpack("j", text, at)) * 0x100000001b3 end
    print(("%s: %d values, %016x"):format(name, #parts, hash))
end

local live, weak, finalized = {}, setmetatable({}, { __mode = "v" }), 0
local counted = { __gc = function() finalized = finalized + 1 end }

local function make_garbage(show, scene)
    for _ = 1, 3000 do
        local slot = math.random(8000)
        live[slot] = setmetatable({ coir.vec2(slot, 1), ("x"):rep(slot % 90) }, counted)
        weak[math.random(8000)] = live[slot]
        if slot % 50 == 0 then coir.node(scene):destroy() end
    end
    local count = 0
    for _ in pairs(weak) do count = count + 1 end
    show(count, finalized, collectgarbage("count"))
end

local function meet_limits(show, director)
    for _, path in ipairs { "missing.png", "main.lua" } do
        local _, message = pcall(coir.image.load, director, path)
        assert(not tostring(message):find("/"), message)
        show(message)
    end
    show(select(2, pcall(require, "no.such")))

    local depth = 0
    local function by_lua()
        depth = depth + 1
        return 1 + by_lua()
    end
    local function by_c()
        depth = depth + 1
        return (string.gsub("x", "x", by_c))
    end
    show(pcall(by_lua), depth, pcall(by_c), depth)

    local list = {}
    pcall(function()
        while true do list[#list + 1] = ("x"):rep(1000):rep(1000) end
    end)
    show(#list)
    list = {}
    collectgarbage()
end

local function start(director)
    local scene = coir.scene(director)
    local frame = 0
    scene:each_frame(function()
        frame = frame + 1
        if hazards[frame] then
            check(director, hazards[frame].name, hazards[frame].run, scene, director)
        elseif fresh and frame == #hazards + 1 then
            check(director, "limits and messages", meet_limits, director)
        elseif fresh and frame <= #hazards + 40 then
            check(director, "the collector's pace", make_garbage, scene)
        else
            director:quit(0)
        end
    end)
    director:push(scene)
end

return { title = "Lua's hazards", id = "org.coir.kept.lua", width = 320, height = 200, start = start }
