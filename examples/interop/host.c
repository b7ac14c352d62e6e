/* A host: a program that has its own window, OpenGL context and loop, and calls Coir as a phone's display link would.
 * GLFW stands in for the phone. The left button is a finger, and the right button is two, as for a pinch. M warns of
 * low memory, and L takes the context away. */
#include "host_game.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
    NOTCH = 40, /* pixels at the left edge */
};

static struct {
    GLFWwindow *window;
    coir_director *director;
    int fingers;       /* that are down */
    bool context_lost; /* GLFW cannot replace a window inside one of its callbacks */
    bool timing;       /* false until a frame has run, and again after a suspension */
    double last_frame;
} host;

static void tell(coir_event_type type)
{
    coir_director_send(host.director, &(coir_event){.type = type});
}

/* ---- Touch ---- */

/* A finger's id counts from 1, and its position is a point of the world. */
static void touch(coir_event_type type, double x, double y)
{
    int width, height;
    glfwGetWindowSize(host.window, &width, &height);
    coir_view view = coir_director_view(host.director);
    for (int id = 1; id <= host.fingers; id++) {
        coir_vec2 pixel = {(float)(x * view.frame_width / width), (float)(y * view.frame_height / height)};
        coir_pointer_event finger = {.id = id, .position = coir_director_point_at(host.director, pixel)};
        coir_director_send(host.director, &(coir_event){.type = type, .pointer = finger});
        x = width - x;
        y = height - y;
    }
}

static void on_button(GLFWwindow *window, int button, int action, int modifiers)
{
    (void)modifiers;
    double x, y;
    glfwGetCursorPos(window, &x, &y);
    touch(COIR_EVENT_POINTER_UP, x, y);
    host.fingers = action != GLFW_PRESS ? 0 : button == GLFW_MOUSE_BUTTON_RIGHT ? 2 : 1;
    touch(COIR_EVENT_POINTER_DOWN, x, y);
}

static void on_motion(GLFWwindow *window, double x, double y)
{
    (void)window;
    touch(COIR_EVENT_POINTER_MOVE, x, y);
}

/* ---- The lifecycle ---- */

/* C has no call for the time zone's offset. Reading UTC's calendar as if it were local time gives it. */
static void send_date(void)
{
    time_t now = time(NULL);
    struct tm utc = *gmtime(&now);
    utc.tm_isdst = localtime(&now)->tm_isdst;
    coir_date_event date = {.seconds = now, .utc_offset = (int)difftime(now, mktime(&utc))};
    coir_director_send(host.director, &(coir_event){.type = COIR_EVENT_DATE, .date = date});
}

/* Coir cancels the fingers that are down. */
static void on_focus(GLFWwindow *window, int focused)
{
    (void)window;
    host.fingers = 0;
    tell(focused ? COIR_EVENT_ACTIVE : COIR_EVENT_INACTIVE);
}

/* The game's calendar runs with its frames, so it falls behind in the background. It is set first,
 * for a listener that asks how long the game was away. */
static void on_minimise(GLFWwindow *window, int minimised)
{
    (void)window;
    send_date();
    tell(minimised ? COIR_EVENT_BACKGROUND : COIR_EVENT_FOREGROUND);
}

static void on_resize(GLFWwindow *window, int width, int height)
{
    (void)window;
    if (width > NOTCH && height > 0) {
        coir_resize_event frame = {.width = width, .height = height, .left = NOTCH};
        coir_director_send(host.director, &(coir_event){.type = COIR_EVENT_RESIZE, .resize = frame});
    }
}

static void on_key(GLFWwindow *window, int key, int scancode, int action, int modifiers)
{
    (void)window, (void)scancode, (void)modifiers;
    if (action == GLFW_PRESS && key == GLFW_KEY_M) {
        tell(COIR_EVENT_LOW_MEMORY);
    }
    host.context_lost |= action == GLFW_PRESS && key == GLFW_KEY_L;
}

/* ---- The window and its context ---- */

