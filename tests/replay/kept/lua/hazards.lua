-- Each of these would give other results on some platform, in an ordinary Lua. They give their results to `show`.
local hazards = {}
local function hazard(name, run) hazards[#hazards + 1] = { name = name, run = run } end

local nan, huge = 0 / 0, math.huge
local specials = { 0.0, -0.0, 1.0, -1.0, 0.5, -2.5, 3.0, 1e22, -1e300, 2 ^ 53, 2 ^ 63, 5e-324, 1e-310, huge, -huge, nan, -nan }

local function any_float() return (string.unpack("d", string.pack("j", math.random(0)))) end

local function show_order(show, set)
    for _, value in pairs(set) do show(value) end
end

hazard("pairs over strings and numbers", function(show)
    local set = {}
    for i = 1, 200 do
        set["key" .. i], set[("long key "):rep(6) .. i], set[i * 0.37], set[math.random(0)] = i, -i, i + 0.5, i .. "!"
    end
    set[true], set[huge], set[-huge] = "true", "huge", "tiny"
    show_order(show, set)
end)

hazard("pairs over objects", function(show)
    local set = {}
    for i = 1, 60 do
        set[{}], set[function() return i end], set[coroutine.create(print)] = i, -i, i + 0.5
    end
    for i, builtin in ipairs { print, type, pairs, math.sin, string.rep, table.sort, select } do set[builtin] = "builtin" .. i end
    show_order(show, set)
end)

hazard("pairs over nodes", function(show, scene)
    local set = {}
    for i = 1, 40 do set[coir.node(scene)] = i end
    show_order(show, set)
    for node in pairs(set) do node:destroy() end
end)

hazard("pairs over keys that come back", function(show)
    local set = {}
    for turn = 1, 2000 do
        local key = "key" .. math.random(50)
        set[key] = not set[key] and key or nil
        local _ = ("garbage"):rep(turn % 300)
        if turn % 100 == 0 then show_order(show, set) end
    end
end)

hazard("ties in a sort", function(show)
    -- A pivot is drawn only after a lopsided split of a long list.
    for _, shape in ipairs { function(_) return math.random(5) end, function(i) return math.min(i, 3000 - i) // 2 end } do
        local list = {}
        for i = 1, 3000 do list[i] = { rank = shape(i), id = i } end
        table.sort(list, function(a, b) return a.rank < b.rank end)
        for i = 1, #list, 7 do show(list[i].id) end
    end
end)

hazard("math", function(show)
    local function all(x, y)
        show(math.sin(x), math.cos(x), math.tan(x), math.asin(x), math.acos(x), math.atan(x), math.atan(x, y), math.sqrt(x))
        show(math.exp(x), math.log(x), math.log(x, 2), math.log(x, 10), math.log(x, y), x ^ y, math.deg(x), math.rad(x))
        show(x * y + 1, x / y, x // y, x % y, math.fmod(x, y), math.modf(x))
        show(math.tointeger(x), math.min(x, y), math.max(x, y), x == x and math.abs(x) < 1e18 and math.floor(x))
    end
    for _ = 1, 100 do
        all(math.random() * 2 - 1, math.random() * 9)
        all(math.random() * 1000, math.random() * 8 - 4)
        all(any_float(), any_float())
    end
    for _, x in ipairs(specials) do
        for _, y in ipairs(specials) do show(x ^ y, x // y, x % y, math.fmod(x, y), math.atan(x, y)) end
        all(x, 3)
    end
end)

hazard("constants that the compiler folds", function(show)
    show(2 ^ 0.5, 10 ^ -7.3, 1.1 ^ 100, 7.5 % -2, -7.5 // 2, 1e308 * 10, 5e-324 / 2, 0.1 + 0.2, 1e15 % 0.7)
    show(math.mininteger // -1, math.mininteger % -1, 1 << 63, 1 << 64, -1 >> 1, 9007199254740993 < 9007199254740992.0)
    local x, y = 1.1, 100
    assert(x ^ y == 1.1 ^ 100)
end)

hazard("numbers as text", function(show)
    local formats = { "%g", "%.17g", "%e", "%.0f", "%5.2f", "%+#G", "%a", "%.3A", "%q", "%s", "%.60f" }
    local function all(x)
        for _, format in ipairs(formats) do show(format:format(x)) end
    end
    for _, x in ipairs(specials) do all(x) end
    for i = 1, 40 do
        all(any_float())
        all(i / 8)
        show(("%d %5i %-8x %#o %+.3d %c"):format(math.random(0), i, -i, i, i, 64 + i))
    end
    assert(tostring(nan) == "nan" and tostring(-nan) == "nan" and ("%a"):format(5e-324) == "0x0.0000000000001p-1022")
end)

hazard("text as numbers", function(show)
    for _ = 1, 200 do
        show(tonumber(("%d.%de%d"):format(math.random(0), math.random(1 << 62), math.random(-345, 300))))
        show(tonumber(("0x%x.%xp%d"):format(math.random(0), math.random(0), math.random(-1150, 970))))
    end
    show(tonumber("1,5"), tonumber("inf"), tonumber("1e"), tonumber(" 0x.8 "), tonumber("zz", 36), "1e2" + 0, tonumber("\xa01"))
end)

hazard("letters and their order", function(show)
    local bytes = {}
    for i = 0, 255 do bytes[#bytes + 1] = string.char(i) end
    local all = table.concat(bytes)
    for class in ("acdglpsuwxACDGLPSUWX"):gmatch(".") do show((all:gsub("%" .. class, ""))) end
    show(all:upper(), all:lower(), ("%q"):format(all))
    local words = { "a", "B", "ä", "Z", "_", "é", "e", "a\0b", "a\0B", "10", "9", "" }
    table.sort(words)
    show(table.unpack(words))
end)

hazard("sizes", function(show)
    show(string.pack("lLTs!Xj jfdn", -1, 2, 3, "text", 4, nan, -nan, huge - huge), string.packsize("!bl bT"))
    local far = (1 << 32) + 2
    show(("abc"):sub(far), ("abc"):sub(-far), ("abc"):sub(1, far), ("abc"):find("b", far), ("abc"):byte(far))
    show(pcall(utf8.len, "abc", -far))
    show(pcall(string.unpack, "s8", string.pack("j", far) .. "abc"))
    show(pcall(string.rep, "ab", far))
    show(pcall(table.unpack, {}, 1, far))
    show(select("#", ("abc"):byte(-far, far)), ("abc"):gsub(".", "x", far))
end)

hazard("addresses", function(show)
    show(tostring({}), tostring(show), tostring(print), tostring(coroutine.create(print)), ("%p %p %12p"):format({}, 1, print))
    show(pcall(error, {}) or tostring(select(2, pcall(error, {}))))
end)

hazard("errors", function(show, _, director)
    show(select(2, pcall(function() return nan + {} end)), debug.getinfo(1).short_src)
    director:add_file("added.lua", "error('here')")
    show(select(2, pcall(dofile, "added.lua")))
    show(select(2, load("x = = 1")), select(2, pcall(string.rep)))
end)

hazard("weak tables and finalizers", function(show)
    collectgarbage()
    collectgarbage("stop")
    local values, keys, kept = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" }), {}
    for i = 1, 50 do
        local object = setmetatable({}, { __gc = function() show(i) end })
        values["key" .. i], keys[{}], keys[object] = object, i, -i
        kept[i] = i % 3 == 0 and object
    end
    collectgarbage()
    for key in pairs(values) do show(key) end
    show_order(show, keys)
    kept = nil
    collectgarbage()
    collectgarbage("restart")
end)

hazard("counting memory", function(show)
    local function weigh(make)
        collectgarbage()
        collectgarbage("stop")
        make()
        local before = collectgarbage("count")
        make()
        show(collectgarbage("count") - before)
        collectgarbage("restart")
    end
    weigh(function() return { 1, 2, 3, x = 4 } end)
    weigh(function() return ("x"):rep(5000) end)
    weigh(function() return function() return show end end)
    weigh(function() return coroutine.create(print) end)
    weigh(function() return load("local a, b = 1.5, {} return function() return a, b end") end)
end)

hazard("deep recursion", function(show, scene, director)
    local function overflows(fn)
        local worked, message = pcall(fn)
        show(worked, tostring(message):find("overflow") ~= nil)
    end
    local function by_lua() return 1 + by_lua() end
    local function by_gsub() string.gsub("x", "x", by_gsub) end
    local function by_sort() table.sort({ 1, 2 }, by_sort) end
    local function by_format() return ("%s"):format(setmetatable({}, { __tostring = by_format })) end
    local function by_coroutine() coroutine.wrap(by_coroutine)() end
    for _, fn in ipairs { by_lua, by_gsub, by_sort, by_format, by_coroutine } do overflows(fn) end
    overflows(function() assert(load("return " .. ("{"):rep(500))) end)

    -- Through the engine: each listener emits the next event, and stops while there is still room to return.
    local node, depth = coir.node(scene), 0
    local function has_room(levels) return levels == 0 or select(2, pcall(has_room, levels - 1)) == true end
    node:on("custom", "deeper", function()
        depth = depth + 1
        if depth < 60 and has_room(20) then director:emit("deeper") end
    end)
    director:emit("deeper")
    show(depth > 10)
    node:destroy()
end)

hazard("dates and random numbers", function(show)
    show(os.time(), os.date(), os.date("%A %B %x %X %p", 4e9), os.time { year = 1960, month = 2, day = 30 })
    show(math.random(), math.random(6), math.random(math.mininteger, 0), math.randomseed())
    show(math.random(0))
end)

return hazards
