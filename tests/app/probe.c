/* A game that says what happens to it, a line at a time, and does as its arguments tell it.
 *
 * An argument NAME=NUMBER sets a field of its desc. An argument CUE:DEED does a deed whenever the
 * probe says a line that starts with CUE, or, for a number, in the update of that frame. */
#include <coir/coir.h>

#include <SDL3/SDL.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

static struct {
    int argument_count;
    char **arguments;
    coir_director *director;
    coir_node scene;
    int keyboard_due; /* in this many frames it says whether text input is on */
    bool refuses, forgets_push, reports_steps;
    SDL_Joystick *pad;
} probe;

/* ---- Deeds that stand in for the system ---- */

static void push(Uint32 type)
{
    SDL_PushEvent(&(SDL_Event){.type = type});
}

static int SDLCALL push_low_memory(void *user)
{
    (void)user;
    push(SDL_EVENT_LOW_MEMORY);
    return 0;
}

static void push_finger(SDL_EventType type, SDL_FingerID finger, float x, float y)
{
    SDL_PushEvent(&(SDL_Event){.tfinger = {.type = type, .fingerID = finger, .x = x, .y = y}});
}

static void touch(void)
{
    push_finger(SDL_EVENT_FINGER_DOWN, 0, 0.25F, 0.25F);
    push_finger(SDL_EVENT_FINGER_DOWN, 9000, 0.75F, 0.5F);
    push_finger(SDL_EVENT_FINGER_MOTION, 9000, 0.5F, 0.75F);
    push_finger(SDL_EVENT_FINGER_UP, 0, 0.25F, 0.25F);
    push_finger(SDL_EVENT_FINGER_DOWN, 9001, 0, 1);
    push_finger(SDL_EVENT_FINGER_CANCELED, 9000, 0.5F, 0.75F);
    push_finger(SDL_EVENT_FINGER_UP, 9001, 0, 1);
}

static void compose(void)
{
    SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "にほ", .start = 1, .length = 1}});
    SDL_PushEvent(&(SDL_Event){.edit = {.type = SDL_EVENT_TEXT_EDITING, .text = "", .start = -1, .length = -1}});
    SDL_PushEvent(&(SDL_Event){.text = {.type = SDL_EVENT_TEXT_INPUT, .text = "日本"}});
}

static void plug(void)
{
    SDL_VirtualJoystickDesc desc;
    SDL_INIT_INTERFACE(&desc);
    desc.type = SDL_JOYSTICK_TYPE_GAMEPAD;
    desc.naxes = SDL_GAMEPAD_AXIS_COUNT;
    desc.nbuttons = SDL_GAMEPAD_BUTTON_DPAD_RIGHT + 1;
    probe.pad = SDL_OpenJoystick(SDL_AttachVirtualJoystick(&desc));
}

static void unplug(void)
{
    SDL_DetachVirtualJoystick(SDL_GetJoystickID(probe.pad));
    SDL_CloseJoystick(probe.pad);
}

/* ---- Cues and deeds ---- */

static void report(void)
{
    coir_date date = coir_director_date(probe.director);
    printf("frames %d time %.4f date %lld offset %d\n", (int)coir_director_frame_count(probe.director),
           coir_director_time(probe.director), (long long)date.seconds, date.utc_offset);
}

/* Whether `text` is NAME or NAME=NUMBER. The number is 1 if there is none. */
static bool is(const char *text, const char *name, int *number)
{
    size_t length = strcspn(text, "=");
    *number = text[length] ? (int)strtol(text + length + 1, NULL, 0) : 1;
    return length == strlen(name) && strncmp(text, name, length) == 0;
}

static bool act_as_system(const char *deed)
{
    int number = 0;
    if (is(deed, "background", &number)) {
        push(SDL_EVENT_WILL_ENTER_BACKGROUND);
        push(SDL_EVENT_DID_ENTER_BACKGROUND);
    } else if (is(deed, "foreground", &number)) {
        push(SDL_EVENT_WILL_ENTER_FOREGROUND);
        push(SDL_EVENT_DID_ENTER_FOREGROUND);
    } else if (is(deed, "terminate", &number)) {
        push(SDL_EVENT_TERMINATING);
    } else if (is(deed, "low-memory", &number)) {
        SDL_WaitThread(SDL_CreateThread(push_low_memory, "system", NULL), NULL);
    } else if (is(deed, "occlude", &number)) {
        push(number ? SDL_EVENT_WINDOW_OCCLUDED : SDL_EVENT_WINDOW_EXPOSED);
    } else if (is(deed, "close-keyboard", &number)) {
        SDL_StopTextInput(SDL_GetKeyboardFocus());
    } else if (is(deed, "touch", &number)) {
        touch();
    } else if (is(deed, "compose", &number)) {
        compose();
    } else if (is(deed, "plug", &number)) {
        (number ? plug : unplug)();
    } else if (is(deed, "press", &number)) {
        SDL_SetJoystickVirtualButton(probe.pad, SDL_GAMEPAD_BUTTON_DPAD_RIGHT, number);
    } else if (is(deed, "tilt", &number)) {
        SDL_SetJoystickVirtualAxis(probe.pad, SDL_GAMEPAD_AXIS_LEFTY, (Sint16)number);
    } else if (is(deed, "squeeze", &number)) {
        SDL_SetJoystickVirtualAxis(probe.pad, SDL_GAMEPAD_AXIS_RIGHT_TRIGGER, (Sint16)number);
    } else {
        return false;
    }
    return true;
}

