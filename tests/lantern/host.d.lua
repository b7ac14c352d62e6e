---@meta
-- What host.c gives the scripts.

host = {}

function host.start_game() end

function host.run_frame() end

---Saves a screenshot, if the host was given a folder for them.
---@param name string
function host.take_picture(name) end
