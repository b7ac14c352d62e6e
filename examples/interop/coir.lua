-- All of Coir for LuaJIT, from the headers and the shared library that are installed in $COIR_PREFIX.
-- coir_node_create is coir.node_create, and COIR_FOREVER is coir.FOREVER.
local ffi = require("ffi")

local prefix = os.getenv("COIR_PREFIX") or "/usr/local"

-- The headers define no macros, so following their includes is all the preprocessing that they need.
local function read_header(name, seen)
    if seen[name] then
        return ""
    end
    seen[name] = true
    local file = assert(io.open(prefix .. "/include/" .. name))
    local text = file:read("*a"):gsub("/%*.-%*/", ""):gsub("#ifdef __cplusplus.-#endif", "")
    file:close()
    return (text:gsub("#[^\n]*", function(directive)
        local other = directive:match("<(coir/.*)>")
        return other and read_header(other, seen) or ""
    end))
end

-- A callback cannot take a struct by value, and one of 8 bytes is passed as the integer in it.
local declarations = read_header("coir/coir.h", {}):gsub("_fn%b()", function(parameters)
    return (parameters:gsub("coir_node ", "uint64_t "))
end)
ffi.cdef(declarations)
local library = ffi.load(prefix .. "/lib/libcoir.so")

local coir = {declarations = declarations}

-- LuaJIT has room for few callbacks, and never collects one. So there is one of each type, and `user` says which Lua
-- function it is to call.
local kept, last_key = {}, 0
local failure

local function key_of(user)
    return tonumber(ffi.cast("uintptr_t", user))
end

-- An error must not unwind through the engine. It waits until the call into Coir has returned.
local function call(user, ...)
    local ok, result = xpcall(kept[key_of(user)], debug.traceback, ...)
    if not ok then
        failure = failure or result
    end
    return ok and result
end

-- Gives the `user` for a Lua function, which is kept until Coir calls `release` with it.
function coir.keep(fn)
    last_key = last_key + 1
    kept[last_key] = fn
    return ffi.cast("void *", last_key)
end

coir.release = ffi.cast("coir_call_fn *", function(user) kept[key_of(user)] = nil end)
coir.call_fn = ffi.cast("coir_call_fn *", call)
coir.tick_fn = ffi.cast("coir_tick_fn *", call)
coir.event_fn = ffi.cast("coir_event_fn *", function(user, event) return call(user, event) == true end)
coir.node_fn = ffi.cast("coir_node_fn *", function(user, id) call(user, ffi.new("coir_node", id)) end)

local function checked(...)
    local raised = failure
    failure = nil
    if raised then
        error(raised, 0)
    end
    return ...
end

-- Many calls may call back, which LuaJIT allows only from code that it has not compiled.
local function bind(fn)
    local function bound(...)
        return checked(fn(...))
    end
    jit.off(bound)
    return bound
end

return setmetatable(coir, {
    __index = function(_, name)
        coir[name] = name:find("^%u") and library["COIR_" .. name] or bind(library["coir_" .. name])
        return coir[name]
    end,
})
