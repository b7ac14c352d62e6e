-- Reads the annotations, so that a test can reach every member of the binding and knows what each takes.
local members, structs, enums = {}, {}, {}

local function split(text)
    local parts = {}
    for part in (text:gsub("%b()", "()"):gsub("%b<>", "") .. ","):gmatch(" *([^,]+),") do
        parts[#parts + 1] = part
    end
    return parts
end

local function parameter(name, type)
    return { type = type, optional = name:sub(-1) == "?", name = (name:gsub("%?$", "")) }
end

local class, alias, parameters, fields = nil, nil, {}, {}
for line in assert(director:file_read("lua/coir.lua")):gmatch("[^\n]+") do
    local tag, rest = line:match("^%-%-%-([@|]%a*) (.*)")
    if tag == "@alias" then
        alias = rest:match("^%S+")
    elseif tag == "|" then
        enums[alias] = enums[alias] or {}
        enums[alias][#enums[alias] + 1] = rest:match('^"(.-)"')
    elseif tag == "@class" then
        class, fields = rest:match("coir[%w_.]*"), {}
        structs[class] = fields
    elseif tag == "@field" then
        fields[#fields + 1] = parameter(rest:gsub(" # .*", ""):match("^(%S+) (.*)"))
        fields[#fields].access = rest:match(" # (%a+)%-only")
    elseif tag == "@param" then
        parameters[#parameters + 1] = parameter(rest:match("^(%S+) (.*)"))
    elseif tag == "@overload" and class:match("^coir%.%l") and #parameters == 0 then
        local list = {}
        for i, one in ipairs(split(rest:match("%b()"):sub(2, -2))) do
            list[i] = parameter(one:match("^(%S+): (.*)"))
        end
        members[#members + 1] = { title = class, parameters = list }
    elseif line:match("^local ") then
        for _, field in ipairs(fields) do
            local title = class .. "." .. field.name
            if field.access ~= "Write" then
                members[#members + 1] = { owner = class, name = field.name, title = title, parameters = {}, gets = true }
            end
            if field.access ~= "Read" and class ~= "coir.MapObject" then
                members[#members + 1] = { owner = class, name = field.name, title = title, parameters = { field }, sets = true }
            end
        end
    elseif line:match("^function ") then
        local owner, name = line:match("^function (%w+):([%w_]+)")
        local title = owner and ("coir.%s:%s"):format(owner, name) or line:match("^function ([^(]+)")
        members[#members + 1] = { owner = owner and "coir." .. owner, name = name, title = title, parameters = parameters }
        parameters = {}
    end
end
return { members = members, structs = structs, enums = enums }
