/* How a character moves: along a floor, through the air, and with the bodies that carry or push it. */
#include "modules/physics/character.h"

enum {
    MAX_LEGS = 1024, /* straight parts of one move */
    MAX_STALLS = 6   /* legs in a row that get nowhere */
};

static const coir_vec2d up = {0, 1};

/* A distance that is surely past a corner. */
static double margin(const coir_mover *mover)
{
    return 4 * mover->tolerance;
}

static bool is_free(coir_mover *mover, coir_vec2d from, coir_vec2d way)
{
    return !coir_mover_cast(mover, from, way).found;
}

/* As far along `way` as is free. */
static coir_vec2d advance(coir_mover *mover, coir_vec2d from, coir_vec2d way)
{
    return plus(from, times(way, coir_mover_cast(mover, from, way).fraction));
}

/* One that is still on the line through the last two takes the place of the last. */
static void note_bend(coir_mover *mover)
{
    int count = mover->bend_count;
    if (count >= 2) {
        coir_vec2d last = minus(mover->bends[count - 1], mover->bends[count - 2]);
        coir_vec2d next = minus(mover->state.position, mover->bends[count - 1]);
        count -= dot(last, next) >= 0 && fabs(cross(last, next)) <= margin(mover) * length_of(plus(last, next));
    }
    if (count < COIR_MOVE_BENDS) {
        mover->bends[count] = mover->state.position;
        mover->bend_count = count + 1;
    }
}

/* Shapes that were meant to be in line often are not quite. If the hit is on such a lip, `aside` becomes the way around it.
 * A character that is heading onto the surface, and can, stays on it. */
static bool is_lip(coir_mover *mover, coir_vec2d position, const coir_contact_hit *hit, const coir_vec2d *heading,
                   coir_vec2d *aside)
{
    coir_vec2d along = left_of(hit->normal);
    double before = dot(minus(position, hit->from), along), after = dot(minus(hit->to, position), along);
    if (!hit->flat || hit->radius > 0 || least(before, after) > mover->lip) {
        return false;
    }
    coir_vec2d outward = times(along, before < after ? -1 : 1);
    *aside = times(outward, least(before, after));
    bool inward = !heading || dot(*heading, outward) < 0;
    return !(inward && is_free(mover, position, times(outward, -margin(mover)))) && is_free(mover, position, *aside) &&
           is_free(mover, plus(position, *aside), times(hit->normal, -margin(mover)));
}

/* ---- Floors ---- */

/* Between two slopes that are both too steep, it can go no lower, so it stands. */
static bool is_wedged(coir_mover *mover, coir_vec2d position, coir_vec2d normal)
{
    coir_contact_hit other =
        coir_mover_cast(mover, position, times(left_of(normal), normal.x > 0 ? -margin(mover) : margin(mover)));
    return other.found && (other.floor || other.normal.x * normal.x < 0);
}

/* If there is a floor within `drop` under `*position`, moves that onto it. */
static coir_contact_hit find_floor(coir_mover *mover, coir_vec2d *position, double drop)
{
    coir_contact_hit hit = coir_mover_cast(mover, *position, times(up, -drop));
    coir_vec2d landing = {position->x, position->y - drop * hit.fraction}, aside;
    if (!hit.found || is_lip(mover, landing, &hit, NULL, &aside) ||
        (!hit.floor && !is_wedged(mover, landing, hit.normal))) {
        return (coir_contact_hit){0};
    }
    if (!hit.floor) {
        hit = (coir_contact_hit){.found = true, .normal = up, .point = hit.point, .body = hit.body, .floor = true};
    }
    *position =
        hit.depth > 1e-9 ? advance(mover, landing, times(up, least(hit.depth / hit.normal.y, mover->step + 1))) : landing;
    return hit;
}

static bool land(coir_mover *mover)
{
    mover->floor = find_floor(mover, &mover->state.position, 2 * mover->tolerance);
    return mover->floor.found;
}

/* For a character that was on a floor: the one that is now under it, up to a step and `further` down. */
static bool keep_to_floor(coir_mover *mover, double further)
{
    coir_vec2d *position = &mover->state.position, lower = *position;
    mover->floor = find_floor(mover, &lower, mover->step + further + 2 * mover->tolerance);
    if (!mover->floor.found || lower.y < position->y - further - 2 * mover->tolerance) {
        /* The next floor may be a one-way platform that is a step higher. */
        coir_vec2d higher = advance(mover, *position, times(up, mover->step));
        coir_contact_hit platform = find_floor(mover, &higher, higher.y - position->y);
        if (platform.one_way) {
            mover->floor = platform;
            lower = higher;
        }
    }
    *position = lower;
    return mover->floor.found;
}

