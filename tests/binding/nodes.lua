-- Nodes as Lua values.

test("one object is always one value", function(scene)
    local seen = setmetatable({}, { __mode = "k" })
    seen[coir.node(scene)] = "node"
    local images = { [coir.image.load(director, "ship.png")] = "ship" }
    for _ = 1, 2000 do
        scene:after(0, function() end):cancel()
    end
    collectgarbage()
    equal(seen[scene.first_child], "node")
    equal(images[coir.sprite(scene, coir.image.load(director, "ship.png")).image], "ship")
    assert(rawequal(scene.first_child.parent, scene) and rawequal(scene.scheduler, director.scheduler))
end)

test("a node keeps the script's fields, even when no variable has it", function(scene)
    do
        local enemy = coir.node(scene)
        enemy.name, enemy.health, enemy.target = "enemy", 3, nil
        function enemy:hurt() self.health = self.health - 1 end
    end
    collectgarbage()
    local enemy = scene:find("enemy")
    enemy:hurt()
    equal(enemy.health, 2)
    equal(enemy.target, nil)
    equal(enemy:get("health"), 2)
    equal(enemy:get("armour"), nil)
    enemy:destroy()
    equal(enemy.health, 2)
    equal(enemy.alive, false)
end)

test("reading a misspelt name is an error with a suggestion", function(scene)
    local node = box(scene)
    node.health = 1
    fails("nodes.lua:", function() return node.positon end)
    fails("coir.Rectangle has no 'positon'; did you mean 'position'?", function() return node.positon end)
    fails("did you mean 'health'?", function() return node.helth end)
    fails("did you mean 'rotation'?", function() node:set_rotation(1) end)
    fails("did you mean 'set_theme'?", function() return director.theme end)
    fails("coir.Director has no 'pasued'; did you mean 'paused'?", function() director.pasued = true end)
    fails("coir has no 'sprit'; did you mean 'sprite'?", function() return coir.sprit end)
    fails("coir.image has no 'laod'; did you mean 'load'?", function() return coir.image.laod end)
    fails("has no 'on_floor'; there is character.on_floor", function() return node.on_floor end)
end)

test("a member cannot be replaced by a field", function(scene)
    fails("node.alive: it is read-only", function() scene.alive = false end)
    fails("'destroy' is a method", function() scene.destroy = true end)
    fails("expected string, got number", function() scene[1] = true end)
    fails("label.markup: it can be set, but not read", function() return coir.label(scene, "").markup end)
    fails("call it with a colon", function() scene.find("a") end)
    equal(getmetatable(scene), "coir.Scene")
end)

test("a node has the members of its own kind only", function(scene)
    local slider, toggle, plain = coir.slider(scene, { value = 0.5 }), coir.toggle(scene, { value = true }), coir.node(scene)
    plain.value, plain.text = "mine", 4
    equal(slider.value, 0.5)
    equal(toggle.value, true)
    equal(plain.value, "mine")
    equal(coir.canvas(scene, { size = { 4, 4 } }).flip_x, false)
    equal(coir.physics(scene).parallax, coir.vec2(1, 1))
    fails("label:caret: the node is not a label", coir.label(scene, "").caret, plain, 1)
end)

test("a stale node is an error that names the member", function(scene)
    local node = box(scene)
    node:destroy()
    for _, name in ipairs { "position", "x", "y", "rotation", "opacity", "parent", "name" } do
        fails(("node.%s: the node handle is stale"):format(name), function() return node[name] end)
    end
    fails("node.x: the node handle is stale", function() node.x = 1 end)
    fails("coir.node: the node handle is stale", coir.node, node)
end)

test("a part is one value, and stands for its node", function(scene)
    local world = coir.physics(scene)
    local crate = box(world)
    equal(crate.body, nil)
    local body = coir.body(crate, { kind = "dynamic" })
    assert(rawequal(crate.body, body) and body.node == crate and crate.character == nil)
    assert(coir.joint { kind = "hinge", body = body }.alive)
    body:remove()
    equal(crate.body, nil)
    world.camera.zoom = 2
    equal(world.camera.zoom, 2)
    fails("coir.Camera has no 'zom'", function() world.camera.zom = 2 end)
end)

