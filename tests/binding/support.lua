-- What the scripts of tests share.
---@diagnostic disable: lowercase-global
local tests = {}
test_names = {}

function test(name, fn)
    assert(not tests[name] and #name < 128, name)
    tests[name] = fn
    test_names[#test_names + 1] = name
end

function run_test(name)
    tests[name](director.scene)
end

function frames(count, rate)
    for _ = 1, count do
        advance(1 / (rate or 60))
    end
end

function equal(value, expected)
    if value ~= expected then
        error(("expected %s, got %s"):format(tostring(expected), tostring(value)), 2)
    end
end

function near(value, expected, tolerance)
    if not (math.abs(value - expected) <= (tolerance or 1e-4)) then
        error(("expected about %s, got %s"):format(expected, value), 2)
    end
end

function contains(text, words)
    if not tostring(text):find(words, 1, true) then
        error(("expected %q in %q"):format(words, tostring(text)), 2)
    end
end

function fails(words, fn, ...)
    local worked, message = pcall(fn, ...)
    if worked or not tostring(message):find(words, 1, true) then
        error(("expected the error %q, got %s"):format(words, worked and "none" or message), 2)
    end
end

function box(parent, x, y, width, height)
    local node = coir.rectangle(parent, { width or 10, height or width or 10 }, "#ffffff")
    node.position = coir.vec2(x or 0, y or 0)
    return node
end
