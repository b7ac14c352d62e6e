/* solver.h, on Box2D 2.4. It uses nothing of the C++ library, so a game links it as it would C. */
#include "modules/physics/solver.h"

#include <coir_box2d.h>

using namespace coir_box2d;

namespace
{

/* Box2D's angles are radians anticlockwise. */
float radians(float degrees)
{
    return (float)((double)degrees * (-3.14159265358979323846 / 180));
}

float degrees(float radians)
{
    return (float)((double)radians * (-180 / 3.14159265358979323846)) + 0.0F;
}

b2Vec2 in(coir_vec2 v)
{
    return {v.x, v.y};
}

coir_vec2 out(b2Vec2 v)
{
    return {v.x, v.y};
}

b2Body *in(coir_solver_body *body)
{
    return reinterpret_cast<b2Body *>(body);
}

/* Null if it was removed in this step. */
coir_body *owner(b2Fixture *fixture)
{
    const b2BodyUserData &data = fixture->GetBody()->GetUserData();
    return data.retired ? nullptr : static_cast<coir_body *>(data.pointer);
}

struct any_shape {
    b2CircleShape circle;
    b2EdgeShape edge;
    b2PolygonShape polygon;
};

const b2Shape *shape_of(const coir_piece *piece, any_shape *shapes)
{
    if (piece->count == 1) {
        shapes->circle.m_p = in(piece->points[0]);
        shapes->circle.m_radius = piece->radius;
        return &shapes->circle;
    }
    if (piece->count == 2) {
        shapes->edge.SetOneSided(in(piece->before), in(piece->points[0]), in(piece->points[1]), in(piece->after));
        return &shapes->edge;
    }

    /* Its own Set would look for the hull again, with other tolerances. */
    b2PolygonShape &polygon = shapes->polygon;
    polygon.m_count = piece->count;
    for (int i = 0; i < piece->count; i++) {
        polygon.m_vertices[i] = in(piece->points[i]);
        polygon.m_normals[i] = b2Cross(in(piece->points[(i + 1) % piece->count]) - in(piece->points[i]), 1.0F);
        polygon.m_normals[i].Normalize();
        polygon.m_centroid += (1.0F / (float)piece->count) * in(piece->points[i]);
    }
    return &polygon;
}

/* Whether a piece stops something that meets it where it faces along `normal`. */
bool faces(b2Fixture *fixture, b2Vec2 normal)
{
    return !fixture->GetUserData().one_way ||
           b2Dot(normal, fixture->GetBody()->GetTransform().q.GetYAxis()) > COIR_ONE_WAY_UP;
}

/* A contact's state is a coir_verdict, and this bit until it has been solved. */
const int32 UNSOLVED = 4;

/* Where two pieces meet, with the normal from the second to the first. False if one of them is one-way, and lets the other
 * through. */
bool find_touch(b2Contact *contact, b2Vec2 *point, b2Vec2 *normal)
{
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    int32 count = contact->GetManifold()->pointCount;
    if (count == 0) {
        b2DistanceInput input = {{}, {}, a->GetBody()->GetTransform(), b->GetBody()->GetTransform(), true};
        input.proxyA.Set(a->GetShape(), 0);
        input.proxyB.Set(b->GetShape(), 0);
        b2SimplexCache cache = {};
        b2DistanceOutput output;
        b2Distance(&output, &cache, &input);
        *point = output.pointA;
        *normal = a->GetAABB(0).GetCenter() - b->GetAABB(0).GetCenter();
        *normal = normal->Normalize() > 0 ? *normal : b2Vec2(0, 1);
        return true;
    }

    b2WorldManifold manifold;
    contact->GetWorldManifold(&manifold);
    *point = 0.5F * (manifold.points[0] + manifold.points[count - 1]);
    *normal = -manifold.normal;
    bool one_way = a->GetUserData().one_way || b->GetUserData().one_way;
    bool shallow = b2Min(manifold.separations[0], manifold.separations[count - 1]) > -2;
    return !one_way || (shallow && faces(a, -*normal) && faces(b, *normal));
}

/* The step has pushed it out of the cache. */
void prefetch_owner(b2Body *body)
{
#ifdef __GNUC__
    for (int offset = 0; offset < 256 && body->IsAwake(); offset += 64) {
        __builtin_prefetch(static_cast<const char *>(body->GetUserData().pointer) + offset, 1);
    }
#else
    (void)body;
#endif
}

void trace(b2Fixture *fixture)
{
    const b2Body *body = fixture->GetBody();
    if (body->GetType() == b2_dynamicBody) {
        coir_body_pose pose = {out(body->GetPosition()), degrees(body->GetAngle())};
        coir_on_body_met(owner(fixture), &pose);
    }
}

class listener : public b2ContactListener, public b2ContactFilter
{
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override
    {
        return owner(a) && owner(b) && coir_bodies_collide(owner(a), owner(b));
    }

