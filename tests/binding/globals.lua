---@meta
-- What scripts.c gives the scripts.

---@type coir.Director
director = nil

---Runs one frame.
---@param dt number
---@return boolean
function advance(dt) end

---The errors that no script has caught, since the last call.
---@return string
function take_errors() end

---The blocks of memory that the engine has.
---@return integer
function engine_blocks() end
