#include "monkey/plan.h"

#include "base/memory.h"
#include "event/kind.h"

#include <SDL3/SDL_keyboard.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    MOST_PRINTED = 60
};

void coir_plan_add(coir_plan *plan, uint32_t first, coir_step step)
{
    if (step.event.type == COIR_EVENT_NONE && step.frames == 0) {
        return;
    }
    if (step.event.type == COIR_EVENT_NONE && plan->count > first) {
        coir_step *last = &plan->steps[plan->count - 1];
        if (last->frames == 0 || (last->dt == step.dt && last->paused == step.paused)) {
            *last = (coir_step){last->event, step.dt, last->frames + step.frames, step.paused};
            return;
        }
    }
    if (COIR_RESERVE(plan->steps, plan->capacity, plan->count + 1)) {
        plan->steps[plan->count++] = step;
    } else {
        plan->failed = true;
    }
}

void coir_plan_copy(coir_plan *plan, const coir_plan *from, uint32_t count)
{
    plan->seed = from->seed;
    plan->failed = from->failed || !COIR_RESERVE(plan->steps, plan->capacity, count);
    plan->count = plan->failed ? 0 : count;
    if (plan->count > 0) {
        SDL_memcpy(plan->steps, from->steps, count * sizeof *plan->steps);
    }
}

void coir_plan_cut(coir_plan *plan, uint64_t frames)
{
    uint32_t count = 0;
    for (; count < plan->count && frames > 0; count++) {
        coir_step *step = &plan->steps[count];
        step->frames = (uint32_t)SDL_min(step->frames, frames);
        frames -= step->frames;
    }
    plan->count = count;
}

uint32_t coir_plan_events(const coir_plan *plan)
{
    uint32_t events = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        events += plan->steps[i].event.type != COIR_EVENT_NONE;
    }
    return events;
}

uint64_t coir_plan_frames(const coir_plan *plan)
{
    uint64_t frames = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        frames += plan->steps[i].frames;
    }
    return frames;
}

void coir_plan_free(coir_plan *plan)
{
    coir_free(plan->steps);
    *plan = (coir_plan){0};
}

/* ---- Words ---- */

static void print_pointer(const coir_event *event)
{
    static const char *const buttons[] = {"left", "middle", "right", "back", "forward"};
    const char *verb = event->type == COIR_EVENT_POINTER_DOWN     ? "down at"
                       : event->type == COIR_EVENT_POINTER_UP     ? "up at"
                       : event->type == COIR_EVENT_POINTER_CANCEL ? "is cancelled at"
                                                                  : "moves to";
    const coir_pointer_event *pointer = &event->pointer;
    if (event->type == COIR_EVENT_POINTER_WHEEL) {
        printf("wheel turns by %g, %g at", pointer->wheel.x, pointer->wheel.y);
    } else if (pointer->id == 0 && (event->type == COIR_EVENT_POINTER_HOVER || event->type == COIR_EVENT_POINTER_MOVE)) {
        printf("mouse moves to");
    } else if (pointer->id == 0) {
        printf("%s button %s", buttons[pointer->button], verb);
    } else {
        printf("finger %d %s", pointer->id, verb);
    }
    printf(" %g, %g", pointer->position.x, pointer->position.y);
}

static void print_key(const coir_event *event)
{
    static const char *const modifiers[] = {"Shift", "Control", "Alt", "Command"};
    static const char *const verbs[] = {"down", "repeats", "up"};
    const char *name = event->key.code == COIR_KEY_ENTER ? "Enter" : SDL_GetScancodeName((SDL_Scancode)event->key.code);
    if (name[0] != '\0') {
        printf("key %s", name);
    } else {
        printf("key number %d", event->key.code);
    }
    printf(" %s", verbs[event->type - COIR_EVENT_KEY_DOWN]);
    for (int i = 0; i < 4; i++) {
        if (event->key.modifiers >> i & 1) {
            printf(", with %s", modifiers[i]);
        }
    }
}