    void BeginContact(b2Contact *contact) override
    {
        coir_body *a = owner(contact->GetFixtureA()), *b = owner(contact->GetFixtureB());
        b2Vec2 point, normal;
        bool touches = a && b && find_touch(contact, &point, &normal);
        contact->coirState = touches ? coir_on_contact_begin(a, b, out(point), out(normal)) | UNSOLVED : 0;
    }

    void EndContact(b2Contact *contact) override
    {
        coir_body *a = owner(contact->GetFixtureA()), *b = owner(contact->GetFixtureB());
        if (a && b && (contact->coirState & ~UNSOLVED) != COIR_CONTACT_IGNORED) {
            coir_on_contact_end(a, b);
        }
    }

    void PreSolve(b2Contact *contact, const b2Manifold * /* before */) override;

    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override
    {
        if (contact->coirState & UNSOLVED) {
            contact->coirState &= ~UNSOLVED;
            coir_body *a = owner(contact->GetFixtureA()), *b = owner(contact->GetFixtureB());
            if (a && b) {
                coir_on_contact_impulse(a, b,
                                        impulse->normalImpulses[0] + (impulse->count > 1 ? impulse->normalImpulses[1] : 0));
            }
        }
    }
};

template <typename function> class area_query : public b2QueryCallback
{
    function visit;

    bool ReportFixture(b2Fixture *fixture) override
    {
        visit(fixture);
        return true;
    }

  public:
    explicit area_query(function given) : visit(given)
    {
    }
};

template <typename function> void visit_area(const b2World *world, const b2AABB &area, function visit)
{
    area_query<function> query(visit);
    world->QueryAABB(&query, area);
}

} // namespace

/* NOLINTBEGIN(misc-non-private-member-variables-in-classes) */
struct coir_solver : listener {
    b2World world{b2Vec2(0, 0)};
    b2Body *ground = nullptr;
    float bounce_speed = 0;
    bool traces = false;
    bool retired = false;            /* something was removed in this step */
    b2Body *first_retired = nullptr; /* each one's user data points to the next */
};
/* NOLINTEND(misc-non-private-member-variables-in-classes) */

void listener::PreSolve(b2Contact *contact, const b2Manifold * /* before */)
{
    const auto *solver = static_cast<const coir_solver *>(this);
    int32 verdict = contact->coirState & ~UNSOLVED;
    contact->SetRestitutionThreshold(solver->bounce_speed);
    if (verdict != COIR_CONTACT_SOLID || solver->retired) {
        const coir_body *a = owner(contact->GetFixtureA()), *b = owner(contact->GetFixtureB());
        contact->SetEnabled(verdict >= COIR_CONTACT_SOLID && a && b && coir_on_contact_solve(a, b));
    }
    if (solver->traces && contact->IsEnabled()) {
        trace(contact->GetFixtureA());
        trace(contact->GetFixtureB());
    }
}

