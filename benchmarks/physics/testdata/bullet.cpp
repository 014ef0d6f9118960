// Steps a scene in Bullet for the Go benchmarks, which write to its standard input, one command a line:
//
//   gravity Y
//   body SPHERE MASS  SIZEX SIZEY SIZEZ  X Y Z  VX VY VZ  FRICTION     a mass of 0 is immovable
//   step N SECONDS     answers with the nanoseconds that the N steps took
//   places             answers with X Y Z for each body
#include <btBulletDynamicsCommon.h>

#include <chrono>
#include <iostream>
#include <map>
#include <string>
#include <tuple>
#include <vector>

static std::istream& operator>>(std::istream& in, btVector3& v) { return in >> v[0] >> v[1] >> v[2]; }

// Bodies of one form share a shape, as Bullet's manual advises.
static btCollisionShape* shapeOf(bool sphere, const btVector3& size) {
	static std::map<std::tuple<bool, float, float, float>, btCollisionShape*> shapes;
	btCollisionShape*& shape = shapes[{sphere, size.x(), size.y(), size.z()}];
	if (!shape && sphere) shape = new btSphereShape(size.x() / 2);
	if (!shape) shape = new btBoxShape(size / 2);
	return shape;
}

static btRigidBody* readBody() {
	bool sphere;
	float mass, friction;
	btVector3 size(0, 0, 0), position = size, velocity = size, inertia = size;
	std::cin >> sphere >> mass >> size >> position >> velocity >> friction;
	btCollisionShape* shape = shapeOf(sphere, size);
	if (mass > 0) shape->calculateLocalInertia(mass, inertia);
	btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape, inertia);
	info.m_startWorldTransform.setOrigin(position);
	info.m_friction = btSqrt(friction); // Bullet multiplies the two
	auto* body = new btRigidBody(info);
	body->setLinearVelocity(velocity);
	if (mass > 0) body->setActivationState(DISABLE_DEACTIVATION);
	return body;
}

int main() {
	// The process ends without tearing these down, which for 10,000 bodies takes longer than the run.
	auto* configuration = new btDefaultCollisionConfiguration;
	auto* world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), new btDbvtBroadphase,
		new btSequentialImpulseConstraintSolver, configuration);
	std::vector<btRigidBody*> bodies;
	for (std::string command; std::cin >> command;) {
		if (command == "gravity") {
			float y;
			std::cin >> y;
			world->setGravity({0, y, 0});
		} else if (command == "body") {
			bodies.push_back(readBody());
			world->addRigidBody(bodies.back());
		} else if (command == "step") {
			int steps;
			float seconds;
			std::cin >> steps >> seconds;
			auto start = std::chrono::steady_clock::now();
			while (steps-- > 0) world->stepSimulation(seconds, 0);
			std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << std::endl;
		} else if (command == "places") {
			for (btRigidBody* body : bodies) {
				const btVector3& p = body->getWorldTransform().getOrigin();
				std::cout << p.x() << ' ' << p.y() << ' ' << p.z() << '\n';
			}
			std::cout.flush();
		} else {
			std::cerr << "unknown command " << command << '\n';
			return 2;
		}
	}
}