static void print_text(const coir_event *event)
{
    char shown[48];
    size_t size = SDL_strlen(event->text.utf8), length = SDL_utf8strlcpy(shown, event->text.utf8, sizeof shown);
    printf("text \"%s\" is %s", shown, event->type == COIR_EVENT_TEXT ? "typed" : "being composed");
    if (length < size) {
        printf(", and more: %zu bytes in all", size);
    }
}

static void print_gamepad(const coir_event *event)
{
    static const char *const buttons[] = {"south",          "east",     "west",       "north",       "back",
                                          "guide",          "start",    "left stick", "right stick", "left shoulder",
                                          "right shoulder", "d-pad up", "d-pad down", "d-pad left",  "d-pad right"};
    static const char *const axes[] = {"left x", "left y", "right x", "right y", "left trigger", "right trigger"};
    const coir_gamepad_event *pad = &event->gamepad;
    printf("gamepad %d", pad->index);
    if (event->type == COIR_EVENT_GAMEPAD_AXIS) {
        printf(": %s goes to %g", axes[pad->axis], pad->value);
    } else if (event->type == COIR_EVENT_GAMEPAD_DOWN || event->type == COIR_EVENT_GAMEPAD_UP) {
        printf(": %s %s", buttons[pad->button], event->type == COIR_EVENT_GAMEPAD_DOWN ? "down" : "up");
    } else {
        printf(" is %s", event->type == COIR_EVENT_GAMEPAD_CONNECTED ? "connected" : "disconnected");
    }
}

static void print_system(const coir_event *event)
{
    static const char *const words[COIR_EVENT_TYPE_COUNT] = {
        [COIR_EVENT_INACTIVE] = "the game loses the focus",
        [COIR_EVENT_ACTIVE] = "the game gets the focus",
        [COIR_EVENT_BACKGROUND] = "the game goes to the background",
        [COIR_EVENT_FOREGROUND] = "the game comes to the foreground",
        [COIR_EVENT_LOW_MEMORY] = "memory is low",
        [COIR_EVENT_GRAPHICS_RESET] = "the graphics context is lost",
        [COIR_EVENT_SAVE_FAILED] = "a save fails",
        [COIR_EVENT_SAVE_CHANGED] = "another copy of the game has saved",
    };
    if (event->type == COIR_EVENT_RESIZE) {
        printf("the window is resized to %d x %d", event->resize.width, event->resize.height);
    } else if (event->type == COIR_EVENT_DATE) {
        printf("the date is set to %" PRId64 " s after 1970", event->date.seconds);
    } else {
        printf("%s", words[event->type]);
    }
}

static void print_event(const coir_event *event)
{
    switch (coir_event_kind_of(event->type)) {
    case COIR_KIND_POINTER:
        print_pointer(event);
        break;
    case COIR_KIND_KEY:
        print_key(event);
        break;
    case COIR_KIND_TEXT:
        print_text(event);
        break;
    case COIR_KIND_GAMEPAD:
        print_gamepad(event);
        break;
    default:
        print_system(event);
        break;
    }
}

void coir_plan_print(const coir_plan *plan)
{
    uint32_t first = plan->count > MOST_PRINTED ? plan->count - MOST_PRINTED : 0;
    uint64_t frame = 1;
    double dt = COIR_USUAL_DT;
    if (first > 0) {
        printf("  (only the last are listed)\n");
    }
    for (uint32_t i = 0; i < plan->count; frame += plan->steps[i++].frames) {
        const coir_step *step = &plan->steps[i];
        if (i >= first && step->event.type != COIR_EVENT_NONE) {
            printf("  frame %-6" PRIu64 " ", frame);
            print_event(&step->event);
            printf("\n");
        }
        if (i >= first && step->frames > 0 && step->dt != dt) {
            dt = step->dt;
            printf("  frame %-6" PRIu64 " (frames take %g ms from here on)\n", frame, dt * 1000);
        }
    }
}