static void act(const char *deed)
{
    int number = 0;
    if (is(deed, "quit", &number)) {
        coir_director_quit(probe.director, number);
    } else if (is(deed, "destroy", &number)) {
        coir_director_destroy(probe.director);
    } else if (is(deed, "stop", &number)) {
        coir_director_set_stopped(probe.director, number);
    } else if (is(deed, "fps", &number)) {
        coir_director_set_fps(probe.director, number);
    } else if (is(deed, "fullscreen", &number)) {
        coir_director_set_fullscreen(probe.director, number);
    } else if (is(deed, "text", &number)) {
        number ? coir_text_input_start(probe.director, (coir_rect){10, 10, 100, 20}) : coir_text_input_stop(probe.director);
    } else if (is(deed, "field", &number)) {
        coir_node field = coir_field_create(probe.scene, &(coir_field_desc){.size = {100, 30}});
        coir_node_set_position(field, (coir_vec2){160, (float)number});
    } else if (is(deed, "keyboard", &number)) {
        probe.keyboard_due = 3;
    } else if (is(deed, "steps", &number)) {
        probe.reports_steps = number;
    } else if (is(deed, "report", &number)) {
        report();
    } else if (is(deed, "luck", &number)) {
        printf("luck %016llx\n", (unsigned long long)coir_random_bits(coir_director_random(probe.director)));
    } else if (!act_as_system(deed)) {
        puts(deed);
    }
}

static void cue(const char *line)
{
    for (int i = 1; i < probe.argument_count; i++) {
        const char *argument = probe.arguments[i];
        size_t length = strcspn(argument, ":");
        if (argument[length] && strncmp(argument, line, length) == 0 && (!line[length] || line[length] == ' ')) {
            act(argument + length + 1);
        }
    }
}

static void say(const char *line)
{
    printf("%s%s\n", line, SDL_IsMainThread() ? "" : " on another thread");
    cue(line);
}

/* ---- What it hears ---- */

static const char *const names[] = {
    [COIR_EVENT_POINTER_DOWN] = "down",
    [COIR_EVENT_POINTER_MOVE] = "move",
    [COIR_EVENT_POINTER_UP] = "up",
    [COIR_EVENT_POINTER_CANCEL] = "cancel",
    [COIR_EVENT_POINTER_HOVER] = "hover",
    [COIR_EVENT_POINTER_WHEEL] = "wheel",
    [COIR_EVENT_KEY_DOWN] = "key-down",
    [COIR_EVENT_KEY_REPEAT] = "key-repeat",
    [COIR_EVENT_KEY_UP] = "key-up",
    [COIR_EVENT_TEXT] = "text",
    [COIR_EVENT_TEXT_COMPOSITION] = "composition",
    [COIR_EVENT_GAMEPAD_DOWN] = "pad-down",
    [COIR_EVENT_GAMEPAD_UP] = "pad-up",
    [COIR_EVENT_GAMEPAD_AXIS] = "pad-axis",
    [COIR_EVENT_GAMEPAD_CONNECTED] = "connected",
    [COIR_EVENT_GAMEPAD_DISCONNECTED] = "disconnected",
    [COIR_EVENT_INACTIVE] = "inactive",
    [COIR_EVENT_ACTIVE] = "active",
    [COIR_EVENT_BACKGROUND] = "background",
    [COIR_EVENT_FOREGROUND] = "foreground",
    [COIR_EVENT_LOW_MEMORY] = "low-memory",
    [COIR_EVENT_GRAPHICS_RESET] = "graphics-reset",
    [COIR_EVENT_TERMINATE] = "terminate",
    [COIR_EVENT_RESIZE] = "view",
};

/* Rounded, and with no negative zero. */
static int whole(float value)
{
    return (int)SDL_lroundf(value);
}

static void describe_pointer(const coir_event *event, char *text, size_t size)
{
    const coir_pointer_event *pointer = &event->pointer;
    coir_vec2 by = event->type == COIR_EVENT_POINTER_WHEEL ? pointer->wheel : pointer->delta;
    snprintf(text, size, " %d/%d at %d,%d by %d,%d", pointer->id, (int)pointer->button, whole(pointer->position.x),
             whole(pointer->position.y), whole(by.x), whole(by.y));
}