static bool open_window(int width, int height)
{
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    host.window = glfwCreateWindow(width, height, "Host", NULL, NULL);
    if (!host.window) {
        return false;
    }
    glfwMakeContextCurrent(host.window);
    glfwSwapInterval(1);
    glfwSetMouseButtonCallback(host.window, on_button);
    glfwSetCursorPosCallback(host.window, on_motion);
    glfwSetWindowFocusCallback(host.window, on_focus);
    glfwSetWindowIconifyCallback(host.window, on_minimise);
    glfwSetFramebufferSizeCallback(host.window, on_resize);
    glfwSetKeyCallback(host.window, on_key);
    return true;
}

static void send_size(void)
{
    int width, height;
    glfwGetFramebufferSize(host.window, &width, &height);
    on_resize(host.window, width, height);
}

/* As on Android: the game goes to the background, all its textures go with the context, and it returns to a new one. */
static bool replace_context(void)
{
    int width, height;
    glfwGetWindowSize(host.window, &width, &height);
    on_minimise(host.window, true);
    glfwDestroyWindow(host.window);
    host.context_lost = host.timing = false;
    if (!open_window(width, height)) {
        return false;
    }
    tell(COIR_EVENT_GRAPHICS_RESET);
    send_size();
    on_minimise(host.window, false);
    return true;
}

/* ---- The display link ---- */

/* The time between calls: a whole number of the display's refreshes, as near as that comes to the game's wish. */
static double frame_interval(void)
{
    GLFWmonitor *monitor = glfwGetPrimaryMonitor();
    const GLFWvidmode *mode = monitor ? glfwGetVideoMode(monitor) : NULL;
    double display = mode && mode->refreshRate > 0 ? mode->refreshRate : 60;
    double wanted = coir_director_fps(host.director);
    return (wanted > 0 ? fmax(round(display / wanted), 1) : 1) / display;
}

/* A desktop has no display link, so this makes one from the clock. Its timestamps are those of the refreshes,
 * however late the call is. */
static double wait_for_display(double interval)
{
    glfwPollEvents();
    if (!host.timing) {
        return glfwGetTime();
    }
    for (double left; (left = host.last_frame + interval - glfwGetTime()) > 0;) {
        glfwWaitEventsTimeout(left);
    }
    return host.last_frame + interval * fmax(floor((glfwGetTime() - host.last_frame) / interval), 1);
}

/* What a display link calls. Returns false once the game has quit. */
static bool run_frame(double timestamp)
{
    double dt = host.timing ? fmin(timestamp - host.last_frame, 0.25) : 0;
    int64_t frames = coir_director_frame_count(host.director);
    bool goes_on = coir_director_advance(host.director, dt);

    /* A game that is suspended or has stopped its loop draws nothing, and that time must not count. */
    host.last_frame = timestamp;
    host.timing = coir_director_frame_count(host.director) > frames;
    if (host.timing) {
        glfwSwapBuffers(host.window);
    }
    return goes_on;
}

static int run(void)
{
    while (!glfwWindowShouldClose(host.window)) {
        if (!run_frame(wait_for_display(frame_interval()))) {
            return coir_director_status(host.director);
        }
        if (host.context_lost && !replace_context()) {
            return 1;
        }
        bool idle = coir_director_suspended(host.director) || coir_director_stopped(host.director);
        if (idle && !glfwWindowShouldClose(host.window)) {
            host.timing = false;
            glfwWaitEvents();
        }
    }
    tell(COIR_EVENT_TERMINATE);
    return 0;
}

static void complain(int code, const char *message)
{
    (void)code;
    fprintf(stderr, "host: %s\n", message);
}

int main(void)
{
    int status = 1;
    glfwSetErrorCallback(complain);
    if (glfwInit() && open_window(960, 540)) {
        host.director = coir_director_create(&(coir_director_desc){.gl_loader = glfwGetProcAddress});
    }
    if (host.director) {
        send_size();
        send_date();
        status = game_start(host.director) ? run() : 1;
        coir_director_destroy(host.director); /* while its context is still current */
    }
    glfwTerminate();
    return status;
}
