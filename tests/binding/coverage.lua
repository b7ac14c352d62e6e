-- The generator's list of every public call. For one that is UNBOUND, see "Adding a call" in docs/api-json.md.

test("every public call has a binding, or a reason to have none", function()
    local unbound, count = {}, 0
    for verdict, rest in assert(director:file_read("coverage.txt")):gmatch("([^\t\n]+)\t([^\n]+)") do
        unbound[#unbound + 1] = verdict == "UNBOUND" and rest or nil
        count = count + (verdict == "bound" and 1 or 0)
    end
    equal(table.concat(unbound, "\n"), "")
    assert(count > 600)
end)
