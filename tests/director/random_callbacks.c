/* Games in which every callback does something at random, up to destroying the director. Beside
 * what the sanitizers see, each cleanup must come once, hooks must alternate, and each down that
 * was handled must get one up or one cancel. */
#include "support/game.h"

#include <stdlib.h>

enum {
    MOST = 4000,
    FINGERS = 4,
};

typedef struct actor {
    coir_node node;
    bool entered, ended;
    bool owns[FINGERS];
    bool asked[FINGERS]; /* its down listener is running, so a cancel may come early */
} actor;

static struct {
    coir_director *director;
    uint64_t dice;
    int depth;
    actor actors[MOST];
    coir_listener listeners[MOST];
    uint32_t actor_count, listener_count;
    int cleanups_owed;
    long downs_owned, deeds;
} world;

static void act(void);

static uint32_t pick(uint32_t sides)
{
    return roll(&world.dice, sides);
}

/* Mostly a recent one, which is more often alive. */
static coir_node any_node(void)
{
    uint32_t recent = world.actor_count < 12 ? world.actor_count : 12;
    return pick(4) == 0 && world.director ? coir_director_scene(world.director)
                                          : world.actors[world.actor_count - 1 - pick(recent)].node;
}

static void on_call(void *user)
{
    (void)user;
    act();
}

static void on_cleanup(void *user)
{
    world.cleanups_owed--;
    on_call(user);
}

static void on_tick(void *user, float dt)
{
    (void)dt;
    on_call(user);
}

static bool on_event(void *user, const coir_event *event)
{
    assert_true(!event->node.id || event->type == COIR_EVENT_KEY_UP || coir_node_running(event->node));
    on_call(user);
    return pick(3) == 0;
}

static void on_hook(void *user, coir_node node)
{
    actor *self = user;
    assert_true(coir_node_alive(node));
    assert_int_not_equal(self->entered, coir_node_running(node));
    self->entered = !self->entered;
    act();
}

static void on_end(void *user)
{
    actor *self = user;
    assert_false(self->ended || self->entered || coir_node_alive(self->node));
    for (int i = 0; i < FINGERS; i++) {
        assert_false(self->owns[i] || self->asked[i]);
    }
    self->ended = true;
    on_cleanup(user);
}

static bool on_down(void *user, const coir_event *event)
{
    actor *self = user;
    int id = event->pointer.id;
    assert_false(self->owns[id]);
    self->asked[id] = true;
    act();
    bool handled = pick(2);
    self->owns[id] = handled && self->asked[id];
    self->asked[id] = false;
    world.downs_owned += self->owns[id];
    return handled;
}

static bool on_finish(void *user, const coir_event *event)
{
    actor *self = user;
    int id = event->pointer.id;
    assert_true(self->owns[id] || (self->asked[id] && event->type == COIR_EVENT_POINTER_CANCEL));
    self->owns[id] = self->asked[id] = false;
    act();
    return true;
}

static coir_node enlist(coir_node node)
{
    if (node.id) {
        actor *self = &world.actors[world.actor_count++];
        *self = (actor){.node = node};
        world.cleanups_owed += coir_node_set_user(node, self, on_end);
        coir_node_on(node, COIR_EVENT_POINTER_UP, on_finish, self);
        coir_node_on(node, COIR_EVENT_POINTER_CANCEL, on_finish, self);
        world.listeners[world.listener_count++] = coir_node_on(node, COIR_EVENT_POINTER_DOWN, on_down, self);
        coir_node_set_hooks(node, on_hook, on_hook);
    }
    return node;
}

static void add_node(void)
{
    uint32_t kind = pick(8);
    if (kind < 3) {
        coir_node layer = coir_layer_create(any_node(), (coir_clock)kind);
        coir_camera_set_zoom(layer, 1);
        enlist(layer);
    } else if (kind == 3) {
        enlist(coir_canvas_create(any_node(), &(coir_canvas_desc){.size = {4, 4}, .keep = pick(2)}));
    } else {
        enlist(coir_rect_create(any_node(), (coir_vec2){4, 4}, (coir_color){9, 9, 9, 9}));
    }
}

static void add_listener(void)
{
    coir_event_type type = pick(2) ? COIR_EVENT_CUSTOM : (coir_event_type)(COIR_EVENT_KEY_DOWN + pick(23));
    coir_listener_desc desc = {type, on_event, NULL, (int)pick(3) - 1, on_cleanup, "event"};
    coir_listener listener = pick(3) ? coir_node_listen(any_node(), &desc) : coir_director_listen(world.director, &desc);
    world.listeners[world.listener_count++] = listener;
    world.cleanups_owed += listener.id != 0;
}

