#include "monkey.h"

#include "support/support.h"

typedef struct monkey {
    coir_director *director;
    uint64_t dice;
    coir_vec2 pixel; /* as a share of the frame */
} monkey;

/* Each roll has a statement of its own, since compilers differ on the order within one. */
static int choose(monkey *m, size_t sides)
{
    return (int)roll(&m->dice, (uint32_t)sides);
}

static bool one_in(monkey *m, size_t sides)
{
    return choose(m, sides) == 0;
}

static void send(monkey *m, coir_event_type type, coir_event event)
{
    event.type = type;

    /* Most have a time, which sometimes goes back. */
    int64_t frame = coir_director_frame_count(m->director);
    event.time = frame % 7 == 0 ? 0 : 1000 + (double)frame / 61 - (double)type / 900;
    assert_true(coir_director_send(m->director, &event));
}

static void point(monkey *m)
{
    /* Menus are in the middle. */
    float reach = one_in(m, 2) ? 0.55F : 0.2F;
    m->pixel.x = 0.5F + roll_between(&m->dice, -reach, reach);
    m->pixel.y = 0.5F + roll_between(&m->dice, -0.5F, 0.5F);
    coir_view view = coir_director_view(m->director);
    coir_vec2 pixel = {m->pixel.x * (float)view.frame_width, m->pixel.y * (float)view.frame_height};

    coir_event event = {.pointer = {.position = coir_director_point_at(m->director, pixel)}};
    event.pointer.id = one_in(m, 5) ? choose(m, 3) : 0;
    event.pointer.button = one_in(m, 8) ? COIR_BUTTON_RIGHT : COIR_BUTTON_LEFT;
    if (one_in(m, 3)) {
        send(m, COIR_EVENT_POINTER_DOWN, event);
        send(m, COIR_EVENT_POINTER_UP, event);
        return;
    }
    coir_event_type type = (coir_event_type)(COIR_EVENT_POINTER_DOWN + choose(m, 6));
    event.pointer.wheel.y = type == COIR_EVENT_POINTER_WHEEL ? roll_between(&m->dice, -3, 3) : 0;
    send(m, type, event);
}

/* Escape is left out, since it would end many games at once. */
static void press(monkey *m)
{
    static const coir_key usual[] = {COIR_KEY_LEFT,  COIR_KEY_RIGHT, COIR_KEY_UP,  COIR_KEY_DOWN,
                                     COIR_KEY_SPACE, COIR_KEY_ENTER, COIR_KEY_TAB, COIR_KEY_BACKSPACE};
    coir_event event = {.key = {.code = usual[choose(m, COUNT(usual))]}};
    if (one_in(m, 2)) {
        event.key.code = (coir_key)(COIR_KEY_A + choose(m, 36)); /* the letters, and then the digits */
        event.key.character = (uint32_t)('a' + choose(m, 26));
        event.key.modifiers = one_in(m, 6) ? COIR_MODIFIER_SHIFT : 0;
    }
    send(m, (coir_event_type)(COIR_EVENT_KEY_DOWN + choose(m, 3)), event);
}

static void type(monkey *m)
{
    static const char *const texts[] = {"a", "Zoë", "", "語", "two words"};
    coir_event event = {.text = {.utf8 = texts[choose(m, COUNT(texts))]}};
    event.text.cursor = choose(m, 2);
    event.text.selected = choose(m, 2);
    send(m, one_in(m, 3) ? COIR_EVENT_TEXT_COMPOSITION : COIR_EVENT_TEXT, event);
}

static void use_gamepad(monkey *m)
{
    coir_event event = {.gamepad = {.index = one_in(m, 4)}};
    event.gamepad.button = (coir_gamepad_button)choose(m, COIR_GAMEPAD_RIGHT + 1);
    event.gamepad.axis = (coir_axis)choose(m, COIR_AXIS_RIGHT_TRIGGER + 1);
    event.gamepad.value = roll_between(&m->dice, -1, 1);
    int kinds = one_in(m, 4) ? 5 : 3;
    send(m, (coir_event_type)(COIR_EVENT_GAMEPAD_DOWN + choose(m, (size_t)kinds)), event);
}

static void disturb(monkey *m)
{
    static const coir_event_type lifecycle[] = {COIR_EVENT_INACTIVE,   COIR_EVENT_ACTIVE,     COIR_EVENT_BACKGROUND,
                                                COIR_EVENT_FOREGROUND, COIR_EVENT_LOW_MEMORY, COIR_EVENT_GRAPHICS_RESET};
    coir_event event = {0};
    switch (choose(m, 7)) {
    case 0:
    case 1:
        event.resize.width = 100 + choose(m, 300);
        event.resize.height = 100 + choose(m, 200);
        event.resize.top = choose(m, 20);
        event.resize.left = choose(m, 20);
        send(m, COIR_EVENT_RESIZE, event);
        break;
    case 2:
        event.date.seconds = 1700000000 + choose(m, 100000000);
        event.date.utc_offset = (choose(m, 24) - 12) * 3600;
        send(m, COIR_EVENT_DATE, event);
        break;
    case 3:
        coir_director_set_fullscreen(m->director, !coir_director_fullscreen(m->director));
        break;
    default:
        send(m, lifecycle[choose(m, COUNT(lifecycle))], event);
    }
}

static double choose_step(monkey *m)
{
    static const double usual[] = {1.0 / 60, 1.0 / 60, 1.0 / 144, 1.0 / 30, 0, 0.25};
    return one_in(m, 3) ? roll_between(&m->dice, 0, 0.1F) : usual[choose(m, COUNT(usual))];
}

void monkey_play(coir_director *director, uint64_t seed, int turns)
{
    static void (*const moves[])(monkey *) = {point, point, point, press, press, type, use_gamepad};
    monkey m = {.director = director, .dice = seed};
    for (int turn = 0; turn < turns && coir_director_status(director) < 0; turn++) {
        while (!one_in(&m, 2)) {
            moves[choose(&m, COUNT(moves))](&m);
        }
        if (one_in(&m, 10)) {
            disturb(&m);
        } else if (one_in(&m, 4) || turn + 1 == turns) {
            send(&m, COIR_EVENT_ACTIVE, (coir_event){0});
        }
        coir_director_advance(director, choose_step(&m));
    }
    send(&m, COIR_EVENT_ACTIVE, (coir_event){0});
}