test("hooks and on_destroy run in order", function(scene)
    local trail = {}
    local node = coir.node(scene)
    node.word = "gone"
    node:set_hooks(nil, function() trail[#trail + 1] = "replaced" end)
    node:set_hooks(function(entered) trail[#trail + 1] = entered == node and "enter" end, function() trail[#trail + 1] = "exit" end)
    node:on_destroy(function() trail[#trail + 1] = node.word end)
    node:detach()
    node.parent = scene
    node:destroy()
    equal(table.concat(trail, " "), "exit enter exit gone")
end)

test("children come as a list of any length", function(scene)
    for count = 1, 70 do
        local child = coir.node(scene)
        local children = scene:children()
        equal(#children, count)
        equal(children[count], child)
    end
    equal(#scene:children(20), 20)
    equal(#scene:children(0), 0)
end)

test("a finalizer cannot call the engine", function(scene)
    local node, message = coir.node(scene), nil
    setmetatable({}, { __gc = function() message = select(2, pcall(node.destroy, node)) end })
    collectgarbage()
    contains(message, "finalizer cannot call the engine")
    assert(node.alive)
end)

test("a node takes what it lacks from its class", function(scene)
    local Enemy = { health = 3 }
    function Enemy:hurt() self.health = self.health - 1 end
    local Bat = setmetatable({ wings = 2 }, { __index = Enemy })
    local bat, other = box(scene):extend(Bat), box(scene):extend(Bat)
    bat:hurt()
    bat.wings = nil
    assert(bat.health == 2 and other.health == 3 and bat.wings == nil and other:get("wings") == 2 and bat:get("legs") == nil)
    fails("did you mean 'wings'?", function() return other.wigns end)
    fails("the class has 'destroy', which the node has too", scene.extend, scene, { destroy = print })
end)

test("a node's kind is the name of what made it", function(scene)
    director:bindings_add { { name = "a" }, { name = "b" }, { name = "move", left = "a", right = "b" } }
    local image, points = coir.image.load(director, "ship.png"), { { 0, 0 }, { 1, 1 } }
    for kind, arguments in pairs {
        button = {}, canvas = { { size = { 1, 1 } } }, column = {}, drawable = { { draw = print } }, dropdown = {}, emitter = { {} },
        field = {}, fill = { image }, gradient = { { 1, 1 }, "#000000", "#ffffff" }, grid = {}, label = { "" }, layer = {},
        light = { 1, "#ffffff" }, lighting = { "#ffffff" }, list = { { fill = print } }, mesh = {}, occluder = { points }, pages = {},
        panel = {}, pattern = { image, { 1, 1 } }, physics = {}, progress = {}, radio = {}, rectangle = { { 1, 1 }, "#ffffff" },
        rope = { 1 }, row = {}, scroll = {}, shape = {}, slider = {}, sprite = { image }, toggle = {}, trail = { 1, 1 },
        tilemap = { coir.map.load(director, "island.tmx") }, touch_button = { { name = "a" } }, touch_stick = { { name = "move" } },
    } do
        equal(coir[kind](scene, table.unpack(arguments)).kind, kind)
    end
end)

test("a node gives its director", function(scene)
    equal(coir.node(scene).director, director)
end)

test("a suggestion comes from an inherited class too", function(scene)
    local Actor = { hurt = print }
    local Slime = setmetatable({}, { __index = Actor })
    setmetatable(Actor, { __index = function() end })
    fails("did you mean 'hurt'", function() return coir.node(scene):extend(Slime).hert end)
end)

test("a colon in place of a dot is named", function(scene)
    ---@diagnostic disable: param-type-mismatch, redundant-parameter
    fails("call it with a dot", function() local _ = coir:node(scene) end)
    fails("call it with a dot", function() local _ = coir.image:load(director, "ship.png") end)
    ---@diagnostic enable: param-type-mismatch, redundant-parameter
end)