/* Across two bodies, it rides the one that is under its middle. */
static void choose_floor(coir_mover *mover)
{
    if (mover->floor.offside > 0) {
        mover->except = mover->floor.body;
        coir_contact_hit other = coir_mover_cast(mover, mover->state.position, times(up, -2 * mover->tolerance));
        mover->except = NULL;
        mover->floor = other.floor && other.offside < mover->floor.offside ? other : mover->floor;
    }
}

/* ---- Through the air ---- */

static coir_vec2d without_part_into(coir_vec2d v, coir_vec2d normal)
{
    return minus(v, times(normal, least(dot(v, normal), 0)));
}

/* What a surface leaves of a move. A floor takes none of its x, and a steep slope never adds to its y. */
static coir_vec2d deflect(const coir_mover *mover, coir_vec2d way, const coir_contact_hit *hit)
{
    coir_vec2d normal = hit->normal;
    if (mover->character->top_down || normal.y < 0 || dot(way, normal) >= 0) {
        return without_part_into(way, normal);
    }
    if (hit->floor) {
        return (coir_vec2d){way.x, -way.x * normal.x / normal.y};
    }
    if (way.y > 0) {
        return (coir_vec2d){-way.y * normal.y / normal.x, way.y};
    }
    return without_part_into((coir_vec2d){way.x * normal.x < 0 ? 0 : way.x, way.y}, normal);
}

/* Notes a wall or a ceiling, and takes from the velocity what goes into it. */
static void bump(coir_mover *mover, const coir_contact_hit *hit, bool walking)
{
    const coir_character *character = mover->character;
    coir_vec2d normal = hit->normal, *velocity = &mover->velocity;
    bool sideways = !character->top_down && (walking || normal.y >= 0);
    bool wall = character->top_down || walking || normal.y > -character->floor_cosine;
    coir_meeting *meeting = coir_mover_touch(mover, hit);
    if (meeting && hit->body->kind == COIR_BODY_DYNAMIC && !meeting->pushed) {
        meeting->pushed = true;
        meeting->wall = wall;
        meeting->point = hit->point;
        meeting->normal = sideways ? (coir_vec2d){normal.x < 0 ? -1 : 1, 0} : normal;
        meeting->speed = greatest(-dot(*velocity, meeting->normal), 0);
    }
    if (!sideways) {
        *velocity = without_part_into(*velocity, normal);
    } else if (velocity->x * normal.x < 0) {
        velocity->x = 0;
    }
    if (!wall) {
        mover->state.on_ceiling = true;
    } else if (!meeting || !meeting->pushed) {
        mover->state.on_wall = true;
        mover->state.wall_normal = normal;
    }
}

/* How far the surface goes on in this unit direction before it has to be found again. */
static double surface_ahead(const coir_mover *mover, const coir_contact_hit *hit, coir_vec2d direction)
{
    coir_vec2d position = mover->state.position;
    return hit->flat ? greatest(dot(minus(hit->from, position), direction), dot(minus(hit->to, position), direction))
                     : greatest(hit->radius / 8, margin(mover));
}

typedef enum slide_kind {
    SLIDE_SHOVED, /* another body moves it, so its own velocity stays */
    SLIDE_FREE,
    SLIDE_TO_LAND, /* it ends on the first floor */
} slide_kind;

/* Each leg deflects the whole move afresh, so a character in a corner is not thrown from one side to the other. A leg ends
 * with its surface, so that an opening there is not missed. Returns the part of the move that is left after a landing. */