static void add_task(void)
{
    coir_node node = any_node();
    if (pick(2)) {
        coir_timer_desc desc = {on_tick, .interval = pick(4) * 0.01, .count = 3, .cleanup = on_cleanup};
        world.cleanups_owed += coir_timer_start(coir_node_scope(node), &desc).id != 0;
    } else {
        coir_action action = coir_action_create(node);
        coir_action_rotate_by(action, 0.03, 90, COIR_EASE_LINEAR);
        world.cleanups_owed += coir_action_call(action, on_call, NULL, on_cleanup);
    }
}

static void change_scene(void)
{
    coir_transition_desc desc = {(coir_transition_kind)pick(7), .seconds = 0.03};
    const coir_transition_desc *transition = pick(3) ? NULL : &desc;
    if (pick(3) == 0) {
        (pick(3) ? coir_director_pop : coir_director_pop_to_root)(world.director, transition);
    }
    coir_node scene = enlist(coir_scene_create(world.director));
    (pick(2) ? coir_director_push : coir_director_replace)(world.director, scene, transition);
}

static void send_something(void)
{
    coir_event event = {.type = (coir_event_type)(COIR_EVENT_POINTER_DOWN + pick(6) % 4),
                        .pointer = {.id = (int)pick(FINGERS)}};
    if (pick(6) == 0) {
        static const coir_event_type others[] = {COIR_EVENT_KEY_DOWN, COIR_EVENT_INACTIVE, COIR_EVENT_BACKGROUND,
                                                 COIR_EVENT_LOW_MEMORY};
        event = (coir_event){.type = others[pick(COUNT(others))]};
    }
    coir_director_send(world.director, &event);
}

static void destroy_director(void)
{
    coir_director *director = world.director;
    coir_director_destroy(director);
    world.director = NULL;
}

static void act_once(void)
{
    static coir_color pixels[8 * 8];
    uint32_t deed = pick(1000);
    if (deed < 200) {
        add_node();
    } else if (deed < 300) {
        add_listener();
    } else if (deed < 380) {
        add_task();
    } else if (deed < 620) {
        send_something();
    } else if (deed < 650) {
        change_scene();
    } else if (deed < 700) {
        coir_node node = any_node();
        (deed < 690 ? coir_node_destroy : coir_node_destroy_children)(node);
    } else if (deed < 720) {
        coir_node_detach(any_node());
    } else if (deed < 800) {
        coir_node_set_parent(any_node(), any_node());
    } else if (deed < 830) {
        coir_node_set_z(any_node(), (int)pick(3) - 1);
    } else if (deed < 870) {
        coir_node_set_paused(any_node(), pick(3) == 0);
    } else if (deed < 900) {
        coir_director_set_paused(world.director, pick(3) == 0);
    } else if (deed < 940) {
        coir_listener_cancel(world.listeners[pick(world.listener_count)]);
    } else if (deed < 980) {
        coir_director_emit(world.director, "event", NULL);
    } else if (deed < 990) {
        coir_director_capture(world.director, pixels, COUNT(pixels));
    } else if (deed < 999) {
        coir_director_advance(world.director, 0.01);
    } else {
        destroy_director();
    }
}

static void act(void)
{
    if (world.depth < 5 && world.actor_count < MOST - 10 && world.listener_count < MOST - 10) {
        world.depth++;
        world.deeds++;
        act_once();
        world.depth--;
    }
}

static void play(uint64_t seed)
{
    world.dice = seed;
    world.actor_count = world.listener_count = 0;
    world.director = coir_director_create(&(coir_director_desc){.width = 8, .height = 8});
    coir_director_push(world.director, enlist(coir_scene_create(world.director)), NULL);

    for (int frame = 0; frame < 60 && world.director; frame++) {
        for (int i = 0; i < 4; i++) {
            act();
        }
        coir_director_send(world.director, &(coir_event){.type = COIR_EVENT_ACTIVE});
        coir_director_advance(world.director, pick(4) * 0.01);
    }
    destroy_director();

    assert_int_equal(world.cleanups_owed, 0);
    assert_int_equal(allocations_live(), 0);
}

static void anything_may_be_done_from_any_callback(void **state)
{
    (void)state;
    const char *asked = getenv("COIR_GAMES");
    uint64_t games = asked ? strtoull(asked, NULL, 10) : 600;
    for (uint64_t seed = 1; seed <= games; seed++) {
        play(seed);
    }
    print_message("%ld deeds, and %ld downs owned\n", world.deeds, world.downs_owned);
    assert_true(world.downs_owned > 1000);
}

int main(void)
{
    support_install();
    const struct CMUnitTest tests[] = {cmocka_unit_test(anything_may_be_done_from_any_callback)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