static void describe(const coir_event *event, char *text, size_t size)
{
    const coir_gamepad_event *pad = &event->gamepad;
    if (event->type <= COIR_EVENT_POINTER_WHEEL) {
        describe_pointer(event, text, size);
    } else if (event->type <= COIR_EVENT_KEY_UP) {
        char character = event->key.character > ' ' && event->key.character < 127 ? (char)event->key.character : '-';
        snprintf(text, size, " %c code %d with %u", character, (int)event->key.code, (unsigned)event->key.modifiers);
    } else if (event->type <= COIR_EVENT_TEXT_COMPOSITION) {
        snprintf(text, size, " '%s' %d+%d", event->text.utf8, event->text.cursor, event->text.selected);
    } else if (event->type == COIR_EVENT_GAMEPAD_AXIS) {
        snprintf(text, size, " %d/%d at %d%%", pad->index, (int)pad->axis, whole(pad->value * 100));
    } else if (event->type <= COIR_EVENT_GAMEPAD_DISCONNECTED) {
        snprintf(text, size, " %d/%d", pad->index, (int)pad->button);
    } else if (event->type == COIR_EVENT_RESIZE) {
        coir_view view = coir_director_view(probe.director);
        snprintf(text, size, " %dx%d shows %dx%d", view.frame_width, view.frame_height, whole(view.visible.width),
                 whole(view.visible.height));
    }
}

static bool heard(void *user, const coir_event *event)
{
    (void)user;
    char details[200] = "", line[256];
    describe(event, details, sizeof details);
    snprintf(line, sizeof line, "%s%s", names[event->type], details);
    say(line);
    return true;
}

static void update(void *user, float dt)
{
    (void)user;
    char line[64];
    if (probe.reports_steps) {
        printf("step %.4f\n", dt);
    }
    if (probe.keyboard_due > 0 && --probe.keyboard_due == 0) {
        puts(SDL_TextInputActive(SDL_GetKeyboardFocus()) ? "keyboard open" : "keyboard closed");
    }
    snprintf(line, sizeof line, "%d", (int)coir_director_frame_count(probe.director) + 1);
    cue(line);
}

/* Red fills the design, with a green square in its top left quarter and a slanted white bar. */
static void decorate(coir_node scene)
{
    coir_node_set_position(coir_rect_create(scene, (coir_vec2){320, 200}, (coir_color){255, 0, 0, 255}),
                           (coir_vec2){160, 100});
    coir_node_set_position(coir_rect_create(scene, (coir_vec2){40, 40}, (coir_color){0, 255, 0, 255}),
                           (coir_vec2){80, 150});
    coir_node bar = coir_rect_create(scene, (coir_vec2){80, 20}, (coir_color){255, 255, 255, 255});
    coir_node_set_position(bar, (coir_vec2){240, 50});
    coir_node_set_rotation(bar, 20);
}

static bool start(coir_director *director, void *user)
{
    (void)user;
    probe.director = director;
    coir_node scene = probe.scene = coir_scene_create(director);
    decorate(scene);
    coir_each_frame(coir_node_scope(scene), update, NULL);
    for (coir_event_type type = COIR_EVENT_POINTER_DOWN; type <= COIR_EVENT_RESIZE; type++) {
        coir_director_on(director, type, heard, NULL);
    }
    bool pushed = probe.forgets_push || coir_director_push(director, scene, NULL);
    heard(NULL, &(coir_event){.type = COIR_EVENT_RESIZE});
    say("start");
    return pushed && !probe.refuses;
}

static void clean_up(void *user)
{
    (void)user;
    puts("cleanup");
}

static void set_field(coir_app_desc *desc, const char *argument)
{
    int number = 0;
    desc->resizable |= is(argument, "resizable", &number);
    desc->fullscreen |= is(argument, "fullscreen", &number);
    desc->suspend_when_inactive |= is(argument, "suspends", &number);
    probe.refuses |= is(argument, "refuse", &number);
    probe.forgets_push |= is(argument, "unpushed", &number);
    desc->fit = is(argument, "fit", &number) ? (coir_fit)number : desc->fit;
    desc->samples = is(argument, "samples", &number) ? number : desc->samples;
    desc->width = is(argument, "width", &number) ? number : desc->width;
    desc->height = is(argument, "height", &number) ? number : desc->height;
    desc->fps = is(argument, "fps", &number) ? number : desc->fps;
}

/* Each line as soon as it is said, and with the same ending everywhere. */
static void speak_in_lines(void)
{
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
    setvbuf(stdout, NULL, _IONBF, 0);
#else
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
}

coir_app_desc coir_main(int argc, char **argv)
{
    speak_in_lines();
    probe.argument_count = argc;
    probe.arguments = argv;

    coir_app_desc desc = {.title = "Probe é", .width = 320, .height = 200, .start = start, .cleanup = clean_up};
    printf("arguments");
    for (int i = 1; argv[i]; i++) {
        printf(" [%s]", argv[i]);
        set_field(&desc, argv[i]);
    }
    printf("\n");
    return desc;
}