coir_solver *coir_solver_create(void)
{
    auto *solver = new (coir_box2d_alloc(sizeof(coir_solver))) coir_solver;
    solver->world.SetContactListener(solver);
    solver->world.SetContactFilter(solver);
    solver->world.SetAutoClearForces(false);
    b2BodyDef def;
    solver->ground = solver->world.CreateBody(&def);
    return solver;
}

void coir_solver_step(coir_solver *solver, coir_vec2 gravity, float dt, int iterations, float bounce_speed, bool traces)
{
    b2World &world = solver->world;
    solver->bounce_speed = bounce_speed;
    solver->traces = traces;
    world.SetGravity(in(gravity));
    world.Step(dt, iterations, (iterations * 3 + 7) / 8);

    for (b2Joint *next = solver->retired ? world.GetJointList() : nullptr; next;) {
        b2Joint *joint = next;
        next = joint->GetNext();
        if (joint->GetUserData().retired) {
            world.DestroyJoint(joint);
        }
    }
    solver->retired = false;
    while (b2Body *body = solver->first_retired) {
        solver->first_retired = static_cast<b2Body *>(body->GetUserData().pointer);
        world.DestroyBody(body);
    }

    b2Body *ahead = world.GetBodyList();
    for (int i = 0; i < 6 && ahead; i++) {
        ahead = ahead->GetNext();
    }
    for (b2Body *body = world.GetBodyList(); body; body = body->GetNext()) {
        if (ahead) {
            prefetch_owner(ahead);
            ahead = ahead->GetNext();
        }
        b2BodyUserData &data = body->GetUserData();
        if (data.awake || body->IsAwake()) {
            data.awake = body->IsAwake();
            coir_body_pose pose = {out(body->GetPosition()), degrees(body->GetAngle())};
            coir_on_body_stepped(static_cast<coir_body *>(data.pointer), &pose, out(body->GetLinearVelocity()),
                                 degrees(body->GetAngularVelocity()), !data.awake);
        }
    }
}

/* ---- Bodies ---- */

coir_solver_body *coir_solver_add_body(coir_solver *solver, const coir_solver_body_desc *desc)
{
    /* Box2D finds contacts only for dynamic bodies, so a sensor is one that has no mass. */
    static const b2BodyType types[] = {b2_staticBody, b2_kinematicBody, b2_dynamicBody, b2_dynamicBody};
    b2BodyDef def;
    def.type = types[desc->kind];
    def.position = in(desc->pose.position);
    def.angle = radians(desc->pose.rotation);
    def.bullet = desc->bullet;
    def.fixedRotation = desc->inertia == 0;
    def.userData.pointer = desc->owner;
    b2Body *body = solver->world.CreateBody(&def);

    if (desc->kind == COIR_BODY_DYNAMIC) {
        /* It subtracts this again, and asserts that rounding has left something. */
        float shifted = desc->mass * b2Dot(in(desc->center), in(desc->center));
        b2MassData mass = {desc->mass, in(desc->center), shifted + b2Max(desc->inertia, shifted * 1e-5F)};
        body->SetMassData(&mass);
    }
    return reinterpret_cast<coir_solver_body *>(body);
}

void coir_solver_add_piece(coir_solver_body *body, const coir_piece *piece, float friction, float bounce, bool sensor)
{
    any_shape shapes;
    b2FixtureDef def;
    def.shape = shape_of(piece, &shapes);
    def.friction = friction;
    def.restitution = bounce;
    def.isSensor = sensor;
    def.userData.one_way = piece->one_way;
    in(body)->CreateFixture(&def);
}

void coir_solver_remove_body(coir_solver *solver, coir_solver_body *body)
{
    if (solver->world.IsLocked()) {
        in(body)->GetUserData().pointer = solver->first_retired;
        in(body)->GetUserData().retired = solver->retired = true;
        solver->first_retired = in(body);
    } else {
        solver->world.DestroyBody(in(body));
    }
}

