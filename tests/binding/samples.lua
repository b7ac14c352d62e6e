-- Makes a plausible value of any type of the annotations, for misuse.lua.
local api = require("members")
local samples = {}
local random = coir.random(1)
local made -- by type, for the member that is being tried

function samples.pick(list)
    return list[random:int(1, #list)]
end

function samples.chance(probability)
    return random:chance(probability)
end

local function get(name)
    made[name] = made[name] or samples.makers[name]()
    return made[name]
end

local function solid(x, kind)
    return coir.body(box(get("Physics"), x, 0), { kind = kind })
end

local function nothing() end

samples.makers = {
    Director = function() return director end,
    Scene = function() return coir.scene(director) end,
    Physics = function() return coir.physics(director.scene) end,
    Node = function() return coir.sprite(get("Physics"), get("Image")) end,
    Body = function() return solid(100, "dynamic") end,
    Character = function() return coir.character(box(get("Physics"), 200, 0)) end,
    Camera = function() return get("Physics").camera end,
    Joint = function()
        return coir.joint { kind = samples.pick { "distance", "slider", "drag" }, body = get("Body"), anchor = { 9, 9 } }
    end,
    Image = function() return coir.image(director, 2, 2, ("\255"):rep(16)) end,
    Atlas = function() return coir.atlas.load(director, "robot.json") end,
    Animation = function() return coir.animation(director, { { image = get("Image"), seconds = 0.01, event = "a" } }) end,
    Font = function() return coir.font.load_strip(director, "ship.png", "ab", { 0, 0 }) end,
    Data = function() return coir.data.load(director, "robot.json") end,
    Map = function() return coir.map.load(director, "small.tmx") end,
    MapObject = function() return get("Map"):find_object("a") end,
    Tilemap = function() return coir.tilemap(get("Physics"), get("Map")) end,
    TileLayer = function() return get("Tilemap").first_child end,
    MapSprite = function() return get("Tilemap"):object(2) end,
    Particles = function() return coir.particles.load(director, "campfire.plist") end,
    Shader = function() return coir.shader.load(director, "ripple.glsl") end,
    Sound = function() return coir.sound.load(director, "click.wav") end,
    Voice = function() return get("Sound"):play() end,
    Bus = function() return coir.bus(director:bus("master")) end,
    Store = function() return director:slot_open("a") end,
    Load = function() return coir.load(director, { paths = { "ship.png" } }) end,
    Random = function() return coir.random(2) end,
    Scheduler = function() return coir.scheduler() end,
    Scope = function() return coir.scope(director.scheduler) end,
    Task = function() return get("Node"):every(1, nothing) end,
    Listener = function() return get("Node"):on("text", nothing) end,
    Routine = function() return get("Node"):run(coir.wait, 1) end,
    Action = function()
        local kind = samples.pick { "Fill", "Label" }
        local action = coir.action(get(kind)):begin_group():move_by(0.01, { 1, 1 })
        return kind == "Fill" and samples.chance(0.5) and action:animate(get("Animation")) or action
    end,
    Vec2 = function() return coir.vec2(1, 1) end,
    Rect = function() return coir.rect(0, 0, 1, 1) end,
    Circle = function() return coir.circle({ 0, 0 }, 1) end,
    Color = function() return coir.color(9, 9, 9) end,
    Cell = function() return { 0, 0 } end,
    Spread = function() return 1 end,
    Event = function() return { type = "key_down", code = "a" } end,
}

local function node_maker(name, ...)
    local arguments = { ... }
    samples.makers[name:gsub("^.", string.upper):gsub("_(.)", string.upper)] = function()
        local given = {}
        for i, argument in ipairs(arguments) do
            given[i] = argument == "image" and get("Image") or argument
        end
        return coir[name](get("Physics"), table.unpack(given))
    end
end
for _, name in ipairs {
    "button", "column", "field", "grid", "layer", "mesh", "pages", "panel", "progress", "radio", "row", "scroll", "shape", "slider",
    "toggle",
} do
    node_maker(name)
end
node_maker("sprite", "image")
node_maker("fill", "image")
node_maker("pattern", "image", { 4, 4 })
node_maker("label", "ab")
node_maker("canvas", { size = { 4, 4 }, keep = true })
node_maker("drawable", { draw = nothing })
node_maker("dropdown", { options = { "a", "b" } })
node_maker("emitter", { rate = 1 })
node_maker("gradient", { 4, 4 }, "#000000", "#ffffff")
node_maker("light", 5, "#ffffff")
node_maker("list", { count = 2, fill = function(item) coir.button(item) end })
node_maker("occluder", { { 0, 0 }, { 1, 1 } })
node_maker("rope", 1)
node_maker("trail", 1, 1)

-- What a callback may do to the call that runs it.
samples.callbacks = {
    function() error("thrown") end,
    function() error({}) end,
    function() coroutine.yield() end,
    function() director.scene:destroy_children() end,
    function(first) return first, {} end,
    function(_, effect) effect.offset = "wrong" end,
    function() collectgarbage("step") end,
}

local texts = {
    path = { "ship.png", "robot.json", "small.tmx", "campfire.plist", "ripple.glsl", "click.wav", "languages" },
    sheet = { "robot.png" },
    code = { "en" },
    source = { "vec4 shade(vec2 uv, vec4 color) { return color; }" },
}

function samples.make(type, name)
    local item = type:match("^%((.*)%)%[%]$") or type:match("^([^|]*)%[%]$")
    if item then
        local list = {}
        for i = 1, samples.pick { 0, 1, 1, 3, 3 } do
            list[i] = name == "points" and coir.vec2(i * 9, i * i * 9) or samples.make(item, name)
        end
        return list
    end
    if type:match("^fun") or type:match("Fn$") then
        return samples.pick(samples.callbacks)
    end

    type = type:match("^[%w_.]+"):gsub("Like$", ""):gsub("AnyNode", "Node")
    if samples.makers[type:sub(6)] then
        return get(type:sub(6))
    elseif api.enums[type] then
        return samples.pick(api.enums[type])
    elseif api.structs[type] then
        local struct, share = {}, samples.pick { 0.1, 0.5, 1 }
        for _, field in ipairs(api.structs[type]) do
            if field.name == "name" or field.type:match("Fn$") or samples.chance(share) then
                struct[field.name] = samples.make(field.type, field.name)
            end
        end
        return struct
    elseif type == "string" then
        return samples.pick(texts[name] or texts[name:sub(1, -2)] or { "a" })
    elseif type == "boolean" then
        return samples.chance(0.5)
    end
    return type == "integer" and samples.pick { 1, 1, 1, 2, 60 } or type == "number" and samples.pick { 0.5, 1, 1, 0 } or {}
end

local enders = { "destroy", "unload", "cancel", "stop" }

-- Ends all that has been made, so that every handle is stale.
function samples.finish()
    director:slot_close("a")
    for _, object in pairs(made or {}) do
        for _, ender in ipairs(type(object) == "userdata" and enders or {}) do
            local has, method = pcall(function() return object[ender] end)
            if has then
                pcall(method, object)
                break
            end
        end
    end
    director.scene:destroy_children()
    made = {}
end

function samples.start()
    director:add_file("small.tmx", [[<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="ship.png"/></tileset>
        <layer name="a" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer><objectgroup>
        <object id="1" name="a" x="0" y="0"><polygon points="0,0 9,0 0,9"/></object><object id="2" gid="1" x="0" y="0"/>
        </objectgroup></map>]])
    director:bindings_add { { name = "a", sources = { "a" } } }
    samples.finish()
end

return samples
