-- Where each ball starts, and its velocity, for both engines. All stay in view for four seconds.

---@param count integer
---@return {x: number, y: number, vx: number, vy: number}[]
return function(count)
    local starts = {}
    for i = 1, count do
        starts[i] = { x = 120.5 + i * 7 % 1024, y = 100.5 + i * 13 % 512, vx = i % 41 - 20.5, vy = i % 37 - 18.5 }
    end
    return starts
end
