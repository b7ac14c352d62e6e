/* The player's actions with the mouse and fingers. */
#include "monkey/player.h"

#include "base/hash.h"

#include <math.h>

/* Whole numbers read better, but not at the cost of missing a small target. */
static float coordinate_in(coir_monkey_player *player, float start, float size)
{
    float value = start + size * coir_random_float(&player->random, 0, 1), whole = floorf(value + 0.5F);
    return whole > start && whole < start + size ? whole : value;
}

static coir_vec2 point_in(coir_monkey_player *player, coir_rect area)
{
    float x = coordinate_in(player, area.x, area.width);
    return (coir_vec2){x, coordinate_in(player, area.y, area.height)};
}

/* It is now and then outside the view, as on the bars beside it. */
static coir_vec2 point_anywhere(coir_monkey_player *player)
{
    coir_rect view = player->game->state.visible;
    if (coir_one_in(player, 8)) {
        view = (coir_rect){view.x - view.width / 4, view.y - view.height / 4, view.width * 1.5F, view.height * 1.5F};
    }
    return point_in(player, view);
}

/* A listener in front may pass the event on, so what it covers is only less likely. */
static bool is_covered(const coir_monkey_game *game, uint32_t index, uint32_t type_bit)
{
    for (uint32_t i = 0; i < index && game->targets[i].listened; i++) {
        if ((game->targets[i].listened & type_bit) &&
            coir_rect_contains(game->targets[i].bounds, game->targets[index].point)) {
            return true;
        }
    }
    return false;
}

static coir_experience *experience_of(coir_monkey_player *player, const coir_monkey_target *target)
{
    return &player->targets[target->identity % COIR_TARGET_SLOTS];
}

/* A place for an event of this type: on a node that listens for it, on any node, or anywhere. */
static coir_vec2 choose_place(coir_monkey_player *player, coir_event_type type, bool on_any_node)
{
    coir_monkey_game *game = player->game;
    uint32_t listening = 0, salt = player->style.salt;
    while (listening < game->target_count && game->targets[listening].listened) {
        listening++;
    }
    bool tests_itself = listening <= 1 || game->state.polled.pointer_buttons != 0;
    bool on_listener = listening > 0 && !on_any_node && !coir_one_in(player, tests_itself ? 2 : 6);
    uint32_t count = on_listener ? listening : game->target_count;
    if (count == 0 || coir_one_in(player, on_listener ? 16 : 4)) {
        return point_anywhere(player);
    }

    float weights[COIR_MONKEY_MAX_TARGETS];
    for (uint32_t i = 0; i < count; i++) {
        const coir_monkey_target *target = &game->targets[i];
        const coir_experience *past = experience_of(player, target);
        bool unlikely = on_listener && (!(target->listened >> type & 1) || is_covered(game, i, 1U << type));
        bool avoided = salt != 0 && coir_hash_add(salt, target->identity) % 2 == 0;
        weights[i] =
            (unlikely ? 0.1F : 1) * (avoided ? 0.02F : 1) * coir_experience_caution(past) / sqrtf((float)past->tries + 1);
    }
    const coir_monkey_target *target = &game->targets[coir_player_choose(player, weights, (int)count)];
    player->tried = player->tried ? player->tried : experience_of(player, target);
    if (coir_one_in(player, 2)) {
        return point_in(player, target->bounds);
    }
    coir_vec2 whole = {floorf(target->point.x + 0.5F), floorf(target->point.y + 0.5F)};
    return target->bounds.width >= 8 && target->bounds.height >= 8 ? whole : target->point;
}

static coir_vec2 find_place(coir_monkey_player *player, coir_event_type type)
{
    coir_monkey_game_find_targets(player->game);
    return choose_place(player, type, false);
}

static void send(coir_monkey_player *player, coir_event_type type, coir_pointer_event pointer, coir_vec2 place)
{
    pointer.position = place;
    coir_player_send(player, (coir_event){type, .pointer = pointer});
}

