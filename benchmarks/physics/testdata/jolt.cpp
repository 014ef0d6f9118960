// Runs a scene in Jolt for the Go benchmarks. Its one argument is the number of threads. It adds these to the commands of protocol.h:
//
//   mesh N VECTOR...  M INDEX...     adds N vertices and M indices, three for a triangle; a hull needs none
//   joint HINGE PARENT CHILD ANCHOR AXIS LOWER UPPER CONE     the anchor and the axis are in the child's space
//   ray ORIGIN REACH                 adds a ray, which ends at ORIGIN + REACH
//   start                            ends the scene
//   cast N                           answers with the nanoseconds that it took to cast every ray N times
//   hits                             answers with the distance and the normal for each ray, which are zero for a miss
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <map>
#include <thread>
#include <vector>

#include "protocol.h"

using namespace JPH;

// Jolt drops contacts when a buffer is full, so these are ample, and step checks that they were.
constexpr uint maxBodies = 16384;
constexpr uint maxPairs = 131072;
constexpr uint maxContacts = 65536;
constexpr uint scratchBytes = 256 << 20;

// Each object layer has the broad-phase layer of the same number, so that the static tree is never rebuilt.
enum Layer : ObjectLayer { layerStatic, layerMoving, layerCount };

static Vec3 toJolt(Triple v) { return {v.x, v.y, v.z}; }
static Quat toJolt(Rotation q) { return Quat(q.x, q.y, q.z, q.w).Normalized(); }
static Triple fromJolt(Vec3 v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
static Rotation fromJolt(Quat q) { return {q.GetW(), q.GetX(), q.GetY(), q.GetZ()}; }

struct Mesh {
	VertexList vertices;
	IndexedTriangleList triangles;
};

struct Joint {
	bool hinge;
	int parent, child;
	Triple anchor, axis;
	float lower, upper, cone;
};

struct Hit {
	float distance;
	Triple normal;
};

static std::istream& operator>>(std::istream& in, Joint& j) {
	return in >> j.hinge >> j.parent >> j.child >> j.anchor >> j.axis >> j.lower >> j.upper >> j.cone;
}

static std::istream& operator>>(std::istream& in, Mesh& mesh) {
	mesh.vertices.resize(next<size_t>());
	for (Float3& vertex : mesh.vertices) in >> vertex.x >> vertex.y >> vertex.z;
	mesh.triangles.resize(next<size_t>() / 3, IndexedTriangle(0, 0, 0, 0));
	for (IndexedTriangle& triangle : mesh.triangles) in >> triangle.mIdx[0] >> triangle.mIdx[1] >> triangle.mIdx[2];
	return in;
}

static ShapeSettings::ShapeResult newShape(const Thing& thing, const std::vector<Mesh>& meshes) {
	float radius = thing.size.x / 2;
	switch (thing.form) {
	case formBox:
		return BoxShapeSettings(toJolt(thing.size) / 2).Create();
	case formSphere:
		return SphereShapeSettings(radius).Create();
	case formCapsule:
		return CapsuleShapeSettings(thing.size.y / 2 - radius, radius).Create();
	case formHull: {
		Array<Vec3> points;
		for (const Float3& vertex : meshes.at(thing.mesh).vertices) points.push_back(Vec3(vertex));
		return ConvexHullShapeSettings(points).Create();
	}
	case formMesh: {
		const Mesh& mesh = meshes.at(thing.mesh);
		return MeshShapeSettings(mesh.vertices, mesh.triangles).Create();
	}
	}
	fail("unknown form " + std::to_string(thing.form));
}

static Constraint* newConstraint(const Joint& joint, Body& parent, Body& child) {
	RVec3 anchor = child.GetWorldTransform() * toJolt(joint.anchor);
	Vec3 axis = (child.GetRotation() * toJolt(joint.axis)).Normalized();
	Vec3 across = axis.GetNormalizedPerpendicular();
	if (joint.hinge) {
		HingeConstraintSettings hinge;
		hinge.mPoint1 = hinge.mPoint2 = anchor;
		hinge.mHingeAxis1 = hinge.mHingeAxis2 = axis;
		hinge.mNormalAxis1 = hinge.mNormalAxis2 = across;
		hinge.mLimitsMin = joint.lower;
		hinge.mLimitsMax = joint.upper;
		return hinge.Create(parent, child);
	}
	SwingTwistConstraintSettings ball;
	ball.mPosition1 = ball.mPosition2 = anchor;
	ball.mTwistAxis1 = ball.mTwistAxis2 = axis;
	ball.mPlaneAxis1 = ball.mPlaneAxis2 = across;
	ball.mNormalHalfConeAngle = ball.mPlaneHalfConeAngle = joint.cone;
	ball.mTwistMinAngle = joint.lower;
	ball.mTwistMaxAngle = joint.upper;
	return ball.Create(parent, child);
}

class World {
public:
	explicit World(int threads) : threads(threads) {
		auto* layers = new BroadPhaseLayerInterfaceTable(layerCount, layerCount);
		layers->MapObjectToBroadPhaseLayer(layerStatic, BroadPhaseLayer(layerStatic));
		layers->MapObjectToBroadPhaseLayer(layerMoving, BroadPhaseLayer(layerMoving));
		auto* pairs = new ObjectLayerPairFilterTable(layerCount);
		pairs->EnableCollision(layerMoving, layerStatic);
		pairs->EnableCollision(layerMoving, layerMoving);
		auto* trees = new ObjectVsBroadPhaseLayerFilterTable(*layers, layerCount, *pairs, layerCount);
		system.Init(maxBodies, 0, maxPairs, maxContacts, *layers, *trees, *pairs);

		// Turning sleep off for the whole system also spares Jolt its test for it.
		PhysicsSettings settings;
		settings.mAllowSleeping = false;
		system.SetPhysicsSettings(settings);

		// The thread that calls Update works too. The pool's threads wait on a semaphore between steps, and do not spin.
		if (threads == 1) {
			jobs = new JobSystemSingleThreaded(cMaxPhysicsJobs);
		} else {
			jobs = new JobSystemThreadPool(cMaxPhysicsJobs, cMaxPhysicsBarriers, threads - 1);
		}
	}

	bool obey(const std::string& command) {
		if (command == "gravity") {
			system.SetGravity({0, next<float>(), 0});
		} else if (command == "mesh") {
			meshes.push_back(next<Mesh>());
		} else if (command == "body") {
			createBody(next<Thing>());
		} else if (command == "joint") {
			joints.push_back(next<Joint>());
		} else if (command == "ray") {
			Vec3 origin = toJolt(next<Triple>());
			rays.push_back({origin, toJolt(next<Triple>())});
		} else if (command == "start") {
			start();
		} else if (command == "step") {
			int steps = next<int>();
			float seconds = next<float>();
			answerTimeOf([&] { step(steps, seconds); });
		} else if (command == "cast") {
			int times = next<int>();
			answerTimeOf([&] { castRays(times); });
		} else if (command == "states") {
			for (Body* body : bodies) {
				answerState(fromJolt(body->GetPosition()), fromJolt(body->GetRotation()), fromJolt(body->GetLinearVelocity()));
			}
		} else if (command == "hits") {
			for (const Hit& hit : hits) std::cout << hit.distance << ' ' << hit.normal << '\n';
		} else {
			return false;
		}
		return true;
	}

private:
	const Shape* shapeOf(const Thing& thing) {
		RefConst<Shape>& shape = shapes[thing.shapeKey()];
		if (shape == nullptr) {
			ShapeSettings::ShapeResult result = newShape(thing, meshes);
			if (result.HasError()) fail(result.GetError().c_str());
			shape = result.Get();
		}
		return shape;
	}

	void createBody(const Thing& thing) {
		bool moving = thing.mass > 0;
		BodyCreationSettings settings(shapeOf(thing), toJolt(thing.position), toJolt(thing.rotation),
			moving ? EMotionType::Dynamic : EMotionType::Static, moving ? layerMoving : layerStatic);
		settings.mLinearVelocity = toJolt(thing.velocity);
		settings.mFriction = thing.friction;
		settings.mLinearDamping = 0;
		settings.mAngularDamping = 0;
		settings.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
		settings.mMassPropertiesOverride.mMass = thing.mass;
		Body* body = system.GetBodyInterface().CreateBody(settings);
		if (!body) fail("the scene has too many bodies; raise maxBodies");
		bodies.push_back(body);
	}

	// Jolt's manual asks for bodies to be added in one batch.
	void start() {
		BodyIDVector ids;
		for (Body* body : bodies) ids.push_back(body->GetID());
		BodyInterface& adder = system.GetBodyInterface();
		BodyInterface::AddState batch = adder.AddBodiesPrepare(ids.data(), ids.size());
		adder.AddBodiesFinalize(ids.data(), ids.size(), batch, EActivation::Activate);
		if (!joints.empty()) addJoints();
		system.OptimizeBroadPhase();
		hits.resize(rays.size());
	}

	void addJoints() {
		Ref<GroupFilterTable> filter = new GroupFilterTable(bodies.size());
		for (const Joint& joint : joints) {
			Body& parent = *bodies.at(joint.parent);
			Body& child = *bodies.at(joint.child);
			filter->DisableCollision(joint.parent, joint.child);
			parent.SetCollisionGroup(CollisionGroup(filter, 0, joint.parent));
			child.SetCollisionGroup(CollisionGroup(filter, 0, joint.child));
			system.AddConstraint(newConstraint(joint, parent, child));
		}
	}

	void step(int steps, float seconds) {
		while (steps-- > 0) {
			EPhysicsUpdateError error = system.Update(seconds, 1, &scratch, jobs);
			if (error != EPhysicsUpdateError::None) fail("a buffer of Jolt's is full; raise maxPairs and maxContacts");
		}
	}

	// Nothing changes while rays are cast, so Jolt is spared its locks on bodies.
	Hit cast(const RRayCast& ray) const {
		RayCastResult result;
		if (!system.GetNarrowPhaseQueryNoLock().CastRay(ray, result)) return {};
		const Body* body = system.GetBodyLockInterfaceNoLock().TryGetBody(result.mBodyID);
		Vec3 normal = body->GetWorldSpaceSurfaceNormal(result.mSubShapeID2, ray.GetPointOnRay(result.mFraction));
		return {result.mFraction * ray.mDirection.Length(), fromJolt(normal)};
	}

	void castRays(int times) {
		auto castShare = [&](int share) {
			size_t first = rays.size() * share / threads;
			size_t end = rays.size() * (share + 1) / threads;
			for (int time = 0; time < times; time++) {
				for (size_t i = first; i < end; i++) hits[i] = cast(rays[i]);
			}
		};
		std::vector<std::thread> helpers;
		for (int share = 1; share < threads; share++) helpers.emplace_back(castShare, share);
		castShare(0);
		for (std::thread& helper : helpers) helper.join();
	}

	int threads;
	PhysicsSystem system;
	TempAllocatorImpl scratch{scratchBytes};
	JobSystem* jobs;
	std::vector<Mesh> meshes;
	std::map<Thing::ShapeKey, RefConst<Shape>> shapes;
	std::vector<Body*> bodies;
	std::vector<Joint> joints;
	std::vector<RRayCast> rays;
	std::vector<Hit> hits;
};

int main(int count, char** arguments) {
	int threads = count == 2 ? std::atoi(arguments[1]) : 0;
	if (threads < 1) fail("usage: jolt THREADS");
	RegisterDefaultAllocator();
	if (!VerifyJoltVersionID()) fail("libJolt was built with other options than this harness; use conda-forge's jolt-physics 5.5.0");
	Factory::sInstance = new Factory;
	RegisterTypes();
	// The process ends without tearing the world down, which would only add to the wait.
	auto* world = new World(threads);
	serve([&](const std::string& command) { return world->obey(command); });
}
