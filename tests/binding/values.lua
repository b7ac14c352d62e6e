-- How values cross between Lua and C.

test("a vec2 has operators and methods", function()
    local a, b = coir.vec2(3, 4), coir.vec2(1, 2)
    equal(a + b, coir.vec2(4, 6))
    equal(a - { 1, 1 }, coir.vec2(2, 3))
    equal(2 * a, a * 2)
    equal(a * b, coir.vec2(3, 8))
    equal(a / 2, coir.vec2(1.5, 2))
    equal(-a, coir.vec2(-3, -4))
    equal(a:length(), 5)
    equal(a:dot(b), 11)
    equal(coir.vec2(0, 1):rotate(90), coir.vec2(1, 0))
    equal(a:lerp(b, 0.5), coir.vec2(2, 3))
    equal(select(2, a:unpack()), 4)
    equal(tostring(a), "vec2(3.0, 4.0)")
    assert(a ~= b and a ~= coir.color(3, 4, 0) and coir.vec2(0 / 0, 0) ~= coir.vec2(0 / 0, 0))
    fails("expected coir.Vec2, got number", function() return a + 1 end)
    fails("coir.Vec2 has no 'lenght'; did you mean 'length'?", function() return a.lenght end)
end)

test("a change to part of a property is an error, and is never lost", function(scene)
    local node = box(scene, 1, 2)
    fails("set node.x or node.y", function() node.position.x = 5 end)
    fails("coir.Color cannot be changed", function() node.color.a = 5 end)
    fails("coir.Rect cannot be changed", function() node.bounds.width = 5 end)
    node.x = 5
    node.y = node.y + 1
    equal(node.position, coir.vec2(5, 3))
end)

test("a vec2, a rect and a colour can be written as tables", function(scene)
    local node = box(scene)
    node.position = { 7, 8 }
    equal(node.position, coir.vec2(7, 8))
    node.position = { y = 1, x = 2 }
    equal(node.position, coir.vec2(2, 1))
    node.scale = 2
    equal(node.scale, coir.vec2(2, 2))
    assert(coir.rect(0, 0, 4, 4):overlaps({ 3, 3, 4, 4 }) and coir.circle({ 0, 0 }, 2):contains({ 1, 1 }))
    fails("node.position: its 'y' is missing", function() node.position = { 1 } end)
    fails("coir.Vec2 has no '3'", function() node.position = { 1, 2, 3 } end)
    fails("node.position: expected coir.Vec2, got number", function() node.position = 2 end)
end)

test("a colour is text, a list or a value", function(scene)
    local node = box(scene)
    for _, given in ipairs { "#FFcc00", "#ffcc00ff", { 255, 204, 0 }, { r = 255, g = 203.6, b = 0, a = 255 } } do
        node.color = "#000000"
        node.color = given
        equal(node.color, coir.color(255, 204, 0))
    end
    equal(coir.color("#01020304").a, 4)
    equal(coir.color(0, 0, 0):lerp("#ff0010", 0.5), coir.color(128, 0, 8))
    equal(tostring(coir.color(1, 2, 3):with_alpha(4)), "color(1, 2, 3, 4)")
    equal(coir.color("#fc0"), coir.color(255, 204, 0))
    equal(coir.color("#fc08"), coir.color(255, 204, 0, 136))
    for _, text in ipairs { "", "#", "#fc", "#fc000", "#fc00000", "#fcg" } do
        fails("is not a colour", coir.color, text)
    end
    fails("'red' is not a colour", coir.color, "red")
    fails("'#12345g' is not a colour", coir.color, "#12345g")
    fails("g: 256 is outside 0 to 255", coir.color, 0, 256, 0)
    fails("is outside 0 to 255", coir.color, 0 / 0, 0, 0)
end)

test("an enum is a string, and a misspelt one gets a suggestion", function(scene)
    local node = box(scene)
    node.blend = "screen"
    equal(node.blend, "screen")
    fails("node.blend: coir.Blend has no 'multipy'; did you mean 'multiply'?", function() node.blend = "multipy" end)
    fails("it has 'normal', 'add', 'multiply' and 'screen'", function() node.blend = "overlay" end)
    fails("expected string, got number", function() node.blend = 1 end)
    fails("ease: coir.Ease has no 'outQuad'; did you mean 'out_quad'?", function()
        coir.action(node):move_to(1, { 0, 0 }, "outQuad")
    end)
end)

test("flags are a string, a list or a set", function(scene)
    for _, edges in ipairs { { "right", "top" }, { right = true, top = true, left = false } } do
        local node = box(scene)
        node:set_edge_anchor { edges = edges }
        equal(node.position, coir.vec2(955, 535))
    end
    local all = box(scene)
    all:set_edge_anchor { edges = "all" }
    equal(all.size, coir.vec2(960, 540))
end)

test("an error in a desc says where it is", function(scene)
    local node = box(coir.physics(scene))
    fails("coir.body: coir.BodyDesc has no 'densty'; did you mean 'density'?", coir.body, node, { densty = 1 })
    fails("coir.body: shapes[2].radius: expected number, got string", coir.body, node, { shapes = { {}, { radius = "1" } } })
    fails("shapes: expected a list, got a table with the key 'kind'", coir.body, node, { shapes = { kind = "box" } })
    fails("shapes[1]: expected coir.Collider, got nil", coir.body, node, { shapes = { [2] = {} } })
    fails("has no 'shape_count'", coir.body, node, { shape_count = 5 })
    fails("has no 'user'", coir.button, scene, { user = 1 })
    fails("has no 'cleanup'", coir.button, scene, { cleanup = print })
    fails("more than 8 items", director.bindings_add, director, { { name = "a", sources = { 1, 2, 3, 4, 5, 6, 7, 8, 9 } } })
end)

