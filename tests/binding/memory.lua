-- Nothing that a script gave the engine outlives its use.

test("destroying a node frees its fields and every closure", function(scene)
    local watched = setmetatable({}, { __mode = "k" })
    local function watch(value)
        watched[value] = true
        return value
    end
    local function callback()
        local own = {}
        return watch(function() return own and nil end)
    end
    local function build()
        local world = watch(coir.physics(scene))
        local node = watch(box(world))
        node.loot, node.myself = watch {}, node
        watch(coir.body(node))
        node:set_hooks(callback(), callback())
        node:on_destroy(callback())
        node:each_frame(callback())
        node:each_step(callback())
        node:every(1, callback())
        node:on("key_down", callback())
        watch(coir.action(node)):wait(5):call(callback()):tween { fn = callback() }
        world:set_filter(callback())
        coir.field(world, { on_change = callback(), on_submit = callback() })
        coir.label(world, "a"):on_link(callback())
        watch(node:run(function(held) coir.wait(held and 100) end, watch {}))
        director:emit("nothing", watch {})
        pcall(node.after, node, -1, callback())
        pcall(coir.slider, world, { min = 2, max = 1, on_change = callback() })
        pcall(coir.button, world, { on_click = callback(), size = "wrong" })
    end
    build()
    frames(2)
    collectgarbage()
    assert(next(watched))
    scene:destroy_children()
    collectgarbage()
    equal(next(watched), nil)
end)

test("a game that makes and destroys things for ever does not grow", function(scene)
    local image = coir.image.load(director, "ship.png")
    local function play(rounds)
        for _ = 1, rounds do
            local layer = coir.layer(scene, "own")
            layer.scheduler.time_scale = 1
            for _ = 1, 10 do
                local sprite = coir.sprite(layer, image)
                sprite.health = {}
                sprite:run(function() coir.wait(coir.action(sprite):wait(9)) end)
                scene:run(coir.wait, 0.01)
                scene:after(0.01, function() end)
            end
            frames(1)
            layer:destroy()
            collectgarbage("step")
        end
        collectgarbage()
        collectgarbage()
        return collectgarbage("count"), engine_blocks()
    end
    local kilobytes, blocks = play(150)
    local later_kilobytes, later_blocks = play(450)
    assert(later_kilobytes < kilobytes + 64, later_kilobytes - kilobytes)
    assert(later_blocks < blocks + 50, later_blocks - blocks)
end)
