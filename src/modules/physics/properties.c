#include "scene/properties.h"

#include "modules/physics/character.h"
#include "modules/physics/internal.h"

static void put_world(coir_property_sink *sink, const coir_world *world)
{
    coir_put_group(sink, "physics");
    coir_put_vec2(sink, "gravity", world->gravity);
    coir_put_float(sink, "step", world->dt);
    coir_put_number(sink, "iterations", world->iterations);
    coir_put_bool(sink, "filter", world->filter != NULL);
    coir_put_end(sink);
}

static void put_joint(coir_property_sink *sink, const coir_joint_record *joint)
{
    coir_put_group(sink, NULL);
    coir_put_choice(sink, "kind", (int)joint->kind, "hinge slider distance spring wheel weld drag");
    coir_put_vec2(sink, "anchor", joint->anchors[0]);
    coir_put_vec2(sink, "other_anchor", joint->anchors[1]);
    coir_put_vec2(sink, "axis", joint->axis);
    coir_put_vec2(sink, "limits", (coir_vec2){joint->low, joint->high});
    coir_put_vec2(sink, "motor", (coir_vec2){joint->speed, joint->strength});
    coir_put_vec2(sink, "spring", (coir_vec2){joint->hertz, joint->damping});
    coir_put_float(sink, "length", joint->length);
    coir_put_vec2(sink, "breaking", (coir_vec2){joint->breaking_force, joint->breaking_torque});
    coir_put_vec2(sink, "target", joint->target);
    coir_put_bool(sink, "collide", joint->collide);
    coir_put_end(sink);
}

static void put_body(coir_property_sink *sink, const coir_body *body)
{
    coir_put_group(sink, "body");
    coir_put_choice(sink, "kind", (int)body->kind, "static kinematic dynamic sensor");
    coir_put_vec2(sink, "velocity", body->velocity);
    coir_put_float(sink, "angular_velocity", body->spin);
    coir_put_vec2(sink, "force", body->force);
    coir_put_float(sink, "torque", body->torque);
    coir_put_bool(sink, "sleeping", body->asleep);
    coir_put_float(sink, "density", body->density);
    coir_put_float(sink, "friction", body->friction);
    coir_put_float(sink, "bounce", body->bounce);
    coir_put_float(sink, "damping", body->damping);
    coir_put_float(sink, "angular_damping", body->angular_damping);
    coir_put_float(sink, "gravity_scale", body->gravity_scale);
    coir_put_bool(sink, "fixed_rotation", body->fixed_rotation);
    coir_put_bool(sink, "never_sleeps", body->never_sleeps);
    coir_put_bool(sink, "bullet", body->bullet);
    coir_put_bool(sink, "one_way", body->one_way);
    coir_put_number(sink, "category", body->category);
    coir_put_number(sink, "ignored_categories", (uint32_t)~body->mask);
    coir_put_hash(sink, "shapes", body->shape_hash);
    coir_put_list(sink, "joints");
    for (uint32_t i = body->first_joint; i; i = coir_joint_next(body, i)) {
        put_joint(sink, &body->physics->joints[i]);
    }
    coir_put_end(sink);
    coir_put_end(sink);
}

static void put_character(coir_property_sink *sink, const coir_character *character)
{
    coir_put_group(sink, "character");
    coir_put_bool(sink, "on_floor", character->state.floor.node.id != 0);
    coir_put_bool(sink, "on_wall", character->state.on_wall);
    coir_put_bool(sink, "on_ceiling", character->state.on_ceiling);
    coir_put_bool(sink, "crushed", character->state.crushed);
    coir_put_bool(sink, "drop_through", character->state.drop_body.id != 0);
    coir_put_bool(sink, "top_down", character->top_down);
    coir_put_float(sink, "max_slope", character->max_slope);
    coir_put_float(sink, "step_height", character->step_height);
    coir_put_float(sink, "push_force", character->push_force);
    coir_put_end(sink);
}

static void put_node(coir_property_sink *sink, uint32_t index)
{
    const coir_physics *physics = (const coir_physics *)coir_module_named(sink->stage, "physics");
    const coir_track *track = physics && index < physics->track_count ? &physics->tracks[index] : NULL;
    if (track && track->world) {
        put_world(sink, track->world);
    }
    const coir_body *body = track ? track->body : NULL;
    if (body && body->driver && strcmp(body->driver->name, "character") == 0) {
        put_character(sink, (const coir_character *)body->driver_state);
    }
    if (body) {
        put_body(sink, body);
    }
}

const coir_describer coir_physics_describer = {.node = put_node};