static double slide(coir_mover *mover, coir_vec2d whole, slide_kind kind)
{
    coir_vec2d *position = &mover->state.position, way = whole, aside;
    coir_contact_hit last = {0};
    double left = 1, surface = INFINITY; /* both as parts of the move */
    for (int legs = 0, stalls = 0; left > 0 && legs < MAX_LEGS && stalls < MAX_STALLS; legs++) {
        double part = least(left, surface);
        coir_contact_hit hit = coir_mover_cast(mover, *position, times(way, part));
        bool stalled = length_of(way) * part * hit.fraction < 1e-6;
        *position = plus(*position, times(way, part * hit.fraction));
        left -= part * hit.fraction;
        stalls = stalled ? stalls + 1 : 0;
        if (!stalled && left > 0) {
            note_bend(mover);
        }
        if (!hit.found) {
            coir_vec2d opening = times(last.normal, -least(margin(mover), -dot(whole, last.normal) * left));
            if (last.flat && !last.floor && dot(opening, last.normal) < 0 &&
                is_free(mover, *position, times(last.normal, -margin(mover)))) {
                *position = plus(*position, opening);
            }
            way = whole;
            surface = INFINITY;
            last = hit;
            continue;
        }
        if (is_lip(mover, *position, &hit, &whole, &aside)) {
            *position = plus(*position, aside);
            way = times(hit.normal, dot(way, hit.normal));
            surface = margin(mover) / length_of(way);
            last = (coir_contact_hit){0};
            continue;
        }
        if (hit.floor || kind == SLIDE_SHOVED) {
            coir_mover_touch(mover, &hit);
        } else {
            bump(mover, &hit, false);
        }
        if (hit.floor && kind == SLIDE_TO_LAND) {
            mover->floor = hit;
            return left;
        }

        way = deflect(mover, whole, &hit);
        double length = length_of(way);
        if (length < 1e-9) {
            break;
        }
        if (stalled && last.found && dot(way, last.normal) < -1e-9 * length) {
            mover->velocity = kind == SLIDE_SHOVED ? mover->velocity : (coir_vec2d){0, 0};
            break;
        }
        double ahead = surface_ahead(mover, &hit, times(way, 1 / length));
        surface = (ahead > mover->tolerance / 4 ? ahead : margin(mover)) / length;
        last = hit;
    }
    return 0;
}

/* ---- Along a floor ---- */

/* Tries the lowest floor just past a wall, and then further on, for a step with a bevel. Returns how far along x it went. */
static double step_up(coir_mover *mover, double sign)
{
    coir_vec2d from = mover->state.position;
    double highest = mover->step + mover->tolerance;
    for (int quarter = 0; quarter <= 4; quarter++) {
        coir_vec2d forward = {sign * (margin(mover) + mover->step * quarter / 4), 0};
        double rise = coir_mover_exit(mover, plus(from, forward), up, highest);

        /* That ignores dynamic bodies and characters. */
        if (rise <= highest && !is_free(mover, plus(from, times(up, rise)), forward)) {
            rise = advance(mover, from, times(up, highest)).y - from.y;
        }
        coir_vec2d above = plus(from, times(up, rise)), onto = plus(above, forward);
        if (rise > highest + 1e-6 || !is_free(mover, from, times(up, rise)) || !is_free(mover, above, forward)) {
            return 0;
        }
        coir_contact_hit floor = find_floor(mover, &onto, rise + 2 * mover->tolerance);
        if (floor.found && (floor.flat || floor.from.y + floor.radius - from.y <= highest)) {
            mover->state.position = onto;
            mover->floor = floor;
            return fabs(forward.x);
        }
    }
    return 0;
}

/* At the end of a leg. A character that is exactly over a hole of its own width walks on. */
static bool find_next_floor(coir_mover *mover, double further)
{
    double sign = mover->state.heading;
    coir_vec2d ahead = {mover->state.position.x + sign * margin(mover), mover->state.position.y};
    if (!keep_to_floor(mover, further) && sign != 0 &&
        is_free(mover, mover->state.position, (coir_vec2d){sign * margin(mover), 0})) {
        mover->floor = find_floor(mover, &ahead, 2 * mover->tolerance);
    }
    return mover->floor.found;
}

