-- love FOLDER on|off draw|batch SPRITES WARM_UP FRAMES

-- LÖVE chooses between its FFI calls and its plain ones as it loads, so this comes first.
if arg[2] == "off" then
    jit.off()
end

-- LÖVE's own would show the error until its window was closed.
---@param message string
function love.errorhandler(message)
    io.stderr:write(message, "\n")
end

---@param config table
function love.conf(config)
    config.window.width, config.window.height, config.window.vsync = 1280, 720, 0
    config.modules.audio, config.modules.sound, config.modules.joystick = false, false, false
end