test("a struct that comes back is a copy that can be given again", function(scene)
    local fire = coir.emitter.preset("fire")
    fire.rate, fire.size = 7, 3
    local described = coir.emitter(scene, fire):describe()
    equal(described.rate, 7)
    equal(described.size.value, 3)
    equal(described.image, nil)
    fails("coir.EmitterDesc has no 'raet'; did you mean 'rate'?", function() return described.raet end)
end)

test("integers keep every bit, or are refused", function(scene)
    local store, node = director.store, box(scene)
    store:set_int("big", math.mininteger + 1)
    equal(store:int("big"), math.mininteger + 1)
    node.z = 3.0
    equal(math.type(node.z), "integer")
    fails("1.5 is not a whole number", function() node.z = 1.5 end)
    fails("4294967297 is outside", function() node.z = (1 << 32) + 1 end)
    fails("expected integer, got string", function() node.z = "1" end)

    local a, b = coir.random(-1), coir.random(0)
    b.state = a.state
    equal(a:bits(), b:bits())
    equal(director.random, director.random)
end)

test("a NaN and a number too large for a float are refused", function(scene)
    local node = box(scene, 1, 1)
    for _, bad in ipairs { 0 / 0, math.huge, 1e300 } do
        fails("node.x: ", function() node.x = bad end)
        fails("node.rotation: ", function() node.rotation = bad end)
    end
    equal(node.position, coir.vec2(1, 1))
end)

test("text cannot have a zero byte, and bytes can", function(scene)
    local label = coir.label(scene, 12)
    equal(label.text, "12")
    fails("label.text: the text has a zero byte", function() label.text = "a\0b" end)
    director.store:set_bytes("raw", "a\0b")
    equal(director.store:bytes("raw"), "a\0b")
end)

test("a boolean is true, false or nil", function(scene)
    local node = box(scene)
    node.visible = nil
    equal(node.visible, false)
    fails("node.visible: expected boolean, got number", function() node.visible = 0 end)
end)

test("indices count from 1, and none is nil", function(scene)
    local dropdown = coir.dropdown(scene, { options = { "a", "b" }, value = 2 })
    equal(dropdown.value, 2)
    dropdown.value = nil
    equal(dropdown.value, nil)
    equal(coir.dropdown(scene, { options = { "a" }, value = false }).value, nil)
    fails("0 is outside 1 to", function() dropdown.value = 0 end)
    fails("counts from 0", function() dropdown.value = 3 end)

    local filled = {}
    local list = coir.list(scene, {
        count = 3, size = { 100, 300 }, item_size = { 0, 20 }, fill = function(_, index) filled[#filled + 1] = index end,
    })
    equal(list:item(3).list_index, 3)
    equal(table.concat(filled), "123")
    equal(scene.list_index, nil)

    local label = coir.label(scene, "éa")
    equal(label.text:sub(label:step(1, 1)), "a")
    equal(director:player_gamepad(), nil)
    coir.mesh(scene, { vertices = { {}, {}, {} }, indices = { 1, 2, 3 } })
    fails("indices[1]: 0 is outside", coir.mesh, scene, { vertices = { {}, {}, {} }, indices = { 0, 1, 2 } })
end)

test("vec2 arithmetic is the same with variables, constants and tables, and makes no garbage", function()
    local v, two, half = coir.vec2(3, -8), 2, 0.5
    equal(v * two, v * 2)
    equal(v * half, 0.5 * v)
    equal(v / two, v / { 2, 2 })
    equal(24 / v, coir.vec2(8, -3))
    equal(v - v * 2, -v)
    equal({ 1, 1 } - v, coir.vec2(1, 1) - v)
    fails("attempt to perform arithmetic on a coir.Vec2 value", function() return v % v end)
    fails("attempt to compare", function() return v < v end)
    fails("y: expected number, got nil", coir.vec2, 1)

    local before = collectgarbage("count")
    for i = 1, 1000 do
        v = (v + coir.vec2(i, v.x)):normalize() * 2
    end
    assert(collectgarbage("count") <= before + 1)
end)

test("a vec2 is a key by its value", function()
    local grid = {}
    for i = 0, 399 do
        grid[coir.vec2(i % 20, i // 20)] = i
    end
    collectgarbage()
    equal(grid[coir.vec2(3, 2)], 43)
    equal(grid[coir.vec2(-0.0, -0.0)], 0)
    for cell, i in pairs(grid) do
        equal(cell.y * 20 + cell.x, i)
        grid[cell] = nil
    end
    equal(next(grid), nil)
    fails("table index is NaN", function() grid[coir.vec2(0, 0 / 0)] = 1 end)
end)

test("ipairs still stops at a hole, sees changes and respects __index", function()
    local function walk(list, change)
        local seen = {}
        for i, value, extra in ipairs(list) do
            equal(extra, nil)
            seen[i] = value
        end
        for i, value in ipairs(list) do
            seen[#seen + 1] = value
            if change and i == 1 then change(list) end
        end
        return table.concat(seen)
    end
    equal(walk { 1, 2, nil, 4 }, "1212")
    equal(walk({ 1, 2, 3 }, function(list) list[2], list[4] = 7, 8 end), "1231738")
    equal(walk(setmetatable({ 1, nil, 3 }, { __index = { [2] = 5 } })), "153153")
end)