static void lift(coir_monkey_player *player, int id)
{
    if (player->pointers[id]) {
        coir_event_type type = id > 0 && coir_one_in(player, 8) ? COIR_EVENT_POINTER_CANCEL : COIR_EVENT_POINTER_UP;
        send(player, type, (coir_pointer_event){.id = id}, player->places[id]);
    }
}

/* One that is not down. */
static coir_pointer_event choose_pointer(coir_monkey_player *player)
{
    coir_pointer_event pointer = {.id = player->style.touch ? 1 + (player->pointers[1] ? 1 : 0) : 0};
    if (pointer.id == 0 && coir_one_in(player, 6)) {
        pointer.button = coir_one_in(player, 3) ? (coir_pointer_button)(1 + coir_pick(player, 4)) : COIR_BUTTON_RIGHT;
    } else {
        lift(player, pointer.id);
    }
    return pointer;
}

static void tap(coir_monkey_player *player, coir_pointer_event pointer, coir_vec2 place, int frames)
{
    send(player, COIR_EVENT_POINTER_DOWN, pointer, place);
    coir_player_wait(player, frames);
    send(player, COIR_EVENT_POINTER_UP, pointer, place);
}

coir_vec2 coir_player_find_place(coir_monkey_player *player)
{
    return find_place(player, COIR_EVENT_POINTER_DOWN);
}

void coir_player_click(coir_monkey_player *player, coir_vec2 place)
{
    lift(player, 0);
    tap(player, (coir_pointer_event){0}, place, 0);
}

void coir_move_tap(coir_monkey_player *player)
{
    coir_vec2 place = find_place(player, COIR_EVENT_POINTER_DOWN);
    coir_pointer_event pointer = choose_pointer(player);
    if (pointer.id == 0 && !player->pointers[0] && coir_one_in(player, 4)) {
        send(player, COIR_EVENT_POINTER_HOVER, (coir_pointer_event){0}, place);
        coir_player_wait(player, coir_pick(player, 3));
    }
    tap(player, pointer, place, coir_one_in(player, 16) ? coir_pick_scale(player, 8) : coir_pick(player, 3));
}

void coir_move_multiple_tap(coir_monkey_player *player)
{
    coir_vec2 place = find_place(player, COIR_EVENT_POINTER_DOWN);
    coir_pointer_event pointer = choose_pointer(player);
    int gap = coir_pick_scale(player, 4) - 1;
    for (int count = coir_one_in(player, 4) ? 2 + coir_pick(player, 12) : 2; count > 0; count--) {
        tap(player, pointer, place, gap > 0);
        coir_player_wait(player, gap);
    }
}

static coir_vec2 between(coir_vec2 from, coir_vec2 to, int done, int all)
{
    float part = (float)done / (float)all;
    return done == all ? to : (coir_vec2){floorf(from.x + (to.x - from.x) * part), floorf(from.y + (to.y - from.y) * part)};
}

/* Another node, a little way off, or straight along one axis. */
static coir_vec2 choose_goal(coir_monkey_player *player, coir_vec2 from)
{
    int kind = coir_pick(player, 6);
    coir_vec2 to = kind == 0 ? point_in(player, (coir_rect){from.x - 40, from.y - 40, 80, 80})
                             : choose_place(player, COIR_EVENT_POINTER_DOWN, kind != 3);
    return (coir_vec2){kind == 1 ? from.x : to.x, kind == 2 ? from.y : to.y};
}

