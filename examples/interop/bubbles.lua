#!/usr/bin/env luajit
-- A game in Lua, on Coir's shared library: pop the bubbles. The script is the host, with a window from GLFW.
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local ffi = require("ffi")
local coir = require("coir")

-- ---- The game. A table stands for a struct that is passed by value; a desc is passed by pointer. ----

local function every(node, interval, fn)
    local desc = {fn = coir.tick_fn, user = coir.keep(fn), cleanup = coir.release, interval = interval}
    coir.timer_start(coir.node_scope(node), ffi.new("coir_timer_desc", desc))
end

local function on(node, event_type, fn)
    local desc = {type = event_type, fn = coir.event_fn, user = coir.keep(fn), cleanup = coir.release}
    coir.node_listen(node, ffi.new("coir_listener_desc", desc))
end

local function start(director)
    local scene = coir.scene_create(director)
    local popped = 0
    local score = coir.label_create(scene, "Pop the bubbles", ffi.new("coir_text_style", {size = 36}))
    coir.node_set_position(score, {480, 490})
    coir.node_set_z(score, 1)

    local function add_bubble(x, y, radius, color)
        local bubble = coir.shape_create(scene)
        coir.shape_add_circle(bubble, {{0, 0}, radius}, ffi.new("coir_shape_style", {fill = color}))
        coir.node_set_position(bubble, {x, y})
        on(bubble, coir.EVENT_POINTER_DOWN, function()
            popped = popped + 1
            coir.label_set_text(score, "Popped: " .. popped)
            return coir.node_destroy(bubble)
        end)
        return bubble
    end

    add_bubble(120, 270, 70, {255, 107, 107, 255})
    every(scene, 0.25, function()
        local x = coir.random_float(coir.director_random(director), 260, 900)
        local rise = coir.action_create(add_bubble(x, -30, 30, {77, 171, 247, 255}))
        coir.action_move_by(rise, 3, {0, 600}, coir.EASE_IN_SINE)
        coir.action_destroy_node(rise)
    end)
    coir.director_push(director, scene, nil)
end

-- ---- The host ----

ffi.cdef([[
int glfwInit(void);
void glfwWindowHint(int hint, int value);
void *glfwCreateWindow(int width, int height, const char *title, void *monitor, void *share);
void glfwMakeContextCurrent(void *window);
coir_gl_fn *glfwGetProcAddress(const char *name);
void *glfwSetMouseButtonCallback(void *window, void (*fn)(void *window, int button, int action, int modifiers));
void glfwGetCursorPos(void *window, double *x, double *y);
void glfwSwapInterval(int interval);
void glfwSwapBuffers(void *window);
void glfwPollEvents(void);
int glfwWindowShouldClose(void *window);
double glfwGetTime(void);
]])

local director

-- Opens a window of a fixed size with OpenGL 3.3 core. Returns its loader, and a function that presents a frame and
-- gives the next one's dt, or nothing once the window has closed.
local function open_window()
    local glfw = ffi.load("libglfw.so.3")
    assert(glfw.glfwInit() ~= 0, "there is no display; try --headless")
    local RESIZABLE, MAJOR, MINOR, PROFILE, CORE = 0x20003, 0x22002, 0x22003, 0x22008, 0x32001
    for hint, value in pairs({[RESIZABLE] = 0, [MAJOR] = 3, [MINOR] = 3, [PROFILE] = CORE}) do
        glfw.glfwWindowHint(hint, value)
    end
    local window = glfw.glfwCreateWindow(960, 540, "Bubbles", nil, nil)
    assert(window ~= nil, "there is no OpenGL 3.3")
    glfw.glfwMakeContextCurrent(window)
    glfw.glfwSwapInterval(1)

    glfw.glfwSetMouseButtonCallback(window, function(_, _, action)
        local pixel = ffi.new("double[2]")
        glfw.glfwGetCursorPos(window, pixel, pixel + 1)
        local event = ffi.new("coir_event", {type = action == 1 and coir.EVENT_POINTER_DOWN or coir.EVENT_POINTER_UP})
        event.pointer.position = coir.director_point_at(director, {pixel[0], pixel[1]})
        coir.director_send(director, event)
    end)

    local last = glfw.glfwGetTime()
    local function present()
        glfw.glfwSwapBuffers(window)
        glfw.glfwPollEvents()
        local before = last
        last = glfw.glfwGetTime()
        return glfw.glfwWindowShouldClose(window) == 0 and math.min(last - before, 0.25)
    end
    jit.off(present) -- since polling calls back
    return glfw.glfwGetProcAddress, present
end

local flags = {}
for i, word in ipairs(arg) do
    flags[word] = arg[i + 1] or true
end
if flags["--help"] then
    return print("usage: bubbles.lua [--headless] [--frames N] [--screenshot FILE]")
end

local loader, present = nil, function() return 1 / 60 end
if not flags["--headless"] then
    loader, present = open_window()
end
director = coir.director_create(ffi.new("coir_director_desc", {background = {24, 27, 43}, gl_loader = loader}))
assert(director ~= nil, ffi.string(coir.error_message()))
start(director)

for _ = 1, tonumber(flags["--frames"]) or math.huge do
    local dt = present()
    if not (dt and coir.director_advance(director, dt)) then
        break
    end
end
local saved = not flags["--screenshot"] or coir.director_screenshot(director, flags["--screenshot"])
coir.director_destroy(director)
os.exit(saved and 0 or 1)
