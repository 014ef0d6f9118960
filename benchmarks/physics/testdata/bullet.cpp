// Steps a scene of boxes and spheres in Bullet for the Go benchmarks. protocol.h has the commands.
#include <btBulletDynamicsCommon.h>

#include <map>
#include <vector>

#include "protocol.h"

static btVector3 toBullet(Triple v) { return {v.x, v.y, v.z}; }
static btQuaternion toBullet(Rotation q) { return {q.x, q.y, q.z, q.w}; }
static Triple fromBullet(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
static Rotation fromBullet(const btQuaternion& q) { return {q.w(), q.x(), q.y(), q.z()}; }

static btCollisionShape* newShape(const Thing& thing) {
	if (thing.form == formSphere) return new btSphereShape(thing.size.x / 2);
	if (thing.form == formBox) return new btBoxShape(toBullet(thing.size) / 2);
	fail("the Bullet harness has only boxes and spheres");
}

static btRigidBody* newBody(const Thing& thing) {
	static std::map<Thing::ShapeKey, btCollisionShape*> shapes;
	btCollisionShape*& shape = shapes[thing.shapeKey()];
	if (!shape) shape = newShape(thing);
	btVector3 inertia(0, 0, 0);
	if (thing.mass > 0) shape->calculateLocalInertia(thing.mass, inertia);
	btRigidBody::btRigidBodyConstructionInfo info(thing.mass, nullptr, shape, inertia);
	info.m_startWorldTransform = btTransform(toBullet(thing.rotation), toBullet(thing.position));
	info.m_friction = btSqrt(thing.friction); // Bullet multiplies the two
	auto* body = new btRigidBody(info);
	body->setLinearVelocity(toBullet(thing.velocity));
	if (thing.mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
	return body;
}

int main() {
	// The process ends without tearing these down, which for 10,000 bodies takes longer than the run.
	auto* configuration = new btDefaultCollisionConfiguration;
	auto* world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
		new btSequentialImpulseConstraintSolver, configuration);
	std::vector<btRigidBody*> bodies;
	serve([&](const std::string& command) {
		if (command == "gravity") {
			world->setGravity({0, next<float>(), 0});
		} else if (command == "body") {
			bodies.push_back(newBody(next<Thing>()));
			world->addRigidBody(bodies.back());
		} else if (command == "step") {
			int steps = next<int>();
			float seconds = next<float>();
			answerTimeOf([&] {
				while (steps-- > 0) world->stepSimulation(seconds, 0);
			});
		} else if (command == "states") {
			for (btRigidBody* body : bodies) {
				Triple position = fromBullet(body->getWorldTransform().getOrigin());
				answerState(position, fromBullet(body->getOrientation()), fromBullet(body->getLinearVelocity()));
			}
		} else {
			return false;
		}
		return true;
	});
}