void coir_move_drag(coir_monkey_player *player)
{
    coir_vec2 from = find_place(player, COIR_EVENT_POINTER_DOWN);
    coir_pointer_event pointer = choose_pointer(player);
    send(player, COIR_EVENT_POINTER_DOWN, pointer, from);
    coir_player_wait(player, coir_one_in(player, 8) ? coir_pick_scale(player, 7) : 1);
    for (int legs = coir_one_in(player, 4) ? 2 + coir_pick(player, 3) : 1; legs > 0; legs--) {
        coir_vec2 to = choose_goal(player, from);
        for (int i = 1, moves = coir_pick_scale(player, 4); i <= moves; i++) {
            send(player, COIR_EVENT_POINTER_MOVE, pointer, between(from, to, i, moves));
            coir_player_wait(player, 1);
        }
        from = to;
    }
    send(player, pointer.id > 0 && coir_one_in(player, 8) ? COIR_EVENT_POINTER_CANCEL : COIR_EVENT_POINTER_UP, pointer,
         from);
}

/* It leaves the pointer down while other things happen. */
void coir_move_hold_pointer(coir_monkey_player *player)
{
    int id = player->style.touch ? 1 + coir_pick(player, COIR_FINGERS) : 0;
    coir_vec2 place = find_place(player, COIR_EVENT_POINTER_DOWN);
    if (!player->pointers[id]) {
        send(player, COIR_EVENT_POINTER_DOWN, (coir_pointer_event){.id = id}, place);
    } else if (coir_one_in(player, 2)) {
        send(player, COIR_EVENT_POINTER_MOVE, (coir_pointer_event){.id = id}, choose_goal(player, player->places[id]));
    } else {
        lift(player, id);
    }
}

void coir_move_fingers(coir_monkey_player *player)
{
    coir_vec2 from[COIR_FINGERS] = {find_place(player, COIR_EVENT_POINTER_DOWN)}, to[COIR_FINGERS];
    int count = 2 + coir_pick(player, COIR_FINGERS - 1), moves = coir_pick_scale(player, 3) - 1;
    bool together = coir_one_in(player, 2);
    for (int i = 0; i < count; i++) {
        if (i > 0) {
            from[i] = together ? (coir_vec2){from[0].x + (float)i, from[0].y}
                               : choose_place(player, COIR_EVENT_POINTER_DOWN, false);
        }
        to[i] = choose_goal(player, from[i]);
        lift(player, i + 1);
        send(player, COIR_EVENT_POINTER_DOWN, (coir_pointer_event){.id = i + 1}, from[i]);
        coir_player_wait(player, coir_pick(player, 2));
    }
    for (int move = 1; move <= moves; move++) {
        for (int i = 0; i < count; i++) {
            send(player, COIR_EVENT_POINTER_MOVE, (coir_pointer_event){.id = i + 1}, between(from[i], to[i], move, moves));
        }
        coir_player_wait(player, 1);
    }
    for (int i = 0, first = coir_pick(player, count); i < count; i++) {
        lift(player, 1 + (first + i) % count);
        coir_player_wait(player, coir_pick(player, 2));
    }
}

void coir_move_wheel(coir_monkey_player *player)
{
    static const float notches[] = {1, -1, 1, -1, 3, -3, 0.25F, -0.25F, 40, -40};
    coir_vec2 place = find_place(player, COIR_EVENT_POINTER_WHEEL);
    float turn = notches[coir_pick(player, SDL_arraysize(notches))];
    coir_pointer_event pointer = {.wheel = coir_one_in(player, 6) ? (coir_vec2){turn, 0} : (coir_vec2){0, turn}};
    for (int count = coir_pick_scale(player, 4); count > 0; count--) {
        send(player, COIR_EVENT_POINTER_WHEEL, pointer, place);
        coir_player_wait(player, 1);
    }
}

void coir_move_hover(coir_monkey_player *player)
{
    coir_vec2 place = find_place(player, COIR_EVENT_POINTER_HOVER);
    coir_event_type type = coir_one_in(player, 16) ? COIR_EVENT_POINTER_CANCEL : COIR_EVENT_POINTER_HOVER;
    send(player, player->pointers[0] ? COIR_EVENT_POINTER_MOVE : type, (coir_pointer_event){0}, place);
}