namespace
{

struct fixture_access : b2Fixture {
    static int32 proxy(const b2Fixture *fixture)
    {
        return (fixture->*&fixture_access::m_proxies)->proxyId;
    }
};

/* Box2D leaves room ahead of a body that it moves, but none for one that is placed. A character is placed in every step, and
 * would be taken out of the broad phase and put back in nearly every one. */
void leave_room_ahead(b2Body *body, b2Vec2 shift)
{
    auto &broad_phase = const_cast<b2BroadPhase &>(body->GetWorld()->GetContactManager().m_broadPhase);
    float furthest = b2Max(b2Abs(shift.x), b2Abs(shift.y));
    for (b2Fixture *fixture = body->GetFixtureList(); fixture && furthest > 1e-3F && furthest < 7;
         fixture = fixture->GetNext()) {
        b2AABB box = {fixture->GetAABB(0).lowerBound + shift, fixture->GetAABB(0).upperBound + shift};
        if (!broad_phase.GetFatAABB(fixture_access::proxy(fixture)).Contains(box)) {
            broad_phase.MoveProxy(fixture_access::proxy(fixture), box, (7 / b2_aabbMultiplier / furthest) * shift);
        }
    }
}

} // namespace

void coir_solver_set_pose(coir_solver_body *body, coir_body_pose pose)
{
    leave_room_ahead(in(body), in(pose.position) - in(body)->GetPosition());
    in(body)->SetTransform(in(pose.position), radians(pose.rotation));
    in(body)->SetAwake(true);
}

void coir_solver_set_motion(coir_solver_body *body, const coir_solver_motion *motion)
{
    in(body)->SetLinearVelocity(in(motion->velocity));
    in(body)->SetAngularVelocity(radians(motion->spin));
    in(body)->SetLinearDamping(motion->damping);
    in(body)->SetAngularDamping(motion->angular_damping);
    in(body)->SetGravityScale(motion->gravity_scale);
    in(body)->SetSleepingAllowed(motion->may_sleep);
    in(body)->SetAwake(true);
}

void coir_solver_put_to_sleep(coir_solver_body *body)
{
    in(body)->SetAwake(false);
}

void coir_solver_wake_neighbours(coir_solver_body *body)
{
    for (b2ContactEdge *edge = in(body)->GetContactList(); edge; edge = edge->next) {
        edge->other->SetAwake(true);
    }
    for (b2JointEdge *edge = in(body)->GetJointList(); edge; edge = edge->next) {
        edge->other->SetAwake(true);
    }
    for (b2Fixture *fixture = in(body)->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        visit_area(in(body)->GetWorld(), fixture->GetAABB(0), [](b2Fixture *near) { near->GetBody()->SetAwake(true); });
    }
}

/* ---- Joints ---- */

namespace
{

template <typename joint_def> joint_def anchored(const coir_solver_joint_desc *desc)
{
    joint_def def;
    def.localAnchorB = in(desc->anchors[0]);
    def.localAnchorA = in(desc->anchors[1]);
    return def;
}

template <typename joint_type>
void set_motor_and_limits(joint_type *joint, float speed, float low, float high, const coir_solver_joint_settings *settings)
{
    joint->EnableMotor(settings->strength > 0);
    joint->SetMotorSpeed(speed);
    joint->EnableLimit(settings->limited);
    joint->SetLimits(low, high);
}

template <typename joint_type> void set_spring(joint_type *joint, const coir_solver_joint_settings *settings)
{
    joint->SetStiffness(settings->stiffness);
    joint->SetDamping(settings->damping);
}

} // namespace