/* It follows each surface to its end, and so passes a crest or a valley the same way at any speed. */
static void walk(coir_mover *mover, double distance)
{
    coir_vec2d *position = &mover->state.position;
    double sign = distance < 0 ? -1 : 1, left = fabs(distance);
    mover->state.heading = distance != 0 ? sign : 0;
    for (int legs = 0, stalls = 0; left > 0 && legs < MAX_LEGS && stalls < MAX_STALLS; legs++) {
        coir_vec2d normal = mover->floor.normal, direction = times(left_of(normal), -sign);
        double ahead = surface_ahead(mover, &mover->floor, direction);
        bool past_end = ahead <= mover->tolerance / 4, on_line = mover->floor.flat && !past_end;
        double run = least(left, past_end ? margin(mover) : ahead * normal.y);
        double rise = -sign * run * normal.x / normal.y;
        coir_vec2d way = {sign * run, past_end ? greatest(rise, 0) : rise};

        coir_contact_hit hit = coir_mover_cast(mover, *position, way);
        *position = plus(*position, times(way, hit.fraction));
        left -= run * hit.fraction;
        stalls = run * hit.fraction < 1e-6 ? stalls + 1 : 0;
        if (stalls == 0 && left > 0) {
            note_bend(mover);
        }
        if (hit.floor) {
            mover->floor = hit;
        } else if (hit.found && hit.fraction > 0 && left < mover->tolerance / 8) {
            break;
        } else if (hit.found) {
            double stepped = step_up(mover, sign);
            if (stepped == 0) {
                bump(mover, &hit, true);
                break;
            }
            left -= stepped;
        } else if (!on_line && left > 0 &&
                   !find_next_floor(mover, length_of(way) / normal.y + run / mover->character->floor_cosine)) {
            slide(mover, (coir_vec2d){sign * left, 0}, SLIDE_FREE);
            break;
        }
    }
    double sag = mover->floor.found && !mover->floor.flat ? mover->floor.radius / 8 : 0;
    find_next_floor(mover, sag + 2 * margin(mover) / mover->character->floor_cosine);
}

void coir_mover_move(coir_mover *mover)
{
    coir_character_state *state = &mover->state;
    coir_vec2d *velocity = &mover->velocity;
    state->on_wall = state->on_ceiling = false;
    state->wall_normal = (coir_vec2d){0, 0};
    if (mover->floor.found && velocity->y > 0) {
        const coir_body *floor = mover->floor.body;
        velocity->y += floor->paused ? 0 : greatest(coir_body_velocity_at(floor, narrowed(mover->floor.point)).y, 0);
        mover->floor = (coir_contact_hit){0};
    }
    mover->dropping = mover->dropping && velocity->y <= 0;

    coir_vec2d whole = times(*velocity, mover->dt);
    whole = times(whole, 10000 / greatest(length_of(whole), 10000));
    double left = 1;
    if (mover->floor.found) {
        coir_mover_touch(mover, &mover->floor);
    } else {
        left = slide(mover, whole, whole.y > 0 ? SLIDE_FREE : SLIDE_TO_LAND);
    }
    if (mover->floor.found) {
        walk(mover, whole.x * left);
    } else if (!mover->character->top_down && velocity->y <= 0) {
        land(mover);
    }
    if (mover->floor.found) {
        coir_mover_touch(mover, &mover->floor);
        velocity->y = 0;
    }
    state->rising = velocity->y > 0;
}

/* ---- Bodies that move ---- */

/* How far a body has carried what was at `point`, since it had the pose `before`. */
static coir_vec2d shift_since(const coir_body *body, coir_body_pose before, coir_vec2d point)
{
    if (body->pose.rotation == before.rotation) {
        return minus(widened(body->pose.position), widened(before.position));
    }
    coir_transform then = coir_body_pose_transform(before), now = coir_body_pose_transform(body->pose);
    return minus(transformed(&now, untransformed(&then, point)), point);
}

static coir_vec2d shift_of(const coir_mover *mover, const coir_body *body, coir_vec2d point, bool after_step)
{
    for (int i = 0; i < mover->state.seen_count; i++) {
        if (mover->state.seen[i].node.id == body->node.id) {
            return shift_since(body, mover->state.seen[i].pose, point);
        }
    }
    bool moving = after_step && !body->paused;
    return moving ? times(widened(coir_body_velocity_at(body, narrowed(point))), body->world->dt) : (coir_vec2d){0, 0};
}

static void shove(coir_mover *mover, const coir_body *by, coir_vec2d way)
{
    mover->except = by;
    slide(mover, way, SLIDE_SHOVED);
    mover->except = NULL;
}

/* Seen from the body, the character has come from `before` plus `shift`. If that way is blocked, the body pushes it. */
static void give_way(coir_mover *mover, const coir_body *body, coir_vec2d before, coir_vec2d shift)
{
    coir_vec2d from = plus(before, shift), way = minus(mover->state.position, from);
    mover->only = body;
    coir_contact_hit hit = coir_mover_cast(mover, from, way);
    mover->only = NULL;
    if (!hit.found) {
        return;
    }
    coir_mover_touch(mover, &hit);
    coir_vec2d direction = hit.floor ? up : hit.normal;
    if (!hit.floor && mover->state.floor.node.id && fabs(hit.normal.x) > 0.25) {
        direction = (coir_vec2d){hit.normal.x < 0 ? -1 : 1, 0};
    }
    shove(mover, body, times(direction, -dot(way, hit.normal) * (1 - hit.fraction) / dot(direction, hit.normal)));
}

