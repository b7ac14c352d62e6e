-- A little of each subject, as a game would write it.

test("a character lands on a map, and a ray finds it", function(scene)
    local world = coir.physics(scene, { gravity = { 0, -980 } })
    local ground = box(world, 0, -5, 400, 10)
    coir.body(ground, { category = 2 })
    local hero, landed = box(world, 0, 50), nil
    local character = coir.character(hero, { shape = { kind = "capsule", size = { 10, 14 } } })
    local velocity = coir.vec2(0, 0)
    hero:each_step(function(dt) velocity = character:move(velocity + coir.vec2(0, -980 * dt)) end)
    hero:on("contact_begin", function(event) landed = event end)
    frames(60)
    assert(character.on_floor and character.floor == ground and landed.other == ground and landed.self == hero)

    local hits = world:cast_ray({ 0, 100 }, { 0, -100 })
    assert(#hits == 2 and hits[1].node == hero and hits[2].normal == coir.vec2(0, 1))
    equal(world:cast_ray({ 0, 100 }, { 0, -100 }, { ignored_categories = ~2 }, 1)[1].node, ground)
end)

test("a filter accepts a contact unless it returns false", function(scene)
    local world = coir.physics(scene, { gravity = { 0, -980 } })
    coir.body(box(world, 0, -5, 400, 10))
    local solid, ghost = box(world, -50, 20), box(world, 50, 20)
    coir.body(solid, { kind = "dynamic" })
    coir.body(ghost, { kind = "dynamic" })
    world:set_filter(function(contact)
        if contact.self == ghost or contact.other == ghost then return false end
    end)
    frames(60)
    assert(solid.y > 0 and ghost.y < -50)
    world:set_filter(nil)
end)

test("a map's objects, properties and tiles", function(scene)
    director:add_file("one.tmx", [[<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>
        <layer name="ground" width="2" height="2"><data encoding="csv">0,0,1,2</data></layer>
        <objectgroup name="things"><object id="7" name="door" x="0" y="0" width="8" height="8"><properties>
            <property name="keys" type="int" value="2"/><property name="open" type="bool" value="false"/>
            <property name="tint" type="color" value="#ff102030"/><property name="to" value="cave"/>
        </properties></object></objectgroup></map>]])
    local map = coir.map.load(director, "one.tmx")
    local door = map:describe().objects[1]
    equal(math.type(door.properties.keys), "integer")
    assert(door.properties.open == false and door.properties.to == "cave" and door.properties.absent == nil)
    equal(door.properties.tint, coir.color("#102030"))
    assert(door:contains({ 4, 28 }) and #door:outline() == 4 and map:find_object("none") == nil)
    equal(map:describe_tile(1).tileset.name, "t")

    local ground = coir.tilemap(scene, map):find("ground")
    equal(ground:tile(map:cell_at({ 20, 4 })).id, 2)
    ground:set_tile({ 0, 0 }, { id = 1, flip_x = true })
    assert(ground:tile({ x = 0, y = 0 }).flip_x)
    map:unload()
    equal(door.name, "door")
end)

test("bindings belong to the first player unless another is given", function()
    director:bindings_add { { name = "jump", sources = { "space", "pad_south" } } }
    director:bindings_add({ { name = "jump", sources = { "w" } } }, 2)
    local player
    director:on("binding_down", "jump", function(event) player = event.player end)
    director:send { type = "key_down", code = "w" }
    frames(1)
    assert(player == 2 and director:binding_down("jump", 2) and not director:binding_down("jump"))
    equal(director:binding_source("jump", 2), "pad_south")
    equal(director:binding_source("jump", 3), "none")

    local chosen
    director.scene:rebind_start { name = "jump", slot = 1, on_done = function(source) chosen = source end }
    director:send { type = "key_down", code = "x" }
    frames(2)
    assert(chosen == "x" and director:source_name(director:binding_prompt("jump")) == "X")
end)

test("controls call the script", function(scene)
    local clicked, trail = nil, {}
    local button = coir.button(scene, { text = "Go", on_click = function(node) clicked = node end })
    local field = coir.field(scene, {
        on_change = function() trail[#trail + 1] = "change" end, on_submit = function() trail[#trail + 1] = "submit" end,
    })
    button.position, field.position = coir.vec2(100, 100), coir.vec2(400, 400)
    director:send { type = "pointer_down", position = { 100, 100 } }
    director:send { type = "pointer_up", position = { 100, 100 } }
    frames(2)
    equal(clicked, button)
    field:set_focus()
    frames(1)
    director:send { type = "text", utf8 = "é" }
    director:send { type = "key_down", code = "enter" }
    frames(1)
    assert(field.text == "é" and table.concat(trail, " ") == "change submit")

    local pages = coir.pages(scene, { size = { 50, 50 } })
    box(pages.content)
    box(pages.content)
    pages.value = 2
    equal(pages.value, 2)
end)

test("the store, slots and data files", function()
    local slot = director:slot_open("one")
    assert(slot:int("coins") == nil and slot:int("coins", 5) == 5)
    slot:set_int("coins", 7)
    slot:set_bool("done", false)
    assert(slot:number("coins") == 7 and slot:bool("done", true) == false)
    fails("store:string: ", slot.string, slot, "coins")
    equal(table.concat(slot:keys(), " "), "coins done")
    equal(director:slot_list()[1], "one")

    director:add_file("a.json", '{"list": [1, 2.5, "x", true], "big": 9007199254740993, "none": null}')
    local root = coir.data.load(director, "a.json"):root()
    assert(math.type(root.list[1]) == "integer" and root.list[2] == 2.5 and root.list[3] == "x" and root.list[4] == true)
    assert(root.big == 9007199254740993 and root.none == nil)
end)

test("languages, placeholders and rich text", function(scene)
    coir.language.load(director, "languages")
    director.language = "de"
    assert(director.language == "de" and table.concat(director:languages(), " ") == "de en pl ru")
    director.language = nil
    equal(coir.text_format("{a} {b} {a} {{ {c}", { a = 1, b = ("x"):rep(99), c = 0.5 }), "1 " .. ("x"):rep(99) .. " 1 { 0.5")
    equal(coir.markup_escape("[b]"), "[[b]")

    local label, shown = coir.label(scene, ""), {}
    label.markup = "a[tag=loud]b[/tag]"
    coir.action(label):reveal { speed = 10, fn = function(character)
        shown[#shown + 1] = character.index .. character.tag
        return character.index == 1 and 1 or nil
    end }
    frames(60)
    equal(table.concat(shown, " "), "1")
    frames(10)
    equal(table.concat(shown, " "), "1 2loud")
end)

test("pixels go in and come out", function(scene)
    local red = coir.sprite(scene, coir.image(director, 2, 1, { "#ff0000", { 255, 0, 0 } }))
    red.size = { 4000, 4000 }
    local pixels, width, height = director:capture()
    assert(#pixels == width * height * 4 and pixels:sub(1, 4) == "\255\0\0\255")
    fails("2 x 2 pixels need 16 bytes, and it has 4", coir.image, director, 2, 2, "abcd")

    red.visible = false
    local label = coir.label(scene, "█", { size = 400 })
    label.position = { 480, 270 }
    label:on_glyph(function(_, effect) effect.tint = "#00ff00" end)
    frames(1)
    local middle = (270 * 960 + 480) * 4
    equal(director:capture():sub(middle + 1, middle + 3), "\0\255\0")
end)

test("sound and background loads", function()
    local ended, failure = false, nil
    local voice = coir.sound.load(director, "coin.wav"):play { on_end = function() ended = true end }
    coir.load(director, { paths = { "ship.png", "missing.png" }, on_done = function(message) failure = message end })
    frames(200)
    assert(ended and voice:stop() == false and voice:fade_out(1) == false)
    contains(failure, "missing.png")
end)