coir_solver_joint *coir_solver_add_joint(coir_solver *solver, const coir_solver_joint_desc *desc)
{
    auto hinge = anchored<b2RevoluteJointDef>(desc);
    auto slider = anchored<b2PrismaticJointDef>(desc);
    auto distance = anchored<b2DistanceJointDef>(desc);
    auto wheel = anchored<b2WheelJointDef>(desc);
    auto weld = anchored<b2WeldJointDef>(desc);
    b2MouseJointDef drag;
    hinge.referenceAngle = slider.referenceAngle = weld.referenceAngle = radians(desc->reference);
    slider.localAxisA = wheel.localAxisA = in(desc->axis);
    drag.target = in(desc->bodies[0])->GetWorldPoint(in(desc->anchors[0]));

    b2JointDef *defs[] = {&hinge, &slider, &distance, &distance, &wheel, &weld, &drag}, *def = defs[desc->kind];
    def->bodyB = in(desc->bodies[0]);
    def->bodyA = desc->bodies[1] ? in(desc->bodies[1]) : solver->ground;
    def->collideConnected = desc->collide;
    return reinterpret_cast<coir_solver_joint *>(solver->world.CreateJoint(def));
}

void coir_solver_set_joint(coir_solver_joint *joint, const coir_solver_joint_settings *settings)
{
    auto *any = reinterpret_cast<b2Joint *>(joint);
    if (any->GetType() == e_revoluteJoint) {
        auto *hinge = static_cast<b2RevoluteJoint *>(any);
        set_motor_and_limits(hinge, radians(settings->speed), radians(settings->high), radians(settings->low), settings);
        hinge->SetMaxMotorTorque(settings->strength);
    } else if (any->GetType() == e_prismaticJoint) {
        auto *slider = static_cast<b2PrismaticJoint *>(any);
        set_motor_and_limits(slider, settings->speed, settings->low, settings->high, settings);
        slider->SetMaxMotorForce(settings->strength);
    } else if (any->GetType() == e_wheelJoint) {
        auto *wheel = static_cast<b2WheelJoint *>(any);
        set_motor_and_limits(wheel, radians(settings->speed), settings->low, settings->high, settings);
        wheel->SetMaxMotorTorque(settings->strength);
        set_spring(wheel, settings);
    } else if (any->GetType() == e_distanceJoint) {
        auto *distance = static_cast<b2DistanceJoint *>(any);
        bool rigid = !settings->limited && settings->stiffness == 0;
        distance->SetLength(settings->length);
        distance->SetMinLength(0);
        distance->SetMaxLength(rigid ? settings->length : settings->high);
        distance->SetMinLength(rigid ? settings->length : settings->low);
        set_spring(distance, settings);
    } else if (any->GetType() == e_weldJoint) {
        set_spring(static_cast<b2WeldJoint *>(any), settings);
    } else {
        auto *drag = static_cast<b2MouseJoint *>(any);
        drag->SetTarget(in(settings->target));
        drag->SetMaxForce(settings->strength);
        set_spring(drag, settings);
    }
    any->GetBodyA()->SetAwake(true);
    any->GetBodyB()->SetAwake(true);
}

void coir_solver_remove_joint(coir_solver *solver, coir_solver_joint *joint)
{
    if (solver->world.IsLocked()) {
        reinterpret_cast<b2Joint *>(joint)->GetUserData().retired = solver->retired = true;
    } else {
        solver->world.DestroyJoint(reinterpret_cast<b2Joint *>(joint));
    }
}

void coir_solver_joint_load(const coir_solver_joint *joint, float dt, float *force, float *torque)
{
    /* A joint that has never been solved multiplies a zero by a direction that is not set. */
    float length = reinterpret_cast<const b2Joint *>(joint)->GetReactionForce(1 / dt).Length();
    *force = length > 0 ? length : 0;
    *torque = b2Abs(reinterpret_cast<const b2Joint *>(joint)->GetReactionTorque(1 / dt));
}

/* ---- Queries ---- */

