---@meta
-- What LÖVE gives its scripts.

---@type table
love = {}

---@type table
jit = {}