/* Returns whether any solid nearby has moved. */
static bool give_way_to_all(coir_mover *mover, coir_vec2d before, bool after_step)
{
    const coir_characters *shared = mover->shared;
    coir_mover_gather(mover,
                      coir_extent_between(mover->state.position, mover->state.position, after_step ? shared->fastest : 0));
    const coir_body *bodies[COIR_SEEN_BODIES];
    coir_vec2d shifts[COIR_SEEN_BODIES];
    int count = 0;
    for (uint32_t i = 0; i < shared->obstacle_count && count < COIR_SEEN_BODIES; i++) {
        const coir_obstacle *obstacle = &shared->obstacles[i];
        if (!obstacle->soft && (i == 0 || obstacle->body != obstacle[-1].body)) {
            bodies[count] = obstacle->body;
            shifts[count] = shift_of(mover, obstacle->body, before, after_step);
            count += (shifts[count].x != 0 || shifts[count].y != 0) && length_of(shifts[count]) <= COIR_FASTEST_SOLID;
        }
    }
    for (int i = 0; i < count; i++) {
        give_way(mover, bodies[i], before, shifts[i]);
    }
    return count > 0;
}

void coir_mover_catch_up(coir_mover *mover, bool after_step)
{
    coir_character_state *state = &mover->state;
    const coir_body *platform = state->drop_body.id ? coir_body_find_silently(state->drop_body) : NULL;
    if (platform) {
        coir_transform pose = coir_body_pose_transform(platform->pose);
        mover->drop_position = transformed(&pose, state->drop_position);
        mover->dropping = true;
    }

    coir_vec2d before = state->position;
    const coir_body *floor = state->floor.node.id ? coir_body_find_silently(state->floor.node) : NULL;
    if (floor && floor->world == mover->body->world && coir_mover_collides(mover, floor)) {
        coir_vec2d shift = shift_since(floor, state->floor.pose, state->floor_point);
        if (shift.x != 0 || shift.y != 0) {
            shove(mover, floor, shift);
        }
    }

    bool squeezed = (give_way_to_all(mover, before, after_step) || state->stuck) && !state->placed;
    bool crushed = coir_mover_escape(mover, squeezed) > mover->lip && squeezed;
    state->crushed = crushed || (state->crushed && !after_step);

    if (state->floor.node.id) {
        find_next_floor(mover, 0);
    } else if (!state->rising && !mover->character->top_down) {
        land(mover);
    }
}

void coir_mover_finish(coir_mover *mover, bool after_step)
{
    coir_character_state *state = &mover->state;
    choose_floor(mover);
    const coir_contact_hit *floor = &mover->floor;
    state->floor = floor->found ? (coir_seen_body){floor->body->node, floor->body->pose} : (coir_seen_body){0};
    state->floor_point = floor->point;
    state->floor_normal = floor->normal;
    state->floor_one_way = floor->one_way;
    if (floor->found) {
        coir_mover_touch(mover, floor);
    }

    /* Until the step is over, a platform that sinks may still get under it again. */
    bool through =
        after_step && mover->dropping && dot(minus(state->position, mover->drop_position), state->drop_normal) < -1;
    if (!mover->dropping || floor->found || through) {
        state->drop_body = (coir_node){0};
    }

    /* What it rests against goes on touching it. */
    const coir_characters *shared = mover->shared;
    coir_extent near = coir_extent_between(state->position, state->position, 2 * mover->tolerance);
    coir_mover_gather(mover, near);
    state->seen_count = 0;
    for (uint32_t i = 0; i < shared->obstacle_count; i++) {
        const coir_obstacle *obstacle = &shared->obstacles[i];
        if (!obstacle->soft && (i == 0 || obstacle->body != obstacle[-1].body) && state->seen_count < COIR_SEEN_BODIES) {
            state->seen[state->seen_count++] = (coir_seen_body){obstacle->body->node, obstacle->body->pose};
        }
        if (!obstacle->one_way && obstacle->body != floor->body && coir_extents_touch(&obstacle->extent, &near)) {
            coir_nearest part = coir_convex_nearest(coir_obstacle_shape(mover, obstacle), state->position);
            if (part.distance <= 2 * mover->tolerance) {
                coir_contact_hit hit = coir_mover_describe(mover, obstacle, state->position, part);
                coir_mover_touch(mover, &hit);
            }
        }
    }
}