void coir_solver_gather(const coir_solver *solver, coir_rect area, coir_gather_fn *visit, void *user)
{
    b2AABB box = {{area.x, area.y}, {area.x + area.width, area.y + area.height}};
    visit_area(&solver->world, box, [=](b2Fixture *fixture) {
        b2DistanceProxy corners;
        corners.Set(fixture->GetShape(), 0);
        coir_piece piece = {};
        piece.count = (uint8_t)corners.m_count;
        piece.radius = piece.count == 1 ? corners.m_radius : 0;
        piece.one_way = fixture->GetUserData().one_way;
        for (int i = 0; i < piece.count; i++) {
            piece.points[i] = out(corners.m_vertices[i]);
        }
        if (piece.count == 2) {
            piece.before = out(static_cast<b2EdgeShape *>(fixture->GetShape())->m_vertex0);
            piece.after = out(static_cast<b2EdgeShape *>(fixture->GetShape())->m_vertex3);
        }
        if (owner(fixture)) {
            visit(user, owner(fixture), &piece);
        }
    });
}

void coir_solver_cast_ray(const coir_solver *solver, coir_vec2 from, coir_vec2 to, coir_solver_hit_fn *visit, void *user)
{
    class ray : public b2RayCastCallback
    {
        b2Vec2 start;
        coir_solver_hit_fn *fn;
        void *data;

        float ReportFixture(b2Fixture *fixture, const b2Vec2 &point, const b2Vec2 &normal, float fraction) override
        {
            /* From inside one piece of a shape, it would hit the next. */
            b2Fixture *other = fixture->GetType() == b2Shape::e_edge ? nullptr : fixture->GetBody()->GetFixtureList();
            while (other && (other == fixture || !other->TestPoint(start))) {
                other = other->GetNext();
            }
            coir_solver_hit hit = {owner(fixture), out(point), out(normal), fraction};
            return hit.body && !other && faces(fixture, normal) ? fn(data, &hit) : -1;
        }

      public:
        ray(b2Vec2 from, coir_solver_hit_fn *visit, void *user) : start(from), fn(visit), data(user)
        {
        }
    } callback(in(from), visit, user);

    if (b2DistanceSquared(in(from), in(to)) > 1e-12F) {
        solver->world.RayCast(&callback, in(from), in(to));
    }
}

bool coir_solver_cast_at_piece(const coir_piece *piece, coir_body_pose pose, coir_vec2 from, coir_vec2 to,
                               coir_solver_hit *hit)
{
    any_shape shapes;
    b2RayCastOutput output;
    b2Transform place(in(pose.position), b2Rot(radians(pose.rotation)));
    if (!shape_of(piece, &shapes)->RayCast(&output, {in(from), in(to), 1}, place, 0)) {
        return false;
    }
    *hit = {hit->body, out((1 - output.fraction) * in(from) + output.fraction * in(to)), out(output.normal),
            output.fraction};
    return !piece->one_way || b2Dot(output.normal, place.q.GetYAxis()) > COIR_ONE_WAY_UP;
}

void coir_solver_visit_contacts(const coir_solver *solver, coir_solver_hit_fn *visit, void *user)
{
    for (const b2Contact *contact = solver->world.GetContactList(); contact; contact = contact->GetNext()) {
        b2WorldManifold manifold;
        contact->GetWorldManifold(&manifold);
        for (int i = 0; contact->IsEnabled() && i < contact->GetManifold()->pointCount; i++) {
            coir_solver_hit hit = {nullptr, out(manifold.points[i]), out(manifold.normal), 0};
            visit(user, &hit);
        }
    }
}

float coir_solver_distance(const coir_piece *a, coir_vec2 shift, const coir_piece *b, coir_vec2 nearest[2])
{
    b2Vec2 corners[2][COIR_PIECE_CORNERS];
    for (int i = 0; i < COIR_PIECE_CORNERS; i++) {
        corners[0][i] = in(a->points[i]) + in(shift);
        corners[1][i] = in(b->points[i]);
    }
    b2DistanceInput input = {};
    input.proxyA.Set(corners[0], a->count, 0);
    input.proxyB.Set(corners[1], b->count, 0);
    input.transformA.SetIdentity();
    input.transformB.SetIdentity();

    b2SimplexCache cache = {};
    b2DistanceOutput output;
    b2Distance(&output, &cache, &input);
    nearest[0] = out(output.pointA);
    nearest[1] = out(output.pointB);
    return output.distance;
}
