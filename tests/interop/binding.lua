-- Holds the binding to the whole API. It writes agreement.c, which compiles if C sees the types as LuaJIT does.
local ffi = require("ffi")
local coir = require("coir")

local function each(pattern, at_least, fn)
    local count = 0
    for name in coir.declarations:gmatch(pattern) do
        fn(name)
        count = count + 1
    end
    assert(count >= at_least, count .. " matches of " .. pattern)
end

-- Every function is in the library, and a Lua function can be every kind of callback.
each("coir_([%w_]+)%(", 400, function(name)
    if name:find("_fn$") then
        ffi.cast("coir_" .. name .. " *", print):free()
    elseif name ~= "main" then
        assert(coir[name])
    end
end)

local agreement = assert(io.open("agreement.c", "w"))
agreement:write("#include <coir/coir.h>\n")
local function agree(expression, value)
    agreement:write(("_Static_assert(%s == %d, \"\");\n"):format(expression, value))
end
each("} (coir_[%w_]+);", 50, function(name) agree("sizeof(" .. name .. ")", ffi.sizeof(name)) end)
each("COIR_([%w_]+)", 200, function(name) agree("COIR_" .. name, coir[name]) end)
agreement:close()

local director = coir.director_create(ffi.new("coir_director_desc"))
local scene = coir.scene_create(director)
coir.director_push(director, scene, nil)

local function start_timer(node, interval, fn)
    local desc = {fn = coir.tick_fn, user = coir.keep(fn), cleanup = coir.release, interval = interval}
    return coir.timer_start(coir.node_scope(node), ffi.new("coir_timer_desc", desc))
end

-- Structs come back by value.
coir.node_set_size(scene, {30, 40})
local bounds = coir.node_bounds(scene)
assert(bounds.width == 30 and bounds.height == 40 and coir.vec2_length(coir.node_size(scene)) == 50)

-- A callback may first come when the loop is hot enough to be compiled.
local beats = 0
start_timer(scene, 10, function(dt) beats = beats + dt / 10 end)
for _ = 1, 6000 do
    coir.director_advance(director, 1 / 60)
end
assert(beats == 10)

-- A hook is given its node.
local node, entered = coir.node_create(scene), nil
coir.node_set_user(node, coir.keep(function(given) entered = given end), coir.release)
coir.node_set_hooks(node, coir.node_fn, nil)
assert(entered.id == node.id)

-- An error comes out of the advance, which has finished its frame.
start_timer(node, 0, function() error("oops") end)
local frames = coir.director_frame_count(director)
local ok, message = pcall(coir.director_advance, director, 0.1)
assert(not ok and message:find("oops") and coir.director_frame_count(director) == frames + 1)

-- Far more functions are kept than LuaJIT has callbacks, and each is let go with its node.
local alive = setmetatable({}, {__mode = "k"})
for i = 1, 5000 do
    local function fn() return i end
    alive[fn] = true
    start_timer(node, 1, fn)
end
coir.node_destroy(node)
jit.flush()
collectgarbage()
assert(next(alive) == nil)

assert(coir.director_advance(director, 0.1) and not coir.node_alive(node))
coir.director_destroy(director)
