// The Go benchmarks write to a peer engine's standard input, one command a line. Every peer knows these:
//
//   gravity Y
//   body THING         adds a Thing, whose fields come in order
//   step N SECONDS     answers with the nanoseconds that the N steps took
//   states             answers with the position, rotation and velocity of each body
//
// A vector is X Y Z, and a rotation is the quaternion W X Y Z. Bodies and meshes are numbered from 0 as they come.
#pragma once

#include <chrono>
#include <cstdlib>
#include <iostream>
#include <string>
#include <tuple>

struct Triple {
	float x, y, z;
};

struct Rotation {
	float w, x, y, z;
};

// These are in the order of the Go constants.
enum Form { formBox, formSphere, formCapsule, formHull, formMesh };

struct Thing {
	int form;
	int mesh;
	Triple size;
	float mass; // A mass of 0 is immovable.
	Triple position;
	Rotation rotation;
	Triple velocity;
	float friction;

	// Things with the same key share a shape, as the engines' manuals advise.
	using ShapeKey = std::tuple<int, int, float, float, float>;
	ShapeKey shapeKey() const { return {form, mesh, size.x, size.y, size.z}; }
};

inline std::istream& operator>>(std::istream& in, Triple& v) { return in >> v.x >> v.y >> v.z; }
inline std::istream& operator>>(std::istream& in, Rotation& q) { return in >> q.w >> q.x >> q.y >> q.z; }
inline std::ostream& operator<<(std::ostream& out, Triple v) { return out << v.x << ' ' << v.y << ' ' << v.z; }
inline std::ostream& operator<<(std::ostream& out, Rotation q) { return out << q.w << ' ' << Triple{q.x, q.y, q.z}; }

inline std::istream& operator>>(std::istream& in, Thing& t) {
	return in >> t.form >> t.mesh >> t.size >> t.mass >> t.position >> t.rotation >> t.velocity >> t.friction;
}

[[noreturn]] inline void fail(const std::string& why) {
	std::cerr << why << '\n';
	std::_Exit(2);
}

template <class T> T next() {
	T value;
	if (!(std::cin >> value)) fail("a command has a missing or malformed value");
	return value;
}

inline void answerState(Triple position, Rotation rotation, Triple velocity) {
	std::cout << position << ' ' << rotation << ' ' << velocity << '\n';
}

// The peer times its own work, so that the pipes do not count against it.
template <class Work> void answerTimeOf(Work work) {
	auto start = std::chrono::steady_clock::now();
	work();
	std::cout << std::chrono::nanoseconds(std::chrono::steady_clock::now() - start).count() << '\n';
}

// serve passes each command's name to obey, which reads the rest and returns false if it does not know the name.
template <class Obey> void serve(Obey obey) {
	std::cout.precision(9);
	for (std::string command; std::cin >> command;) {
		if (!obey(command)) fail("unknown command " + command);
		std::cout.flush();
	}
}
